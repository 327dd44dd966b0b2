#include "app/commands.h"

int main(int argc, char** argv) {
  return vedette::CommandLine::run(argc, argv, VEDETTE_VERSION, [](vedette::CommandLine program) {
    vedette::add_setup_command(program);
    vedette::add_demo_command(program);
    vedette::add_army_commands(program);
    vedette::add_run_command(program);
    vedette::add_overlay_command(program);
    vedette::add_send_command(program);
    vedette::add_recording_commands(program);
    vedette::add_photograph_commands(program);
    vedette::add_tracking_commands(program);
    vedette::add_projector_command(program);
    vedette::add_plan_command(program);
    vedette::add_rules_commands(program);
  });
}
