#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/dictionary.h"
#include "model/game.h"

namespace vedette {

class Canvas;

void draw_marker(Canvas& canvas, const Dictionary& dictionary, int id, double size_mm, Vec2 centre);

/// The page size of "a4" or "letter", in any letter case. Throws InputError for any other.
Vec2 paper_size_mm(std::string_view name);

struct MarkerSheets {
  std::string pdf;
  int markers = 0;
  int pages = 0;
};

/// The markers of the stands, the tokens and the table, at true size; or `only` those with these ids. Throws
/// InputError if there are none, or if one is too large for the paper.
MarkerSheets draw_marker_sheets(const Game& game, const Dictionary& dictionary, Vec2 page_mm,
                                std::span<const int> only = {});

}  // namespace vedette
