#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "model/army_file.h"
#include "model/error.h"
#include "model/files.h"
#include "model/game_file.h"
#include "model/json_edit.h"
#include "model/roster/sheet.h"
#include "model/text.h"
#include "overlay/print/marker_sheet.h"
#include "rules/book/roster_words.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// A file of a game or an army, as it is or as it is to be.
struct ArmyOrGame {
  fs::path path;
  std::string text;

  JsonNode root() const { return JsonNode::parse(text, path.string()); }
  Game read() const { return is_army(root()) ? read_army(root()) : read_game(root(), path.parent_path()); }
};

ArmyOrGame load(const fs::path& path) {
  ArmyOrGame file{path, read_file(path, "game or army file")};
  if (!is_army_file(file.text) && lower_case(path.extension().string()) == ".csv")
    throw InputError(
        fmt::format("{} is a roster; make an army file of it with `vedette army import`.", path.string()));
  // Any mistake is found here, while the file's name is known.
  dictionary_used(file.root());
  markers_used(file.root());
  return file;
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::weakly_canonical(one, ignored) == fs::weakly_canonical(other, ignored);
}

/// The files, each once, and after each game the armies that it lists and that exist.
std::vector<ArmyOrGame> with_their_armies(const std::vector<std::string>& paths) {
  std::vector<ArmyOrGame> files;
  const auto add = [&](const fs::path& path) {
    if (std::none_of(files.begin(), files.end(),
                     [&](const ArmyOrGame& file) { return is_same_file(file.path, path); }))
      files.push_back(load(path));
  };
  for (const fs::path path : paths) {
    add(path);
    for (const fs::path& army : army_paths(load(path).root(), path.parent_path())) {
      if (fs::exists(army)) add(army);
    }
  }
  return files;
}

std::vector<std::string> texts_but(const std::vector<ArmyOrGame>& files, const fs::path& left_out) {
  std::vector<std::string> texts;
  for (const ArmyOrGame& file : files) {
    if (!is_same_file(file.path, left_out)) texts.push_back(file.text);
  }
  return texts;
}

std::string counted(std::size_t count, const std::string& thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

struct Printing {
  fs::path pdf;
  std::string paper = "a4";

  void write(const Game& game, std::span<const int> only) const {
    check_output(pdf, {});
    if (fs::is_regular_file(pdf) && fs::file_size(pdf) > 0 && !read_file(pdf, "PDF").starts_with("%PDF"))
      throw InputError(fmt::format("Writing to {} would destroy a file that is no PDF; choose another name.",
                                   pdf.string()));
    const MarkerSheets sheets =
        draw_marker_sheets(game, load_dictionary(game.dictionary), paper_size_mm(paper), only);
    write_file(pdf, sheets.pdf);
    tell(fmt::format("Wrote {} to {}, on {}. Print it at 100%, and check the ruler.",
                     counted(sheets.markers, "marker"), pdf.string(), counted(sheets.pages, "page")));
  }
};

constexpr const char* kPaperHelp = "a4 (the default) or letter";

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

void add_markers(CommandLine program) {
  struct Arguments : Printing {
    fs::path file;
    std::vector<std::string> only;
  };
  const auto arguments = std::make_shared<Arguments>();
  program
      .command("markers", "Write the markers of the stands, the tokens and the table as a PDF, at true size")
      .required("--game,--army", &arguments->file, "The game file, or an army file by itself")
      .required("-o,--output", &arguments->pdf, "The PDF to write")
      .optional("--paper", &arguments->paper, kPaperHelp)
      .optional("--only", &arguments->only, "Only these: marker ids (3,7,10-12), units, table or tokens")
      .on_run([arguments] {
        const Game game = load(arguments->file).read();
        check_output(arguments->pdf, arguments->file);
        arguments->write(game, markers_named(game, arguments->only));
      });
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
    const auto root = std::make_shared<const JsonNode>(load(game).root());
    Game named{.rules = root->text_or("rules", ""), .folder = game.parent_path(), .typed = root};
    for (const JsonNode& supplement : root->items_of("supplements"))
      named.supplements.push_back(supplement.text());
    return named;
  }
};

struct ImportArguments : Printing {
  fs::path roster;
  fs::path army;
  RulesNamed rules;
  RosterOptions options;
  std::vector<std::string> avoid;
};

