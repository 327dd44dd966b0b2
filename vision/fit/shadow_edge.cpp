#include "vision/fit/shadow_edge.h"

#include <algorithm>

namespace vedette {
namespace {

/// 0 in the shade, and 1 in the light.
double share_in_light(double beyond_cells, double width_cells) {
  const double t = std::clamp(beyond_cells / width_cells + 0.5, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// The logarithms of the light over what was expected, gathered in strips across one direction.
class Strips {
 public:
  Strips(const Patch& patch, const Patch::Field& logs, const Patch::Field& weights, Vec2 to_light)
      : to_light_(to_light), pitch_cells_(2 * std::sqrt(2) * -patch.grid.first / (kCount - 1)) {
    for (int y = 0, at = 0; y < patch.grid.rows; ++y) {
      for (int x = 0; x < patch.grid.columns; ++x, ++at) {
        const auto strip = static_cast<int>(
            dot(to_light, {patch.grid.at(x), patch.grid.at(y)}) / pitch_cells_ + kCount / 2.0);
        weights_[strip] += weights[at];
        sums_[strip] += weights[at] * logs[at];
      }
    }
  }

  struct Step {
    ShadowEdge edge;
    double log_light = 0;
    double explained = 0;  ///< Of the weighted sum of squares.
  };

  /// By least squares, for each place and width.
  void improve(Step& best) const {
    constexpr double kLeastShare = 0.1;  // Of the weight, on either side.
    for (const double width_cells : {1.0, 2.5, 5.0}) {
      for (int place = 4; place < kCount - 4; ++place) {
        double all = 0;
        double sum = 0;
        double lit = 0;
        double lit_squares = 0;
        double lit_sum = 0;
        for (int strip = 0; strip < kCount; ++strip) {
          const double share = share_in_light((strip + 0.5 - place) * pitch_cells_, width_cells);
          all += weights_[strip];
          sum += sums_[strip];
          lit += weights_[strip] * share;
          lit_squares += weights_[strip] * share * share;
          lit_sum += sums_[strip] * share;
        }
        if (std::min(lit, all - lit) <= kLeastShare * all) continue;
        const double product = lit_sum - lit * sum / all;
        const double rise = product / (lit_squares - lit * lit / all);
        if (rise * product <= best.explained) continue;
        const double side = std::copysign(1.0, rise);
        best = {{to_light_ * side, side * (place - kCount / 2.0) * pitch_cells_, width_cells,
                 std::exp(-std::abs(rise))},
                (sum - rise * lit) / all + std::max(rise, 0.0),
                rise * product};
      }
    }
  }

 private:
  static constexpr int kCount = 28;
  Vec2 to_light_;
  double pitch_cells_;
  std::array<double, kCount> weights_{};
  std::array<double, kCount> sums_{};
};

}  // namespace

void ShadowEdge::undo(Patch& patch) const {
  constexpr float kFullWhite = 0.99F;
  const double log_depth = std::log(depth);
  for (int y = 0, at = 0; y < patch.grid.rows; ++y) {
    for (int x = 0; x < patch.grid.columns; ++x, ++at) {
      const double lit =
          share_in_light(dot(to_light, {patch.grid.at(x), patch.grid.at(y)}) - offset_cells, width_cells);
      if (lit < 1)
        patch.light[at] =
            std::min(patch.light[at] * static_cast<float>(std::exp(log_depth * (lit - 1))), kFullWhite);
    }
  }
}

std::optional<ShadowEdge> find_shadow_edge(const Patch& patch, const Appearance& look, float& lighter) {
  constexpr double kFaintest = 0.75;
  constexpr double kDeepest = 0.08;
  constexpr int kDirections = 12;
  Patch::Field logs;
  Patch::Field weights;
  const float edge_cells = kRimMiddle * static_cast<float>(patch.cells) / 2 + patch.grid.step / 2;
  for (int y = 0, at = 0; y < patch.grid.rows; ++y) {
    for (int x = 0; x < patch.grid.columns; ++x, ++at) {
      // Ink says less than paper, and what is beyond the rim says nothing.
      const float whiteness = std::clamp(patch.terms[kContrast][at], 0.F, 1.F);
      const bool is_beyond = std::max(std::abs(patch.grid.at(x)), std::abs(patch.grid.at(y))) > edge_cells;
      weights[at] = is_beyond ? 0 : 0.05F + whiteness * whiteness;
      logs[at] = std::log((patch.light[at] + 0.002F) /
                          (std::clamp(look.black + look.contrast * whiteness, 0.F, 1.F) + 0.002F));
    }
  }
  Strips::Step best;
  for (int i = 0; i < kDirections; ++i)
    Strips(patch, logs, weights, direction(180.0 * i / kDirections)).improve(best);
  const double heading_deg = heading_of(best.edge.to_light);
  for (const double turn_deg : {-5.0, 5.0})
    Strips(patch, logs, weights, direction(heading_deg + turn_deg)).improve(best);
  if (best.edge.depth > kFaintest || best.edge.depth < kDeepest) return std::nullopt;
  lighter = static_cast<float>(std::exp(best.log_light));
  return best.edge;
}

}  // namespace vedette
