#include "overlay/paint/draw_layout.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/text.h"

namespace vedette {
namespace {

constexpr Colour kTerrainLight{0xe8e8e8};

void draw_empty_berth(TablePainter& painter, const Berth& berth) {
  const Pose centre{centre_of(berth.outline_mm), berth.facing_deg};
  const Colour own = Lighting::of_side(berth.side);
  painter.outline(berth.outline_mm, {own, 2.5, 6});
  painter.fill(arrowhead(centre.position_mm, centre.to_table({0, 9}), 18), own);
  if (berth.stand_mm) painter.arrow(*berth.stand_mm, centre.position_mm, {kWhite, 2}, 10);
}

void draw_filled_berth(const Lighting& light, const Berth& berth) {
  // It lies on the cloth just outside the base, and outside the dark round the marker of a small one.
  constexpr double kClearOfMarkerMm = 30;
  const Vec2 centre = centre_of(berth.outline_mm);
  const double radius_mm = berth.outline_mm.empty() ? 0 : distance(centre, berth.outline_mm.front());
  light.painter.outline(grown(berth.outline_mm, std::max(3.0, kClearOfMarkerMm - radius_mm)),
                        {kInPlaceLight, 5});
  const std::optional<Vec2> room = light.painter.reserve(centre, {22, 22}, 60);
  if (!room) return;
  const Pose tick{*room, light.seat_deg(berth.side)};
  light.painter.line(Outline{tick.to_table({-8, -1}), tick.to_table({-2, -7}), tick.to_table({9, 7})},
                     {kInPlaceLight, 3.5});
}

/// Its name, and what it is unless the name says so.
std::string words_for(const Terrain& piece) {
  const std::string& kind = terrain_kind_names()[static_cast<std::size_t>(piece.kind)];
  std::string words = piece.name.empty() ? kind : piece.name;
  if (lower_case(words).find(kind.substr(0, 4)) == std::string::npos) words += "\n" + kind;
  return piece.height_mm > 0 ? fmt::format("{}\n{:.0f} mm high", words, piece.height_mm) : words;
}

}  // namespace

void draw_terrain_outlines(const Lighting& light) {
  TablePainter& painter = light.painter;
  // A hill's outline is that of its foot, and it may not be on the table yet.
  painter.ignore_hills(true);
  for (const Terrain& piece : light.drawing.terrain) {
    if (is_area(piece.kind)) {
      painter.outline(piece.points_mm, {kTerrainLight, 2.5});
    } else {
      painter.line(piece.points_mm, {kTerrainLight, 2.5});
    }
  }
  for (const DrawnZone& zone : light.drawing.zones)
    painter.outline(zone.outline_mm, {kTerrainLight, 1.6, 14});
  painter.ignore_hills(false);
}

void label_terrain_outlines(const Lighting& light) {
  Lettering letters = light.lettering(0, kTerrainLight, 17);
  letters.max_width = 300;
  for (const Terrain& piece : light.drawing.terrain) {
    if (piece.points_mm.size() >= 2)
      light.painter.point_out(words_for(piece), middle_of(piece), letters, 150);
  }
  for (const DrawnZone& zone : light.drawing.zones) {
    light.painter.label(zone.name, centre_of(zone.outline_mm), letters, 150);
  }
}

void draw_berths(const Lighting& light) {
  for (const Berth& berth : light.drawing.berths) {
    if (berth.in_place) {
      draw_filled_berth(light, berth);
    } else {
      draw_empty_berth(light.painter, berth);
    }
  }
}

void label_berths(const Lighting& light) {
  std::map<std::string, std::vector<const Berth*>> wanting;
  for (const Berth& berth : light.drawing.berths) {
    if (!berth.in_place) wanting[berth.unit].push_back(&berth);
  }
  for (const auto& each : wanting) {
    const Berth& berth = *each.second[each.second.size() / 2];
    Lettering letters = light.lettering(berth.side, Lighting::of_side(berth.side), 17, true);
    letters.max_width = 260;
    light.painter.point_out(berth.label, centre_of(berth.outline_mm) - direction(berth.facing_deg) * 35,
                            letters, 200);
  }
}

}  // namespace vedette