void import_army(ImportArguments arguments) {
  RosterOptions& options = arguments.options;
  const std::string csv = read_file(arguments.roster, "roster");
  if (is_army_file(csv))
    throw InputError(
        fmt::format("{} is JSON, not a roster; give a sheet saved as CSV.", arguments.roster.string()));
  if (arguments.army.empty()) arguments.army = fs::path(arguments.roster).replace_extension(".json");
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
  if (const Game rules = arguments.rules.read(); !rules.rules.empty()) options.words = roster_words(rules);
  if (!arguments.rules.game.empty()) arguments.avoid.insert(arguments.avoid.begin(), arguments.rules.game);
  options.others = texts_but(with_their_armies(arguments.avoid), arguments.army);

  const FileEdit edit = import_roster(csv, options, load_dictionary);
  const Game army = ArmyOrGame{arguments.army, edit.text}.read();
  for (const std::string& remark : edit.remarks) warn(remark);
  const bool prints = !arguments.pdf.empty() && !edit.to_print.empty();
  if (prints) arguments.write(army, edit.to_print);
  write_file(arguments.army, edit.text);
  const std::size_t markers = markers_used(*army.file).size();
  tell(fmt::format("Wrote {} to {}: {} with {}, {} of them new.", army.name, arguments.army.string(),
                   counted(army.units.size(), "unit"), counted(markers, "marker"), edit.to_print.size()));
  if (prints || edit.to_print.empty()) return;
  tell(fmt::format(
      "To print them: vedette markers --army {} -o markers.pdf{}", arguments.army.string(),
      edit.to_print.size() == markers ? "" : fmt::format(" --only {}", fmt::join(edit.to_print, ","))));
}

void add_import(CommandLine army) {
  const auto arguments = std::make_shared<ImportArguments>();
  CommandLine command =
      army.command("import", "Make an army file from a roster saved as CSV, or bring one up to date");
  command.required("ROSTER", &arguments->roster, "The CSV file")
      .optional("-o,--output", &arguments->army,
                "The army file (the roster's name, with .json); it keeps its markers")
      .optional("--name", &arguments->options.name, "The army's name, in place of the sheet's title")
      .optional("--side", &arguments->options.side, "The side that it is usually on")
      .optional("--avoid", &arguments->avoid, "Files of armies or games whose markers it should not share")
      .optional("--pdf", &arguments->pdf, "Also write the markers that are new to this PDF")
      .optional("--paper", &arguments->paper, kPaperHelp)
      .on_run([arguments] { import_army(*arguments); });
  arguments->rules.add_to(command, "A game file: its rules check the roster, and its markers are avoided");
}

/// Later armies give way to earlier ones, and all to a game's own markers.
void renumber(std::vector<ArmyOrGame> files, const Printing& printing) {
  std::stable_partition(files.begin(), files.end(),
                        [](const ArmyOrGame& file) { return !is_army(file.root()); });
  Game reprint{.name = "Markers to replace"};
  std::vector<int> ids;
  std::vector<const ArmyOrGame*> changed;
  std::string summary;
  for (auto file = files.rbegin(); file + 1 != files.rend() && is_army(file->root()); ++file) {
    const std::string name = file->read().name;
    const FileEdit edit = resolve_clashes(file->text, texts_but(files, file->path), load_dictionary);
    if (edit.to_print.empty()) continue;
    summary += fmt::format("{} ({}): {} to reprint.\n  {}\n", name, file->path.string(),
                           counted(edit.to_print.size(), "marker"), fmt::join(edit.remarks, "\n  "));
    file->text = edit.text;
    const Game army = changed.emplace_back(&*file)->read();
    reprint.dictionary =
        ids.empty() ? army.dictionary : larger_dictionary(reprint.dictionary, army.dictionary);
    reprint.units.insert(reprint.units.end(), army.units.begin(), army.units.end());
    ids.insert(ids.end(), edit.to_print.begin(), edit.to_print.end());
  }
  if (ids.empty()) return print_line("No markers clash.");
  if (printing.pdf.empty())
    return print_line(summary +
                      "Nothing is changed yet: `vedette army renumber` does that, and prints them.");
  printing.write(reprint, ids);
  for (const ArmyOrGame* file : changed) write_file(file->path, file->text);
  print_line(trimmed(summary));
}

void add_clash_commands(CommandLine army) {
  struct Arguments : Printing {
    std::vector<std::string> files;
  };
  const auto arguments = std::make_shared<Arguments>();
  const std::string files_help = "A game file, or army files. Armies that come earlier keep their markers";
  const auto run = [arguments] { renumber(with_their_armies(arguments->files), *arguments); };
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
        write_file(path, edit.text);
        for (const std::string& remark : edit.remarks) tell(remark);
        tell(fmt::format("Gave out {}. To print them: vedette markers --game {} -o markers.pdf --only {}",
                         counted(edit.to_print.size(), "id"), path.string(), fmt::join(edit.to_print, ",")));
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
  add_markers(program);
  const CommandLine army = program.command("army", "Import rosters, and keep armies' markers apart");
  add_import(army);
  add_clash_commands(army);
  add_assign(army);
  add_words(army);
}

}  // namespace vedette
