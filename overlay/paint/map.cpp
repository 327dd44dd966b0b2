#include "overlay/paint/map.h"

#include <algorithm>
#include <array>

#include "model/outlines.h"
#include "overlay/paint/ground_contours.h"

namespace vedette {
namespace {

constexpr Colour kNightGround{0x18241a};

struct Symbol {
  int layer = 0;  ///< Higher layers are drawn over lower.
  Colour fill;
  Pen edge;
};

Symbol symbol_of(TerrainKind kind) {
  switch (kind) {
    case TerrainKind::kHill:
      return {0, {0xe6d3a3}, {{0xa8844a}, 2}};
    case TerrainKind::kRough:
      return {1, {0xddd6b4}, {{0x8f8660}, 2, 5}};
    case TerrainKind::kTown:
      return {1, {0xd9c6b8}, {{0x7a6558}, 2}};
    case TerrainKind::kWoods:
      return {1, {0xb7cf9c}, {{0x5c8347}, 2}};
    case TerrainKind::kWater:
      return {2, {0xb4d5e8}, {{0x5b93b8}, 2}};
    case TerrainKind::kStream:
      return {2, {}, {{0x7fb2d4}, 13}};
    case TerrainKind::kFord:
      return {3, {0xd8e6e6}, {{0x5b93b8}, 2, 5}};
    case TerrainKind::kRoad:
      return {4, {}, {{0xcdb489}, 17}};
    case TerrainKind::kBridge:
      return {5, {0xcdb489}, {{0x5a4a38}, 3}};
    case TerrainKind::kBuilding:
      return {5, {0xa08d80}, {{0x4d4038}, 2}};
    case TerrainKind::kHedge:
      return {5, {}, {{0x4d7a3a}, 8, 11}};
    case TerrainKind::kWall:
      return {5, {}, {{0x77736c}, 6}};
    case TerrainKind::kFence:
      return {5, {}, {{0x7d5f3a}, 3, 8}};
    case TerrainKind::kFortification:
      return {5, {}, {{0x4d4038}, 11}};
  }
  return {};
}

/// Strokes down the slope, as old maps show a hill.
void draw_hachures(TablePainter& painter, const Outline& outline, Colour colour) {
  const double winding = signed_area(outline);
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const Vec2 edge = outline[(index + 1) % outline.size()] - outline[index];
    const Vec2 inward = right_of(direction(heading_of(edge))) * (winding > 0 ? -1 : 1);
    const int strokes = static_cast<int>(std::min(length(edge) / (11 * painter.scale()), 300.0));
    for (int stroke = 0; stroke < strokes; ++stroke) {
      const Vec2 foot = outline[index] + edge * ((stroke + 0.5) / strokes);
      painter.line(foot, foot + inward * ((stroke % 2 == 0 ? 17 : 10) * painter.scale()), {colour, 1.4});
    }
  }
}

/// Each adds its tint to those below it, so that the highest ground is the palest.
void draw_contours(TablePainter& painter, const HeightMap& ground, Vec2 table_mm) {
  const Symbol hill = symbol_of(TerrainKind::kHill);
  for (const GroundContour& contour : ground_contours(ground, table_mm)) {
    painter.fill(contour.outline_mm, contour.is_hollow ? kNightGround.faded(0.15) : hill.fill.faded(0.025));
    painter.outline(contour.outline_mm, {hill.edge.colour.faded(0.35), 1.2});
  }
}

void draw_trees(TablePainter& painter, const Outline& outline, Vec2 table_mm, Colour colour) {
  const double spacing = 38 * painter.scale();
  const double radius = spacing / 5;
  for (int row = 0; row * spacing < table_mm.y; ++row) {
    painter.spend(static_cast<double>(outline.size()) / 4 + 2);
    for (int column = 0; column * spacing < table_mm.x; ++column) {
      // The sines only break up the rows.
      const Vec2 jog = Vec2{std::sin(row * 7.0 + column * 13), std::sin(row * 11.0 + column * 5)} * radius;
      const Vec2 centre = Vec2{column + 0.5 * (row % 2), 1.0 * row} * spacing + jog;
      if (!encloses(outline, centre)) continue;
      Outline crown;
      for (int lobe = 0; lobe < 10; ++lobe) crown.push_back(centre + direction(lobe * 36) * radius);
      const auto inside = [&](Vec2 point) { return encloses(outline, point); };
      if (std::all_of(crown.begin(), crown.end(), inside)) painter.fill(crown, colour);
    }
  }
}

void draw_piece(TablePainter& painter, const Terrain& piece, Vec2 table_mm) {
  Symbol symbol = symbol_of(piece.kind);
  symbol.edge.colour = symbol.edge.colour.faded(0.45);
  if (!is_area(piece.kind)) {
    painter.line(piece.points_mm, symbol.edge);
    return;
  }
  painter.fill(piece.points_mm, symbol.fill.faded(0.14));
  painter.outline(piece.points_mm, symbol.edge);
  if (piece.kind == TerrainKind::kHill) draw_hachures(painter, piece.points_mm, symbol.edge.colour);
  if (piece.kind == TerrainKind::kWoods) {
    draw_trees(painter, piece.points_mm, table_mm, symbol.edge.colour.faded(0.6));
  }
}

}  // namespace

