#include "vision/fit/frame_filter.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr SampleGrid kGrid = FrameFilter::kGrid;
constexpr int kReach = 6;  // From a centre: five samples for the filters, and one for the ridges.
constexpr int kSide = FrameFilter::kTileSamples + 2;  // The outermost only show which of the others peak.
static_assert(kGrid.rows == kSide + 2 * kReach);

/// The frame's harmonics of order 0 and 4 at a radius, in samples.
Vec2 harmonics(double radius, int cells) {
  constexpr double kHalf = FrameFilter::kMarkerSamples / 2.0;
  constexpr double kRimAt = 1.1 * kHalf;
  constexpr double kThickness = 0.6;
  constexpr int kAngles = 24;
  Vec2 sum;
  for (int i = 0; i < kAngles; ++i) {
    const double angle = (i + 0.5) / kAngles * kPi / 4;
    const auto bump = [&](double middle) {
      return std::exp(-std::pow((radius * std::cos(angle) - middle) / kThickness, 2));
    };
    sum =
        sum + Vec2{1, 2 * std::cos(4 * angle)} * (bump(kRimAt) - bump(kHalf - std::max(kHalf / cells, 0.55)));
  }
  return sum / kAngles;
}

/// Each filter answers 1 to its own harmonic of the frame, and 0 to an even grey.
std::vector<RingTap> ring_taps(int cells, int between) {
  constexpr double kLeastWeight = 0.3;
  std::vector<RingTap> taps;
  std::array<double, 2> round_sums{};  // Of the negative weights and of the positive.
  double swell_energy = 0;
  for (int y = between; y < kReach; ++y) {
    for (int x = 1; x < kReach; ++x) {
      const Vec2 out{x - between / 2.0, y - between / 2.0};
      const auto [round, swell] = harmonics(length(out), cells);
      if (std::hypot(round, swell) < kLeastWeight) continue;
      const Vec2 phase = direction(4 * heading_of(out)) * swell;
      taps.push_back({y * kGrid.columns + x, x * kGrid.columns + between - y, static_cast<float>(round),
                      static_cast<float>(phase.x), static_cast<float>(phase.y)});
      round_sums[round > 0 ? 1 : 0] += std::abs(round);
      swell_energy += 2 * swell * swell;
    }
  }
  double round_answer = 0;
  double mean_cosine = 0;
  for (const RingTap& tap : taps) {
    round_answer += 4 * tap.round * tap.round / round_sums[tap.round > 0 ? 1 : 0];
    mean_cosine += tap.cosine / static_cast<double>(taps.size());
  }
  for (RingTap& tap : taps) {
    tap.round /= round_sums[tap.round > 0 ? 1 : 0] * round_answer;
    tap.cosine = (tap.cosine - mean_cosine) / swell_energy;
    tap.sine /= swell_energy;
  }
  return taps;
}

/// The filters' answers over a tile.
struct Answers {
  using Square = std::array<float, std::size_t{kSide} * kSide>;
  Square cosine;
  Square sine;
  Square strength;                     ///< The fourth power of the geometric mean of the two harmonics.
  std::array<float, kSide> strongest;  ///< In each row.
};

void run_filters(const FrameFilter::Samples& ridges, std::span<const RingTap> taps, int between,
                 Answers& answers) {
  for (int y = 0; y < kSide; ++y) {
    const float* ahead = &ridges[(y + kReach) * kGrid.columns + kReach];
    const int at = y * kSide;
    answers.strongest[y] = filter_rings(ahead, ahead + between * (kGrid.columns + 1), kSide, taps,
                                        &answers.strength[at], &answers.cosine[at], &answers.sine[at]);
  }
}

float fourth_root(float value) { return std::sqrt(std::sqrt(value)); }

/// How far the top of a parabola through three strengths lies from the middle one.
double peak_offset(float before, float middle, float after) {
  const float bend = fourth_root(before) + fourth_root(after) - 2 * fourth_root(middle);
  return bend < 0 ? (fourth_root(before) - fourth_root(after)) / (2 * bend) : 0;
}

void keep_if_among_best(const FrameFilter::Peak& peak, FrameFilter::Peaks& peaks) {
  if (peaks.count < static_cast<int>(peaks.list.size())) {
    peaks.list[peaks.count++] = peak;
    return;
  }
  auto& worst = *std::min_element(peaks.list.begin(), peaks.list.end(),
                                  [](const auto& a, const auto& b) { return a.score < b.score; });
  if (worst.score < peak.score) worst = peak;
}

void add_peaks(const Answers& own, const Answers::Square& other, int between, FrameFilter::Peaks& peaks) {
  constexpr float kLowestScore = 0.62;
  const float faintest = kLowestScore * kLowestScore * kLowestScore * kLowestScore;
  for (int y = 1; y < kSide - 1; ++y) {
    if (own.strongest[y] < faintest) continue;
    for (int x = 1; x < kSide - 1; ++x) {
      const int at = y * kSide + x;
      const float strength = own.strength[at];
      if (strength < faintest) continue;
      // The four nearest answers are the other lattice's, half a sample off along each diagonal.
      const float* corner = &other[at - (1 - between) * (kSide + 1)];
      if (strength < std::max({corner[0], corner[1], corner[kSide], corner[kSide + 1], own.strength[at - 1],
                               own.strength[at + 1], own.strength[at - kSide], own.strength[at + kSide]})) {
        continue;
      }
      const double falling = peak_offset(corner[0], strength, corner[kSide + 1]);
      const double rising = peak_offset(corner[kSide], strength, corner[1]);
      keep_if_among_best({Vec2{kGrid.at(x + kReach), kGrid.at(y + kReach)} +
                              Vec2{between + falling + rising, between + falling - rising} / 2,
                          degrees(std::atan2(own.sine[at], own.cosine[at])) / 4, fourth_root(strength)},
                         peaks);
    }
  }
}

}  // namespace

FrameFilter::FrameFilter(int cells) : taps_{ring_taps(cells, 0), ring_taps(cells, 1)} {}

FrameFilter::Peaks FrameFilter::find(const Samples& grey) const {
  constexpr float kRidgeStep = 0.1;
  Samples ridges;
  sample_ridges(grey.data(), kGrid, kRidgeStep, ridges.data());
  std::array<Answers, 2> answers;
  for (const int between : {0, 1}) run_filters(ridges, taps_[between], between, answers[between]);
  Peaks peaks;
  for (const int between : {0, 1}) add_peaks(answers[between], answers[1 - between].strength, between, peaks);
  return peaks;
}

}  // namespace vedette
