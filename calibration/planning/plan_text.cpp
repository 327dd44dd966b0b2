#include "calibration/planning/plan_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/rounding.h"

namespace vedette {
namespace {

/// Players think in either.
std::string height_text(double height_mm) {
  const int inches = static_cast<int>(std::lround(height_mm / kMmPerInch));
  return fmt::format("{:.2f} m ({} ft {} in)", height_mm / 1000, inches / 12, inches % 12);
}

bool is_turned(const Camera& camera) { return std::abs(camera.camera_from_table.rotation[0].x) < 0.5; }
double tilt_deg(const Camera& camera) {
  return degrees(std::acos(std::min(1.0, -camera.camera_from_table.rotation[2].z)));
}

}  // namespace

std::string plan_text(const RigIdea& idea, const RigPlan& plan) {
  std::string text;
  const auto row = [&](std::string_view heading, const std::string& words) {
    text += fmt::format("{:<12}{}\n", heading, words);
  };
  row("Table", fmt::format("{:.0f} x {:.0f} cm, with {} table markers of {:.0f} mm", idea.table_mm.x / 10,
                           idea.table_mm.y / 10, plan.table.markers.size(), plan.table.markers[0].size_mm));
  row("Cameras",
      fmt::format("{} of {}x{} and {:g}°, {} above the cloth", plan.cameras.size(), idea.camera_px.x,
                  idea.camera_px.y, idea.field_of_view_deg, height_text(plan.cameras[0].position_mm().z)));
  for (const Camera& camera : plan.cameras) {
    const Vec3 place = camera.position_mm();
    const bool is_near = place.y < 0;
    const std::string depth =
        idea.at_the_side ? fmt::format("{:.0f} cm outside the {} edge, tilted {:.0f}° from straight down",
                                       (is_near ? -place.y : place.y - idea.table_mm.y) / 10,
                                       is_near ? "near" : "far", tilt_deg(camera))
                         : fmt::format("{:.0f} cm from the near edge", place.y / 10);
    row("", fmt::format("{:.0f} cm from the left edge, {}{}", place.x / 10, depth,
                        is_turned(camera) ? ", with its picture's long side from near to far" : ""));
  }
  row("Markers", fmt::format("{:g} mm, which is {:.0f} pixels where they look smallest", plan.marker_mm,
                             plan.marker_px));
  row("Figures", fmt::format("{:g} mm tall, hiding up to {:.0f} mm of the ground behind them", idea.figure_mm,
                             plan.hidden_mm));
  if (const std::optional<ProjectorPlan>& lamps = plan.projectors) {
    row("Projectors",
        fmt::format("{} of {}x{} and throw ratio {:g}, {} above the cloth", lamps->count, idea.projector_px.x,
                    idea.projector_px.y, *idea.throw_ratio, height_text(lamps->height_mm)));
    row("",
        fmt::format("a picture of {:.0f} x {:.0f} cm, lines of {:.1f} mm or more, and figures' shadows up to "
                    "{:.0f} mm",
                    lamps->picture_mm.x / 10, lamps->picture_mm.y / 10, lamps->line_mm, lamps->shadow_mm));
  }
  text += "\n" + plan.error.verdict;
  for (const std::string& advice : plan.advice) text += "\n" + advice;
  return text;
}

std::string plan_json(const RigIdea& idea, const RigPlan& plan) {
  const auto pair = [](Vec2 point) { return Json{rounded_to(point.x, 10), rounded_to(point.y, 10)}; };
  const auto place_json = [&](const TableMarker& marker) { return pair(marker.pose.position_mm); };
  const auto camera_json = [](const Camera& camera) {
    const Vec3 place = camera.position_mm();
    return json_object("x_mm", to_thousandths(place.x), "y_mm", to_thousandths(place.y), "height_mm",
                       to_thousandths(place.z), "tilt_deg", to_thousandths(tilt_deg(camera)), "turned",
                       is_turned(camera));
  };
  Json projectors;
  if (const std::optional<ProjectorPlan>& lamps = plan.projectors) {
    projectors =
        json_object("count", lamps->count, "share_lit_by_one", to_thousandths(lamps->share_lit_by_one),
                    "height_mm", to_thousandths(lamps->height_mm), "picture_mm", pair(lamps->picture_mm),
                    "pixel_mm", to_thousandths(lamps->pixel_mm), "line_mm", to_thousandths(lamps->line_mm),
                    "shadow_mm", to_thousandths(lamps->shadow_mm));
  }
  return json_line({{"table_mm", pair(idea.table_mm)},
                    {"table_markers_mm", json_array(plan.table.markers, place_json)},
                    {"cameras", json_array(plan.cameras, camera_json)},
                    {"share_seen_by_one", to_thousandths(plan.share_seen_by_one)},
                    {"marker_mm", to_thousandths(plan.marker_mm)},
                    {"marker_px", to_thousandths(plan.marker_px)},
                    {"hidden_mm", to_thousandths(plan.hidden_mm)},
                    {"typical_error_mm", to_thousandths(plan.error.typical_mm)},
                    {"worst_error_mm", to_thousandths(plan.error.worst.error_mm)},
                    {"worst_at_mm", pair(plan.error.worst.centre_mm)},
                    {"projectors", projectors},
                    {"verdict", plan.error.verdict},
                    {"advice", plan.advice}});
}

}  // namespace vedette
