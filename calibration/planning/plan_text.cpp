#include "calibration/planning/plan_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "files/json_text.h"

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
  const auto pair = [](Vec2 point) { return fmt::format("[{:.1f},{:.1f}]", point.x, point.y); };
  std::vector<std::string> cameras;
  for (const Camera& camera : plan.cameras) {
    JsonObject object;
    const Vec3 place = camera.position_mm();
    object.number("x_mm", place.x).number("y_mm", place.y).number("height_mm", place.z);
    cameras.push_back(
        object.number("tilt_deg", tilt_deg(camera)).boolean("turned", is_turned(camera)).dump());
  }
  std::vector<std::string> markers;
  markers.reserve(plan.table.markers.size());
  for (const TableMarker& marker : plan.table.markers) markers.push_back(pair(marker.pose.position_mm));
  std::vector<std::string> advice;
  advice.reserve(plan.advice.size());
  for (const std::string& sentence : plan.advice) advice.push_back(json_string(sentence));
  JsonObject projectors;
  if (const std::optional<ProjectorPlan>& lamps = plan.projectors) {
    projectors.number("count", lamps->count)
        .number("share_lit_by_one", lamps->share_lit_by_one)
        .number("height_mm", lamps->height_mm)
        .json("picture_mm", pair(lamps->picture_mm))
        .number("pixel_mm", lamps->pixel_mm)
        .number("line_mm", lamps->line_mm)
        .number("shadow_mm", lamps->shadow_mm);
  }
  return JsonObject()
      .json("table_mm", pair(idea.table_mm))
      .json("table_markers_mm", json_list(markers))
      .json("cameras", json_list(cameras))
      .number("share_seen_by_one", plan.share_seen_by_one)
      .number("marker_mm", plan.marker_mm)
      .number("marker_px", plan.marker_px)
      .number("hidden_mm", plan.hidden_mm)
      .number("typical_error_mm", plan.error.typical_mm)
      .number("worst_error_mm", plan.error.worst.error_mm)
      .json("worst_at_mm", pair(plan.error.worst.centre_mm))
      .json("projectors", plan.projectors ? projectors.dump() : "null")
      .text("verdict", plan.error.verdict)
      .json("advice", json_list(advice))
      .dump();
}

}  // namespace vedette
