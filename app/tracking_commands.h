#pragma once

// Those commands of `add_tracking_commands` that have a file of their own.

#include "app/command_line.h"

namespace vedette {

/// calibrate table and calibrate markers.
void add_calibrate_commands(CommandLine program);
void add_camera_command(CommandLine program);

}  // namespace vedette
