#pragma once

#include "server/site/site.h"

namespace vedette {

/// The guide's routes for the test sheet. `game_of` gives the game that a request names.
Routes test_sheet_routes(Site& site, const std::function<Game(const WebRequest&)>& game_of);

}  // namespace vedette
