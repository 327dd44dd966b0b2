#include "app/site/game_json.h"

#include <algorithm>
#include <set>

#include "app/site/page_json.h"
#include "model/error.h"
#include "rules/counted_stands.h"
#include "rules/measuring/field.h"
#include "rules/play/roll.h"
#include "rules/rules_json.h"
#include "store/entries.h"

namespace vedette {
namespace {

constexpr std::size_t kMostEvents = 300;

std::string roll_json(const RollRules& roll) {
  const auto outcome_json = [](const Outcome& outcome) {
    return JsonObject().text("id", outcome.id).text("text", outcome.reason()).dump();
  };
  return JsonObject()
      .text("id", roll.id)
      .text("name", roll.name)
      .boolean("needs_enemy", roll.with == Partner::kEnemy)
      .boolean("for_side", roll.for_side)
      .json("outcomes", list_of(roll.outcomes, outcome_json))
      .dump();
}

std::string page_rules_json(const Scenario& scenario) {
  const RuleSet& rules = scenario.rules();
  const auto mark_json = [](const Mark& mark) {
    return JsonObject().text("id", mark.id).text("means", mark.means).dump();
  };
  return JsonObject()
      .text("name", scenario.rules_name())
      .boolean("counts_hits", rules.counts_hits)
      .boolean("has_initiative", rules.initiative != Initiative::kNone)
      .json("phases", list_of(rules.phases, [](const Phase& phase) { return json_string(phase.id); }))
      .json("formations", text_list(rules.vocabulary[UnitFact::kFormation].kinds))
      .json("morale_states", text_list(rules.vocabulary[UnitFact::kMorale].kinds))
      .json(
          "die_sides",
          JsonObject().number("fire", rules.shooting.die_sides).number("melee", rules.melee.die_sides).dump())
      .json("marks", list_of(rules.marks, mark_json))
      .json("rolls", list_of(rules.rolls, roll_json))
      .dump();
}

std::string roster_entry_json(const GameInPlay& in_play, std::size_t index,
                              const std::vector<std::size_t>& seen) {
  const Game& game = in_play.scenario().game();
  const UnitState& state = in_play.state().units[index];
  std::vector<std::string> enemies;
  for (const std::size_t other : seen) {
    if (!in_play.scenario().are_friends(index, other)) enemies.push_back(game.units[other].id);
  }
  std::vector<CountedStand> stands;
  if (state.status == UnitStatus::kInPlay) stands = counted_stands(game, index, state, in_play.stands());
  const auto outline_json = [](const CountedStand& each) {
    return list_of(corners_mm(each.stand, each.at.pose), point_text);
  };
  return JsonObject()
      .text("id", game.units[index].id)
      .text("name", game.units[index].name)
      .number("full_figures", game.units[index].full_figures.value_or(0))
      .json("enemies", text_list(enemies))
      .json("stands_mm", list_of(stands, outline_json))
      .dump();
}

std::vector<int> totals_of_test(const GameInPlay& game, const Question& question) {
  if (std::ranges::count(built_in_questions(), question.name) > 0) return {};
  const Scenario& scenario = game.scenario();
  const Field field(scenario, game.state(), game.stands());
  const Roll roll(
      field, scenario.rules().roll(question.name), scenario.unit_index(question.unit),
      question.target.empty() ? std::nullopt : std::optional(scenario.unit_index(question.target)));
  if (roll.dice().dice.empty()) return {};
  const Distribution made = roll.dice().totals();
  std::vector<int> totals;
  for (int total = made.least(); total <= made.most(); ++total) {
    if (made.chance(total) > 0) totals.push_back(total);
  }
  return totals;
}

/// By this a page knows that there are more. A count would show that something secret had happened.
std::string last_event_heard(const GameInPlay& game, const Viewpoint& viewpoint) {
  const std::vector<std::string>& lines = game.event_lines();
  const auto heard = std::find_if(lines.rbegin(), lines.rend(),
                                  [&](const std::string& line) { return game.may_hear(viewpoint, line); });
  return heard == lines.rend() ? "" : *heard;
}

}  // namespace

std::string page_state_json(LiveGame& game, const Viewpoint& viewpoint) {
  GameInPlay& in_play = game.in_play();
  std::vector<std::size_t> seen;
  for (std::size_t index = 0; index < in_play.state().units.size(); ++index) {
    if (in_play.clearance(viewpoint).sees(index)) seen.push_back(index);
  }
  const JsonNode stage = JsonNode::parse(game.answer(R"({"command":"stage"})", viewpoint), "The stage");
  const Table& table = in_play.scenario().game().table;
  return JsonObject()
      .members_of(in_play.json_for(viewpoint))
      .json("table_mm", point_text({table.width_mm, table.depth_mm}))
      .boolean("approximate", in_play.measurer().field().has_rough_scale())
      .json("roster",
            list_of(seen, [&](std::size_t index) { return roster_entry_json(in_play, index, seen); }))
      .json("rules", page_rules_json(in_play.scenario()))
      // A table that was set up beforehand is only waiting for its first move.
      .text("stage", game.publisher().stage().empty() ? "playing" : stage.text_or("stage", "playing"))
      .json("missing", list_of(stage.items_of("missing"), [](const JsonNode& stand) { return stand.dump(); }))
      .text("problem", game.outlook().problem)
      .text("warning", game.outlook().warning)
      .text("last_event", last_event_heard(in_play, viewpoint))
      .boolean("recorded", game.recorder() != nullptr)
      .dump();
}

std::string page_events_json(const GameInPlay& game, const Viewpoint& viewpoint) {
  std::set<std::string> undone;
  std::vector<std::string> events;
  const std::vector<std::string>& lines = game.event_lines();
  for (auto line = lines.rbegin(); line != lines.rend() && events.size() < kMostEvents; ++line) {
    const RecordedEvent event = read_event(JsonNode::parse(*line, "An event"));
    if (!event.undoes.empty()) undone.insert(event.undoes);
    if (event.text.empty() || !game.may_hear(viewpoint, *line)) continue;
    events.push_back(JsonObject().members_of(*line).boolean("undone", undone.contains(event.command)).dump());
  }
  std::reverse(events.begin(), events.end());
  return JsonObject().json("events", json_list(events)).dump();
}

std::string page_odds_json(const GameInPlay& game, const Viewpoint& viewpoint, const Question& question) {
  const Clearance clearance = game.clearance(viewpoint);
  const std::size_t unit = clearance.unit_index(question.unit);
  if (!question.target.empty()) {
    const std::size_t target = clearance.unit_index(question.target);
    if ((question.name == "fire" || question.name == "charge") && !clearance.measures(unit, target)) {
      throw InputError("Measuring in advance is off; declare the shot or the charge first.");
    }
  }
  Odds odds = odds_of(game.scenario(), game.state(), game.stands(), question);
  std::erase_if(odds.why, [&](const std::string& reason) { return clearance.is_betrayed_by(reason); });
  return JsonObject()
      .members_of(odds_json(odds))
      .json("totals", number_list(totals_of_test(game, question)))
      .dump();
}

}  // namespace vedette
