#pragma once

#include <filesystem>

#include "app/live/live_game.h"
#include "app/site/site.h"

namespace vedette {

struct ServingOptions {
  std::filesystem::path recording;  ///< Empty if there is none.
  bool can_end = false;             ///< The host's page may end the game, since the guide comes after it.
};

/// Puts a live game on the site, by an aide that does the pages' tasks on the game's thread. The site must
/// outlast the game.
void serve_game(Site& site, LiveGame& game, const ServingOptions& options);

}  // namespace vedette
