#pragma once

#include <span>
#include <vector>

#include "rules/book/rule_set.h"
#include "rules/geometry/footprint.h"

namespace vedette {

/// A piece of terrain, with what the rules and the game file make of it.
struct Piece : TerrainRule {
  const Terrain* terrain = nullptr;
  Shape shape;
  Circle bounds;

  bool is_hill() const { return terrain->kind == TerrainKind::kHill; }
};

/// The pieces point into `terrain`.
std::vector<Piece> pieces_of(const std::vector<Terrain>& terrain, const RuleSet& rules);

bool is_bad_going(Going going);

/// The height of the hill that a unit is on, when it is on none.
inline constexpr double kNoHill = -1;

/// Where a unit stands, and on what.
struct Position {
  struct Neighbour {
    const Piece* piece = nullptr;
    double gap_mm = 0;
  };

  Footprint footprint;
  std::vector<Neighbour> neighbours;  ///< The pieces that it touches, or might within two sigmas.
  std::vector<const Piece*> under_centre;
  double hill_mm = kNoHill;
  double lowest_hill_mm = kNoHill;  ///< What `hill_mm` might be within two sigmas.
  double highest_hill_mm = kNoHill;
  double edge_distance_mm = 0;  ///< To the nearest edge of the table; negative if part of it is off.

  bool touches(const Piece& piece, double touch_mm) const;
};

/// `pieces` must hold at least those near the footprint.
Position position_of(Footprint footprint, std::span<const Piece* const> pieces, const Table& table,
                     const RuleSet& rules);

/// How far from its footprint a piece can matter to a unit's Position.
double neighbourhood_mm(const Footprint& footprint, const RuleSet& rules);

}  // namespace vedette
