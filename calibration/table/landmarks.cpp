#include "calibration/table/landmarks.h"

#include <algorithm>

#include "model/statistics.h"
#include "vision/detect.h"
#include "vision/fit/parallel.h"
#include "vision/fit/search_areas.h"
#include "vision/fit/square_search.h"

namespace vedette {
namespace {

/// Empty if the marker is no stand's. Its `fit` is left to be filled in.
std::optional<StandFit> stand_with(const Game& game, int marker) {
  std::size_t number = 0;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      if (stand.marker == marker) return StandFit{number, stand};
      ++number;
    }
  }
  return std::nullopt;
}

template <typename Found>
std::vector<Found> those_found(const std::vector<std::optional<Found>>& attempts) {
  std::vector<Found> found;
  for (const std::optional<Found>& attempt : attempts) {
    if (attempt) found.push_back(*attempt);
  }
  return found;
}

/// Printed markers are square, so how far from square they seem shows how good their fits really are.
void scale_sigmas_to_scatter(const Camera& camera, std::span<Landmark> landmarks) {
  constexpr std::size_t kFewest = 8;
  constexpr double kSigmasPerMedian = 1.48;
  constexpr double kSizeIsWorse = 1.3;
  std::vector<double> misses;
  for (const Landmark& landmark : landmarks) {
    if (landmark.slope != Vec2()) continue;
    const Warp square = warp_of(camera, landmark.pose, landmark.z_mm, landmark.cell_mm);
    const Vec2 across = square.to_cells(landmark.seen.across_px) / (2 * landmark.sigma_shape);
    const Vec2 down = square.to_cells(landmark.seen.down_px) / (2 * landmark.sigma_shape);
    misses.insert(misses.end(), {std::abs(across.x - down.y), std::abs(across.y + down.x)});
  }
  if (misses.size() < 2 * kFewest) return;
  const double scale = std::clamp(kSizeIsWorse * kSigmasPerMedian * median_of(misses), 0.25, 3.0);
  for (Landmark& landmark : landmarks)
    landmark.sigma_shape *= landmark.slope == Vec2() ? scale : std::max(scale, 1.0);
}

/// What a stand is on, if that is known without the camera that is to be solved. A scan's hills are not, of a
/// table that `has_changed`.
std::optional<LieBelief> known_ground(const Ground& ground, const JudgedStand& placed,
                                      const SightedStand& stand, bool has_changed) {
  constexpr double kSure = 0.6;
  if (const std::optional<MeasuredLie> lie = ground.measured_under(stand)) {
    if (placed.chance_measured > kSure && !lie->is_edge && !has_changed) return lie->belief;
    const bool is_on_cloth = placed.chance_as_drawn > kSure && placed.place.lie[0] < 1;
    return is_on_cloth ? std::optional(LieBelief()) : std::nullopt;
  }
  if (placed.chance_level < kSure) return std::nullopt;
  // A top that seems of another height than was typed may mean that the camera's height is out.
  const double top_mm = ground.hills().height_mm(ground.hills().hill_at(placed.place.pose.position_mm));
  return LieBelief{lie_of(placed.chance_as_drawn > kSure ? placed.place.lie[0] : top_mm)};
}

}  // namespace

Landmark landmark_of(const TableMarker& marker, int cells) {
  return {.kind = marker.placed ? Landmark::Kind::kTableMarker : Landmark::Kind::kLooseMarker,
          .id = marker.id,
          .pose = marker.pose,
          .z_mm = marker.height_mm,
          .cell_mm = marker.size_mm / cells};
}

bool any_is_loose(std::span<const Landmark> landmarks) {
  return std::any_of(landmarks.begin(), landmarks.end(),
                     [](const Landmark& landmark) { return landmark.kind == Landmark::Kind::kLooseMarker; });
}

bool in_a_line(std::span<const Vec2> points) {
  const auto farthest_from = [&](Vec2 from) {
    return *std::max_element(points.begin(), points.end(),
                             [&](Vec2 a, Vec2 b) { return distance(a, from) < distance(b, from); });
  };
  const Vec2 one_end = farthest_from(points.front());
  const Vec2 line = farthest_from(one_end) - one_end;
  return std::all_of(points.begin(), points.end(), [&](Vec2 point) {
    return std::abs(cross(line, point - one_end)) <= 0.1 * dot(line, line);
  });
}

