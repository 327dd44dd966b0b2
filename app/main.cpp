#include "app/commands/commands.h"
#include "platform/system.h"

namespace vedette {
namespace {

/// In the order that --help lists them.
void add_commands(CommandLine program) {
  add_setup_command(program);
  add_demo_command(program);
  add_markers_command(program);
  add_army_commands(program);
  add_run_command(program);
  add_overlay_command(program);
  add_send_command(program);
  add_replay_command(program);
  add_report_command(program);
  add_amend_command(program);
  add_photographs_command(program);
  add_detect_command(program);
  const CommandLine calibrating =
      program.command("calibrate", "Measure a lens, or where the camera, the markers or the projector are");
  add_calibrate_lens_command(calibrating);
  add_calibrate_table_command(calibrating);
  add_calibrate_markers_command(calibrating);
  add_calibrate_projector_command(calibrating);
  add_scan_command(program);
  add_track_command(program);
  add_camera_command(program);
  add_plan_command(program);
  add_doctor_command(program);
  add_test_sheet_command(program);
  add_problem_command(program);
  add_rules_commands(program);
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  vedette::fill_standard_streams();
  return vedette::CommandLine::run(argc, argv, VEDETTE_VERSION, vedette::add_commands);
}
