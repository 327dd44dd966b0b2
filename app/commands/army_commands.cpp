#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/commands/commands.h"
#include "app/commands/marker_printing.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "files/army_file.h"
#include "files/army_set.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/roster/sheet.h"
#include "model/error.h"
#include "model/text.h"
#include "model/whole_file.h"
#include "model/words.h"
#include "rules/roster_words.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// A file's name as it has to be typed in a command.
std::string as_typed(const fs::path& path) {
  const std::string name = path.string();
  return name.find_first_of(" '&();") == std::string::npos ? name : '"' + name + '"';
}

struct RulesNamed {
  fs::path game;
  std::string rules;
  std::vector<std::string> supplements;

  void add_to(CommandLine& command, const std::string& game_help) {
    command.optional("--game", &game, game_help)
        .optional("--rules", &rules, "A rule set's id, or a rule file, in place of the game's")
        .optional("--supplement", &supplements, "A supplement to lay over --rules");
  }

  /// The game may not be whole yet, as its armies are still being made, so only its rules are read.
  Game read() const {
    if (!rules.empty() || game.empty()) return {.rules = rules, .supplements = supplements};
    const auto root = std::make_shared<const JsonNode>(load_army_or_game(game).root());
    Game named{.rules = root->text_or("rules", ""), .folder = game.parent_path(), .typed = root};
    for (const JsonNode& supplement : root->items_of("supplements"))
      named.supplements.push_back(supplement.text());
    return named;
  }
};

struct ImportArguments : MarkerPrinting {
  fs::path roster;
  fs::path army;
  RulesNamed rules;
  RosterOptions options;
  std::vector<std::string> avoid;
  std::vector<std::string> columns, rows, bases, per_stand, words;
  std::string marking;
};

/// "KEY=VALUE" in its two parts. Only a key may have another "=" in it.
std::pair<std::string, std::string> key_and_value(const std::string& typed, std::string_view flag,
                                                  std::string_view example) {
  const std::size_t sign = typed.rfind('=');
  if (sign == std::string::npos)
    throw InputError(fmt::format(R"({} cannot be "{}"; write it as {} {}.)", flag, typed, flag, example));
  return {std::string(trimmed(typed.substr(0, sign))), std::string(trimmed(typed.substr(sign + 1)))};
}

void read_choices(const ImportArguments& arguments, RosterOptions& options) {
  RosterChoices& choices = options.choices;
  for (const std::string& typed : arguments.columns)
    choices.columns.insert(key_and_value(typed, "--column", "Size=figures"));
  for (const std::string& typed : arguments.rows) choices.rows.insert(key_and_value(typed, "--row", "7=out"));
  const auto for_kind = [](const std::string& typed) {
    return key_and_value(typed.find('=') == std::string::npos ? "*=" + typed : typed, "", "");
  };
  for (const std::string& typed : arguments.bases) {
    const auto [kind, size] = for_kind(typed);
    choices.bases[lower_case(kind)].size = size;
  }
  for (const std::string& typed : arguments.per_stand) {
    const auto [kind, count] = for_kind(typed);
    choices.bases[lower_case(kind)].figures_per_stand =
        RosterCell{count, "--per-stand", "On the command line"}.count(1, 1000);
  }
  for (const std::string& typed : arguments.words) {
    const auto [listed, meant] = key_and_value(typed, "--word", "type:Battleline=regulars");
    const std::size_t colon = listed.find(':');
    if (colon == std::string::npos)
      throw InputError(
          fmt::format(R"(--word cannot be "{}"; write it as --word type:Battleline=regulars.)", typed));
    choices.words[plain_word(listed.substr(0, colon))][std::string(trimmed(listed.substr(colon + 1)))] =
        meant;
  }
  const std::vector<std::string> markings{"every", "ends", "one"};
  const std::string marking =
      RosterCell{arguments.marking, "--marking", "On the command line"}.word(markings);
  options.marking = marking == "ends"  ? Marking::kEnds
                    : marking == "one" ? Marking::kOne
                                       : Marking::kEveryStand;
}