Colour side_colour(SideColour colour, MapStyle style) {
  constexpr std::array<Colour, 7> kOnPaper{
      {{0x1763a6}, {0xc42d14}, {0x8a3f86}, {0x4d4d4d}, {0x1d6b3a}, {0xc96a0a}, {0x937500}}};
  // Pale, because green cloth gives back little pure red or blue.
  constexpr std::array<Colour, 7> kInLight{
      {{0x78c8ff}, {0xff8a6a}, {0xdc88ff}, {0xd2cac8}, {0x8deec2}, {0xffb04d}, {0xd2c03c}}};
  return (style == MapStyle::kPaper ? kOnPaper : kInLight)[static_cast<std::size_t>(colour)];
}

Vec2 middle_of(const Terrain& piece) {
  const std::span<const Vec2> points = piece.points_mm;
  return centre_of(is_area(piece.kind) ? points : points.subspan((points.size() - 1) / 2, 2));
}

Vec2 centre_of(const DrawnUnit& unit) {
  Outline corners;
  for (const Outline& stand : unit.stands) corners.insert(corners.end(), stand.begin(), stand.end());
  return centre_of(corners);
}

void draw_ground(TablePainter& painter, const Drawing& drawing) {
  painter.fill(rectangle({}, drawing.table_mm), kNightGround);
  std::vector<Terrain> pieces = drawing.terrain;
  if (drawing.ground) {
    draw_contours(painter, *drawing.ground, drawing.table_mm);
    std::erase_if(pieces, [](const Terrain& piece) { return piece.kind == TerrainKind::kHill; });
  }
  std::stable_sort(pieces.begin(), pieces.end(), [](const Terrain& one, const Terrain& other) {
    return std::pair(symbol_of(one.kind).layer, one.height_mm) <
           std::pair(symbol_of(other.kind).layer, other.height_mm);
  });
  for (const Terrain& piece : pieces) draw_piece(painter, piece, drawing.table_mm);
  for (const DrawnZone& zone : drawing.zones) painter.outline(zone.outline_mm, {Colour{0x8a8478}, 2, 14});
}

void draw_blocks(TablePainter& painter, const Drawing& drawing) {
  for (const DrawnUnit& unit : drawing.units) {
    for (const Outline& stand : unit.stands) {
      if (stand.empty()) continue;
      painter.fill(stand, side_colour(drawing.colour_of(unit.side), MapStyle::kPaper));
      painter.outline(stand, {kNightGround, 1.2});
      // A round base's front is the quarter of its edge about where its outline begins.
      const auto each_side = static_cast<std::ptrdiff_t>(stand.size() / 8);
      Outline front(stand.end() - std::max<std::ptrdiff_t>(each_side, 1), stand.end());
      front.insert(front.end(), stand.begin(), stand.begin() + each_side + 1);
      painter.line(front, {kWhite, 4});
    }
  }
}

void draw_name(TablePainter& painter, const Drawing& drawing, const DrawnUnit& unit, bool crowded) {
  const Lettering name{.colour = side_colour(drawing.colour_of(unit.side), MapStyle::kNight),
                       .size = 19,
                       .bold = true,
                       .max_width = 210,
                       .max_lines = crowded ? 1 : 2,
                       .backing = kNightGround.faded(0.7)};
  const Vec2 centre = centre_of(unit);
  const Vec2 backward = direction(unit.front.heading_deg + 180);
  if (!crowded) return painter.point_out(unit.name, centre + backward * (30 * painter.scale()), name, 150);
  double half_mm = 0;
  for (const Outline& stand : unit.stands) {
    for (const Vec2 point : stand) half_mm = std::max(half_mm, std::abs(point.y - centre.y));
  }
  const Vec2 clear{0, std::copysign(half_mm + 18 * painter.scale(), backward.y)};
  if (painter.label(unit.name, centre + clear, name, 10)) return;
  // In front of it, unless it would be taken there for the name of another.
  const auto is_close = [&](const DrawnUnit& other) {
    return &other != &unit && distance(centre_of(other), centre - clear) < 2.5 * length(clear);
  };
  if (std::ranges::none_of(drawing.units, is_close)) painter.label(unit.name, centre - clear, name, 10);
}

void draw_place_names(TablePainter& painter, const Drawing& drawing, bool crowded) {
  const double reach = crowded ? 20 : 110;
  const Lettering place{.colour = Colour{0x93a08c},
                        .size = 18,
                        .serif = true,
                        .max_width = 260,
                        .backing = kNightGround.faded(0.6)};
  for (const Terrain& piece : drawing.terrain) {
    if (piece.points_mm.size() >= 2) painter.label(piece.name, middle_of(piece), place, reach);
  }
  for (const DrawnZone& zone : drawing.zones)
    painter.label(zone.name, centre_of(zone.outline_mm), place, reach);
}

}  // namespace vedette
