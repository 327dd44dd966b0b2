#include "calibration/planning/rig_plan.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/planning/camera_layout.h"
#include "calibration/planning/expected_error.h"
#include "calibration/table/bundle.h"
#include "model/error.h"

namespace vedette {
namespace {

constexpr double kCameraDropMm = 50;  // From the ceiling down to a lens.
constexpr double kProjectorDropMm = 300;
constexpr double kOutOfReachMm = 3000;
constexpr double kLargestMarkerMm = 24;  // With its rim it fills a 30 mm base.
constexpr double kSmallestMarkerMm = 10;
constexpr int kMostDevices = 24;

double highest_camera_mm(const RigIdea& idea) {
  const double highest_mm = idea.headroom_mm ? *idea.headroom_mm - kCameraDropMm : kOutOfReachMm;
  if (idea.headroom_mm && idea.camera_height_mm > idea.headroom_mm) {
    throw InputError(fmt::format(
        "The ceiling is only {:.2f} m above the cloth; give a camera's height from the cloth, not the floor.",
        *idea.headroom_mm / 1000));
  }
  return idea.camera_height_mm.value_or(highest_mm);
}

/// Larger markers are cheaper than more cameras, and at a set height more cameras would see them no larger.
double needed_px_per_mm(const RigIdea& idea) {
  return idea.camera_height_mm ? 0 : kAmpleMarkerPx / std::max(idea.marker_mm.value_or(0), kLargestMarkerMm);
}

/// At the corners and half way along the sides of each camera's part.
Table table_with_markers(Vec2 size_mm, const CameraLayout& layout) {
  static constexpr double kInsetMm = 40;
  const auto along = [](double side_mm, double share) {
    return std::clamp(side_mm * share, kInsetMm, side_mm - kInsetMm);
  };
  Table table{size_mm.x, size_mm.y};
  for (int row = 0; row <= 2 * layout.rows; ++row) {
    for (int column = 0; column <= 2 * layout.columns; ++column) {
      if (row % 2 == 1 && column % 2 == 1) continue;
      const Vec2 place{along(size_mm.x, 0.5 * column / layout.columns),
                       along(size_mm.y, 0.5 * row / layout.rows)};
      table.markers.push_back({.id = static_cast<int>(table.markers.size()), .pose = {place, 90}});
    }
  }
  return table;
}

/// The calibration that flawless sightings would give: the camera as it is, with the doubts that it would
/// have.
TableCalibration foreseen_calibration(const Camera& camera, const Table& table, double marker_mm) {
  constexpr int kCells = 6;
  constexpr double kLayingSigmaMm = 0.5;
  std::vector<Landmark> landmarks;
  const auto sight = [&](Landmark::Kind kind, const Pose& pose, double size_mm) {
    const double marker_px = size_mm * px_per_mm_at(camera, at_height(pose.position_mm, 0));
    if (marker_px == 0) return;
    const FitError error = fit_error(marker_px);
    landmarks.push_back({.kind = kind,
                         .id = static_cast<int>(landmarks.size()),
                         .pose = pose,
                         .cell_mm = size_mm / kCells,
                         .seen = warp_of(camera, pose, 0, size_mm / kCells),
                         .sigma_cells = error.px / 2 * kCells / marker_px,
                         .sigma_shape = radians(error.deg) / 2});
  };
  for (const TableMarker& marker : table.markers)
    sight(Landmark::Kind::kTableMarker, marker.pose, marker.size_mm);
  for (int row = 1; row < 6; ++row) {
    for (int column = 1; column < 8; ++column) {
      sight(Landmark::Kind::kStand, {{table.width_mm * column / 8, table.depth_mm * row / 6}, 90}, marker_mm);
    }
  }
  const Bundle bundle = adjust_bundle(camera, landmarks,
                                      {.sigmas = pose_and_any_lens(),
                                       .laying_sigma_mm = kLayingSigmaMm,
                                       .camera_height_mm = camera.position_mm().z});
  if (!bundle.converged) throw InputError("No camera could be calibrated from there; try a greater height.");
  // The tracker allows for how far it sees the table markers from their places.
  return {.camera = camera, .roughness_mm = kLayingSigmaMm / 2, .doubts = bundle.calibration.doubts};
}

double most_hidden_mm(const RigPlan& plan, double figure_mm) {
  double most_mm = 0;
  for (const ErrorSquare& square : plan.error.squares) {
    const Vec3 foot_mm = at_height(square.centre_mm, 0);
    std::optional<double> least_mm;
    for (const Camera& camera : plan.cameras) {
      if (!camera.project_if_in_view(foot_mm)) continue;
      least_mm = std::min(least_mm.value_or(1e9), hidden_behind_mm(camera, foot_mm, figure_mm));
    }
    most_mm = std::max(most_mm, least_mm.value_or(0));
  }
  return most_mm;
}

/// What would let one camera do the work of several.
std::string advice_for_one_camera(const RigIdea& idea, double share_seen) {
  const double highest_mm = highest_camera_mm(idea);
  if (const std::optional<CameraLayout> alone = fewest_cameras(idea, highest_mm, 0, 1)) {
    return fmt::format(
        "One camera sees it all, but would need {:.0f} mm markers; one with more pixels might do alone.",
        ample_marker_mm(alone->px_per_mm));
  }
  RigIdea other = idea;
  other.camera_height_mm.reset();
  std::vector<std::string> cures;
  if (const auto higher = fewest_cameras(other, kOutOfReachMm, needed_px_per_mm(other), 1)) {
    cures.push_back(fmt::format("from {:.2f} m above the cloth", higher->cameras[0].position_mm().z / 1000));
  }
  for (other = idea; other.field_of_view_deg < 120;) {
    other.field_of_view_deg = std::floor(other.field_of_view_deg + 1);
    if (!fewest_cameras(other, highest_mm, needed_px_per_mm(idea), 1)) continue;
    cures.push_back(fmt::format("with a field of view of {:.0f}°", other.field_of_view_deg));
    break;
  }
  const std::string seen =
      share_seen == 1 ? "One camera has no room to spare"
                      : fmt::format("One camera sees {:.0f}% of the table", std::floor(100 * share_seen));
  return cures.empty() ? seen + "."
                       : fmt::format("{}; it would do alone {}.", seen, fmt::join(cures, ", or "));
}

/// The width of picture that lets this many projectors cover the table, each turned whichever way is better.
double picture_width_mm(const RigIdea& idea, int count) {
  constexpr double kSpareMm = 30;
  const double aspect = idea.projector_px.x / idea.projector_px.y;
  double least_mm = 1e9;
  for (int rows = 1; rows <= count; ++rows) {
    if (count % rows != 0) continue;
    const Vec2 part{idea.table_mm.x * rows / count + kSpareMm, idea.table_mm.y / rows + kSpareMm};
    least_mm = std::min({least_mm, std::max(part.x, part.y * aspect), std::max(part.y, part.x * aspect)});
  }
  return least_mm;
}

ProjectorPlan plan_projectors(const RigIdea& idea, std::vector<std::string>& advice) {
  constexpr double kCoarsestPixelMm = 2.5;  // Labels are unreadable with larger.
  const double farthest_mm = idea.headroom_mm ? *idea.headroom_mm - kProjectorDropMm : kOutOfReachMm;
  const double thrown_mm = farthest_mm / *idea.throw_ratio;
  const double widest_mm = std::min(thrown_mm, kCoarsestPixelMm * idea.projector_px.x);
  const auto picture = [&](double width_mm) { return idea.projector_px * (width_mm / idea.projector_px.x); };
  const auto share_lit = [&](Vec2 size) {
    return std::min(size.x / idea.table_mm.x, 1.0) * std::min(size.y / idea.table_mm.y, 1.0);
  };
  ProjectorPlan plan{1,
                     std::max(share_lit(picture(widest_mm)), share_lit({picture(widest_mm).y, widest_mm}))};
  while (picture_width_mm(idea, plan.count) > widest_mm) {
    if (++plan.count <= kMostDevices) continue;
    throw InputError(fmt::format(
        "Not even {} such projectors could light this table; try a smaller throw ratio or more pixels.",
        kMostDevices));
  }
  plan.picture_mm = picture(picture_width_mm(idea, plan.count));
  plan.height_mm = plan.picture_mm.x * *idea.throw_ratio;
  plan.pixel_mm = plan.picture_mm.x / idea.projector_px.x;
  plan.line_mm = 2 * plan.pixel_mm;
  // Most projectors hang over one long edge of their picture.
  plan.shadow_mm = idea.figure_mm * std::hypot(plan.picture_mm.x / 2, plan.picture_mm.y) / plan.height_mm;

  const double alone_mm = picture_width_mm(idea, 1);
  if (plan.count > 1 && alone_mm > kCoarsestPixelMm * idea.projector_px.x) {
    advice.push_back(fmt::format(
        "One projector over the whole table would have pixels of {:.1f} mm, too coarse for labels.",
        alone_mm / idea.projector_px.x));
  } else if (plan.count > 1) {
    advice.push_back(
        fmt::format("One projector lights {:.0f}% of the table; it would do alone with a throw ratio of "
                    "{:.2f} or less, or with a mirror that makes its beam {:.2f} m long.",
                    std::floor(100 * plan.share_lit_by_one), std::floor(100 * farthest_mm / alone_mm) / 100,
                    alone_mm * *idea.throw_ratio / 1000));
  }
  return plan;
}

}  // namespace

RigPlan plan_rig(const RigIdea& idea) {
  const double highest_mm = highest_camera_mm(idea);
  const std::optional<CameraLayout> layout =
      fewest_cameras(idea, highest_mm, needed_px_per_mm(idea), kMostDevices);
  if (!layout) {
    throw InputError(
        fmt::format("Not even {} such cameras could read this table's markers; try {}more pixels, larger "
                    "markers or another height.",
                    kMostDevices, idea.at_the_side ? "them overhead, " : ""));
  }
  RigPlan plan{
      .cameras = layout->cameras,
      .share_seen_by_one = share_seen_by_one(idea, highest_mm),
      .marker_mm = idea.marker_mm.value_or(std::max(ample_marker_mm(layout->px_per_mm), kSmallestMarkerMm)),
      .table = table_with_markers(idea.table_mm, *layout)};
  std::vector<TableCalibration> calibrations;
  calibrations.reserve(plan.cameras.size());
  for (const Camera& camera : plan.cameras)
    calibrations.push_back(foreseen_calibration(camera, plan.table, plan.marker_mm));
  const Game game{.table = plan.table, .units = {{.stands = {{.marker_mm = plan.marker_mm}}}}};
  plan.error = expected_error(game, calibrations, idea.figure_mm);
  plan.marker_px = std::min_element(plan.error.squares.begin(), plan.error.squares.end(),
                                    [](const ErrorSquare& one, const ErrorSquare& other) {
                                      return one.marker_px < other.marker_px;
                                    })
                       ->marker_px;
  plan.hidden_mm = most_hidden_mm(plan, idea.figure_mm);

  RigIdea lowered = idea;
  lowered.camera_height_mm.reset();
  const std::optional<CameraLayout> lower =
      fewest_cameras(lowered, highest_mm, 1.2 * layout->px_per_mm, static_cast<int>(plan.cameras.size()));
  if (lower && ample_marker_mm(layout->px_per_mm) > kSmallestMarkerMm) {
    plan.advice.push_back(fmt::format("From {:.2f} m above the cloth, markers of {:.0f} mm would do.",
                                      lower->cameras[0].position_mm().z / 1000,
                                      std::max(ample_marker_mm(lower->px_per_mm), kSmallestMarkerMm)));
  }
  if (plan.cameras.size() > 1) plan.advice.push_back(advice_for_one_camera(idea, plan.share_seen_by_one));
  plan.advice.insert(plan.advice.end(), plan.error.advice.begin(), plan.error.advice.end());
  if (idea.throw_ratio) plan.projectors = plan_projectors(idea, plan.advice);
  return plan;
}

}  // namespace vedette