void import_army(ImportArguments arguments) {
  RosterOptions& options = arguments.options;
  read_choices(arguments, options);
  const std::string bytes = read_file(arguments.roster, "roster");
  if (is_army_file(bytes)) {
    // If it is only damaged, that is what to say.
    JsonNode::parse(bytes, arguments.roster.string());
    throw InputError(fmt::format("{} is JSON, but no roster; give a spreadsheet, or an army builder's list.",
                                 arguments.roster.string()));
  }
  if (arguments.army.empty()) {
    const bool is_json = lower_case(arguments.roster.extension().string()) == ".json";
    arguments.army = fs::path(arguments.roster).replace_extension(is_json ? ".army.json" : ".json");
  }
  check_output(arguments.army, arguments.roster);
  if (fs::is_regular_file(arguments.army) && fs::file_size(arguments.army) > 0) {
    const ArmyOrGame earlier{arguments.army, read_file(arguments.army, "army file")};
    if (!is_army_file(earlier.text) || !is_army(earlier.root()))
      throw InputError(fmt::format("{} is no army file and would be lost; give -o another name.",
                                   arguments.army.string()));
    earlier.read();
    options.earlier = earlier.text;
  }
  options.source = arguments.roster.string();
  options.words = roster_words(arguments.rules.read());
  if (!arguments.rules.game.empty())
    arguments.avoid.insert(arguments.avoid.begin(), arguments.rules.game.string());
  options.others = texts_but(with_their_armies(arguments.avoid), arguments.army);

  for (const std::string& line : roster_reading_lines(bytes, options)) tell(line);
  const FileEdit edit = import_roster(bytes, options, load_dictionary);
  const Game army = ArmyOrGame{arguments.army, edit.text}.read();
  for (const std::string& remark : edit.remarks) warn(remark);
  const bool prints = !arguments.pdf.empty() && !edit.to_print.empty();
  if (prints) arguments.write(army, edit.to_print);
  write_keeping_old(arguments.army, edit.text);
  const std::size_t markers = markers_used(*army.file).size();
  tell(fmt::format("Wrote {} to {}: {} with {}, {} of them new.", army.name, arguments.army.string(),
                   counted(army.units.size(), "unit"), counted(markers, "marker"), edit.to_print.size()));
  if (prints || edit.to_print.empty()) return;
  tell(fmt::format(
      "To print them: vedette markers --army {} -o markers.pdf{}", as_typed(arguments.army),
      edit.to_print.size() == markers ? "" : fmt::format(" --only {}", fmt::join(edit.to_print, ","))));
}

void add_import(CommandLine army) {
  const auto arguments = std::make_shared<ImportArguments>();
  CommandLine command = army.command(
      "import", "Make an army file from a spreadsheet or an army builder's list, or bring one up to date");
  command
      .required("ROSTER", &arguments->roster, "An .xlsx, .ods, CSV, .ros or .rosz file, or Army Forge's JSON")
      .optional("-o,--output", &arguments->army,
                "The army file (the roster's name, with .json); it keeps its markers")
      .optional("--name", &arguments->options.name, "The army's name, in place of the sheet's title")
      .optional("--side", &arguments->options.side, "The side that it is usually on")
      .optional("--avoid", &arguments->avoid, "Files of armies or games whose markers it should not share")
      .optional("--marking", &arguments->marking,
                "Which stands of a unit get a marker: every (the default), ends or one")
      .optional("--sheet", &arguments->options.choices.sheet, "The sheet of a workbook to read")
      .optional("--headings", &arguments->options.choices.headings_row,
                "The row of headings, or 0 if there is none")
      .optional("--column", &arguments->columns,
                "What a column is, by heading or letter: Size=figures, W=stat, F=out")
      .optional("--row", &arguments->rows,
                "What a row is: 7=unit, 7=more (of the unit above), 7=brigade, 7=out")
      .optional("--base", &arguments->bases,
                "The base of troops that the list gives none for: 60x40, or horse=50x50")
      .optional("--per-stand", &arguments->per_stand,
                "The figures on a stand, if the list does not count stands: 4, or horse=2")
      .optional("--word", &arguments->words,
                "The rules' word for one of the list's: type:Battleline=regulars")
      .optional("--pdf", &arguments->pdf, "Also write the markers that are new to this PDF")
      .optional("--paper", &arguments->paper, kPaperHelp)
      .on_run([arguments] { import_army(*arguments); });
  arguments->rules.add_to(command, "A game file: its rules check the roster, and its markers are avoided");
}

