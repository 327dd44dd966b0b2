#include <cmath>
#include <memory>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "calibration/planning/plan_text.h"
#include "files/typed_sizes.h"
#include "model/error.h"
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

void plan(const PlanArguments& arguments) {
  const RigIdea idea = idea_of(arguments);
  check_export(arguments.output);
  const RigPlan rig = plan_rig(idea);
  if (!arguments.output.empty()) write_output(arguments.output, error_picture_png(rig.error), "plan");
  print_line(arguments.json ? plan_json(idea, rig) : plan_text(idea, rig));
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
