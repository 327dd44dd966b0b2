#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/command_line.h"
#include "app/watcher.h"

namespace vedette {

/// The arguments that `track` and `run` share.
struct TrackingArguments {
  std::string source;
  std::filesystem::path game;
  std::filesystem::path lens;
  std::optional<double> camera_height_mm;
  std::filesystem::path calibration;
  std::filesystem::path stages;

  /// SOURCE, --game, --lens and --camera-height, which are all that `calibrate table` takes.
  void add_camera_to(CommandLine& command);
  /// Those, --calibration and --stages.
  void add_to(CommandLine& command);

  /// Reads the files that the arguments name. Throws InputError.
  TrackerOptions tracker_options() const;
  /// Opens every source. Throws InputError.
  std::vector<Feed> open_feeds(const SourceOptions& options) const;
};

}  // namespace vedette
