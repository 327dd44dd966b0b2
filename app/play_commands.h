#pragma once

// Those commands of `add_play_commands` that have a file of their own.

#include "app/command_line.h"

namespace vedette {

void add_demo_command(CommandLine program);
void add_overlay_command(CommandLine program);
/// replay and report.
void add_recording_commands(CommandLine program);

/// Throws InputError if writing to `output` would replace `input`, or any recording.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input = {});

}  // namespace vedette
