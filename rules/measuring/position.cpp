#include "rules/measuring/position.h"

namespace vedette {
namespace {

void climb(Position& position, const Piece& hill, bool on_it) {
  const Footprint& footprint = position.footprint;
  const double sigma_mm = combined(footprint.sigma_mm, footprint.shared_sigma_mm);
  const bool doubtful = sigma_mm > 0 && distance_to_edge(hill.shape, footprint.centre) <= kSigmas * sigma_mm;
  const double height_mm = hill.terrain->height_mm;
  if (on_it) position.hill_mm = std::max(position.hill_mm, height_mm);
  if (on_it && !doubtful) position.lowest_hill_mm = std::max(position.lowest_hill_mm, height_mm);
  if (on_it || doubtful) position.highest_hill_mm = std::max(position.highest_hill_mm, height_mm);
}

double edge_distance_mm(const Footprint& footprint, const Table& table) {
  double least = kEndless;
  for (const Vec2 corner : footprint.hull) {
    least = std::min({least, corner.x, corner.y, table.width_mm - corner.x, table.depth_mm - corner.y});
  }
  return least;
}

}  // namespace

std::vector<Piece> pieces_of(const std::vector<Terrain>& terrain, const RuleSet& rules) {
  std::vector<Piece> pieces;
  for (const Terrain& listed : terrain) {
    Piece piece{rules.terrain[static_cast<std::size_t>(listed.kind)],
                &listed,
                {listed.points_mm, is_area(listed.kind)},
                circle_round(listed.points_mm)};
    piece.going = listed.going.value_or(piece.going);
    piece.cover = listed.cover.value_or(piece.cover);
    piece.blocks_sight = listed.blocks_sight.value_or(piece.blocks_sight);
    piece.makes_gaps = piece.shape.closed &&
                       (piece.is_hill() ? piece.makes_gaps : listed.blocks_sight.value_or(piece.makes_gaps));
    piece.fortified = piece.fortified || listed.fortified;
    pieces.push_back(piece);
  }
  return pieces;
}

bool is_bad_going(Going going) {
  return going == Going::kRough || going == Going::kWoods || going == Going::kBuilding ||
         going == Going::kFord;
}

bool Position::touches(const Piece& piece, double touch_mm) const {
  return std::any_of(neighbours.begin(), neighbours.end(), [&](const Neighbour& neighbour) {
    return neighbour.piece == &piece && within(neighbour.gap_mm, touch_mm);
  });
}

double neighbourhood_mm(const Footprint& footprint, const RuleSet& rules) {
  return rules.touch_mm + kSigmas * footprint.corner_sigma_on_ground_mm() + kOnLimitMm;
}

Position position_of(Footprint footprint, std::span<const Piece* const> pieces, const Table& table,
                     const RuleSet& rules) {
  Position position{std::move(footprint)};
  const Footprint& placed = position.footprint;
  const double reach_mm = neighbourhood_mm(placed, rules);
  for (const Piece* piece : pieces) {
    if (distance(piece->bounds.centre, placed.bounds.centre) >
        piece->bounds.radius + placed.bounds.radius + reach_mm)
      continue;
    if (const double gap_mm = distance_to(placed, piece->shape, reach_mm); gap_mm <= reach_mm) {
      position.neighbours.push_back({piece, gap_mm});
    }
    if (!piece->shape.closed) continue;
    const bool under_centre = within(distance(piece->bounds.centre, placed.centre), piece->bounds.radius) &&
                              covers(piece->shape.points, placed.centre);
    if (under_centre) position.under_centre.push_back(piece);
    if (piece->is_hill()) climb(position, *piece, under_centre);
  }
  position.edge_distance_mm = edge_distance_mm(placed, table);
  return position;
}

}  // namespace vedette
