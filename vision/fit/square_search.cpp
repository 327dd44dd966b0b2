#include "vision/fit/square_search.h"

#include <algorithm>

#include "vision/fit/parallel.h"

namespace vedette {

SquareSearch::SquareSearch(const Camera& camera, std::span<const SearchArea> areas, const CodeReader& reader)
    : camera_(camera), reader_(&reader) {
  sizes_.reserve(areas.size());
  for (const SearchArea& area : areas) sizes_.emplace_back(camera, area);
}

void SquareSearch::find_candidates(const FramePyramid& pyramid, const TileFilter& wanted) {
  jobs_.clear();
  int number = 0;
  for (const CandidateSearch& size : sizes_) {
    for (const CandidateSearch::Tile& tile : size.tiles()) {
      if (wanted(number++, tile.box) && CandidateSearch::is_busy(pyramid, tile))
        jobs_.push_back({&size, &tile, {}});
    }
  }
  for_each_in_parallel(static_cast<int>(jobs_.size()), 32,
                       [&](int i) { jobs_[i].size->search(pyramid, *jobs_[i].tile, jobs_[i].found); });
  candidates_.clear();
  for (const Job& job : jobs_) {
    candidates_.insert(candidates_.end(), job.found.candidates.begin(),
                       job.found.candidates.begin() + job.found.count);
  }
  std::sort(candidates_.begin(), candidates_.end(),
            [](const Candidate& a, const Candidate& b) { return a.score > b.score; });
}

std::vector<PixelBox> SquareSearch::searched_boxes() const {
  std::vector<PixelBox> boxes;
  boxes.reserve(jobs_.size());
  for (const Job& job : jobs_) boxes.push_back(job.tile->box);
  return boxes;
}

bool SquareSearch::overlap(const Warp& marker, const Warp& other) const {
  const int cells = reader_->side() + 2;
  const Vec2 step_px = other.centre_px - marker.centre_px;
  const double quick_px = 2 * cells *
                          (std::abs(marker.across_px.x) + std::abs(marker.down_px.x) +
                           std::abs(other.across_px.x) + std::abs(other.down_px.x));
  if (2 * std::abs(step_px.x) > quick_px) return false;
  // Two markers with the narrowest rims touch at 0.6.
  const Vec2 step = marker.to_cells(step_px);
  return std::max(std::abs(step.x), std::abs(step.y)) <
         0.56 * cells * (1 + other.cell_px() / marker.cell_px());
}

void SquareSearch::choose_wave() {
  wave_.clear();
  for (int i = 0; i < static_cast<int>(attempts_.size()); ++i) {
    Attempt& attempt = attempts_[i];
    if (attempt.done) continue;
    attempt.done = std::any_of(taken_.begin(), taken_.end(),
                               [&](const Warp& taken) { return overlap(taken, attempt.start); });
    if (attempt.done) continue;
    const auto outranks = [&](int other) { return overlap(attempts_[other].start, attempt.start); };
    if (std::none_of(wave_.begin(), wave_.end(), outranks)) wave_.push_back(i);
  }
}

std::span<const Square> SquareSearch::search(const FramePyramid& pyramid, const TileFilter& wanted,
                                             std::span<const Warp> known) {
  constexpr int kMostWaves = 3;
  constexpr float kPlainlyAMarker = 2.35;
  find_candidates(pyramid, wanted);
  attempts_.clear();
  for (const Candidate& candidate : candidates_) {
    attempts_.push_back(
        {warp_of(camera_, candidate.pose, candidate.z_mm, candidate.size_mm / (reader_->side() + 2))});
  }

  // Every marker has false candidates around it. Reading the best first lets most of those be dropped unread.
  taken_.assign(known.begin(), known.end());
  squares_.clear();
  for (int waves = 0; waves < kMostWaves; ++waves) {
    choose_wave();
    taken_.clear();
    for_each_in_parallel(static_cast<int>(wave_.size()), 4, [&](int i) {
      const Candidate& candidate = candidates_[wave_[i]];
      Attempt& attempt = attempts_[wave_[i]];
      const Vec2 lean = lean_px(camera_, at_height(candidate.pose.position_mm, candidate.z_mm));
      attempt.reading = reader_->read(pyramid, attempt.start, lean, {});
      attempt.done = true;
    });
    for (const int i : wave_) {
      const std::optional<Reading>& reading = attempts_[i].reading;
      if (!reading) continue;
      squares_.push_back({*reading, candidates_[i]});
      if (reading->likeness() > kPlainlyAMarker) taken_.push_back(reading->fit.warp);
    }
  }

  // Of two squares that overlap, only the more like a marker can be one.
  std::sort(squares_.begin(), squares_.end(),
            [](const Square& a, const Square& b) { return a.reading.likeness() > b.reading.likeness(); });
  auto kept = squares_.begin();
  for (const Square& square : squares_) {
    const auto hides = [&](const Square& better) {
      return overlap(better.reading.fit.warp, square.reading.fit.warp);
    };
    if (std::none_of(squares_.begin(), kept, hides)) *kept++ = square;
  }
  squares_.erase(kept, squares_.end());
  return squares_;
}

}  // namespace vedette
