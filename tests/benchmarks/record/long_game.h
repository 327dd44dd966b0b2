#pragma once

#include <filesystem>

#include "rules/scenario.h"

namespace vedette {

struct LongGameOptions {
  int turns = 24;
  /// Nothing hits and nothing is photographed, so that every turn is as much work as the first.
  bool is_even = false;
};

/// Plays a made-up game into a recording as a camera would have given it: every stand carried by hand, jitter
/// on the rest, volleys, melees and tests by the rules, and noisy photographs. Each side is drawn up along
/// its edge, and a turn takes ten minutes.
void play_long_game(const std::filesystem::path& path, const Scenario& scenario,
                    const LongGameOptions& options);

/// The demo's table with 30 units of four stands.
Scenario large_battle();

}  // namespace vedette
