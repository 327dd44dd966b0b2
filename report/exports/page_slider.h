#pragma once

#include "report/atlas/atlas.h"

namespace vedette {

/// The SVG elements of the map on which a report's slider replays the game. Each group is on show from the
/// step in its `data-from` until that in its `data-until`, and each step's own group has its `data-caption`.
std::string slider_elements(const Story& story, const Account& account, const Atlas& atlas);

}  // namespace vedette
