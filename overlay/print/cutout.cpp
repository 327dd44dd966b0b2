#include "overlay/print/cutout.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/unit_order.h"

namespace vedette {
namespace {

double full_rim_mm(double marker_mm, const Dictionary& dictionary) {
  return std::max(marker_mm / (dictionary.side + 2), marker_mm / 10);
}

/// A marker whose centre is off its base.
struct Tab {
  Vec2 to_base;        ///< A unit vector, on the page.
  double edge_mm = 0;  ///< From the marker's centre to the base.
  std::string side;
};

std::optional<Tab> tab_of(const Stand& stand) {
  const Vec2 offset = stand.marker_offset_mm;
  const double beside_mm = std::abs(offset.x) - stand.width_mm / 2;
  const double beyond_mm = std::abs(offset.y) - stand.depth_mm / 2;
  if (std::max(beside_mm, beyond_mm) <= 0) return std::nullopt;
  if (beside_mm > beyond_mm)
    return offset.x < 0 ? Tab{{1, 0}, beside_mm, "left"} : Tab{{-1, 0}, beside_mm, "right"};
  return offset.y < 0 ? Tab{{0, -1}, beyond_mm, "rear"} : Tab{{0, 1}, beyond_mm, "front"};
}

/// The two front corners are clipped, so that a marker still shows its front once it is cut out.
std::vector<Vec2> card_outline(Vec2 least, Vec2 most, double rim_mm) {
  const double clip_mm = rim_mm * 0.55;
  least = least - Vec2{kCutLineMm, kCutLineMm} / 2;
  most = most + Vec2{kCutLineMm, kCutLineMm} / 2;
  return {{least.x, most.y},           {least.x, least.y + clip_mm}, {least.x + clip_mm, least.y},
          {most.x - clip_mm, least.y}, {most.x, least.y + clip_mm},  most};
}

Cutout square_cutout(int id, double size_mm, double rim_mm) {
  const double half_mm = size_mm / 2 + rim_mm;
  return {id, size_mm, card_outline({-half_mm, -half_mm}, {half_mm, half_mm}, rim_mm)};
}

/// The paper runs on to the base, and a shaded tongue goes under it.
void add_tongue(const Tab& tab, double rim_mm, Cutout& cutout) {
  const double half_mm = cutout.size_mm / 2 + rim_mm;
  const Vec2 across = right_of(tab.to_base) * half_mm;
  const Vec2 start = tab.to_base * std::max(tab.edge_mm, half_mm);
  const Vec2 end = start + tab.to_base * kTongueMm;
  cutout.outline = card_outline({std::min(-half_mm, end.x), std::min(-half_mm, end.y)},
                                {std::max(half_mm, end.x), std::max(half_mm, end.y)}, rim_mm);
  cutout.under_base = {start + across, end + across, end - across, start - across};
  constexpr double kNarrowestForWordsMm = 16;
  cutout.bears_its_caption = 2 * half_mm >= kNarrowestForWordsMm;
  if (!cutout.bears_its_caption) cutout.label = "under base";
  cutout.label_at = (start + end) / 2;
}

std::string place_on_base(const Stand& stand, double rim_mm) {
  if (const std::optional<Tab> tab = tab_of(stand)) return "tab at the " + tab->side;
  const Vec2 offset = stand.marker_offset_mm;
  const auto reaches_edge = [&](double step_mm, double size_mm) {
    return !stand.round && std::abs(step_mm) >= 0.5 &&
           std::abs(size_mm / 2 - std::abs(step_mm) - stand.marker_mm / 2 - rim_mm) < 0.5;
  };
  if (reaches_edge(offset.y, stand.depth_mm)) {
    const char* edge = offset.y < 0 ? "rear" : "front";
    if (std::abs(offset.x) < 0.5) return fmt::format("middle of {} edge", edge);
    if (reaches_edge(offset.x, stand.width_mm))
      return fmt::format("{} {} corner", edge, offset.x < 0 ? "left" : "right");
  }
  std::vector<std::string> steps;
  const auto add = [&](double step_mm, const char* below, const char* above) {
    if (std::abs(step_mm) >= 0.5)
      steps.push_back(fmt::format("{:.0f} mm {}", std::abs(step_mm), step_mm < 0 ? below : above));
  };
  add(offset.y, "back", "ahead");
  add(offset.x, "left", "right");
  return steps.empty() ? "in the centre" : fmt::format("{} of centre", fmt::join(steps, ", "));
}

/// "2 of 4", with the model's name if it is one that is swapped.
std::string which_stand(const Unit& unit, const Stand& stand) {
  std::vector<Stand> row = all_stands(unit);
  std::erase_if(row, [&](const Stand& other) { return other.model != stand.model; });
  const auto number = std::ranges::find(row, stand.marker, &Stand::marker) - row.begin() + 1;
  const auto count = std::ssize(row);
  std::string text =
      unit.loose_mm ? (count == 1 ? "centre token" : "end token") : fmt::format("{} of {}", number, count);
  if (stand.counts_as() > 1) text = count == 1 ? "tray" : "tray " + text;
  if (is_partly_marked(unit) && count > 1 && (number == 1 || number == count))
    text = number == 1 ? "left or front end" : "right or rear end";
  if (stand.model < 0) return text;
  const SwappedModel& model = unit.models[stand.model];
  const std::string& word = !model.type.empty()        ? model.type
                            : !model.formation.empty() ? model.formation
                                                       : model.weapon;
  return count == 1 && !unit.loose_mm ? word : word + " " + text;
}

Cutout stand_cutout(const Unit& unit, const Stand& stand, const Dictionary& dictionary) {
  const double rim_mm = marker_rim_mm(stand, dictionary);
  Cutout cutout = square_cutout(stand.marker, stand.marker_mm, rim_mm);
  cutout.name = unit.name;
  cutout.arrow_to = "front";
  cutout.stand = stand;
  if (const std::optional<Tab> tab = tab_of(stand)) add_tongue(*tab, rim_mm, cutout);
  cutout.detail =
      fmt::format("{}{}id\u00A0{}\n{}", which_stand(unit, stand), cutout.bears_its_caption ? "\n" : " · ",
                  stand.marker, place_on_base(stand, rim_mm));
  return cutout;
}

/// A token has a handle behind its marker, so that no finger hides that.
Cutout token_cutout(const Token& token, const Dictionary& dictionary) {
  const Stand& card = token.card;
  const double half_mm = card.marker_mm / 2 + full_rim_mm(card.marker_mm, dictionary) + kCutLineMm / 2;
  const double back_mm = half_mm + card.marker_mm / 2;
  Cutout cutout{card.marker,
                card.marker_mm,
                {{half_mm, -half_mm}, {half_mm, back_mm}, {-half_mm, back_mm}, {-half_mm, -half_mm}}};
  cutout.label_at = {0, (half_mm + back_mm) / 2};
  const bool points = token.kind == TokenKind::kPointer;
  cutout.label = points ? "Pointer" : "Next turn";
  cutout.name = fmt::format("{} · id {}", cutout.label, card.marker);
  cutout.detail = points ? "Point at a unit to select it. Two pointers measure between their tips."
                         : "Put it on the table to begin the next turn, then take it off.";
  if (!points) return cutout;
  const Vec2 tip{0, card.marker_offset_mm.y};
  cutout.outline.push_back(tip);
  cutout.tip = {tip, (tip + Vec2{half_mm, -half_mm}) / 2, (tip + Vec2{-half_mm, -half_mm}) / 2};
  return cutout;
}

std::string edge_ahead(double heading_deg) {
  const std::array<const char*, 4> edges{"right edge", "far edge", "left edge", "near edge"};
  for (std::size_t quarter = 0; quarter < edges.size(); ++quarter) {
    if (std::abs(turn_deg(heading_deg, 90.0 * quarter)) < 0.5) return edges[quarter];
  }
  return fmt::format("heading {:g}°", heading_deg);
}

Cutout table_cutout(const TableMarker& marker, std::ptrdiff_t place, const Dictionary& dictionary) {
  Cutout cutout = square_cutout(marker.id, marker.size_mm, full_rim_mm(marker.size_mm, dictionary));
  cutout.name = fmt::format("Table marker {}", marker.id);
  cutout.mark_centre = true;
  if (marker.placed) {
    cutout.detail = fmt::format("centre {:g} mm from left, {:g} mm from near edge", marker.pose.position_mm.x,
                                marker.pose.position_mm.y);
    cutout.arrow_to = edge_ahead(marker.pose.heading_deg);
  } else if (place == 0) {
    cutout.name += ": near left corner";
    cutout.detail = "Any way round, and no need to measure. Keep all about equally far in from the edges.";
  } else {
    cutout.detail = place < 4 ? "Near one of the other corners, any way round."
                              : "About halfway along any edge, any way round.";
  }
  return cutout;
}

}  // namespace

Vec2 Cutout::least_mm() const {
  Vec2 least;
  for (const Vec2 point : outline) least = {std::min(least.x, point.x), std::min(least.y, point.y)};
  return least;
}

Vec2 Cutout::most_mm() const {
  Vec2 most;
  for (const Vec2 point : outline) most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  return most;
}

double marker_rim_mm(const Stand& stand, const Dictionary& dictionary) {
  const double full_mm = full_rim_mm(stand.marker_mm, dictionary);
  const double room_mm = std::min(stand.width_mm / 2 - std::abs(stand.marker_offset_mm.x),
                                  stand.depth_mm / 2 - std::abs(stand.marker_offset_mm.y)) -
                         stand.marker_mm / 2;
  return tab_of(stand) ? full_mm : std::clamp(room_mm, stand.marker_mm / 10, full_mm);
}

std::vector<Cutout> cutouts_of(const Game& game, const Dictionary& dictionary) {
  std::vector<Cutout> cutouts;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) cutouts.push_back(stand_cutout(unit, stand, dictionary));
  }
  for (const Token& token : game.tokens) cutouts.push_back(token_cutout(token, dictionary));
  for (const TableMarker& marker : game.table.markers)
    cutouts.push_back(table_cutout(marker, &marker - game.table.markers.data(), dictionary));
  return cutouts;
}

}  // namespace vedette
