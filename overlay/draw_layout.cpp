#include "overlay/draw_layout.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace vedette {
namespace {

constexpr Colour kTerrainLight{0xe8e8e8};

void draw_berth(TablePainter& painter, const Berth& berth) {
  const Pose centre{centre_of(berth.outline_mm), berth.facing_deg};
  const Colour own = Lighting::of_side(berth.side);
  if (!berth.in_place) {
    painter.outline(berth.outline_mm, {own, 2.5, 6});
    painter.fill(arrowhead(centre.position_mm, centre.to_table({0, 9}), 18), own);
    if (berth.stand_mm) painter.arrow(*berth.stand_mm, centre.position_mm, {kWhite, 2}, 10);
    return;
  }
  // Just outside the base, so that it falls on the cloth.
  painter.outline(grown(berth.outline_mm, 3), {kInPlaceLight, 5});
  double front_mm = 0;
  for (const Vec2 point : berth.outline_mm) {
    front_mm = std::max(front_mm, dot(point - centre.position_mm, direction(berth.facing_deg)));
  }
  painter.line(Outline{centre.to_table({-8, front_mm + 17}), centre.to_table({-2, front_mm + 11}),
                       centre.to_table({9, front_mm + 25})},
               {kInPlaceLight, 3.5});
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
    const std::string& kind = terrain_kind_names()[static_cast<std::size_t>(piece.kind)];
    const std::string what =
        piece.height_mm > 0 ? fmt::format("{}, {:.0f} mm high", kind, piece.height_mm) : kind;
    if (piece.points_mm.size() < 2) continue;
    light.painter.point_out(piece.name.empty() || piece.name == kind ? what : piece.name + "\n" + what,
                            middle_of(piece), letters, 150);
  }
  for (const DrawnZone& zone : light.drawing.zones) {
    light.painter.label(zone.name, centre_of(zone.outline_mm), letters, 150);
  }
}

void draw_berths(const Lighting& light) {
  for (const Berth& berth : light.drawing.berths) draw_berth(light.painter, berth);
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
