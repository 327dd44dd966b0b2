#include "tracker/stand_track.h"

#include <algorithm>

namespace vedette {
namespace {

bool alike(float a, float b) { return std::abs(a - b) < 0.1F * std::max(a, b); }

}  // namespace

void StandTrack::sight(const TableView& view) {
  const std::optional<Sighting> sighting = view.sight(stand_, marker_->fit());
  in_sight_ = sighting.has_value();
  if (sighting) sighting_ = *sighting;
}

void StandTrack::follow(const TableView& view, bool reread) {
  in_sight_ = marker_ && marker_->follow(view.pyramid, view.reader, reread);
  if (in_sight_) sight(view);
}

void StandTrack::find_at(const TableView& view, const MarkerFit& fit) {
  const Camera& camera = view.calibration.camera;
  const Vec2 near_mm = camera.on_plane(fit.warp.centre_px, 0).value_or(Vec2{});
  marker_.emplace(stand_.marker, fit, lean_px(camera, at_height(near_mm, 0)));
  sight(view);
}

double StandTrack::enlargement(const TableView& view) const {
  return sighting_.scale / std::max(filter_->steady().scale, view.calibration.print_scale);
}

bool StandTrack::is_in_the_air(const TableView& view) {
  // 3% larger is 45 mm up, under a camera at 1.5 m.
  constexpr double kLargerWhenLifted = 0.03;
  constexpr double kLongestHoverS = 1.5;  // After that, it stands on something that the game file leaves out.
  if (!filter_ || view.is_photograph) return false;
  if (enlargement(view) - 1 < kLargerWhenLifted + 2 * sighting_.sigma_scale) return false;
  if (distance(hover_mm_, sighting_.pose.position_mm) > 1) {
    hover_mm_ = sighting_.pose.position_mm;
    hover_s_ = view.time_s;
  }
  return view.time_s - hover_s_ < kLongestHoverS;
}

void StandTrack::publish(const TableView& view) {
  const Sighting& steady = filter_->steady();
  const CalibrationError::Sigmas camera =
      view.error.at(at_height(steady.pose.position_mm, steady.z_mm + stand_.marker_height_mm));
  pose_ = {.marker = stand_.marker,
           .pose = steady.pose,
           .z_mm = steady.z_mm,
           .sigma_mm = std::hypot(steady.sigma_mm, camera.mm),
           .sigma_deg = std::hypot(steady.sigma_deg, camera.deg)};
}

void StandTrack::conclude(const TableView& view) {
  lifted_.reset();
  if (!in_sight_) {
    if (!pose_ || pose_->state == StandState::kLost) return;
    pose_->state = !view.is_photograph && place_is_bare(view) ? StandState::kLost : StandState::kHeld;
    return;
  }
  disturbed_s_ = view.time_s;
  if (is_in_the_air(view)) {
    pose_->state = StandState::kHeld;
    // It is up the same ray, by as much as it looks larger.
    const Vec2 under_camera_mm = in_plan(view.calibration.camera.position_mm());
    const Vec2 out_mm = sighting_.pose.position_mm - under_camera_mm;
    lifted_ = {.marker = stand_.marker,
               .pose = {under_camera_mm + out_mm / enlargement(view), sighting_.pose.heading_deg},
               .sigma_mm = length(out_mm) * sighting_.sigma_scale + sighting_.sigma_mm,
               .sigma_deg = sighting_.sigma_deg};
    return;
  }
  const bool fresh = !filter_ || view.is_photograph;
  if (fresh) filter_.emplace(sighting_);
  const bool changed = fresh || filter_->add(sighting_);
  if (changed) publish(view);
  pose_->state = StandState::kSeen;
  if (changed || view.time_s - ring_time_s_ > 2) {
    ring_when_seen_ = surroundings(view);
    base_when_seen_ = base_greys(view);
    ring_time_s_ = view.time_s;
  }
}

StandTrack::Ring StandTrack::ring_of_greys(const TableView& view, double radius_mm) const {
  const Warp around = warp_of(view.calibration.camera, pose_->pose, pose_->z_mm, radius_mm);
  Ring ring{};
  for (int i = 0; i < kRingPoints; ++i) {
    const Vec2 out = direction(360.0 * i / kRingPoints);
    ring[i] =
        view.changes.relative_grey(around.centre_px + around.across_px * out.x + around.down_px * out.y);
  }
  return ring;
}

StandTrack::Ring StandTrack::surroundings(const TableView& view) const {
  constexpr double kClearOfBaseMm = 15;
  return ring_of_greys(view, std::hypot(stand_.width_mm, stand_.depth_mm) / 2 + kClearOfBaseMm);
}

StandTrack::Ring StandTrack::base_greys(const TableView& view) const {
  return ring_of_greys(view, std::min(stand_.width_mm, stand_.depth_mm) / 3);
}

/// Whatever covers a stand also covers some of the table around it, and seldom looks like the cloth.
bool StandTrack::place_is_bare(const TableView& view) {
  constexpr double kQuietS = 3;
  const Warp base = warp_of(view.calibration.camera, pose_->pose, pose_->z_mm,
                            std::max(stand_.width_mm, stand_.depth_mm) / 2);
  const auto reach = static_cast<int>(base.cell_px());
  const auto x = static_cast<int>(base.centre_px.x);
  const auto y = static_cast<int>(base.centre_px.y);
  if (view.changes.changed({x - reach, y - reach, x + reach, y + reach})) disturbed_s_ = view.time_s;
  if (view.time_s - disturbed_s_ < kQuietS) return false;

  // In poor light a marker cannot be read although its stand is there, and in the dark all looks alike.
  constexpr float kLeastGrey = 25;
  if (view.changes.mean_grey() < kLeastGrey || std::ranges::equal(base_greys(view), base_when_seen_, alike))
    return false;

  const Ring ring = surroundings(view);
  const float at_marker = view.changes.relative_grey(view.calibration.camera.project(
      at_height(pose_->pose.to_table(stand_.marker_offset_mm), pose_->z_mm + stand_.marker_height_mm)));
  int as_before = 0;
  int like_the_place = 0;
  for (int i = 0; i < kRingPoints; ++i) {
    if (!alike(ring[i], ring_when_seen_[i])) continue;
    ++as_before;
    like_the_place += alike(ring[i], at_marker) ? 1 : 0;
  }
  return 3 * as_before >= 2 * kRingPoints && like_the_place >= 3;
}

bool StandTrack::is_long_gone(double time_s) const {
  constexpr double kLongerThanAMoveS = 30;
  return pose_ && pose_->state == StandState::kLost && time_s - disturbed_s_ > kLongerThanAMoveS;
}

void StandTrack::hold() {
  lifted_.reset();
  if (pose_ && pose_->state == StandState::kSeen) pose_->state = StandState::kHeld;
}

void StandTrack::lose() {
  if (pose_) pose_->state = StandState::kLost;
}

Landmark StandTrack::anchor(int cells) const {
  return {.kind = Landmark::Kind::kAnchor,
          .id = stand_.marker,
          .pose = stand_.marker_pose(pose_->pose),
          .z_mm = pose_->z_mm + stand_.marker_height_mm,
          .cell_mm = stand_.marker_mm / cells};
}

void StandTrack::camera_moved(const TableView& view) {
  if (!pose_) return;
  const Camera& camera = view.calibration.camera;
  const Landmark marker = anchor(view.reader.side() + 2);
  marker_->expect_at(warp_of(camera, marker.pose, marker.z_mm, marker.cell_mm * view.calibration.print_scale),
                     lean_px(camera, at_height(marker.pose.position_mm, marker.z_mm)));
  filter_->start_again();
}

}  // namespace vedette
