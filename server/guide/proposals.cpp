#include "server/guide/proposals.h"

#include <algorithm>
#include <functional>

#include "model/polyline.h"

namespace vedette {
namespace {

/// A scan tells a hill from what stands on the ground, and that from a barrier, more surely than it tells a
/// wall from a hedge. It sees nothing of what lies flat.
TerrainKind family_of(TerrainKind kind) {
  using enum TerrainKind;
  if (kind == kBuilding || kind == kTown) return kWoods;
  return kind == kHedge || kind == kFence || kind == kFortification ? kWall : kind;
}

bool lies_on(const Terrain& piece, Vec2 point_mm) {
  constexpr double kBesideMm = 30;
  if (is_area(piece.kind)) return encloses(piece.points_mm, point_mm);
  return distance_to_line(point_mm, piece.points_mm, false) < kBesideMm;
}

/// Spread evenly over an area, or along a line.
std::vector<Vec2> points_on(const Terrain& piece) {
  constexpr int kAcross = 16;
  constexpr int kMostOfALeg = 200;
  std::vector<Vec2> points_mm;
  if (is_area(piece.kind)) {
    const auto [left, right] = std::ranges::minmax(piece.points_mm, {}, &Vec2::x);
    const auto [near, far] = std::ranges::minmax(piece.points_mm, {}, &Vec2::y);
    for (int row = 0; row < kAcross; ++row) {
      for (int column = 0; column < kAcross; ++column) {
        const Vec2 point_mm{std::lerp(left.x, right.x, (column + 0.5) / kAcross),
                            std::lerp(near.y, far.y, (row + 0.5) / kAcross)};
        if (lies_on(piece, point_mm)) points_mm.push_back(point_mm);
      }
    }
    return points_mm;
  }
  for (std::size_t i = 1; i < piece.points_mm.size(); ++i) {
    const Vec2 leg = piece.points_mm[i] - piece.points_mm[i - 1];
    const int steps = std::min(kMostOfALeg, 1 + static_cast<int>(length(leg) / 15));
    for (int step = 0; step < steps; ++step)
      points_mm.push_back(piece.points_mm[i] - leg * (step + 0.5) / steps);
  }
  return points_mm;
}

double share_on(const Terrain& piece, const std::vector<Vec2>& points_mm) {
  const auto count = std::ranges::count_if(points_mm, std::bind_front(lies_on, std::cref(piece)));
  return static_cast<double>(count) / std::max<double>(1, points_mm.size());
}

struct PiecePair {
  double likeness = 0;
  std::size_t found = 0;
  std::size_t in_game = 0;
};

}  // namespace

std::vector<Proposal> proposals_for(std::span<const Terrain> found, std::span<const Terrain> in_game) {
  constexpr double kMostly = 0.7;
  std::vector<PiecePair> pairs;
  std::vector<bool> is_part(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::vector<Vec2> points_mm = points_on(found[i]);
    for (std::size_t j = 0; j < in_game.size(); ++j) {
      if (family_of(found[i].kind) != family_of(in_game[j].kind)) continue;
      const double within = share_on(in_game[j], points_mm);
      if (within == 0) continue;
      const double covers = share_on(found[i], points_on(in_game[j]));
      // No part of a hill is lifted, and one that is drawn by its flat top is far smaller than its foot.
      const bool is_hill = found[i].kind == TerrainKind::kHill;
      if (within > kMostly && covers < kMostly && !is_hill) {
        is_part[i] = is_part[i] || found[i].kind == in_game[j].kind || in_game[j].kind != TerrainKind::kWoods;
      } else if (within * covers > (is_hill ? 0.08 : 0.2)) {
        pairs.push_back({within * covers, i, j});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &PiecePair::likeness);
  std::vector<Proposal> proposals(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) proposals[i].found = i;
  for (const PiecePair& pair : pairs) {
    if (!proposals[pair.found].replaces &&
        std::ranges::count(proposals, std::optional(pair.in_game), &Proposal::replaces) == 0)
      proposals[pair.found].replaces = pair.in_game;
  }
  std::erase_if(proposals, [&](const Proposal& each) { return !each.replaces && is_part[each.found]; });
  return proposals;
}

}  // namespace vedette
