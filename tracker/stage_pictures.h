#pragma once

#include <filesystem>
#include <span>

#include "tracker/stand_track.h"
#include "vision/fit/square_search.h"

namespace vedette {

/// Writes a picture of each stage of one frame, so that a missed marker can be traced to the stage that
/// dropped it: FRAME-1-tiles, -2-candidates, -3-squares and -4-stands.
void write_stage_pictures(const std::filesystem::path& folder, int frame, const TableView& view,
                          const SquareSearch& search, std::span<const Square> squares,
                          std::span<const StandTrack> tracks);

}  // namespace vedette
