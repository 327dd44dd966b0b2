#include "server/guide/viewfinder.h"

#include <algorithm>

#include "files/json_build.h"
#include "model/pose_error.h"
#include "platform/clock.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {

Viewfinder::Viewfinder(Feed feed, LatestTable& table)
    : options_(feed.options), camera_(std::move(feed)), table_(table) {}

Viewfinder::~Viewfinder() { table_.set(std::vector<CameraPicture>()); }

void Viewfinder::update() {
  const bool has_picture = take_picture();
  if (take_findings() || has_picture)
    table_.set(std::vector<CameraPicture>{{*frame_, findings_.calibration}});
  if (!wanted_ || !frame_ || search_.valid()) return;
  const std::shared_ptr<const Game> game = table_.view().game;
  if (frame_->index == searched_index_ && game == searched_game_) return;
  searched_index_ = frame_->index;
  searched_game_ = game;
  search_ = std::async(std::launch::async, search, *frame_, game, options_);
}

Json Viewfinder::sight_json(bool look_again) {
  const auto marker_json = [](const FoundMarker& marker) {
    return json_object("id", marker.id, "x_px", marker.centre_px.x, "y_px", marker.centre_px.y);
  };
  update();
  wanted_ = look_again;
  const bool is_silent = frame_ && camera_.is_live() && steady_now_s() > frame_s_ + kSilentCameraS;
  const std::string source_problem = is_silent && source_problem_.empty() ? kNoPicture : source_problem_;
  const auto of_scale = std::ranges::find_if(findings_.warnings, &Warning::is_about_scale);
  return json_object("looks", looks_, "pictures", table_.view().pictures_so_far, "busy",
                     looks_ == 0 && source_problem.empty(), "size_px",
                     frame_ ? Json::array({frame_->grey.cols, frame_->grey.rows}) : Json(), "found_table",
                     findings_.calibration && source_problem.empty(), "has_rough_scale",
                     findings_.calibration && is_rough_scale(findings_.calibration->scale_sigma.value_or(0)),
                     "problem", source_problem.empty() ? findings_.problem : source_problem, "warnings",
                     sentences_of(findings_.warnings), "scale_warning",
                     of_scale != findings_.warnings.end() ? of_scale->sentence : "", "markers",
                     json_array(findings_.markers, marker_json));
}

bool Viewfinder::take_picture() {
  if (camera_.finished()) return false;
  bool is_new = false;
  try {
    for (CameraReport& report : camera_.take(0)) {
      if (report.pictures.empty()) continue;
      frame_ = std::move(report.pictures.front().frame);
      frame_s_ = steady_now_s();
      is_new = true;
    }
    if (camera_.finished() && (camera_.is_live() || !frame_))
      source_problem_ = "No picture is coming from the camera; check its cable, and choose it again.";
  } catch (const std::exception& error) {
    source_problem_ = error.what();
  }
  return is_new;
}

bool Viewfinder::take_findings() {
  if (!search_.valid() || search_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return false;
  try {
    findings_ = search_.get();
  } catch (const std::exception& error) {
    findings_ = {.problem = error.what()};
  }
  wanted_ = false;
  ++looks_;
  return true;
}

Viewfinder::Findings Viewfinder::search(Frame frame, const std::shared_ptr<const Game>& game,
                                        const TrackerOptions& options) {
  frame.is_photograph = true;
  Tracker tracker(*game, options);
  const Tracked& tracked = tracker.update(frame);
  Findings found{.problem = tracked.problem, .warnings = tracked.warnings};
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
       detect_markers(frame.grey, load_dictionary(game->dictionary), {.smallest_side_px = 10})) {
    add(marker.id, (marker.corners_px[0] + marker.corners_px[2]) / 2);
  }
  return found;
}

}  // namespace vedette
