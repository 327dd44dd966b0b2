#include "report/story/episode_fates.h"

#include <algorithm>

namespace vedette {
namespace {

/// Of the id of a roll's outcome, or of a state of morale.
bool means_rout(const std::string& id) {
  return std::ranges::any_of(std::array{"rout", "break", "broken", "run", "flee", "bolt"},
                             [&](const char* start) { return id.starts_with(start); });
}

bool is_test_of_nerve(const RuleSet& rules, const ToldEvent& event) {
  if (event.kind != "roll" || event.find("passed") == nullptr) return false;
  const auto roll = std::ranges::find(rules.rolls, event.word("name"), &RollRules::id);
  return event.word("name") == "morale" ||
         (roll != rules.rolls.end() &&
          std::ranges::any_of(roll->outcomes, [](const Outcome& each) { return !each.unit.morale.empty(); }));
}

bool can_change_morale(const ToldEvent& event) {
  return event.kind == "roll" || event.kind == "set" || event.kind == "consequence";
}

Fate way_of_going(const Turn& turn, const ToldEvent& lost) {
  Fate fate = Fate::kDestroyed;
  for (const ToldEvent& event : turn.events) {
    if (event.unit != lost.unit || !have_one_cause(event, lost)) continue;
    if (event.kind == "casualty" && event.find("figures") != nullptr && event.figure("figures") == 0)
      return Fate::kWipedOut;
    if (event.kind == "roll" && event.word("outcome") != "falls") fate = Fate::kFledField;
    if (event.kind == "consequence" && event.word("rule") == "strikes") fate = Fate::kStruck;
  }
  return fate;
}

}  // namespace

bool have_one_cause(const ToldEvent& one, const ToldEvent& other) {
  return one.command == other.command && one.time_s == other.time_s;
}

std::optional<Sequel> sequel_in(const Story& story, const Turn& turn, const ToldEvent& event) {
  const UnitState& end = turn.end.state.units[*event.unit_index];
  Sequel sequel{.unit = *event.unit_index, .is_guess = is_guessed(event)};
  const auto as = [&](Fate fate) {
    sequel.fate = fate;
    return std::optional(sequel);
  };
  if (event.kind == "unit_lost") {
    const bool is_given_back = end.status != UnitStatus::kLost && !sequel.is_guess;
    return is_given_back ? std::nullopt : as(way_of_going(turn, event));
  }
  if (event.kind == "roll" && event.word("outcome") == "evades") return as(Fate::kEvaded);
  const bool is_test = is_test_of_nerve(story.scenario.rules(), event);
  if (is_test && event.detail_or("passed", false)) return as(Fate::kHeld);
  if (is_test && event.find("total") != nullptr) sequel.chance = event.figure("pass_chance");
  if (is_test && means_rout(event.word("outcome"))) return as(Fate::kRouted);
  if (can_change_morale(event) && event.after.is_shaken && !event.before.is_shaken) {
    if (!is_test && end.morale != opening_morale(story.scenario)) sequel.morale = end.morale;
    return as(means_rout(sequel.morale) ? Fate::kRouted : Fate::kShaken);
  }
  return is_test ? as(Fate::kWavered) : std::nullopt;
}

bool is_rally(const ToldEvent& event) {
  if (event.kind == "roll" && event.word("name") == "rally")
    return event.detail_or("passed", false) && (!event.after.is_shaken || is_guessed(event));
  return can_change_morale(event) && event.before.is_shaken && !event.after.is_shaken && !event.after.empty();
}

bool is_failed_rally(const ToldEvent& event) {
  return event.kind == "roll" && event.word("name") == "rally" && event.before.is_shaken &&
         !event.detail_or("passed", true);
}

}  // namespace vedette
