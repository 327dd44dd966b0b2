#include "battle/battle.h"
#include "files/command_list.h"
#include "files/game_file.h"
#include "files/json_build.h"
#include "files/request_json.h"
#include "rules/book/clause_reader.h"
#include "rules/book/rule_files.h"
#include "rules/measuring/measurer.h"
#include "rules/roster_words.h"
#include "store/recorded_actions.h"
#include "tests/fuzz/parsers/parsers.h"
#include "tests/fuzz/parsers/two_lines.h"
#include "tests/support/files.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

const Scenario& the_ford() {
  static const Scenario scenario = Scenario::load(load_game(source_path("datasets/games/the-ford.json")));
  return scenario;
}

/// As `vedette measure --json` does.
void measure_all(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands) {
  Measurer measurer(scenario, Measurer::Pairs::kAll);
  measurer.update(state, stands);
  read_back(json_line(measure_json(measurer, {})),
            [](const std::string& text) { return JsonNode::parse(text, "answer"); });
}

void measure_at_the_start(const Scenario& scenario) {
  measure_all(scenario, opening_state(scenario), in_two_lines(scenario.game()));
}

void try_rule_file(const std::string& bytes) {
  if (may_leave_its_folder(bytes)) return;
  static const ScratchFolder folder;
  folder.write("rules.json", bytes);
  Game game{.rules = "rules.json", .folder = folder.path()};
  if (JsonNode::parse(bytes, "input").boolean_or("supplement", false))
    game.supplements = {std::exchange(game.rules, "one-brain-cell")};
  const std::vector<std::string> types = roster_words(game).types;
  for (int i = 0; i < 4 && !types.empty(); ++i) {
    game.units.push_back({.id = std::to_string(i),
                          .side = i % 2 == 0 ? "Red" : "Blue",
                          .type = types[i % types.size()],
                          .stands = {{.marker = i}}});
  }
  const Scenario scenario = Scenario::load(game);
  measure_at_the_start(read_back(scenario.saved_rules(),
                                 [&](const std::string& saved) { return Scenario::reopen(game, saved); }));
}

Seeds rule_file_seeds() {
  Seeds seeds{
      R"({"extends": "one-brain-cell", "name": "Ours", "shooting": {"modifiers": {"rain": {"add": -1, "why": "rain"}}}})"};
  for (const std::string& id : shipped_rule_ids()) seeds.emplace_back(shipped_text("sets/" + id));
  return seeds;
}

void try_expression(const std::string& bytes) {
  const Expression expression(JsonNode::parse(json_line(bytes), "input"), the_ford().rules().vocabulary,
                              kEverything, kMmPerInch);
  require(!std::isnan(expression.constant().value_or(0)), "a constant is a number");
}

void try_dice(const std::string& bytes) {
  const JsonNode file =
      JsonNode::parse(R"({"dice": {"Dav": [2, 3, 3, 4, 4, 5]}, "lines": {"usual": {"why": "", "roll": )" +
                          json_line(bytes) + "}}}",
                      "input");
  const Layers root({&file});
  RuleSet rules = the_ford().rules();
  ClauseReader(rules, root).dice_formula(root["lines"], kEverything);
}

void try_scenario(const std::string& bytes) {
  if (may_leave_its_folder(bytes)) return;
  measure_at_the_start(
      Scenario::load(read_game(JsonNode::parse(bytes, "input"), source_path("datasets/games"))));
}

/// Plays on past any command that is refused, as a live game does.
void try_refereeing(const std::string& bytes) {
  const JsonNode list = parse_command_list(bytes, "input");
  Battle battle(the_ford(), {.is_under_way = true});
  std::vector<StandPose> table = in_two_lines(the_ford().game());
  table.pop_back();
  table.pop_back();  // The last unit is out of sight, and so may be placed by hand.
  battle.place(table);
  for (const JsonNode& node : list.items()) {
    input_error_of([&] {
      const Command command = read_command(node, std::to_string(node.end()));
      battle.submit({command, command.id}, umpire_seat());
    });
  }
  std::vector<Entry> entries;
  for (const Action& action : battle.take_actions())
    std::ranges::move(entries_of(the_ford(), action), std::back_inserter(entries));
  Battle resumed(the_ford());
  for (RecordedAction& each :
       read_back(bytes, [&](const std::string&) { return read_actions(the_ford(), entries); }))
    resumed.restore(std::move(each.action));
  require(resumed.state() == battle.state(), "a recording gives the state that was played to");
  measure_all(the_ford(), battle.state(), table);
}

}  // namespace

std::vector<Parser> rules_parsers() {
  return {
      {"rule_file", try_rule_file, rule_file_seeds},
      {"expression", try_expression,
       [] {
         return Seeds{"type:natives|militia and (in_cover or not target.skirmisher)",
                      "up(figures / 3) - min(2, 1.5 * 4) >= down(-1)"};
       }},
      {"dice", try_dice,
       [] {
         return Seeds{"2D6 + d3 + Dav", "none"};
       }},
      {"scenario", try_scenario,
       [] {
         return sample_files({"datasets/games/the-ford.json", "datasets/games/wagon-escort.json"});
       }},
      {"refereeing", try_refereeing, [] { return sample_files({"tests/fuzz/commands.jsonl"}); }},
  };
}

}  // namespace vedette::test
