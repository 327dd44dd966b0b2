#include "vision/fit/candidates.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr int kMarkerSamples = 8;  // Along the black square's side.
constexpr int kReach = 6;          // From a centre: five samples for the filters, and one for the ridges.
constexpr int kResponses = 16;     // Along a tile's side. The outermost only show which of the others peak.
constexpr int kTileSamples = kResponses - 2;
constexpr SampleGrid kGrid{32, kResponses + 2 * kReach, -(kResponses + 2 * kReach - 1) / 2.F, 1};

/// The frame to match at (x, y) samples from its centre: up on the rim, down on the border.
double frame_at(double x, double y, int cells) {
  constexpr double kHalf = kMarkerSamples / 2.0;
  const double out = std::max(std::abs(x), std::abs(y));
  const auto bump = [&](double middle) { return std::exp(-std::pow((out - middle) / 0.6, 2)); };
  return bump(kHalf + 0.5) - bump(kHalf - std::max(kHalf / cells, 0.55));
}

/// The frame's harmonics of order 0 and 4, each scaled to answer 1 to the frame itself.
std::vector<RingTap> ring_taps(int cells) {
  constexpr int kAngles = 24;
  std::vector<RingTap> taps;
  double positive = 0;
  double negative = 0;
  std::vector<double> frame;
  for (int y = 0; y < kReach; ++y) {
    for (int x = 1; x < kReach; ++x) {
      const double radius = std::hypot(x, y);
      if (radius < 2.5 || radius > kReach + 0.5) continue;
      double round = 0;
      double swell = 0;
      for (int i = 0; i < kAngles; ++i) {
        const double angle = (i + 0.5) / kAngles * kPi / 2;
        const double value = frame_at(radius * std::cos(angle), radius * std::sin(angle), cells);
        round += value;
        swell += value * std::cos(4 * angle);
      }
      (round > 0 ? positive : negative) += std::abs(round);
      const double phase = 4 * std::atan2(y, x);
      taps.push_back({y * kGrid.columns + x, x * kGrid.columns - y, static_cast<float>(round),
                      static_cast<float>(swell * std::cos(phase)),
                      static_cast<float>(swell * std::sin(phase))});
      frame.push_back(frame_at(x, y, cells));
    }
  }
  double round_answer = 0;
  double swell_answer = 0;
  for (std::size_t i = 0; i < taps.size(); ++i) {
    taps[i].round /= taps[i].round > 0 ? positive : negative;  // So that an even grey answers 0.
    round_answer += 4 * taps[i].round * frame[i];
    swell_answer += 4 * taps[i].cosine * frame[i];
  }
  for (RingTap& tap : taps) {
    tap.round /= round_answer;
    tap.cosine /= swell_answer;
    tap.sine /= swell_answer;
  }
  return taps;
}

/// The filters' answers over one tile.
struct Responses {
  using Square = std::array<float, std::size_t{kResponses} * kResponses>;
  Square round;
  Square cosine;
  Square sine;
  Square strength;  ///< The fourth power of the geometric mean of the two harmonics.
};

bool is_peak(const Responses::Square& strength, int at) {
  for (const int step : {1, kResponses - 1, kResponses, kResponses + 1}) {
    if (strength[at] <= strength[at - step] || strength[at] < strength[at + step]) return false;
  }
  return true;
}

float fourth_root(float value) { return std::sqrt(std::sqrt(value)); }

/// How far the top of a parabola through three neighbours lies from the middle one.
double peak_offset(const Responses::Square& strength, int at, int step) {
  const float before = fourth_root(strength[at - step]);
  const float after = fourth_root(strength[at + step]);
  const float bend = before + after - 2 * fourth_root(strength[at]);
  return bend < 0 ? (before - after) / (2 * bend) : 0;
}

void keep_if_among_best(const Candidate& candidate, CandidateSearch::Found& found) {
  if (found.count < static_cast<int>(found.candidates.size())) {
    found.candidates[found.count++] = candidate;
    return;
  }
  Candidate& worst =
      *std::min_element(found.candidates.begin(), found.candidates.end(),
                        [](const Candidate& a, const Candidate& b) { return a.score < b.score; });
  if (worst.score < candidate.score) worst = candidate;
}

}  // namespace

