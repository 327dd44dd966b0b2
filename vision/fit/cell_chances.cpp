#include "vision/fit/cell_chances.h"

#include <algorithm>

namespace vedette {
namespace {

/// A place on the rim that is not as it should be.
struct Break {
  Vec2 at_cells;
  float hidden = 0;
  float lit = 0;
};

float ramp(float value, float from, float span) { return std::clamp((value - from) / span, 0.F, 1.F); }

/// `place` counts the cells of the border's outer edge, taking the four sides in turn.
Break break_at(const Patch& patch, int place, float slack) {
  const float half = static_cast<float>(patch.cells) / 2;
  const int position = place / 4;
  const float along = static_cast<float>(position) + 0.5F - half;
  const float sign = place % 2 == 0 ? 1 : -1;
  const bool at_side = place % 4 < 2;
  const auto residual = [&](float out) {
    const int i = patch.grid.nearest(along);
    const int j = patch.grid.nearest(sign * out);
    return patch.terms[kResidual][at_side ? i * patch.grid.columns + j : j * patch.grid.columns + i];
  };
  const float rim_cells = kRimMiddle * half;
  const float rim = residual(rim_cells);
  const float lit = ramp(rim, slack, 0.2F);
  const float hidden = std::max(ramp(-rim, slack, 0.25F), ramp(residual(half - 0.5F), slack, 0.2F) - lit);
  return {at_side ? Vec2{sign * rim_cells, along} : Vec2{along, sign * rim_cells}, hidden, lit};
}

void spread(const Break& from, int cells, Vec2 lean_cells, CellChances& chances) {
  // For one broken cell of the rim: the chance that it gives a cell beside it, and how far that reaches as a
  // share of the black square.
  constexpr std::pair kAround{0.4, 0.33};
  constexpr std::pair kBehindAFigure{0.7, 0.2};
  constexpr std::pair kUnderALine{0.4, 0.4};
  const auto chance = [&](std::pair<double, double> kernel, Vec2 step) {
    const double fall = std::max(0.0, 1 - dot(step, step) / (8 * std::pow(kernel.second * cells, 2)));
    return static_cast<float>(kernel.first * fall * fall * fall * fall);  // Nearly a Gaussian.
  };
  const double lean = length(lean_cells);
  const Vec2 upwards = lean_cells / std::max(lean, 1e-6);
  const double shadow_cells = std::min(0.7 * lean, 0.75 * cells);
  for (int row = 1; row < cells - 1; ++row) {
    for (int column = 1; column < cells - 1; ++column) {
      const Vec2 step = Vec2{column + 0.5 - cells / 2.0, row + 0.5 - cells / 2.0} - from.at_cells;
      const Vec2 aside = step - upwards * std::clamp(dot(step, upwards), 0.0, shadow_cells);
      chances.hidden[row][column] +=
          from.hidden * std::max(chance(kAround, step), chance(kBehindAFigure, aside));
      chances.lit[row][column] += from.lit * chance(kUnderALine, step);
    }
  }
}

}  // namespace

CellChances chances_from_rim(const Patch& patch, float noise, Vec2 lean_cells) {
  constexpr float kLeast = 0.004;
  constexpr float kMost = 0.85;
  const float slack = std::clamp(2.5F * noise, 0.15F, 0.25F);
  CellChances chances;
  for (int place = 0; place < 4 * patch.cells; ++place) {
    const Break found = break_at(patch, place, slack);
    if (found.hidden + found.lit > 0.1F) spread(found, patch.cells, lean_cells, chances);
  }
  for (int row = 1; row < patch.cells - 1; ++row) {
    for (int column = 1; column < patch.cells - 1; ++column) {
      float& hidden = chances.hidden[row][column];
      float& lit = chances.lit[row][column];
      const float squeeze = kMost / std::max(hidden + lit, kMost);
      hidden = hidden * squeeze + kLeast;
      lit = lit * squeeze + kLeast;
    }
  }
  return chances;
}

void spread_over_samples(const CellChances& chances, Patch& patch) {
  // The border shares the doubts of the code's cell next to it.
  std::array<int, kMostSamples> cell_of{};
  for (int i = 0; i < patch.grid.columns; ++i) {
    cell_of[i] = std::clamp(static_cast<int>(patch.grid.at(i) + static_cast<float>(patch.cells) / 2), 1,
                            patch.cells - 2);
  }
  for (int y = 0, at = 0; y < patch.grid.rows; ++y) {
    for (int x = 0; x < patch.grid.columns; ++x, ++at) {
      patch.hidden_chance[at] = chances.hidden[cell_of[y]][cell_of[x]];
      patch.lit_chance[at] = chances.lit[cell_of[y]][cell_of[x]];
    }
  }
}

}  // namespace vedette
