#include "vision/fit/cells.h"

#include <numeric>

namespace vedette {
namespace {

/// Tells whether the picture shows an edge between two cells. Cells -1 and `cells` are the rim.
class EdgeJudge {
 public:
  EdgeJudge(const Patch& patch, const Appearance& look)
      : patch_(patch),
        floor_(std::max(look.black / look.contrast, 0.15F)),
        lift_(floor_ * look.contrast - look.black) {
    const float half = static_cast<float>(patch.cells) / 2;
    for (int i = 0; i < patch.cells + 2; ++i) {
      index_[i] = patch.grid.nearest(
          std::clamp(static_cast<float>(i) - 0.5F - half, -kRimMiddle * half, kRimMiddle * half));
    }
  }

  int sample(int row, int column) const { return index_[row + 1] * patch_.grid.columns + index_[column + 1]; }

  /// Judges by ratios, which a shadow or a projector's light leaves as they are.
  void judge(int white, int black) {
    const float expected =
        (patch_.terms[kContrast][white] + floor_) / std::max(patch_.terms[kContrast][black] + floor_, 0.1F);
    if (expected < 1.2F) return;  // Blur has washed this edge out.
    const float found = (patch_.light[white] + lift_) / (patch_.light[black] + lift_ + 1e-4F);
    ++edges_;
    seen_ += found * found * found > expected ? 1 : 0;
  }

  float share_seen() const { return static_cast<float>(seen_) / static_cast<float>(std::max(edges_, 4)); }

 private:
  const Patch& patch_;
  float floor_;
  float lift_;
  std::array<int, kMostCells + 2> index_{};
  int edges_ = 0;
  int seen_ = 0;
};

}  // namespace

CellValues ink_of(Code code, int side) {
  CellValues ink;
  for (auto& row : ink) row.fill(1);
  for (int row = 1; row <= side; ++row) {
    for (int column = 1; column <= side; ++column, code >>= 1)
      ink[row][column] = static_cast<float>(~code & 1U);
  }
  return ink;
}

CellValues shades_of(const Patch& patch, const CellValues& ink) {
  // Blur mixes each cell with its neighbours. Undo that by least squares, keeping each between paper and ink.
  constexpr int kSweeps = 4;
  const auto overlaps = [&](const Profiles& profiles) {
    const auto& middle = profiles.share[patch.cells / 2];
    const auto& next = profiles.share[patch.cells / 2 + 1];
    const auto end = middle.begin() + patch.grid.columns;
    return std::array{std::inner_product(middle.begin(), end, middle.begin(), 0.F) * patch.grid.step,
                      std::inner_product(middle.begin(), end, next.begin(), 0.F) * patch.grid.step};
  };
  const auto [own_across, next_across] = overlaps(patch.across);
  const auto [own_down, next_down] = overlaps(patch.down);
  const std::array across{next_across, own_across, next_across};
  const std::array down{next_down, own_down, next_down};
  const float per_own = 1 / (own_across * own_down);
  CellValues excess;
  cell_means(patch, patch.terms[kResidual], excess);
  CellValues shades = ink;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int row = 1; row < patch.cells - 1; ++row) {
      for (int column = 1; column < patch.cells - 1; ++column) {
        float& shade = shades[row][column];
        const float change = std::clamp(-excess[row][column] * per_own, -shade, 1 - shade);
        shade += change;
        for (int i = 0; i < 3; ++i) {
          for (int j = 0; j < 3; ++j) excess[row + i - 1][column + j - 1] += change * down[i] * across[j];
        }
      }
    }
  }
  return shades;
}

float frame_seen(const Patch& patch, const Appearance& look) {
  EdgeJudge edges(patch, look);
  const int last = patch.cells - 1;
  for (int i = 0; i <= last; ++i) {
    edges.judge(edges.sample(i, -1), edges.sample(i, 0));
    edges.judge(edges.sample(i, last + 1), edges.sample(i, last));
    edges.judge(edges.sample(-1, i), edges.sample(0, i));
    edges.judge(edges.sample(last + 1, i), edges.sample(last, i));
  }
  return edges.share_seen();
}

float code_seen(const Patch& patch, const Appearance& look, const CellValues& ink) {
  EdgeJudge edges(patch, look);
  for (int row = 1; row < patch.cells - 1; ++row) {
    for (int column = 1; column < patch.cells - 1; ++column) {
      if (ink[row][column] > 0.5F) continue;
      for (const auto& [down, across] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        if (ink[row + down][column + across] > 0.5F)
          edges.judge(edges.sample(row, column), edges.sample(row + down, column + across));
      }
    }
  }
  return edges.share_seen();
}

}  // namespace vedette
