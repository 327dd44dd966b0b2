// What reading and measuring cost at a usual size and at ten times that. Each time stands beside whether the
// answer was right.

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <functional>

#include <fmt/format.h>

#include "files/army.h"
#include "files/army_file.h"
#include "files/game_file.h"
#include "model/whole_file.h"
#include "rules/book/rule_files.h"
#include "rules/measuring/measurer.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/files/repeated.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

/// Does the work once, and says whether the answer was right.
using Work = std::function<bool()>;

Game game_from(const std::string& text) { return read_game(JsonNode::parse(text, "game.json")); }

/// Units of four stands, each the leader of a brigade of its own, and all named in a way to win.
Work reading_stands(int stands) {
  const int units = stands / 4;
  std::vector<std::string> entries;
  entries.reserve(units);
  for (int unit = 0; unit < units; ++unit) {
    entries.push_back(
        fmt::format(R"({{"id": "u{0}", "side": "Red", "brigade": "b{0}", "stands": [{1}]}})", unit,
                    fmt::format(R"({{"marker": {}}}, {{"marker": {}}}, {{"marker": {}}}, {{"marker": {}}})",
                                unit, units + unit, 2 * units + unit, 3 * units + unit)));
  }
  const std::string text = fmt::format(
      R"({{"dictionary": "APRILTAG_36h10", "units": [{}], "brigades": [{}], "victory": [{{"side": "Red", "goal": "exit", "units": [{}]}}]}})",
      fmt::join(entries, ",\n"), repeated(units, R"({"id": "b#", "leader": "U#"})", ",\n"),
      repeated(units, R"("u#")", ","));
  return [=] {
    const Game game = game_from(text);
    return game.units.back().stands.back().marker == stands - 1 &&
           game.brigades.back().leader == game.units.back().id && game.victory[0].at_least == units;
  };
}

Work reading_terrain(int points) {
  const std::string hedge = R"({"kind": "hedge", "line_mm": [)" + repeated(50, "[#.5, 300]", ", ") + "]}";
  const std::string text = R"({"terrain": [)" + repeated(points / 50, hedge, ",\n") + "]}";
  return [=] {
    const Game game = game_from(text);
    return std::ssize(game.terrain) == points / 50 && game.terrain.back().points_mm.back() == Vec2{49.5, 300};
  };
}

/// Each row is a unit of one stand, whose marker has the row's number or is left to be chosen.
Work importing(int rows, bool gives_ids) {
  const std::string csv = "Unit,Brigade,Type,Figures,Base,Marker\n" +
                          repeated(rows, gives_ids ? "Unit #,Brigade #,regulars,12,60x40,#\n"
                                                   : "Unit #,Brigade #,regulars,12,60x40,\n");
  return [=] {
    const FileEdit edit = import_roster(csv, {}, made_up_dictionary);
    return std::ssize(edit.to_print) == rows &&
           std::ssize(read_army(JsonNode::parse(edit.text, "army.json")).brigades) == rows;
  };
}

/// A rule set with so many types of unit, each with a weapon and a line of movement to itself.
Work reading_rules(int types) {
  const std::string text = fmt::format(
      R"({{"name": "Many", "types": {{{}}}, "weapons": {{{}}}, "movement": {{"distance": {{{}}}}}}})",
      repeated(types, R"("t#": {"class": "foot", "weapon": "w#", "figures": 12})", ",\n"),
      repeated(types, R"("w#": {"bands": {"short": 4, "long": 12}})", ",\n"),
      repeated(types, R"("m#": {"when": "type:t# and not disordered", "set": 6, "why": "on foot"})", ",\n"));
  const auto folder = std::make_shared<ScratchFolder>();
  folder->write("rules.json", text);
  return [=] {
    RuleFiles files;
    files.add("rules.json", folder->path(), nullptr);
    const RuleSet rules = files.read();
    return std::ranges::count(rules.types, TroopClass::kFoot, &UnitType::troop_class) == types;
  };
}

/// Units of one 60 by 40 mm stand face each other across a hedge, ten such fights to a row.
Work measuring(int pairs) {
  const int fights = static_cast<int>(std::lround(std::sqrt(pairs / 2)));
  Game game{.rules = "one-brain-cell", .table = {20000, 20000}};
  std::vector<StandPose> stands;
  for (int unit = 0; unit < 2 * fights; ++unit) {
    const bool is_red = unit % 2 == 0;
    const int row = unit / 20;
    const Vec2 middle{100 + 180.0 * (unit / 2 % 10), 200 + 500.0 * row};
    game.units.push_back({.id = std::to_string(unit),
                          .side = is_red ? "Red" : "Blue",
                          .type = "regulars",
                          .stands = {{unit}}});
    stands.push_back({unit, {middle + Vec2{0, is_red ? -100.0 : 100.0}, is_red ? 90.0 : 270.0}});
    if (is_red)
      game.terrain.push_back({"hedge", TerrainKind::kHedge, {middle - Vec2{40, 0}, middle + Vec2{40, 0}}});
  }
  const Scenario scenario = Scenario::load(game);
  return [=] {
    Measurer measurer(scenario, Measurer::Pairs::kAll);
    measurer.update(opening_state(scenario), stands);
    const auto has_its_gap = [&](const Pair* pair) {
      const Vec2 apart = stands[pair->to].pose.position_mm - stands[pair->from].pose.position_mm;
      const Vec2 gap_mm{std::max(0.0, std::abs(apart.x) - 60), std::max(0.0, std::abs(apart.y) - 40)};
      return std::abs(pair->gap_mm - length(gap_mm)) < 1e-6;
    };
    return std::ssize(measurer.pairs()) == 2 * fights * fights &&
           std::ranges::all_of(measurer.pairs(), has_its_gap);
  };
}

struct Cost {
  double cpu_ms = 1e9;  ///< The least of several runs.
  bool right = true;
};

Cost cost_of(const Work& work) {
  constexpr int kRuns = 5;
  Cost cost;
  for (int run = 0; run < kRuns; ++run) {
    const std::clock_t start = std::clock();
    cost.right = work() && cost.right;
    cost.cpu_ms = std::min(cost.cpu_ms, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return cost;
}

/// Prints a row of the table, and returns whether its answers were right.
bool compare(std::string_view job, std::string_view things, int usual,
             const std::function<Work(int)>& work_of_size) {
  const Cost small = cost_of(work_of_size(usual));
  const Cost large = cost_of(work_of_size(10 * usual));
  const bool right = small.right && large.right;
  fmt::print("| {} | {} {} | {:.2f} | {:.2f} | {:.1f} | {} |\n", job, usual, things, small.cpu_ms,
             large.cpu_ms, large.cpu_ms / small.cpu_ms, right ? "right" : "WRONG");
  return right;
}

}  // namespace
}  // namespace vedette::test

int main() {
  using namespace vedette::test;
  fmt::print(
      "| Job | Usual size | CPU, ms | At ten times the size | Ratio | Answers "
      "|\n|---|---|--:|--:|--:|---|\n");
  const std::array right{compare("Reading a game", "stands", 200, reading_stands),
                         compare("Reading a game", "terrain points", 1000, reading_terrain),
                         compare("Importing a roster that gives its markers", "rows", 50,
                                 [](int rows) { return importing(rows, true); }),
                         compare("Importing a roster, and choosing its markers", "rows", 50,
                                 [](int rows) { return importing(rows, false); }),
                         compare("Reading a rule file", "types of unit", 20, reading_rules),
                         compare("Measuring", "pairs", 1800, measuring)};
  return std::ranges::count(right, false) == 0 ? 0 : 1;
}
