#include "server/guide/viewfinder.h"

#include <algorithm>

#include "files/json_build.h"
#include "model/pose_error.h"
#include "platform/clock.h"
#include "store/wall_clock.h"
#include "tracker/rig.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {

Viewfinder::Viewfinder(TableCameras& cameras, LatestTable& table, RecentMoments& moments)
    : cameras_(cameras), table_(table), moments_(moments), running_(cameras.run_in(loop_)) {}

Viewfinder::~Viewfinder() { table_.set(std::vector<CameraPicture>()); }

void Viewfinder::update(bool keeps_phones_told) {
  constexpr double kBetweenUnaskedS = 3;
  const bool has_other_cameras = follow_choices();
  const bool has_pictures = take_pictures();
  if (take_findings() || has_pictures || has_other_cameras) hand_on();
  const bool has_phone =
      std::ranges::any_of(sights_, [](const Sight& each) { return is_live_phone(each.camera.source); });
  if (wanted_ || (keeps_phones_told && has_phone && steady_now_s() > searched_s_ + kBetweenUnaskedS))
    begin_search();
}

void Viewfinder::show(Frame photograph) {
  follow_choices();
  sights_.at(0) = {sights_[0].camera, std::move(photograph), {sights_[0].camera.name}};
  wanted_ = has_new_picture_ = true;
  hand_on();
}

Json Viewfinder::sight_json(bool look_again) {
  const auto marker_json = [](const FoundMarker& marker) {
    return json_object("id", marker.id, "x_px", marker.centre_px.x, "y_px", marker.centre_px.y);
  };
  update(look_again);
  wanted_ = wanted_ || look_again;
  Json views = Json::array();
  for (const Sight& sight : sights_) {
    if (!sight.frame) continue;
    views.push_back(json_object("name", sight.camera.name, "size_px",
                                Json::array({sight.frame->grey.cols, sight.frame->grey.rows}), "markers",
                                json_array(sight.markers, marker_json)));
  }
  const std::vector<CameraStatus> statuses = cameras_.statuses();
  const auto seeing = std::ranges::find_if(statuses, &CameraStatus::sees_table);
  const bool is_found = seeing != statuses.end();
  const bool is_busy = !is_found && std::ranges::any_of(statuses, [](const CameraStatus& each) {
    return each.problem.empty();
  });
  std::string problem;
  if (!is_found && !is_busy) problem = statuses.size() == 1 ? statuses[0].problem : problem_;
  const auto of_scale = std::ranges::find_if(warnings_, &Warning::is_about_scale);
  return json_object("looks", looks_, "pictures", table_.view().pictures_so_far, "busy", is_busy,
                     "found_table", is_found, "has_rough_scale",
                     is_found && is_rough_scale(seeing->calibration->scale_sigma.value_or(0)), "problem",
                     problem, "warnings", sentences_of(warnings_), "scale_warning",
                     of_scale != warnings_.end() ? of_scale->sentence : "", "views", std::move(views));
}

bool Viewfinder::follow_choices() {
  const CameraList cameras = cameras_.list();
  if (std::ranges::equal(cameras, sights_, {}, {}, &Sight::camera)) return false;
  std::vector<Sight> sights;
  for (const CameraChoice& camera : cameras) {
    const auto old = std::ranges::find(sights_, camera, &Sight::camera);
    sights.push_back(old != sights_.end() ? std::move(*old)
                                          : Sight{.camera = camera, .status = {camera.name}});
  }
  sights_ = std::move(sights);
  problem_.clear();
  warnings_.clear();
  return has_new_picture_ = true;
}

bool Viewfinder::take_pictures() {
  bool is_new = false;
  for (CameraReport& report : loop_.take(0)) {
    if (report.cameras.empty()) continue;
    const CameraStatus& status = report.cameras.front();
    const auto sight =
        std::ranges::find_if(sights_, [&](const Sight& each) { return each.camera.name == status.name; });
    if (sight == sights_.end()) continue;
    if (report.pictures.empty()) {
      *sight = {.camera = sight->camera, .status = status};
    } else {
      sight->frame = std::move(report.pictures.front().frame);
      sight->status.steady_s = status.steady_s;
    }
    is_new = has_new_picture_ = true;
  }
  return is_new;
}

