#include "report/atlas/terrain_symbols.h"

#include <algorithm>

#include "model/outlines.h"
#include "overlay/paint/ground_contours.h"

namespace vedette {
namespace {

using Points = std::vector<Vec2>;

constexpr Colour kEarth{0x96743f};
constexpr Colour kLeaf{0x5f8549};
constexpr Colour kLightLeaf{0xd0dfb0};
constexpr Colour kWaterEdge{0x4f8db5};
constexpr Colour kWaterFace{0xc3dfee};
constexpr Colour kStone{0x4a4038};

/// From -1 to 1, and the same for the same place, so that every map of a game has the same trees.
double scatter(Vec2 point, double salt) { return std::sin(point.x * 12.9898 + point.y * 78.233 + salt); }

/// Unit steps at right angles to an outline, into it.
Points inward_of(const Points& outline) {
  const double winding = signed_area(outline);
  Points inward;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 along = outline[(i + 1) % outline.size()] - outline[(i + outline.size() - 1) % outline.size()];
    inward.push_back(right_of(direction(heading_of(along))) * (winding > 0 ? -1 : 1));
  }
  return inward;
}

/// Places inside an outline, in loose rows, where a symbol of this radius fits.
Points places_within(const Points& outline, const SheetLayout& sheet, double spacing, double radius) {
  Points places;
  for (int row = 0; row * spacing * 0.87 < sheet.size.y; ++row) {
    for (int column = 0; column * spacing < sheet.size.x; ++column) {
      Vec2 place{(column + 0.5 * (row % 2)) * spacing, row * spacing * 0.87};
      place = place + Vec2{scatter(place, 0), scatter(place, 2)} * (spacing / 5);
      const auto fits = [&](double angle_deg) {
        return encloses(outline, place + direction(angle_deg) * radius);
      };
      if (std::ranges::all_of(std::array{0.0, 90.0, 180.0, 270.0}, fits)) places.push_back(place);
    }
  }
  return places;
}

void draw_hill(Artwork& art, const Points& outline) {
  const Points edge = evenly_along(rounded(outline, 22, true), 4.2, true);
  const Points inward = inward_of(edge);
  art.shape(edge, Colour{0xe3cc98, 0.55}, Pen{kEarth.faded(0.45), 0.6});
  // Hachures run down the slope, heavy at the crest and fading to the foot.
  for (const int part : {0, 1}) {
    for (std::size_t i = 0; i < edge.size(); ++i) {
      const Vec2 crest = edge[i] + inward[i] * (14 + 1.5 * scatter(edge[i], 1));
      const Vec2 foot = edge[i] + inward[i] * (part == 1 ? 7 : i % 2 == 0 ? 0 : 3);
      if (encloses(edge, crest)) art.line({crest, foot}, {kEarth, part == 1 ? 1.1 : 0.5});
    }
  }
}

/// Each adds its tint to those below it, so that the highest ground is the darkest.
void draw_relief(Artwork& art, const Game& game, const SheetLayout& sheet) {
  for (const GroundContour& contour :
       ground_contours(*game.ground, {game.table.width_mm, game.table.depth_mm})) {
    art.shape(evenly_along(sheet.at(contour.outline_mm), 7, true),
              contour.is_hollow ? kAtlasPaper.faded(0.25) : Colour{0xd9b876, 0.11},
              Pen{kEarth.faded(0.7), 0.6});
  }
}

void draw_wood(Artwork& art, const Points& outline, const SheetLayout& sheet) {
  Points edge = evenly_along(rounded(outline, 14, true), 2, true);
  const Points inward = inward_of(edge);
  for (std::size_t i = 0; i < edge.size(); ++i)
    edge[i] = edge[i] - inward[i] * (3.2 * std::abs(std::sin(kPi * static_cast<double>(i) / 6)) - 1.5);
  art.shape(edge, kLightLeaf, Pen{kLeaf, 1});
  for (const Vec2 tree : places_within(edge, sheet, 15, 7)) {
    const double radius = 4 + 0.9 * scatter(tree, 4);
    art.disc(tree + Vec2{1.1, 1.1}, radius, kLeaf.faded(0.55));
    art.disc(tree, radius, Colour{0xb4cd8e}, Pen{kLeaf, 0.6});
  }
}

void draw_area(Artwork& art, TerrainKind kind, const Points& outline, const SheetLayout& sheet) {
  if (kind == TerrainKind::kHill) return draw_hill(art, outline);
  if (kind == TerrainKind::kWoods) return draw_wood(art, outline, sheet);
  if (kind == TerrainKind::kBuilding) return art.shape(outline, Colour{0x9b8578}, Pen{kStone, 1.5});
  if (kind == TerrainKind::kBridge) return art.shape(outline, Colour{0xeadbb4}, Pen{kStone, 2});
  if (kind == TerrainKind::kFord) return art.shape(outline, Colour{0xe6eee6}, Pen{kWaterEdge, 1, 3});
  const Points edge = rounded(outline, 14, true);
  if (kind == TerrainKind::kWater) {
    art.shape(edge, kWaterFace, Pen{kWaterEdge, 1.2});
    for (const Vec2 place : places_within(edge, sheet, 26, 10))
      art.line({place - Vec2{6, 0}, place + Vec2{6, 0}}, {kWaterEdge.faded(0.6), 0.7});
  } else if (kind == TerrainKind::kTown) {
    art.shape(edge, Colour{0xe9dccb}, Pen{kStone.faded(0.6), 0.8});
    for (const Vec2 place : places_within(edge, sheet, 20, 9)) {
      art.shape(rectangle(place - Vec2{5, 4}, {10 + 2 * scatter(place, 1), 8 + 2 * scatter(place, 3)}),
                Colour{0x9b8578}, Pen{kStone, 0.6});
    }
  } else {
    art.shape(edge, Colour{0xe6e0bd, 0.8}, Pen{Colour{0x8f8660}, 0.8, 2});
    for (const Vec2 place : places_within(edge, sheet, 17, 6)) {
      for (const double lean : {-3.0, 0.0, 3.0})
        art.line({place + Vec2{lean / 2, 2}, place + Vec2{lean, -3}}, {Colour{0x7d7a4c}, 0.7});
    }
  }
}

void draw_ticks(Artwork& art, const Points& line, double spacing, double from, double to, const Pen& pen) {
  const Points posts = evenly_along(line, spacing, false);
  for (std::size_t i = 1; i < posts.size(); ++i) {
    const Vec2 across = right_of(direction(heading_of(posts[i] - posts[i - 1])));
    const Vec2 middle = (posts[i] + posts[i - 1]) / 2;
    art.line({middle + across * from, middle + across * to}, pen);
  }
}

void draw_line(Artwork& art, TerrainKind kind, const Points& line) {
  if (kind == TerrainKind::kStream) {
    art.line(rounded(line, 30, false), {kWaterEdge, 7});
    art.line(rounded(line, 30, false), {kWaterFace, 5});
  } else if (kind == TerrainKind::kRoad) {
    art.line(rounded(line, 30, false), {Colour{0xefe2bf}, 7.6});
  } else if (kind == TerrainKind::kHedge) {
    for (const Vec2 bush : evenly_along(line, 5.2, false))
      art.disc(bush + Vec2{0, scatter(bush, 0)}, 3.2, Colour{0x93b56e}, Pen{Colour{0x45682f}, 0.7});
  } else if (kind == TerrainKind::kWall) {
    art.line(line, {kStone, 4});
    art.line(line, {Colour{0xd6d0c4}, 2.2, 5});
  } else if (kind == TerrainKind::kFence) {
    art.line(line, {Colour{0x6d5231}, 1.1});
    draw_ticks(art, line, 8, -2.5, 2.5, {Colour{0x6d5231}, 1.1});
  } else {
    art.line(line, {kStone, 4});
    draw_ticks(art, line, 5, -6, 6, {kStone, 0.9});
  }
}

int layer_of(TerrainKind kind) {
  constexpr std::array kOrder{TerrainKind::kHill,  TerrainKind::kRough,  TerrainKind::kTown,
                              TerrainKind::kWoods, TerrainKind::kStream, TerrainKind::kWater,
                              TerrainKind::kFord,  TerrainKind::kRoad};
  return static_cast<int>(std::ranges::find(kOrder, kind) - kOrder.begin());
}

}  // namespace

