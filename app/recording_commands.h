#pragma once

// What the commands for recordings share.

#include <filesystem>
#include <optional>

#include "app/command_line.h"
#include "record/exports/exports.h"
#include "vision/frame.h"

namespace vedette {

void add_replay_command(CommandLine program);
void add_amend_command(CommandLine program);
void add_photographs_command(CommandLine program);

struct ReportOptions {
  std::optional<int> turn;      ///< The only map to write.
  std::string picture_address;  ///< Where a blog post's pictures will be.
  bool photographs = false;     ///< For a time-lapse.
  bool for_players = false;
};

/// Writes a recording in the form that the output's extension names, and says what it wrote. Throws
/// InputError.
void write_report(const std::filesystem::path& recording, const std::filesystem::path& output,
                  const ReportOptions& options = {});

/// Tells how far a job has got, once it has taken a second, and then every second.
Progress progress_of(std::string doing);

/// When a photograph was taken. A camera that gives no time zone is taken to be in this computer's.
std::optional<double> taken_utc_s(const Frame& frame);

}  // namespace vedette
