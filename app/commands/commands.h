#pragma once

#include "app/terminal/command_line.h"

namespace vedette {

// Each is in the file of its name.

void add_setup_command(CommandLine program);
void add_demo_command(CommandLine program);
void add_markers_command(CommandLine program);
void add_army_commands(CommandLine program);
void add_run_command(CommandLine program);
void add_overlay_command(CommandLine program);
void add_send_command(CommandLine program);
void add_replay_command(CommandLine program);
void add_report_command(CommandLine program);
void add_amend_command(CommandLine program);
void add_photographs_command(CommandLine program);
void add_scan_command(CommandLine program);
void add_detect_command(CommandLine program);
void add_track_command(CommandLine program);
void add_camera_command(CommandLine program);
void add_plan_command(CommandLine program);
void add_doctor_command(CommandLine program);
void add_test_sheet_command(CommandLine program);
void add_problem_command(CommandLine program);
/// measure, odds and rules.
void add_rules_commands(CommandLine program);

void add_calibrate_lens_command(CommandLine calibrating);
void add_calibrate_table_command(CommandLine calibrating);
void add_calibrate_markers_command(CommandLine calibrating);
void add_calibrate_projector_command(CommandLine calibrating);

}  // namespace vedette
