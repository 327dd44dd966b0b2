#include "tracker/camera_watch.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/table/landmarks.h"
#include "calibration/table/marker_map.h"
#include "vision/fit/square_search.h"

namespace vedette {
namespace {

constexpr double kLeastKnockMm = 0.25;
/// A table marker that is farther out is no witness until a calibration says so.
constexpr double kLaidWithinMm = 6;

/// How far a marker is from where a camera expects it, on the table.
double miss_mm(const Camera& camera, const Landmark& landmark, const Warp& seen) {
  const Vec2 expected_px = camera.project(at_height(landmark.pose.position_mm, landmark.z_mm));
  return length(seen.to_cells(seen.centre_px - expected_px)) * landmark.cell_mm;
}

/// Fills in `seen` for the landmarks that a search with the old camera finds, and drops the rest.
void find_landmarks(const TableView& view, std::vector<Landmark>& landmarks) {
  constexpr double kLargestKnockMm = 150;
  constexpr float kPlainlyAMarker = 2.4F;
  const int cells = view.reader.side() + 2;
  std::vector<SearchArea> areas = stand_search_areas(view.game, view.calibration.camera, cells);
  for (const TableMarker& marker : view.game.table.markers) {
    if (!marker.placed) continue;
    const Vec2 reach_mm{kLargestKnockMm, kLargestKnockMm};
    areas.push_back({marker.pose.position_mm - reach_mm, marker.pose.position_mm + reach_mm, marker.height_mm,
                     marker.size_mm, cells});
  }
  SquareSearch search(view.calibration.camera, areas, view.reader);
  const std::span<const Square> squares =
      search.search(view.pyramid, [](int, const PixelBox&) { return true; }, {});
  std::vector<Landmark> found;
  for (const Landmark& landmark : landmarks) {
    const auto square = std::find_if(squares.begin(), squares.end(), [&](const Square& other) {
      const Reading& reading = other.reading;
      return reading.list[0].id == landmark.id && reading.likeness > kPlainlyAMarker &&
             reading.list[1].log_likelihood < -5;
    });
    if (square != squares.end())
      found.push_back(with_fit(landmark, square->reading.fit.turned(square->reading.list[0].turns)));
  }
  landmarks = std::move(found);
}

}  // namespace

CameraWatch::CameraWatch(const TableView& view) {
  for (const TableMarker& marker : view.game.table.markers) {
    if (!marker.placed) continue;
    witnesses_.push_back({landmark_of(marker, view.reader.side() + 2), FollowedMarker(marker.id, {}, {})});
    if (const TableMarker* surveyed = find_marker(view.calibration.table_markers, marker.id)) {
      witnesses_.back().landmark.pose = surveyed->pose;
      witnesses_.back().measured = true;
    }
  }
  camera_moved(view);
}

void CameraWatch::camera_moved(const TableView& view) {
  const Camera& camera = view.calibration.camera;
  for (Witness& witness : witnesses_) {
    const Landmark& landmark = witness.landmark;
    const Vec3 centre_mm = at_height(landmark.pose.position_mm, landmark.z_mm);
    witness.in_view = camera.project_if_in_view(centre_mm).has_value();
    if (!witness.in_view) continue;
    witness.marker.expect_at(
        warp_of(camera, landmark.pose, landmark.z_mm, landmark.cell_mm * view.calibration.print_scale),
        lean_px(camera, centre_mm));
  }
}

void CameraWatch::follow(const TableView& view) {
  for (Witness& witness : witnesses_) {
    witness.in_sight = witness.in_view && witness.marker.follow(view.pyramid, view.reader, false);
  }
}

std::optional<bool> CameraWatch::camera_is_steady(const TableView& view, std::span<const StandTrack> tracks) {
  const Camera& camera = view.calibration.camera;
  struct Votes {
    int in_place = 0;
    int shifted = 0;
  };
  const auto vote = [](Votes& votes, double off_mm, double sigma_mm) {
    ++(off_mm < kLeastKnockMm + 3 * sigma_mm ? votes.in_place : votes.shifted);
  };
  Votes table;
  for (const Witness& witness : witnesses_) {
    if (!witness.in_sight) continue;
    const MarkerFit& fit = witness.marker.fit();
    vote(table, miss_mm(camera, witness.landmark, fit.warp),
         witness.measured ? length(fit.sigma_cells) * witness.landmark.cell_mm : kLaidWithinMm / 3);
  }
  Votes stands;
  for (const StandTrack& track : tracks) {
    if (!track.pose() || track.pose()->state == StandState::kLost) continue;
    if (track.fit() != nullptr)
      vote(stands, distance(track.sighted_pose().position_mm, track.pose()->pose.position_mm),
           track.pose()->sigma_mm);
  }

  // One table marker may be brushed aside. Two that shift at once, or most of the stands, are a knock.
  const bool stands_steady = stands.in_place >= 3 && stands.in_place > 4 * stands.shifted;
  const bool table_steady = table.in_place >= 2 && table.shifted <= 1;
  if (table_steady || stands_steady) {
    for (Witness& witness : witnesses_) {
      if (!witness.in_sight) continue;
      const bool astray = miss_mm(camera, witness.landmark, witness.marker.fit().warp) > 4 * kLeastKnockMm;
      const std::optional<LevelSquare> seen =
          !witness.measured || astray ? square_of(camera, witness.marker.fit().warp, witness.landmark.z_mm)
                                      : std::nullopt;
      if (seen) witness.landmark.pose = seen->pose;
      witness.measured = true;
    }
    return true;
  }
  if (table.shifted + stands.shifted >= 2) return false;
  if (table.in_place + stands.in_place >= 2) return true;
  return std::nullopt;
}

std::optional<Camera> CameraWatch::solve_again(const TableView& view,
                                               std::span<const StandTrack> tracks) const {
  constexpr double kAgreesWithinMm = 1;
  std::vector<Landmark> all;
  std::vector<Landmark> in_sight;
  for (const Witness& witness : witnesses_) {
    all.push_back(witness.landmark);
    if (witness.in_sight) in_sight.push_back(with_fit(all.back(), witness.marker.fit()));
  }
  for (const StandTrack& track : tracks) {
    if (!track.pose() || track.pose()->state == StandState::kLost) continue;
    all.push_back(track.anchor(view.reader.side() + 2));
    if (track.fit() != nullptr) in_sight.push_back(with_fit(all.back(), *track.fit()));
  }
  std::vector<Landmark>& landmarks = 3 * in_sight.size() > 2 * all.size() ? in_sight : all;
  if (&landmarks == &all) find_landmarks(view, all);
  if (landmarks.size() < 4) return std::nullopt;

  CameraChange sigmas = pose_only();
  sigmas[kFocal] = 0.01;  // Autofocus breathes.
  const Bundle bundle = adjust_bundle(view.calibration.camera, landmarks, {sigmas, 0.05});
  if (!bundle.converged) return std::nullopt;
  std::vector<Vec2> agreeing_mm;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    if (bundle.miss_mm[i] < kAgreesWithinMm) agreeing_mm.push_back(landmarks[i].pose.position_mm);
  }
  if (agreeing_mm.size() < 4 || 2 * agreeing_mm.size() <= landmarks.size() || in_a_line(agreeing_mm))
    return std::nullopt;
  return bundle.calibration.camera;
}

