#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/marker_printing.h"
#include "app/terminal/output_check.h"
#include "files/army_set.h"
#include "files/collection/print_record.h"
#include "files/roster/sheet.h"
#include "model/error.h"
#include "model/text.h"

namespace vedette {
namespace {

/// The markers that words of --only name: ids, runs of ids, units, "table" and "tokens".
std::vector<int> markers_named(const Game& game, const std::vector<std::string>& words) {
  std::vector<std::pair<std::string, int>> named;
  named.reserve(game.table.markers.size());
  for (const TableMarker& marker : game.table.markers) named.emplace_back("table", marker.id);
  for (const Token& token : game.tokens) named.emplace_back("tokens", token.card.marker);
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands)
      named.insert(named.end(), {{unit.id, stand.marker}, {unit.name, stand.marker}});
  }
  std::vector<int> ids;
  for (const std::string& word : words) {
    const bool is_numbers = !word.empty() && word.find_first_not_of("0123456789,- ") == std::string::npos;
    std::vector<int> its =
        is_numbers ? RosterCell{word, "--only", "On the command line"}.ids() : std::vector<int>();
    std::vector<std::string> known;
    for (const auto& [name, id] : named) {
      if (!is_numbers && lower_case(name) == lower_case(word)) its.push_back(id);
      if (std::count(known.begin(), known.end(), name) == 0) known.push_back(name);
    }
    if (its.empty())
      throw InputError(fmt::format("Nothing with markers is called \"{}\"; {}.", word, suggest(word, known)));
    ids.insert(ids.end(), its.begin(), its.end());
  }
  return ids;
}

}  // namespace

void add_markers_command(CommandLine program) {
  struct Arguments : MarkerPrinting {
    std::filesystem::path file;
    std::vector<std::string> only;
    bool test_sheet = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  program
      .command("markers", "Write the markers of the stands, the tokens and the table as a PDF, at true size")
      .required("--game,--army", &arguments->file, "The game file, or an army file by itself")
      .required("-o,--output", &arguments->pdf, "The PDF to write")
      .optional("--paper", &arguments->paper, kPaperHelp)
      .optional("--only", &arguments->only, "Only these: marker ids (3,7,10-12), units, table or tokens")
      .flag("--test-sheet", &arguments->test_sheet,
            "Write instead the cards that check ranges against a tape")
      .on_run([arguments] {
        const Game game = load_army_or_game(arguments->file).read();
        check_output(arguments->pdf, arguments->file);
        if (arguments->test_sheet && !arguments->only.empty())
          throw InputError(
              "The test sheet has none of the game's markers; leave out --only or --test-sheet.");
        if (arguments->test_sheet) return arguments->write_test_sheet(game);
        const std::vector<int> only = markers_named(game, arguments->only);
        arguments->write(game, only);
        note_printed_from(arguments->file, only);
      });
}

}  // namespace vedette
