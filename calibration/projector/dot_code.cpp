#include "calibration/projector/dot_code.h"

#include <algorithm>
#include <bit>

namespace vedette {
namespace {

constexpr int kColumns = 36;
constexpr int kRows = 22;
constexpr int kDots = kColumns * kRows;
constexpr double kRadius = 0.13 / kColumns;

/// The 870 words of the extended Hamming code that have eight bits set. Any two differ in four places.
const std::vector<unsigned>& words() {
  static const std::vector<unsigned> found = [] {
    std::vector<unsigned> list;
    for (unsigned word = 0; word < 1U << kBlinks; ++word) {
      if (std::popcount(word) != kBlinks / 2) continue;
      int syndrome = 0;
      for (int bit = 0; bit < kBlinks; ++bit) syndrome ^= (word >> bit & 1) != 0 ? bit : 0;
      if (syndrome == 0) list.push_back(word);
    }
    return list;
  }();
  return found;
}

bool is_lit(int index, int picture) {
  constexpr int kStride = 337;  // Scatters like words, so that every picture lights every part of the table.
  return (words()[index * kStride % words().size()] >> picture & 1) != 0;
}

}  // namespace

DotGrid::DotGrid(int which) : offset_{which % 2 == 0 ? 0.25 : 0.75, which % 3 == 0 ? 0.25 : 0.75} {}

Vec2 DotGrid::dot(int index) const {
  const int row = index / kColumns;
  return {(index % kColumns + offset_.x) / kColumns, (row + offset_.y) / kRows};
}

DotPattern DotGrid::all() const {
  DotPattern pattern{.radius = kRadius};
  for (int index = 0; index < kDots; ++index) pattern.dots.push_back(dot(index));
  return pattern;
}

DotPattern DotGrid::blink(int picture) const {
  DotPattern pattern{.radius = kRadius};
  for (int index = 0; index < kDots; ++index) {
    if (is_lit(index, picture)) pattern.dots.push_back(dot(index));
  }
  return pattern;
}

std::optional<Vec2> DotGrid::blinking(const Blinks& blinks) const {
  // A perfect reading scores 8 and leads by 4. One wrong picture takes 1 from the score and 2 from the lead.
  constexpr double kLeastScore = 4.5;
  constexpr double kLeastLead = 1.2;
  std::vector<double> scores(kDots);
  for (int index = 0; index < kDots; ++index) {
    for (int picture = 0; picture < kBlinks; ++picture) {
      scores[index] += is_lit(index, picture) ? blinks[picture] : -blinks[picture];
    }
  }
  const auto best = std::max_element(scores.begin(), scores.end());
  const auto rivals =
      std::count_if(scores.begin(), scores.end(), [&](double score) { return score > *best - kLeastLead; });
  if (*best < kLeastScore || rivals > 1) return std::nullopt;
  return dot(static_cast<int>(best - scores.begin()));
}

std::optional<Vec2> DotGrid::near(Vec2 share) const {
  const Vec2 cells = Vec2{share.x * kColumns, share.y * kRows} - offset_;
  const Vec2 cell{std::round(cells.x), std::round(cells.y)};
  const bool inside = cell.x >= 0 && cell.x < kColumns && cell.y >= 0 && cell.y < kRows;
  if (!inside || distance(cells, cell) > 0.35) return std::nullopt;
  return dot(static_cast<int>(cell.y * kColumns + cell.x));
}

}  // namespace vedette
