#include "tracker/search_schedule.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "model/statistics.h"

namespace vedette {
namespace {

PixelBox box_of(const cv::Rect& rectangle) {
  return {rectangle.x, rectangle.y, rectangle.x + rectangle.width, rectangle.y + rectangle.height};
}

}  // namespace

SearchSchedule::SearchSchedule(const Camera& camera, std::span<const SearchArea> areas) {
  constexpr int kSteps = 8;
  const cv::Rect picture(0, 0, camera.lens.width, camera.lens.height);
  cv::Rect table;
  std::vector<double> sizes_px;
  for (const SearchArea& area : areas) {
    const Vec2 step_mm = (area.to_mm - area.from_mm) / kSteps;
    for (int i = 0; i < (kSteps + 1) * (kSteps + 1); ++i) {
      const auto [row, column] = std::div(i, kSteps + 1);
      const Vec2 point_mm = area.from_mm + Vec2{step_mm.x * column, step_mm.y * row};
      if (!camera.project_if_in_view(at_height(point_mm, 0))) continue;
      const Warp marker = warp_of(camera, {point_mm, 90}, 0, area.marker_mm);
      sizes_px.push_back(marker.cell_px());
      // The picture may end between this point and the next.
      const bool is_inner = row % kSteps != 0 && column % kSteps != 0;
      const int reach = cvCeil(marker.cell_px() * (is_inner ? length(step_mm) / area.marker_mm : 1));
      table |= cv::Rect(cvRound(marker.centre_px.x) - reach, cvRound(marker.centre_px.y) - reach, 2 * reach,
                        2 * reach);
    }
  }
  usual_px_ = quantile_of(0.35, sizes_px);
  table &= picture;
  table_ = box_of(table);
  const int overlap = std::max(24, cvCeil(2.2 * quantile_of(1, sizes_px)));
  const int pitch = 5 * overlap;
  for (int top = table_.top; top + overlap < table_.bottom; top += pitch) {
    for (int left = table_.left; left + overlap < table_.right; left += pitch)
      parts_.push_back({box_of(cv::Rect(left, top, pitch + overlap, pitch + overlap) & table)});
  }
}

void SearchSchedule::watch(const ChangeMap& changes) {
  for (Part& part : parts_) {
    part.still_frames = changes.changed(part.box) ? 0 : part.still_frames + 1;
    part.is_due = part.is_due || part.still_frames == 0;
    part.frames_due = part.is_due ? part.frames_due + 1 : 0;
  }
}

std::optional<PixelBox> SearchSchedule::take_next() {
  constexpr int kFramesToRest = 3;
  constexpr int kLongestWaitFrames = 200;  // Under a swaying camera nothing ever comes to rest.
  const auto urgency = [](const Part& part) {
    return part.still_frames >= kFramesToRest || part.frames_due > kLongestWaitFrames ? part.frames_due : 0;
  };
  const auto part = std::ranges::max_element(parts_, {}, urgency);
  if (part == parts_.end() || urgency(*part) == 0) return std::nullopt;
  *part = {part->box, false, part->still_frames};
  return part->box;
}

std::optional<PixelBox> SearchSchedule::take_all() {
  for (Part& part : parts_) part = {part.box, false, part.still_frames};
  return parts_.empty() ? std::nullopt : std::optional(table_);
}

}  // namespace vedette
