#include "report/atlas/atlas.h"

#include <algorithm>

#include <fmt/format.h>

#include "report/atlas/map_names.h"
#include "report/atlas/terrain_symbols.h"
#include "report/atlas/text_lines.h"
#include "report/atlas/troop_symbols.h"
#include "report/story/episode_fates.h"

namespace vedette {
namespace {

Colour colour_of_unit(const Story& story, std::size_t unit) {
  return colour_of_side(story, story.side_of(unit));
}

void draw_marches(Artwork& art, const Story& story, const SheetLayout& sheet, const MapScene& scene) {
  for (const March& march : scene.marches) {
    if (march.distance_mm * sheet.scale < 8 * sheet.sign_size()) continue;  // It would be a smudge.
    const Colour colour = colour_of_unit(story, march.to.unit);
    draw_former_place(art, sheet.at(march.from.hull_mm()), colour);
    draw_march_arrow(art, spine_of(march, sheet), colour, march.is_retreat, sheet.sign_size());
  }
}

void draw_fighting(Artwork& art, const Story& story, const SheetLayout& sheet, const MapScene& scene) {
  const double size = sheet.sign_size();
  for (const Deed& deed : scene.deeds) {
    if (!deed.is_last() || deed.place().empty()) continue;
    const std::vector<Vec2> outline = sheet.at(deed.place().hull_mm());
    const Colour colour = colour_of_unit(story, deed.unit());
    deed.tag == Tag::kLost ? draw_grave(art, outline, colour, size) : draw_former_place(art, outline, colour);
  }
  for (const Deed& deed : scene.deeds) {
    if (!deed.is_fight()) continue;
    const ToldEvent& event = *deed.event;
    const std::array<Vec2, 2> line = line_between(event.before, event.target_shape, sheet);
    event.kind == "volley" ? draw_fire(art, line[0], line[1], is_guessed(event), size)
                           : draw_crossed_swords(art, (line[0] + line[1]) / 2, is_guessed(event), size);
  }
}

void keep_names_off(MapLettering& lettering, const SheetLayout& sheet, const MapScene& scene) {
  for (const March& march : scene.marches) lettering.keep_clear(spine_of(march, sheet));
  for (const Deed& deed : scene.deeds) {
    if (deed.is_fight())
      lettering.keep_clear(line_between(deed.event->before, deed.event->target_shape, sheet));
  }
  for (const UnitCaption& caption : scene.captions) lettering.keep_clear(caption.shape);
}

/// What was drawn for one sheet, on another.
Artwork carried_over(std::shared_ptr<const Artwork> art, const SheetLayout& from, const SheetLayout& to,
                     std::string id = "") {
  const double scale = to.scale / from.scale;
  Artwork carried;
  carried.place(std::move(art), scale, to.at(Vec2{}) - from.at(Vec2{}) * scale, std::move(id));
  return carried;
}

std::string label_of_turn(int turn) { return turn == 0 ? "Deployment" : fmt::format("Turn {}", turn); }

}  // namespace

Atlas::Atlas(const Story& story, const Account& account)
    : story_(story),
      account_(account),
      sheet_(story.scenario.game().table),
      ground_(std::make_shared<Artwork>(draw_terrain(story.scenario.game(), sheet_))),
      short_names_(short_unit_names(story)) {
  for (const Turn& turn : story.turns) signs_.add(story, scene_of(story, turn.number, turn.number));
}

Plate Atlas::map(const Chapter& chapter, SheetWidth width) const {
  const MapScene scene = scene_of(story_, chapter.first_turn, chapter.last_turn);
  if (width == SheetWidth::kWide) return wide_map(drawn(scene), chapter.label, chapter.heading);
  const Table& table = story_.scenario.game().table;
  const std::vector<Vec2> points_mm = chapter.first_turn == 0 ? std::vector<Vec2>() : scene.points_mm();
  return narrow_map(scene, window_round(points_mm, table.width_mm / 2, table), "Map: " + chapter.label);
}

Plate Atlas::map(int turn) const {
  return wide_map(drawn(scene_of(story_, turn, turn)), label_of_turn(turn),
                  account_.chapter_of(turn).heading);
}

Plate Atlas::map(const CloseUp& close_up, const std::string& description) const {
  return narrow_map(close_up.scene, close_up.window_mm, description);
}

Plate Atlas::bare_map(int turn) const {
  return wide_map({}, label_of_turn(turn), account_.chapter_of(turn).heading);
}

Artwork Atlas::ground_under(const SheetLayout& sheet) const {
  return carried_over(ground_, sheet_, sheet, kGroundId);
}

Plate Atlas::wide_map(const Artwork& over_ground, const std::string& label,
                      const std::string& heading) const {
  constexpr double kMargin = 12;
  Artwork art = ground_under(sheet_);
  art.add(over_ground);
  Plate plate = framed(std::move(art), story_, sheet_, signs_, {});
  plate.description = "Map: " + label;
  const Typeface face{.size = 20, .bold = true, .anchor = 0};
  plate.art.text(label, {kMargin, 25}, face);
  plate.art.text(map_name(heading, 56), {kMargin + 16 + inscription_size(label, face).x, 26.5},
                 {.size = 16, .italic = true, .anchor = 0});
  plate.art.text(map_name(account_.title, 34), {SheetLayout::kWide - kMargin, 27.5},
                 {.size = 13, .colour = kFaintInk, .anchor = 1});
  return plate;
}

Plate Atlas::narrow_map(const MapScene& scene, const UprightBox& window_mm, std::string description) const {
  const SheetLayout sheet(window_mm);
  MapLettering lettering(story_, sheet, short_names_);
  Artwork art = ground_under(sheet);
  art.add(drawn(scene, sheet, lettering));
  MapScene shown{.marches = scene.marches, .deeds = scene.deeds};
  std::ranges::copy_if(scene.captions, std::back_inserter(shown.captions),
                       [&](const UnitCaption& caption) { return sheet.shows(caption.shape.centre_mm); });
  SignsUsed signs;
  signs.add(story_, shown);
  Plate plate = framed(std::move(art), story_, sheet, signs, lettering.numbered());
  plate.description = std::move(description);
  return plate;
}

Artwork Atlas::drawn(const MapScene& scene) const {
  MapLettering lettering(story_, sheet_, short_names_);
  return drawn(scene, sheet_, lettering);
}

Artwork Atlas::drawn(const MapScene& scene, const SheetLayout& sheet, MapLettering& lettering) const {
  Artwork art;
  draw_marches(art, story_, sheet, scene);
  for (const UnitShape& shape : scene.standing) {
    if (UprightBox::around(shape.hull_mm()).overlaps(sheet.window_mm)) draw_troops(art, story_, sheet, shape);
  }
  draw_fighting(art, story_, sheet, scene);
  keep_names_off(lettering, sheet, scene);
  lettering.name_units(scene.captions);
  lettering.name_places();
  art.add(lettering.artwork());
  return art;
}

Artwork Atlas::place_names() const {
  MapLettering lettering(story_, sheet_, short_names_);
  lettering.name_places();
  return lettering.artwork();
}

Artwork Atlas::troops(const UnitShape& shape) const {
  Artwork art;
  draw_troops(art, story_, sheet_, shape);
  return art;
}

Artwork Atlas::name(const UnitShape& shape) const {
  Artwork art;
  if (shape.empty()) return art;
  const MapLettering lettering(story_, sheet_, short_names_);
  const std::string words = map_name(story_.unit(shape.unit).name);
  const Typeface face = lettering.unit_face(shape);
  const Vec2 size = inscription_size(words, face);
  const Vec2 wanted = lettering.behind(shape, size);
  const Vec2 low = sheet_.corner + size / 2;
  const Vec2 high = sheet_.corner + sheet_.extent - size / 2;
  art.text(words, {std::max(low.x, std::min(wanted.x, high.x)), std::max(low.y, std::min(wanted.y, high.y))},
           face);
  return art;
}

Artwork Atlas::arrows(const MapScene& scene) const {
  Artwork art;
  draw_marches(art, story_, sheet_, scene);
  return art;
}

Artwork Atlas::signs(const MapScene& scene, SheetWidth width) const {
  Artwork art;
  if (width == SheetWidth::kWide) {
    draw_fighting(art, story_, sheet_, scene);
    for (const UnitCaption& caption : scene.captions) {
      if (!caption.tag) continue;
      const Vec2 at = sheet_.at(caption.shape.centre_mm) - Vec2{0, 20};
      draw_tag(art, tag_text(caption),
               {std::max(sheet_.corner.x + 64, std::min(at.x, sheet_.corner.x + sheet_.extent.x - 64)),
                std::max(at.y, sheet_.corner.y + 12)},
               {.size = 16, .bold = true});
    }
    return art;
  }
  const SheetLayout sheet(sheet_.window_mm);
  MapLettering lettering(story_, sheet, short_names_);
  draw_fighting(art, story_, sheet, scene);
  keep_names_off(lettering, sheet, scene);
  lettering.name_units(scene.captions);
  art.add(lettering.artwork());
  return carried_over(std::make_shared<Artwork>(std::move(art)), sheet, sheet_);
}

Artwork Atlas::banner(const std::string& words, SheetWidth width) const {
  const Typeface face{.size = sheet_.extent.x / (width == SheetWidth::kWide ? 40 : 24), .bold = true};
  const std::vector<std::string> lines = lines_within(map_name(words, 160), face, 0.86 * sheet_.extent.x);
  const double pitch = 1.3 * face.size;
  Vec2 size{0, pitch * static_cast<double>(lines.size()) + face.size};
  for (const std::string& line : lines)
    size.x = std::max(size.x, inscription_size(line, face).x + 2 * face.size);
  const double spare = (sheet_.extent.y - size.y) / 2 - 12;
  const Vec2 middle = sheet_.corner + sheet_.extent / 2;
  const Vec2 centre = std::ranges::min(
      std::array{middle, middle - Vec2{0, spare}, middle + Vec2{0, spare}}, {}, [&](Vec2 place) {
        const UprightBox box{place - size / 2, place + size / 2};
        return std::ranges::count_if(story_.end().units, [&](const UnitShape& shape) {
          return !shape.empty() && box.overlaps(UprightBox::around(sheet_.at(shape.hull_mm())));
        });
      });
  Artwork art;
  art.shape(rectangle(centre - size / 2, size), kPagePaper.faded(0.92), Pen{kAtlasInk, 2});
  Vec2 at = centre + Vec2{0, (face.size + pitch - size.y) / 2};
  for (const std::string& line : lines) {
    art.text(line, at, face);
    at.y += pitch;
  }
  return art;
}

}  // namespace vedette