void CameraWatch::add_fits(std::vector<MarkerFit>& fits) const {
  for (const Witness& witness : witnesses_) {
    if (witness.in_sight) fits.push_back(witness.marker.fit());
  }
}

std::string describe_knock(const Camera& before, const Camera& after, const Table& table) {
  if (before.lens.width != after.lens.width || before.lens.height != after.lens.height)
    return "The picture changed size, and the table was found again.";
  // A change of focus only enlarges the picture about its middle, and only a little.
  constexpr double kMostBreathing = 0.015;
  const Vec2 middle_px{before.lens.cx, before.lens.cy};
  const auto shift_mm = [&](Vec2 pixel) {
    const std::optional<Vec2> was_mm = before.on_plane(pixel, 0);
    const std::optional<Vec2> is_mm = after.on_plane(pixel, 0);
    return was_mm && is_mm ? *is_mm - *was_mm : Vec2();
  };
  double most_mm = 0;
  double across_mm = length(shift_mm(middle_px));
  for (const Vec2 share : {Vec2{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}}) {
    const Vec2 point_mm{share.x * table.width_mm, share.y * table.depth_mm};
    const std::optional<Vec2> pixel = before.project_if_in_view(at_height(point_mm, 0));
    if (!pixel) continue;
    const Vec2 out_mm = point_mm - before.on_plane(middle_px, 0).value_or(Vec2());
    most_mm = std::max(most_mm, length(shift_mm(*pixel)));
    across_mm = std::max(across_mm, std::abs(cross(out_mm, shift_mm(*pixel))) / (length(out_mm) + 1));
  }
  if (std::max(most_mm, across_mm) < 2 * kLeastKnockMm) return "";
  if (across_mm < 0.2 * most_mm && most_mm < kMostBreathing * table.width_mm)
    return "The camera's focus shifted, and the table was found again.";
  return fmt::format("The camera or the table was knocked by {:.0f} mm, and the table was found again.",
                     std::max({most_mm, across_mm, 1.0}));
}

}  // namespace vedette