Artwork draw_terrain(const Game& game, const SheetLayout& sheet) {
  Artwork art;
  art.shape(rectangle({}, sheet.size), kAtlasPaper);
  // A line to each foot of the table.
  constexpr double kGridMm = 12 * kMmPerInch;
  const Pen grid{kEarth.faded(0.16), 0.6};
  for (int foot = 1; foot * kGridMm < game.table.width_mm - 20; ++foot)
    art.line({sheet.at({foot * kGridMm, 0}), sheet.at({foot * kGridMm, game.table.depth_mm})}, grid);
  for (int foot = 1; foot * kGridMm < game.table.depth_mm - 20; ++foot)
    art.line({sheet.at({0, foot * kGridMm}), sheet.at({game.table.width_mm, foot * kGridMm})}, grid);

  std::vector<Terrain> pieces = game.terrain;
  if (game.ground) {
    draw_relief(art, game, sheet);
    std::erase_if(pieces, [](const Terrain& piece) { return piece.kind == TerrainKind::kHill; });
  }
  std::ranges::stable_sort(
      pieces, {}, [](const Terrain& piece) { return std::pair(layer_of(piece.kind), piece.height_mm); });
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    // Every road's edges go under every road, so that they open into each other.
    const bool is_first_road = piece->kind == TerrainKind::kRoad &&
                               (piece == pieces.begin() || std::prev(piece)->kind != piece->kind);
    for (auto road = piece; is_first_road && road != pieces.end() && road->kind == piece->kind; ++road) {
      art.line(rounded(sheet.at(road->points_mm), 30, false), {kEarth, 9.4});
    }
    is_area(piece->kind) ? draw_area(art, piece->kind, sheet.at(piece->points_mm), sheet)
                         : draw_line(art, piece->kind, sheet.at(piece->points_mm));
  }
  for (const Zone& zone : game.zones) art.shape(sheet.at(zone.outline_mm), {}, Pen{kStone.faded(0.6), 1, 6});
  return art;
}

}  // namespace vedette
