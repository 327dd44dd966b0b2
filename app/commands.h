#pragma once

#include "app/command_line.h"

namespace vedette {

void add_setup_command(CommandLine program);
void add_demo_command(CommandLine program);
/// markers and army.
void add_army_commands(CommandLine program);
void add_run_command(CommandLine program);
void add_overlay_command(CommandLine program);
void add_send_command(CommandLine program);
/// replay and report.
void add_recording_commands(CommandLine program);
/// detect and calibrate lens.
void add_photograph_commands(CommandLine program);
/// calibrate table and track.
void add_tracking_commands(CommandLine program);
/// calibrate projector.
void add_projector_command(CommandLine program);
void add_plan_command(CommandLine program);
/// measure, odds and rules.
void add_rules_commands(CommandLine program);

}  // namespace vedette
