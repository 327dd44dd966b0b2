#pragma once

// Positions to lay out: files of poses, and the ends of recordings.

#include <filesystem>
#include <string>
#include <vector>

#include "model/game.h"
#include "model/poses.h"
#include "model/request.h"

namespace vedette {

/// The game's stands as a poses file has them, or as a recording's play left them. Throws InputError.
std::vector<StandPose> load_position(const std::filesystem::path& path, const Game& game);
/// The same from the file or the saved position that a request names.
std::vector<StandPose> load_position(const LayOut& request, const Game& game);

/// Where the position with this name is kept: beside the game file. Throws InputError if it is no plain name.
std::filesystem::path position_path(const Game& game, const std::string& name);
/// The names of those that are there, in order.
std::vector<std::string> position_names(const Game& game);

/// Writes a poses file of the stands that are on the table. Throws InputError.
void save_position(const std::filesystem::path& path, std::vector<StandPose> stands);

}  // namespace vedette
