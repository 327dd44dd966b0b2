#include "report/atlas/map_frame.h"

#include <algorithm>
#include <functional>

#include "report/atlas/map_names.h"
#include "report/atlas/troop_symbols.h"
#include "report/story/episode_fates.h"

namespace vedette {
namespace {

/// Sets a key's entries in lines, like words.
class KeyWriter {
 public:
  explicit KeyWriter(const SheetLayout& sheet)
      : sheet_(sheet),
        margin_(sheet.is_narrow() ? 8 : 16),
        pitch_(sheet.is_narrow() ? 17 : 25),
        place_{margin_, sheet.size.y + pitch_ / 2 + 2} {}

  /// `draw` is given the middle of a space as wide as `sign_width`.
  void add(const std::string& words, Typeface face, double sign_width,
           const std::function<void(Vec2)>& draw) {
    face.size = sheet_.is_narrow() ? SheetLayout::kSmallestLetters : 12;
    face.anchor = 0;
    const double width = sign_width + 4 + inscription_size(words, face).x;
    if (place_.x + width > sheet_.size.x - margin_) end_line();
    draw(place_ + Vec2{sign_width / 2, 0});
    art.text(words, place_ + Vec2{sign_width + 4, 0}, face);
    place_.x += width + (sheet_.is_narrow() ? 9 : 18);
  }

  void end_line() {
    if (place_.x > margin_) place_ = {margin_, place_.y + pitch_};
  }
  /// Of the whole sheet, after `end_line`.
  double height() const { return 2 * std::ceil((place_.y - pitch_ / 2 + 4) / 2); }

  Artwork art;

 private:
  const SheetLayout& sheet_;
  double margin_;
  double pitch_;
  Vec2 place_;
};

void add_scale_bar(KeyWriter& key, const Scenario& scenario, const SheetLayout& sheet) {
  const double unit_mm = scenario.shows_inches() ? kMmPerInch : 10;
  double length_mm = unit_mm;
  for (const double units :
       scenario.shows_inches() ? std::array{2, 3, 6, 12, 24} : std::array{2, 5, 10, 20, 50}) {
    if (units * unit_mm * sheet.scale <= (sheet.is_narrow() ? 64 : 180)) length_mm = units * unit_mm;
  }
  const double half = length_mm * sheet.scale / 2;
  key.add(scenario.length_text(length_mm), {}, 2 * half, [&](Vec2 at) {
    key.art.shape(rectangle(at - Vec2{half, 2}, {half, 4}), kAtlasInk, Pen{kAtlasInk, 0.8});
    key.art.shape(rectangle(at - Vec2{0, 2}, {half, 4}), kWhite, Pen{kAtlasInk, 0.8});
  });
}

std::vector<Vec2> key_block(Vec2 centre, double size) {
  return rectangle(centre - Vec2{14, 5.5} * size, Vec2{28, 11} * size);
}

void add_signs(KeyWriter& key, const SignsUsed& signs, double size) {
  Artwork& art = key.art;
  const Vec2 half{14 * size, 0};
  const auto entry = [&](bool is_used, const std::string& words, const std::function<void(Vec2)>& draw) {
    if (is_used) key.add(words, {}, 2 * half.x, draw);
  };
  const auto spine = [&](Vec2 at) { return evenly_along(std::array{at - half, at + half}, 2, false); };
  entry(signs.advance || signs.retreat, "Stood before",
        [&](Vec2 at) { draw_former_place(art, key_block(at, size), kFaintInk); });
  entry(signs.advance, "Advance", [&](Vec2 at) { draw_march_arrow(art, spine(at), kFaintInk, false, size); });
  entry(signs.retreat, "Retreat", [&](Vec2 at) { draw_march_arrow(art, spine(at), kFaintInk, true, size); });
  entry(signs.fire, "Fire", [&](Vec2 at) { draw_fire(art, at - half, at + half / 2, false, size); });
  entry(signs.melee, "Melee", [&](Vec2 at) { draw_crossed_swords(art, at, false, size); });
  entry(signs.shaken, "Shaken", [&](Vec2 at) {
    art.shape(key_block(at, size), kFaintInk.faded(0.4), Pen{kFaintInk, 0.9});
  });
  if (signs.guess) key.add("Guessed from the table", {}, 8, [&](Vec2 at) { draw_question_mark(art, at); });
}

void draw_border(Artwork& art, const SheetLayout& sheet, Vec2 size) {
  const Vec2 far = sheet.corner + sheet.extent;
  art.shape(rectangle({}, {size.x, sheet.corner.y}), kPagePaper);
  art.shape(rectangle({0, far.y}, {size.x, size.y - far.y + 1}), kPagePaper);
  art.shape(rectangle({}, {sheet.corner.x, size.y}), kPagePaper);
  art.shape(rectangle({far.x, 0}, {size.x - far.x, size.y}), kPagePaper);
  art.shape(rectangle(sheet.corner, sheet.extent), {}, Pen{kAtlasInk, 0.8});
  if (!sheet.is_narrow())
    art.shape(rectangle(sheet.corner - Vec2{4, 4}, sheet.extent + Vec2{8, 8}), {}, Pen{kAtlasInk, 2});
}

}  // namespace

void SignsUsed::add(const Story& story, const MapScene& scene) {
  sides.resize(story.scenario.sides().size());
  for (const UnitCaption& caption : scene.captions) {
    sides[story.side_of(caption.shape.unit)] = true;
    shaken = shaken || caption.shape.is_shaken;
  }
  for (const March& march : scene.marches) (march.is_retreat ? retreat : advance) = true;
  for (const Deed& deed : scene.deeds) {
    if (deed.is_fight()) (deed.event->kind == "volley" ? fire : melee) = true;
    guess = guess || is_guessed(*deed.event);
  }
}

Plate framed(Artwork map, const Story& story, const SheetLayout& sheet, const SignsUsed& signs,
             std::span<const NumberedUnit> numbered) {
  const double size = sheet.is_narrow() ? 0.62 : 1;
  KeyWriter key(sheet);
  for (const NumberedUnit& unit : numbered)
    key.add(unit.words, {.colour = unit.colour}, 15, [&](Vec2 at) { draw_unit_number(key.art, unit, at); });
  key.end_line();
  for (int side = 0; side < std::ssize(signs.sides); ++side) {
    if (!signs.sides[side]) continue;
    key.add(map_name(story.scenario.sides()[side], 16), {.bold = true}, 28 * size,
            [&](Vec2 at) { key.art.shape(key_block(at, size), colour_of_side(story, side)); });
  }
  add_scale_bar(key, story.scenario, sheet);
  if (!sheet.is_narrow()) key.end_line();
  add_signs(key, signs, size);
  key.end_line();
  Plate plate{std::move(map), {sheet.size.x, key.height()}};
  draw_border(plate.art, sheet, plate.size);
  plate.art.add(key.art);
  return plate;
}

}  // namespace vedette
