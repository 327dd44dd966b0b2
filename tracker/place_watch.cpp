#include "tracker/place_watch.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr int kRingPoints = std::tuple_size_v<PlaceWatch::Ring>;

bool alike(float a, float b) { return std::abs(a - b) < 0.1F * std::max(a, b); }

PlaceWatch::Ring ring_of_greys(const TableView& view, const StandPose& pose, double radius_mm) {
  const Warp around = warp_of(view.calibration.camera, pose.pose, pose.z_mm, radius_mm);
  PlaceWatch::Ring ring{};
  for (int i = 0; i < kRingPoints; ++i) {
    const Vec2 out = direction(360.0 * i / kRingPoints);
    ring[i] =
        view.changes.relative_grey(around.centre_px + around.across_px * out.x + around.down_px * out.y);
  }
  return ring;
}

PlaceWatch::Ring surroundings(const TableView& view, const Stand& stand, const StandPose& pose) {
  constexpr double kClearOfBaseMm = 15;
  return ring_of_greys(view, pose, std::hypot(stand.width_mm, stand.depth_mm) / 2 + kClearOfBaseMm);
}

PlaceWatch::Ring base_greys(const TableView& view, const Stand& stand, const StandPose& pose) {
  return ring_of_greys(view, pose, std::min(stand.width_mm, stand.depth_mm) / 3);
}

}  // namespace

void PlaceWatch::see(const TableView& view, const Stand& stand, const StandPose& pose, bool has_moved) {
  constexpr double kLookEveryS = 2;
  disturb(view.time_s);
  if (!has_moved && view.time_s - looked_s_ <= kLookEveryS) return;
  surroundings_ = surroundings(view, stand, pose);
  base_ = base_greys(view, stand, pose);
  mean_grey_ = view.changes.mean_grey();
  looked_s_ = view.time_s;
}

/// Whatever covers a stand also covers some of the table around it, and seldom looks like the cloth.
bool PlaceWatch::is_bare(const TableView& view, const Stand& stand, const StandPose& pose) {
  constexpr double kQuietS = 3;
  const Warp base =
      warp_of(view.calibration.camera, pose.pose, pose.z_mm, std::max(stand.width_mm, stand.depth_mm) / 2);
  if (view.changes.changed(box_about(base.centre_px, base.cell_px()))) disturb(view.time_s);
  if (view.time_s - disturbed_s_ < kQuietS) return false;

  // In poor light a marker cannot be read although its stand is there, and when dark or burnt out all looks
  // alike.
  constexpr float kLeastGrey = 25;
  constexpr float kTwiceTheLight = 1.37F;
  const float grey = view.changes.mean_grey();
  if (grey < kLeastGrey || grey > kTwiceTheLight * mean_grey_ ||
      std::ranges::equal(base_greys(view, stand, pose), base_, alike))
    return false;

  const Ring ring = surroundings(view, stand, pose);
  const float at_marker = view.changes.relative_grey(view.calibration.camera.project(
      at_height(pose.pose.to_table(stand.marker_offset_mm), pose.z_mm + stand.marker_height_mm)));
  int as_before = 0;
  int like_the_place = 0;
  for (int i = 0; i < kRingPoints; ++i) {
    if (!alike(ring[i], surroundings_[i])) continue;
    ++as_before;
    like_the_place += alike(ring[i], at_marker) ? 1 : 0;
  }
  return 3 * as_before >= 2 * kRingPoints && like_the_place >= 3;
}

}  // namespace vedette
