#pragma once

#include <filesystem>

#include "files/json_node.h"
#include "model/game.h"

namespace vedette {

inline constexpr double kTokenMarkerMm = 24;

/// Reads a "vedette-game/1" file. Throws InputError, with the line, at the first mistake.
Game load_game(const std::filesystem::path& path);

/// As `load_game`, from JSON already parsed. The paths in it start from `folder`.
Game read_game(const JsonNode& root, const std::filesystem::path& folder = {});

}  // namespace vedette
