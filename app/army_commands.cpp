#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/console.h"
#include "app/output.h"
#include "model/files.h"
#include "model/game_file.h"
#include "overlay/marker_sheet.h"
#include "vision/opencv_aruco.h"

namespace vedette {

void add_army_commands(CommandLine program) {
  struct Arguments {
    std::filesystem::path game;
    std::filesystem::path output;
    std::string paper = "a4";
  };
  const auto arguments = std::make_shared<Arguments>();
  program.command("markers", "Write the stands' and the table's markers as a PDF, at true size")
      .required("--game", &arguments->game, "The game file")
      .required("-o,--output", &arguments->output, "The PDF to write")
      .optional("--paper", &arguments->paper, "a4 (the default) or letter")
      .on_run([arguments] {
        const Vec2 page_mm = paper_size_mm(arguments->paper);
        const Game game = load_game(arguments->game);
        check_output(arguments->output, arguments->game);
        const MarkerSheets sheets = draw_marker_sheets(game, load_dictionary(game.dictionary), page_mm);
        write_file(arguments->output, sheets.pdf);
        tell(fmt::format("Wrote {} markers to {}, on {} {}. Print it at 100%, and check the ruler.",
                         sheets.markers, arguments->output.string(), sheets.pages,
                         sheets.pages == 1 ? "page" : "pages"));
      });
}

}  // namespace vedette