/// With no PDF to write, it only says what it would do.
void renumber(const std::vector<std::string>& paths, const MarkerPrinting& printing) {
  const Renumbering renumbering = renumber_armies(with_their_armies(paths), load_dictionary);
  if (renumbering.armies.empty()) return print_line("No markers clash.");
  if (!printing.pdf.empty()) {
    printing.write(renumbering.reprint, renumbering.markers);
    for (const RenumberedArmy& army : renumbering.armies) write_keeping_old(army.path, army.edit.text);
  }
  for (const RenumberedArmy& army : renumbering.armies) {
    print_line(fmt::format("{} ({}): {} to reprint.\n  {}", army.name, army.path.string(),
                           counted(army.edit.to_print.size(), "marker"),
                           fmt::join(army.edit.remarks, "\n  ")));
  }
  if (printing.pdf.empty())
    print_line("Nothing is changed yet: `vedette army renumber` does that, and prints them.");
}

void add_clash_commands(CommandLine army) {
  struct Arguments : MarkerPrinting {
    std::vector<std::string> files;
  };
  const auto arguments = std::make_shared<Arguments>();
  const std::string files_help = "A game file, or army files. Armies that come earlier keep their markers";
  const auto run = [arguments] { renumber(arguments->files, *arguments); };
  army.command("clashes", "Say which markers of some armies are the same, and change nothing")
      .required("FILES", &arguments->files, files_help)
      .on_run(run);
  army.command("renumber", "Give new ids to just the markers that clash, and print just those")
      .required("FILES", &arguments->files, files_help)
      .required("-o,--output", &arguments->pdf, "The PDF of the new markers")
      .optional("--paper", &arguments->paper, kPaperHelp)
      .on_run(run);
}

void add_assign(CommandLine army) {
  const auto paths = std::make_shared<std::vector<std::string>>();
  army.command("assign", "Give an id to each stand, table marker and token that has none")
      .required("FILES", paths.get(),
                "The game or army file to fill in, then any others whose markers it should not share")
      .on_run([paths] {
        const std::vector<ArmyOrGame> files = with_their_armies(*paths);
        const fs::path& path = files.front().path;
        const FileEdit edit = assign_markers(files.front().text, texts_but(files, path), load_dictionary);
        if (edit.to_print.empty()) return tell("Every marker has an id already.");
        write_keeping_old(path, edit.text);
        for (const std::string& remark : edit.remarks) tell(remark);
        tell(fmt::format("Gave out {}. To print them: vedette markers --game {} -o markers.pdf --only {}",
                         counted(edit.to_print.size(), "id"), as_typed(path), fmt::join(edit.to_print, ",")));
      });
}

void add_words(CommandLine army) {
  const auto named = std::make_shared<RulesNamed>();
  CommandLine command =
      army.command("words", "Print the types, weapons and formations that a roster may use, as JSON");
  named->add_to(command, "The game file whose rules are meant");
  command.on_run([named] {
    if (named->rules.empty() && named->game.empty())
      throw InputError("No rules are named; give --rules with an id from `vedette rules list`, or --game.");
    print_line(trimmed(laid_out_json(roster_words_json(named->read()))));
  });
}

}  // namespace

void add_army_commands(CommandLine program) {
  const CommandLine army = program.command("army", "Import rosters, and keep armies' markers apart");
  add_import(army);
  add_clash_commands(army);
  add_assign(army);
  add_words(army);
}

}  // namespace vedette