Landmark with_fit(Landmark landmark, const MarkerFit& fit, int cells) {
  // The floors are what no fit gets below, however clean: paper is not quite flat, nor a lens quite its
  // model.
  landmark.seen = fit.warp;
  landmark.sigma_cells = std::hypot(fit.centre_sigma() * cells, 0.02 / fit.warp.cell_px());
  landmark.sigma_shape = std::hypot(1.2 * std::max(fit.sigma(kAngle), fit.sigma(kSize)), 0.0002);
  return landmark;
}

Landmark with_corners(Landmark landmark, const DetectedMarker& detected, int cells) {
  landmark.seen = warp_through(detected.corners_px, cells);
  landmark.sigma_cells = 0.5 / landmark.seen.cell_px();
  landmark.sigma_shape = landmark.sigma_cells / 2;
  return landmark;
}

DetectedTableMarkers table_markers_among(std::span<const DetectedMarker> detected, const Table& table,
                                         int cells) {
  DetectedTableMarkers found;
  for (const TableMarker& marker : table.markers) {
    const auto copies = std::ranges::count(detected, marker.id, &DetectedMarker::id);
    if (copies > 1) found.doubled.push_back(marker.id);
    if (copies != 1) continue;
    found.landmarks.push_back(with_corners(
        landmark_of(marker, cells), *std::ranges::find(detected, marker.id, &DetectedMarker::id), cells));
  }
  return found;
}

DetectedTableMarkers detect_table_markers(const cv::Mat& grey, const Table& table,
                                          const Dictionary& dictionary) {
  double smallest_mm = table.width_mm;
  for (const TableMarker& marker : table.markers) smallest_mm = std::min(smallest_mm, marker.size_mm);
  // First as if the table filled half the picture, which is quick; then at any size.
  const double likely_px =
      0.5 * smallest_mm * std::min(grey.cols, grey.rows) / std::min(table.width_mm, table.depth_mm);
  DetectedTableMarkers found;
  for (const double smallest_side_px : {likely_px, 0.0}) {
    found =
        table_markers_among(detect_markers(grey, dictionary, {smallest_side_px}), table, dictionary.side + 2);
    if (found.landmarks.size() >= std::min<std::size_t>(table.markers.size(), 6)) break;
  }
  return found;
}

std::vector<Landmark> fit_table_markers(const FramePyramid& pyramid, const Table& table,
                                        const CodeReader& reader, const Camera& camera,
                                        std::span<const Landmark> detected) {
  constexpr float kLeastLikeness = 2.3F;
  std::vector<std::optional<Landmark>> fitted(table.markers.size());
  for_each_in_parallel(static_cast<int>(fitted.size()), 1, [&](int i) {
    Landmark landmark = landmark_of(table.markers[i], reader.side() + 2);
    const auto known = std::find_if(detected.begin(), detected.end(),
                                    [&](const Landmark& other) { return other.id == landmark.id; });
    Pose pose = landmark.pose;
    if (known != detected.end()) {
      fitted[i] = landmark = *known;
      const std::optional<LevelSquare> seen = square_of(camera, known->seen, landmark.z_mm);
      if (!seen) return;
      pose = seen->pose;
    } else if (!table.markers[i].placed) {
      return;
    }
    const Vec3 centre_mm = at_height(pose.position_mm, landmark.z_mm);
    if (!camera.project_if_in_view(centre_mm)) return;
    Warp start = warp_of(camera, pose, landmark.z_mm, landmark.cell_mm);
    if (known != detected.end()) {
      start.across_px = known->seen.across_px;
      start.down_px = known->seen.down_px;
    }
    const std::optional<Reading> reading =
        reader.read(pyramid, start, lean_px(camera, centre_mm), kFinestFit);
    if (!reading || reading->fitted != reader.code(landmark.id, 0) || reading->likeness <= kLeastLikeness)
      return;
    // The edge of a shadow across it would pull the fit aside.
    const MarkerFit shaded = reader.fit_as(pyramid, *reading, {landmark.id, 0, reading->fitted});
    PatternFitter fitter(pyramid, reader.side(), shaded, kFinestFit);
    const bool is_shaded = shaded.shadow && fitter.fit_code(reading->fitted);
    fitted[i] = with_fit(landmark, is_shaded ? fitter.fit() : reading->fit, reader.side() + 2);
  });
  return those_found(fitted);
}