bool Viewfinder::take_findings() {
  if (!search_.valid() || search_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return false;
  Findings findings;
  try {
    findings = search_.get();
  } catch (const std::exception& error) {
    for (Sight& sight : sights_) sight.status.problem = findings.problem = error.what();
  }
  keep_moment(findings);
  for (Sight& found : findings.sights) {
    const auto sight = std::ranges::find(sights_, found.camera, &Sight::camera);
    if (sight == sights_.end() || !sight->frame) continue;
    // The next photograph was taken from somewhere else.
    if (sight->frame->is_photograph && sight->frame->grey.data != found.frame->grey.data) continue;
    found.status.steady_s = sight->status.steady_s;
    sight->status = std::move(found.status);
    sight->markers = std::move(found.markers);
  }
  problem_ = std::move(findings.problem);
  warnings_ = std::move(findings.warnings);
  searched_s_ = steady_now_s();
  ++looks_;
  return true;
}

/// Only a picture that has been searched will do: in the newest, the camera may point elsewhere.
void Viewfinder::keep_moment(const Findings& findings) {
  if (findings.sights.empty()) return;
  TableMoment moment{
      .utc_s = utc_now_s(),
      .stands = findings.stands,
      .problem = findings.sights.size() == 1 ? findings.sights[0].status.problem : findings.problem};
  for (const Sight& sight : findings.sights) {
    moment.pictures.push_back({sight.camera.name, *sight.frame, sight.camera.lens, sight.camera.height_mm,
                               sight.status.calibration, sight.status.sees_table()});
  }
  moments_.add(Watching::kGuide, std::move(moment));
}

void Viewfinder::hand_on() {
  std::vector<CameraPicture> pictures;
  std::vector<CameraStatus> statuses;
  for (const Sight& sight : sights_) {
    if (sight.frame) pictures.push_back({*sight.frame, sight.status.calibration});
    if (sight.frame || !sight.status.problem.empty()) statuses.push_back(sight.status);
  }
  table_.set(std::move(pictures));
  cameras_.note(std::move(statuses));
}

void Viewfinder::begin_search() {
  const std::shared_ptr<const Game> game = table_.view().game;
  if (search_.valid() || (!has_new_picture_ && game == searched_game_)) return;
  std::vector<Sight> sights = sights_;
  std::erase_if(sights, [](const Sight& each) { return !each.frame; });
  if (sights.empty()) return;
  wanted_ = has_new_picture_ = false;
  searched_game_ = game;
  search_ = std::async(std::launch::async, search, std::move(sights), game, sights_.size() == 1);
}

Viewfinder::Findings Viewfinder::search(std::vector<Sight> sights, const std::shared_ptr<const Game>& game,
                                        bool is_alone) {
  Rig rig(*game, {});
  for (Sight& sight : sights) {
    sight.frame->is_photograph = true;
    sight.status = {sight.camera.name};
    sight.markers.clear();
    rig.add(sight.camera.name, {sight.camera.lens, sight.camera.height_mm}, is_alone);
  }
  // A camera that only surveyed the table looks again, once the others have done the same.
  for (int round = 0; round < (is_alone ? 1 : 2); ++round) {
    for (Sight& sight : sights) {
      if (sight.status.sees_table()) continue;
      try {
        rig.look({&*sight.frame, 1}, 0, sight.camera.name);
        const std::vector<CameraStatus> statuses = rig.statuses();
        sight.status = *std::ranges::find(statuses, sight.camera.name, &CameraStatus::name);
      } catch (const std::exception& error) {
        sight.status.problem = error.what();
      }
    }
  }
  const Tracked tracked = rig.fuse(0);
  for (Sight& sight : sights) {
    if (!sight.status.sees_table()) sight.status.calibration.reset();
    sight.markers = markers_in(sight, *game, tracked.poses);
  }
  return {std::move(sights), tracked.problem, tracked.warnings, tracked.poses.stands};
}

std::vector<Viewfinder::FoundMarker> Viewfinder::markers_in(const Sight& sight, const Game& game,
                                                            const PoseFrame& poses) {
  std::vector<FoundMarker> found;
  const auto add = [&](int id, std::optional<Vec2> centre_px) {
    if (centre_px && std::ranges::count(found, id, &FoundMarker::id) == 0) found.push_back({id, *centre_px});
  };
  if (const std::shared_ptr<const TableCalibration>& calibration = sight.status.calibration) {
    const Camera& camera = calibration->camera;
    for (const TableMarker& marker : markers_as_found(game.table, calibration->table_markers))
      add(marker.id, camera.project_if_in_view(at_height(marker.pose.position_mm, marker.height_mm)));
    for (const std::vector<StandPose>* list : {&poses.stands, &poses.tokens}) {
      for (const StandPose& stand : *list)
        add(stand.marker, camera.project_if_in_view(at_height(stand.pose.position_mm, stand.z_mm)));
    }
    if (calibration->mirrored) return found;
  }
  // This finds the markers of no stand too, and needs no table.
  for (const DetectedMarker& marker :
       detect_markers(sight.frame->grey, load_dictionary(game.dictionary), {.smallest_side_px = 10})) {
    add(marker.id, (marker.corners_px[0] + marker.corners_px[2]) / 2);
  }
  return found;
}

}  // namespace vedette
