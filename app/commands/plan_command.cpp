#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "calibration/planning/rig_plan.h"
#include "model/error.h"
#include "model/files.h"
#include "model/json_text.h"
#include "model/typed_sizes.h"
#include "overlay/paint/error_picture.h"

namespace vedette {
namespace {

struct PlanArguments {
  std::string table = "6x4ft";
  std::string ceiling;
  std::string table_height = "75cm";
  std::string figure_height = "30mm";
  std::string marker;
  std::string camera = "1080p";
  double field_of_view_deg = 78;
  std::string camera_height;
  bool side = false;
  std::string throw_ratio;
  std::string projector;
  std::filesystem::path output;
  bool json = false;
};

std::optional<double> length_mm_if_given(const std::string& text, std::string_view flag, double least_mm,
                                         double most_mm) {
  return text.empty() ? std::nullopt : std::optional(typed_length_mm(text, flag, least_mm, most_mm));
}

RigIdea idea_of(const PlanArguments& arguments) {
  constexpr double kLeastHeadroomMm = 600;
  if (std::isnan(arguments.field_of_view_deg) || arguments.field_of_view_deg < 20 ||
      arguments.field_of_view_deg > 130) {
    throw InputError("--fov is the angle from corner to corner: give 20 to 130 degrees, like 78.");
  }
  if (!arguments.projector.empty() && arguments.throw_ratio.empty()) {
    throw InputError(
        "A projector needs its --throw-ratio too: its distance over its picture's width, like 1.2.");
  }
  RigIdea idea{.table_mm = typed_table_mm(arguments.table, "--table"),
               .figure_mm = typed_length_mm(arguments.figure_height, "--figure-height", 2, 150),
               .marker_mm = length_mm_if_given(arguments.marker, "--marker", 4, 200),
               .camera_px = typed_resolution_px(arguments.camera, "--camera"),
               .field_of_view_deg = arguments.field_of_view_deg,
               .camera_height_mm = length_mm_if_given(arguments.camera_height, "--camera-height", 300, 20000),
               .at_the_side = arguments.side};
  const double cloth_mm = typed_length_mm(arguments.table_height, "--table-height", 0, 1500);
  if (!arguments.ceiling.empty()) {
    idea.headroom_mm =
        typed_length_mm(arguments.ceiling, "--ceiling", cloth_mm + kLeastHeadroomMm, 20000) - cloth_mm;
  }
  if (!arguments.throw_ratio.empty()) idea.throw_ratio = typed_throw_ratio(arguments.throw_ratio);
  if (!arguments.projector.empty())
    idea.projector_px = typed_resolution_px(arguments.projector, "--projector");
  return idea;
}

/// Players think in either.
std::string height_text(double height_mm) {
  const int inches = static_cast<int>(std::lround(height_mm / kMmPerInch));
  return fmt::format("{:.2f} m ({} ft {} in)", height_mm / 1000, inches / 12, inches % 12);
}

bool is_turned(const Camera& camera) { return std::abs(camera.camera_from_table.rotation[0].x) < 0.5; }
double tilt_deg(const Camera& camera) {
  return degrees(std::acos(std::min(1.0, -camera.camera_from_table.rotation[2].z)));
}

void print_for_people(const RigIdea& idea, const RigPlan& plan) {
  const auto row = [](std::string_view heading, const std::string& words) {
    print_line(fmt::format("{:<12}{}", heading, words));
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
  print_line("\n" + plan.error.verdict);
  for (const std::string& advice : plan.advice) print_line(advice);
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

void plan(const PlanArguments& arguments) {
  const RigIdea idea = idea_of(arguments);
  const RigPlan rig = plan_rig(idea);
  if (!arguments.output.empty()) {
    check_output(arguments.output);
    write_file(arguments.output, error_picture_png(rig.error));
  }
  if (arguments.json) return print_line(plan_json(idea, rig));
  print_for_people(idea, rig);
}

}  // namespace

void add_plan_command(CommandLine program) {
  const auto arguments = std::make_shared<PlanArguments>();
  program.command("plan", "Say what cameras, markers and projectors a table needs, before you buy or print")
      .optional("--table", &arguments->table, "Its size, like 180x120cm (6x4ft)")
      .optional("--ceiling", &arguments->ceiling, "Its height from the floor, like 2.4m or 8ft")
      .optional("--table-height", &arguments->table_height, "From the floor to the cloth (75cm)")
      .optional("--figure-height", &arguments->figure_height, "To the top of the hat (30mm)")
      .optional("--marker", &arguments->marker, "The size of the stands' markers; by default one is chosen")
      .optional("--camera", &arguments->camera, "Its resolution, like 4k or 2592x1944 (1080p)")
      .optional("--fov", &arguments->field_of_view_deg,
                "Its field of view in degrees, from corner to corner (78)")
      .optional("--camera-height", &arguments->camera_height,
                "From the cloth up to its lens; by default the lowest that will do")
      .flag("--side", &arguments->side, "The camera is on a tripod beside the table, not overhead")
      .optional("--throw-ratio", &arguments->throw_ratio,
                "A projector's distance over its picture's width, like 1.2")
      .optional("--projector", &arguments->projector, "Its resolution (1080p)")
      .optional("-o,--output", &arguments->output, "Write a picture of the expected error to this PNG")
      .flag("--json", &arguments->json, "Print it all as JSON")
      .on_run([arguments] { plan(*arguments); });
}

}  // namespace vedette