std::vector<StandFit> fit_stands(const FramePyramid& pyramid, const Game& game, const CodeReader& reader,
                                 const Camera& camera) {
  constexpr float kInFullView = 2.65F;
  constexpr double kSettledSigmas = 0.2;
  SquareSearch search(camera, stand_search_areas(game, camera, reader.side() + 2), reader);
  const std::span<const Square> squares =
      search.search(pyramid, [](int, const PixelBox&) { return true; }, {});

  std::vector<std::optional<StandFit>> fitted(squares.size());
  for_each_in_parallel(static_cast<int>(fitted.size()), 4, [&](int i) {
    const Reading& reading = squares[i].reading;
    const Hypothesis& best = reading.list[0];
    std::optional<StandFit> found = stand_with(game, best.id);
    if (!found || reading.likeness < kInFullView || reading.list[1].log_likelihood > -6) return;
    PatternFitter fitter(pyramid, reader.side(), reader.fit_as(pyramid, reading, best), kFinestFit);
    if (!fitter.fit_code(reader.code(best.id, 0), kSettledSigmas) || fitter.fit().shadow) return;
    found->fit = fitter.fit();
    fitted[i] = found;
  });
  std::vector<StandFit> stands = those_found(fitted);
  std::ranges::stable_sort(stands, {}, &StandFit::number);
  const auto are_copies = [](const StandFit& one, const StandFit& other) {
    return one.number == other.number;
  };
  stands.erase(std::unique(stands.begin(), stands.end(), are_copies), stands.end());
  return stands;
}

std::vector<Landmark> level_stands(std::span<const StandFit> fits, const Camera& camera, int cells,
                                   StandPlacer& placer) {
  constexpr double kOnePrinting = 0.012;
  constexpr double kKnownSize = 0.01;
  std::vector<std::pair<const StandFit*, Sighting>> sighted;
  for (const StandFit& stand : fits) {
    const std::optional<Sighting> sighting = sighting_of(camera, stand.fit, cells);
    if (!sighting) continue;
    placer.rest(stand.number, *sighting);
    sighted.emplace_back(&stand, *sighting);
  }
  placer.settle();
  const bool has_changed = !placer.ground_warnings().empty();
  std::vector<Landmark> landmarks;
  for (const auto& [found, sighting] : sighted) {
    const JudgedStand& placed = placer.at_rest(found->number);
    const PrintedSize size = placer.size_of(found->number);
    const std::optional<LieBelief> ground =
        known_ground(placer.ground(), placed, {sighting, found->stand, size, {}}, has_changed);
    if (!ground || size.sigma > kKnownSize) continue;
    // Armies stand on opposite sides, so a slight difference between their sizes is more likely the camera's
    // tilt.
    const double usual_mm = found->stand.marker_mm * placer.expected_scale();
    const double size_mm = std::abs(size.mm / usual_mm - 1) < kOnePrinting ? usual_mm : size.mm;
    const Pose pose = found->stand.marker_pose(placed.place.pose);
    const Vec2 slope = slope_of(ground->mean);
    const double z_mm = ground->mean[0] + dot(slope, pose.position_mm - placed.place.pose.position_mm);
    Landmark& landmark = landmarks.emplace_back(with_fit({.kind = Landmark::Kind::kStand,
                                                          .id = found->stand.marker,
                                                          .pose = pose,
                                                          .z_mm = z_mm + found->stand.marker_height_mm,
                                                          .cell_mm = size_mm / cells,
                                                          .slope = slope},
                                                         found->fit, cells));
    const double lean_sigma = std::hypot(placer.scatter().tip, std::sqrt(ground->covariance(1, 1)));
    landmark.sigma_shape =
        std::hypot(std::hypot(landmark.sigma_shape, lean_sigma * length(sighting.slant() + slope) / 2),
                   std::sqrt(ground->covariance(0, 0)) / sighting.eye_mm.z);
  }
  scale_sigmas_to_scatter(camera, landmarks);
  return landmarks;
}

}  // namespace vedette
