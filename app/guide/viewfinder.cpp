#include "app/guide/viewfinder.h"

#include <algorithm>

#include "files/json_build.h"
#include "model/pose_error.h"
#include "platform/clock.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {

Viewfinder::Viewfinder(Feed feed, LatestTable& table)
    : feed_(std::move(feed)),
      table_(table),
      reader_([this] { read_frames(); }),
      searcher_([this] { keep_searching(); }) {}

Viewfinder::~Viewfinder() {
  std::unique_lock lock(mutex_);
  *feed_.stopped = true;
  changed_.notify_all();
  lock.unlock();
  reader_.join();
  searcher_.join();
  table_.set(std::vector<CameraPicture>());
}

Json Viewfinder::sight_json(bool look_again) {
  const auto marker_json = [](const FoundMarker& marker) {
    return json_object("id", marker.id, "x_px", marker.centre_px.x, "y_px", marker.centre_px.y);
  };
  const std::lock_guard lock(mutex_);
  wanted_ = look_again;
  changed_.notify_all();
  const bool is_silent = frame_ && feed_.source->is_live() && steady_now_s() > frame_s_ + kSilentCameraS;
  const std::string source_problem = is_silent && source_problem_.empty() ? kNoPicture : source_problem_;
  return json_object("looks", looks_, "pictures", table_.view().pictures_so_far, "busy",
                     looks_ == 0 && source_problem.empty(), "size_px",
                     frame_ ? Json::array({frame_->grey.cols, frame_->grey.rows}) : Json(), "found_table",
                     findings_.calibration && source_problem.empty(), "has_rough_scale",
                     findings_.calibration && is_rough_scale(findings_.calibration->scale_sigma.value_or(0)),
                     "problem", source_problem.empty() ? findings_.problem : source_problem, "warnings",
                     findings_.warnings, "markers", json_array(findings_.markers, marker_json));
}

void Viewfinder::read_frames() {
  std::string problem = "No picture is coming from the camera; check its cable, and choose it again.";
  try {
    while (!*feed_.stopped) {
      std::optional<Frame> frame = feed_.source->next();
      if (!frame) break;
      const std::lock_guard lock(mutex_);
      frame_ = std::move(frame);
      frame_s_ = steady_now_s();
      hand_picture_on();
      changed_.notify_all();
      if (!feed_.source->is_live()) return;
    }
  } catch (const std::exception& error) {
    problem = error.what();
  }
  const std::lock_guard lock(mutex_);
  source_problem_ = problem;
}

void Viewfinder::keep_searching() {
  std::shared_ptr<const Game> game;
  int index = -1;
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] {
      return *feed_.stopped || (wanted_ && frame_ && (frame_->index != index || table_.view().game != game));
    });
    if (*feed_.stopped) return;
    game = table_.view().game;
    index = frame_->index;
    Frame frame = *frame_;
    lock.unlock();
    Findings findings;
    try {
      findings = search(std::move(frame), *game);
    } catch (const std::exception& error) {
      findings.problem = error.what();
    }
    lock.lock();
    findings_ = std::move(findings);
    wanted_ = false;
    ++looks_;
    hand_picture_on();
  }
}

Viewfinder::Findings Viewfinder::search(Frame frame, const Game& game) const {
  frame.is_photograph = true;
  Tracker tracker(game, feed_.options);
  const Tracked& tracked = tracker.update(frame);
  Findings found{.problem = tracked.problem, .warnings = sentences_of(tracked.warnings)};
  const auto add = [&](int id, Vec2 centre_px) {
    if (std::ranges::count(found.markers, id, &FoundMarker::id) == 0)
      found.markers.push_back({id, centre_px});
  };
  if (const std::optional<TableCalibration>& calibration = tracker.calibration();
      calibration && tracked.problem.empty()) {
    found.calibration = std::make_shared<const TableCalibration>(*calibration);
    for (const TableMarker& marker : calibration->table_markers) {
      add(marker.id, calibration->camera.project(at_height(marker.pose.position_mm, marker.height_mm)));
    }
    for (const std::vector<StandPose>* poses : {&tracked.poses.stands, &tracked.poses.tokens}) {
      for (const StandPose& stand : *poses)
        add(stand.marker, calibration->camera.project(at_height(stand.pose.position_mm, stand.z_mm)));
    }
    if (calibration->mirrored) return found;
  }
  // This finds the markers of no stand too, and needs no table.
  for (const DetectedMarker& marker :
       detect_markers(frame.grey, load_dictionary(game.dictionary), {.smallest_side_px = 10})) {
    add(marker.id, (marker.corners_px[0] + marker.corners_px[2]) / 2);
  }
  return found;
}

void Viewfinder::hand_picture_on() {
  table_.set(std::vector<CameraPicture>{{*frame_, findings_.calibration}});
}

}  // namespace vedette
