#pragma once

#include <string>
#include <string_view>

#include "model/dictionary.h"
#include "model/game.h"

namespace vedette {

/// The page size of "a4" or "letter", in any letter case. Throws InputError for any other.
Vec2 paper_size_mm(std::string_view name);

/// The white rim to leave around a stand's marker: one cell of the pattern, or as much as the base has room
/// for, but never under a tenth of the marker.
double marker_rim_mm(const Stand& stand, const Dictionary& dictionary);

struct MarkerSheets {
  std::string pdf;
  int markers = 0;
  int pages = 0;
};

/// Every stand's marker and every table marker, at true size. Throws InputError if there are none, or if
/// one is too large for the paper.
MarkerSheets draw_marker_sheets(const Game& game, const Dictionary& dictionary, Vec2 page_mm);

}  // namespace vedette
