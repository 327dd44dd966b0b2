#include "app/commands/marker_printing.h"

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "model/words.h"
#include "overlay/print/marker_sheet.h"
#include "overlay/print/test_sheet.h"
#include "vision/opencv_aruco.h"

namespace vedette {

void MarkerPrinting::write(const Game& game, std::span<const int> only) const {
  check_export(pdf);
  const MarkerSheets sheets =
      draw_marker_sheets(game, load_dictionary(game.dictionary), paper_size_mm(paper), only);
  write_output(pdf, sheets.pdf, "markers");
  tell(fmt::format("Wrote {} to {}, on {}. Print it at 100%, and check the ruler.",
                   counted(sheets.markers, "marker"), pdf.string(), counted(sheets.pages, "page")));
}

void MarkerPrinting::write_test_sheet(const Game& game) const {
  check_export(pdf);
  write_output(pdf, draw_test_sheet(game, load_dictionary, paper_size_mm(paper)), "markers");
  tell(fmt::format("Wrote the test sheet to {}. Do as it says, and then run `vedette test-sheet`.",
                   pdf.string()));
}

}  // namespace vedette
