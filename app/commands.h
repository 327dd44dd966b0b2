#pragma once

#include "app/command_line.h"

namespace vedette {

/// demo, markers, run, overlay, replay and report.
void add_play_commands(CommandLine program);
/// detect and calibrate lens.
void add_photograph_commands(CommandLine program);
/// calibrate table and track.
void add_tracking_commands(CommandLine program);
/// measure, odds and rules.
void add_rules_commands(CommandLine program);

}  // namespace vedette
