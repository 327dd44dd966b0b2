#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "server/problem/problem_file.h"
#include "tracker/tracker.h"

namespace vedette {

/// What this Vedette makes of each moment, searching its pictures as they were searched then; nothing for one
/// whose pictures have all been left out.
std::vector<std::optional<Tracked>> replay_moments(const ProblemAccount& account, const Game& game);

/// Searches the whole of a picture, and draws each stage in `folder`, as `track --stages` does. It draws none
/// if the table cannot be found.
void draw_stages(const MomentPicture& picture, const Game& game, const std::filesystem::path& folder);

}  // namespace vedette