CandidateSearch::CandidateSearch(const Camera& camera, const SearchArea& area)
    : area_(area), pitch_mm_(area.marker_mm / kMarkerSamples), taps_(ring_taps(area.cells)) {
  constexpr double kSmallestMarkerPx = 4;
  const double tile_mm = kTileSamples * pitch_mm_;
  const Vec2 span_mm = area.to_mm - area.from_mm;
  for (int row = 0; row * tile_mm < span_mm.y; ++row) {
    for (int column = 0; column * tile_mm < span_mm.x; ++column) {
      const Vec2 centre_mm = area.from_mm + Vec2{column + 0.5, row + 0.5} * tile_mm;
      const auto in_view = [&](double x, double y) {
        return camera.project_if_in_view(at_height(centre_mm + Vec2{x, y} * (tile_mm / 2), area.z_mm));
      };
      if (!in_view(-1, -1) && !in_view(1, -1) && !in_view(-1, 1) && !in_view(1, 1)) continue;
      const Warp warp = warp_of(camera, {centre_mm, 90}, area.z_mm, pitch_mm_);
      if (warp.cell_px() * kMarkerSamples < kSmallestMarkerPx) continue;
      const Vec2 reach_px = Vec2{std::abs(warp.across_px.x) + std::abs(warp.down_px.x),
                                 std::abs(warp.across_px.y) + std::abs(warp.down_px.y)} *
                            ((kTileSamples + kMarkerSamples) / 2.0 - 1);
      const Vec2 from = warp.centre_px - reach_px;
      const Vec2 to = warp.centre_px + reach_px;
      const int level = FramePyramid::level_for(warp.cell_px(), 2.2);
      tiles_.push_back({centre_mm, warp.at_level(level),
                        PixelBox{static_cast<int>(from.x), static_cast<int>(from.y),
                                 static_cast<int>(to.x) + 1, static_cast<int>(to.y) + 1},
                        level});
    }
  }
}

bool CandidateSearch::is_busy(const FramePyramid& pyramid, const Tile& tile) {
  constexpr int kFaintestEdge = 10;
  const PixelBox box{tile.box.left >> tile.level, tile.box.top >> tile.level, tile.box.right >> tile.level,
                     tile.box.bottom >> tile.level};
  return edge_share(pyramid.level(tile.level), box, kFaintestEdge) >= 0.025;
}

void CandidateSearch::search(const FramePyramid& pyramid, const Tile& tile, Found& found) const {
  constexpr float kLowestScore = 0.72;
  found.count = 0;
  std::array<float, std::size_t{kGrid.columns} * kGrid.rows> samples;
  sample_grey(pyramid.level(tile.level), tile.warp, kGrid, samples.data());
  std::array<float, samples.size()> ridges;
  sample_ridges(samples.data(), kGrid, 0.08, ridges.data());
  const auto centre_of = [&](int x, int y) { return &ridges[(y + kReach) * kGrid.columns + x + kReach]; };
  Responses responses;
  for (int y = 0; y < kResponses; ++y) {
    const int at = y * kResponses;
    filter_rings(centre_of(0, y), kResponses, taps_, &responses.round[at], &responses.cosine[at],
                 &responses.sine[at]);
  }
  for (std::size_t at = 0; at < responses.strength.size(); ++at) {
    const float round = (responses.round[at] + std::abs(responses.round[at])) / 2;
    responses.strength[at] =
        round * round *
        (responses.cosine[at] * responses.cosine[at] + responses.sine[at] * responses.sine[at]);
  }

  const float faintest = std::pow(kLowestScore, 4.F);
  for (int y = 1; y <= kTileSamples; ++y) {
    for (int x = 1; x <= kTileSamples; ++x) {
      const int at = y * kResponses + x;
      if (responses.strength[at] < faintest || !is_peak(responses.strength, at)) continue;
      const float score = fourth_root(responses.strength[at]);
      const double u = kGrid.at(x + kReach) + peak_offset(responses.strength, at, 1);
      const double v = kGrid.at(y + kReach) + peak_offset(responses.strength, at, kResponses);
      const double turn_deg = degrees(std::atan2(responses.sine[at], responses.cosine[at])) / 4;
      keep_if_among_best(
          {{tile.centre_mm + Vec2{u, -v} * pitch_mm_, 90 - turn_deg}, area_.marker_mm, area_.z_mm, score},
          found);
    }
  }
}

}  // namespace vedette
