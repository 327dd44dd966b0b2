#include "tracker/camera_watch.h"

#include <algorithm>

#include "calibration/table/landmarks.h"
#include "calibration/table/marker_map.h"
#include "vision/fit/search_areas.h"
#include "vision/fit/square_search.h"

namespace vedette {
namespace {

constexpr double kInPlaceMm = 0.25;
/// So many table markers fix the camera better than stands do, whose heights are in doubt.
constexpr int kEnoughWitnesses = 5;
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
  const int cells = view.cells();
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
      found.push_back(with_fit(landmark, square->reading.fit.turned(square->reading.list[0].turns), cells));
  }
  landmarks = std::move(found);
}

}  // namespace

CameraWatch::CameraWatch(const TableView& view) {
  for (const TableMarker& marker : view.game.table.markers) {
    if (!marker.placed) continue;
    witnesses_.push_back({landmark_of(marker, view.cells()), FollowedMarker(marker.id, {}, {})});
    if (const TableMarker* surveyed = find_marker(view.calibration.table_markers, marker.id)) {
      witnesses_.back().landmark.pose = surveyed->pose;
      witnesses_.back().measured = true;
    }
  }
  camera_moved(view);
  std::size_t most_ties = witnesses_.size();
  for (const Unit& unit : view.game.units) most_ties += unit.stands.size();
  ties_.reserve(most_ties);
}

void CameraWatch::camera_moved(const TableView& view) {
  const Camera& camera = view.calibration.camera;
  for (WatchedMarker& witness : witnesses_) {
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
  for (WatchedMarker& witness : witnesses_) {
    witness.in_sight = witness.in_view && witness.marker.follow(view.pyramid, view.reader, false);
  }
}

void CameraWatch::camera_crept(const Camera& before, const Camera& after) {
  for (WatchedMarker& witness : witnesses_) {
    const Vec3 centre_mm = at_height(witness.landmark.pose.position_mm, witness.landmark.z_mm);
    if (witness.in_view && !witness.in_sight)
      witness.marker.shift(after.project(centre_mm) - before.project(centre_mm));
  }
}

bool CameraWatch::has_enough_in_sight() const {
  return std::ranges::count_if(witnesses_, [](const WatchedMarker& witness) {
           return witness.in_sight && witness.measured;
         }) >= kEnoughWitnesses;
}

std::optional<Camera> CameraWatch::crept(const TableView& view, std::span<const StandTrack> tracks) {
  const auto tie = [&](const Landmark& landmark, const MarkerFit& fit) {
    const double side_px = fit.warp.cell_px() * view.cells();
    ties_.push_back({at_height(landmark.pose.position_mm, landmark.z_mm), fit.warp.centre_px,
                     fit.centre_sigma() * side_px / std::sqrt(2), fit.warp.cell_px() / landmark.cell_mm});
  };
  ties_.clear();
  for (const WatchedMarker& witness : witnesses_) {
    if (witness.in_sight && witness.measured) tie(witness.landmark, witness.marker.fit());
  }
  const std::size_t table_ties = ties_.size();
  for (const StandTrack& track : tracks) {
    const std::optional<Landmark> anchor = track.fit() != nullptr ? track.anchor(view.cells()) : std::nullopt;
    if (anchor) tie(*anchor, *track.fit());
  }
  // A few stands that go the same way are a unit being moved.
  constexpr std::size_t kFewestWithStands = 8;
  if (ties_.size() < kFewestWithStands) ties_.resize(table_ties);
  return crept_camera(view.calibration.camera, ties_);
}

std::optional<bool> CameraWatch::camera_is_steady(const TableView& view, std::span<const StandTrack> tracks) {
  const Camera& camera = view.calibration.camera;
  struct Votes {
    int in_place = 0;
    int shifted = 0;
  };
  const auto vote = [](Votes& votes, double off_mm, double sigma_mm) {
    ++(off_mm < kInPlaceMm + 3 * sigma_mm ? votes.in_place : votes.shifted);
  };
  Votes table;
  for (const WatchedMarker& witness : witnesses_) {
    if (!witness.in_sight) continue;
    const MarkerFit& fit = witness.marker.fit();
    vote(table, miss_mm(camera, witness.landmark, fit.warp),
         witness.measured ? fit.centre_sigma() * view.cells() * witness.landmark.cell_mm : kLaidWithinMm / 3);
  }
  Votes stands;
  for (const StandTrack& track : tracks) {
    const std::optional<Landmark> anchor = track.fit() != nullptr ? track.anchor(view.cells()) : std::nullopt;
    if (anchor)
      vote(stands, miss_mm(camera, *anchor, track.fit()->warp),
           track.fit()->centre_sigma() * track.marker_mm());
  }

  // One table marker may be brushed aside. Two that shift at once, or most of the stands, are a knock.
  const bool stands_steady = stands.in_place >= 3 && stands.in_place > 4 * stands.shifted;
  const bool table_steady = table.in_place >= 2 && table.shifted <= 1;
  // Stands may be set down by a camera that is out already, so they cannot outvote the table markers.
  const bool table_shifted = table.shifted >= 3 && table.shifted > table.in_place;
  if (table_steady || (stands_steady && !table_shifted)) {
    for (WatchedMarker& witness : witnesses_) {
      if (!witness.in_sight) continue;
      const bool astray = miss_mm(camera, witness.landmark, witness.marker.fit().warp) > 4 * kInPlaceMm;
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
  for (const WatchedMarker& witness : witnesses_) {
    all.push_back(witness.landmark);
    if (witness.in_sight) in_sight.push_back(with_fit(all.back(), witness.marker.fit(), view.cells()));
  }
  for (const StandTrack& track : has_enough_in_sight() ? tracks.first(0) : tracks) {
    const std::optional<Landmark> anchor = track.anchor(view.cells());
    if (!anchor) continue;
    all.push_back(*anchor);
    if (track.fit() != nullptr) in_sight.push_back(with_fit(all.back(), *track.fit(), view.cells()));
  }
  std::vector<Landmark>& landmarks = 3 * in_sight.size() > 2 * all.size() ? in_sight : all;
  if (&landmarks == &all) find_landmarks(view, all);
  if (landmarks.size() < 4) return std::nullopt;

  // A stand may lean.
  constexpr double kLeaningShape = 0.03;
  for (Landmark& landmark : landmarks) {
    if (landmark.kind == Landmark::Kind::kAnchor) landmark.sigma_shape = kLeaningShape;
  }

  CameraChange sigmas = pose_only();
  sigmas[kFocal] = 0.01;  // Autofocus breathes.
  const Bundle bundle =
      adjust_bundle(view.calibration.camera, landmarks, {.sigmas = sigmas, .laying_sigma_mm = 0.05});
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
  for (const WatchedMarker& witness : witnesses_) {
    if (witness.in_sight) fits.push_back(witness.marker.fit());
  }
}

}  // namespace vedette
