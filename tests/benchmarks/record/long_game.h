#pragma once

#include <filesystem>

#include "rules/scenario.h"

namespace vedette {

/// Plays a made-up game into a recording as a camera would have given it: every stand carried by hand, jitter
/// on the rest, volleys, melees and tests by the rules, and noisy photographs. Each side is drawn up along
/// its edge.
void play_long_game(const std::filesystem::path& path, const Scenario& scenario, int turns,
                    double duration_s);

/// The demo's table with 30 units of four stands.
Scenario large_battle();

}  // namespace vedette
