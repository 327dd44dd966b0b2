#include "rules/measuring/dead_ground.h"

#include <array>
#include <functional>
#include <map>
#include <utility>

#include "model/outlines.h"
#include "rules/measuring/reach.h"

namespace vedette {
namespace {

/// How much of a figure shows over the horizon, on spokes and rings round an eye.
class Viewshed {
 public:
  Viewshed(const Field& field, const FieldUnit& unit, double range_mm)
      : eye_(unit.eye_at(unit.measuring_point())),
        ring_mm_(std::max(field.relief()->ground().step_mm, range_mm / kMostRings)),
        rings_(2 + static_cast<int>(range_mm / ring_mm_)),
        shown_mm_(static_cast<std::size_t>(kSpokes) * rings_, kPlainMm) {
    const Arc& arc = unit.profile.arc;
    const bool is_wedge = unit.mounts.empty() && arc.half_deg < 90;
    const double widest_deg = !is_wedge ? 180 : 2 + (arc.half_width_mm > 0 ? 90 : arc.half_deg);
    for (int spoke = 0; spoke < kSpokes; ++spoke) {
      if (std::abs(turn_deg(heading_of(unit.footprint().forward), heading_deg(spoke))) <= widest_deg)
        look_along(field, spoke);
    }
  }

  /// Marching squares: each cell joins the side where it leaves the dead ground to the next where it enters.
  std::vector<std::vector<Vec2>> outlines() const {
    std::map<Side, Side> next;
    for (int spoke = 0; spoke < kSpokes; ++spoke) {
      for (int ring = 0; ring + 1 < rings_; ++ring) join_sides(spoke, ring, next);
    }
    std::vector<std::vector<Vec2>> found;
    while (!next.empty()) {
      std::vector<Vec2>& outline = found.emplace_back();
      for (auto link = next.extract(next.begin()); link; link = next.extract(link.mapped()))
        outline.push_back(edge_on(link.key()));
    }
    return found;
  }

 private:
  static constexpr int kSpokes = 480;
  static constexpr double kMostRings = 400;
  static constexpr double kPlainMm = 1000;  ///< Stands for what is not looked at, which closes every outline.

  /// From a node that is hidden to its neighbour that is not.
  using Side = std::pair<int, int>;

  static double heading_deg(int spoke) { return 360.0 * spoke / kSpokes; }
  Vec2 place_of(int node) const {
    return eye_.at_mm + direction(heading_deg(node / rings_)) * (node % rings_ * ring_mm_);
  }
  Vec2 edge_on(Side side) const {
    const double share = shown_mm_[side.first] / (shown_mm_[side.first] - shown_mm_[side.second]);
    return place_of(side.first) + (place_of(side.second) - place_of(side.first)) * share;
  }

  void look_along(const Field& field, int spoke) {
    const HeightMap& ground = field.relief()->ground();
    const Table& table = field.scenario().game().table;
    const double eye_z_mm = ground.height_mm(eye_.at_mm) + eye_.above_mm;
    const double figure_mm = field.scenario().figure_height_mm();
    const Vec2 along = direction(heading_deg(spoke));
    double horizon = -kEndless;
    for (int ring = 1; ring + 1 < rings_; ++ring) {
      const double away_mm = ring * ring_mm_;
      const Vec2 at = eye_.at_mm + along * away_mm;
      if (std::min({at.x, at.y, table.width_mm - at.x, table.depth_mm - at.y}) < 0) continue;
      const double above_eye_mm = ground.height_mm(at) - eye_z_mm;
      horizon = std::max(horizon, above_eye_mm / away_mm);
      shown_mm_[spoke * rings_ + ring] = above_eye_mm + figure_mm - horizon * away_mm;
    }
  }

  void join_sides(int spoke, int ring, std::map<Side, Side>& next) const {
    const int own = spoke * rings_ + ring;
    const int beside = (spoke + 1) % kSpokes * rings_ + ring;
    const std::array nodes{own, own + 1, beside + 1, beside};
    const auto is_hidden = [&](int corner) { return shown_mm_[nodes[corner % 4]] < 0; };
    for (int corner = 0; corner < 4; ++corner) {
      if (!is_hidden(corner) || is_hidden(corner + 1)) continue;
      int again = corner + 2;
      while (!is_hidden(again)) ++again;
      next[{nodes[corner], nodes[(corner + 1) % 4]}] = {nodes[again % 4], nodes[(again - 1) % 4]};
    }
  }

  SightEnd eye_;
  double ring_mm_;
  int rings_;
  std::vector<double> shown_mm_;  ///< Spoke by spoke.
};

double enclosed_mm2(const std::vector<Vec2>& outline) { return std::abs(signed_area(outline)); }

}  // namespace

std::vector<std::vector<Vec2>> dead_ground_of(const Field& field, std::size_t unit, double range_mm) {
  constexpr double kLeastMm2 = 400;  // No stand fits in less.
  constexpr std::size_t kMostOutlines = 60;
  if (field.relief() == nullptr) return {};
  const Table& table = field.scenario().game().table;
  const double across_mm = combined(table.width_mm, table.depth_mm);
  std::vector<std::vector<Vec2>> outlines =
      Viewshed(field, field.unit(unit), std::min(range_mm, across_mm)).outlines();
  for (std::vector<Vec2>& outline : outlines) outline = thinned(outline, 1);
  std::erase_if(outlines, [](const std::vector<Vec2>& outline) { return enclosed_mm2(outline) < kLeastMm2; });
  std::ranges::stable_sort(outlines, std::greater(), enclosed_mm2);
  outlines.resize(std::min(outlines.size(), kMostOutlines));
  return outlines;
}

}  // namespace vedette
