#include "report/prose/ending.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/game_stage.h"
#include "model/words.h"
#include "report/prose/goals.h"
#include "report/prose/headlines.h"
#include "report/prose/honours.h"
#include "report/story/tallies.h"
#include "rules/play/hindsight.h"

namespace vedette {
namespace {

/// The condition by which the game was won, or null.
const VictoryCondition* goal_met(const Story& story) {
  const Victory& victory = story.end().state.victory.value();
  const std::vector<VictoryCondition>& goals = story.scenario.game().victory;
  const auto met = std::ranges::find_if(goals, [&](const VictoryCondition& goal) {
    return goal.side == victory.side && goal.name == victory.why;
  });
  return met == goals.end() ? nullptr : &*met;
}

std::string tell_verdict(const StoryNames& names, const BattleOutline& battle) {
  const Story& story = names.story();
  const int last = story.turns.back().number;
  const std::string turns = in_words(last, "turn");
  if (const std::optional<Victory>& victory = story.end().state.victory) {
    if (victory->side.empty()) return sentence(fmt::format("after {} the game was a draw", turns));
    const VictoryCondition* goal = goal_met(story);
    return sentence(
        fmt::format("after {} the day belonged to {}{}", turns, names.side(story.side_named(victory->side)),
                    goal != nullptr ? ", who had managed to " + goal_in_words(names, *goal) : ""));
  }
  std::string start = is_still_going(story)
                          ? fmt::format("The game goes on: this is how it stood in turn {}.", last)
                          : fmt::format("Play stopped after {} with no verdict.", turns);
  const std::vector<Episode>& episodes = battle.episodes();
  if (std::ranges::none_of(episodes, &Episode::does_harm)) return start;
  const std::optional<int> leader = battle.stakes().leader(episodes);
  if (!leader) return start + " There was little between the two sides.";
  const bool is_guess = std::ranges::any_of(episodes, &Episode::has_guess);
  return start + " " +
         sentence(names.camp(*leader) + (is_guess ? " seemed to have" : " had") +
                  " had the better of the fighting");
}

/// What became of a unit that the scenario is about, in words that follow its name.
std::string end_of_prize(const StoryNames& names, const BattleOutline& battle, std::size_t unit) {
  const Story& story = names.story();
  const UnitState& state = story.end().state.units[unit];
  std::string words = state.status == UnitStatus::kExited    ? "got away"
                      : state.status == UnitStatus::kLost    ? "lost"
                      : state.status == UnitStatus::kReserve ? "had yet to arrive"
                      : story.end().units[unit].empty()      ? "off the table"
                      : story.end().units[unit].is_shaken
                          ? (is_routed(state) ? "in rout" : with_replaced(state.morale, "-", " "))
                          : "still on the table";
  const bool is_in_rout =
      state.status == UnitStatus::kInPlay && story.end().units[unit].is_shaken && is_routed(state);
  for (const Episode& episode : battle.episodes()) {
    const Sequel* sequel = episode.sequel_of(unit);
    if (is_in_rout && sequel != nullptr && sequel->fate == Fate::kRouted)
      words = sequel->is_guess ? "apparently in rout" : "in rout";
    if (sequel != nullptr && is_final(sequel->fate))
      words = fmt::format("{}lost in turn {}", sequel->is_guess ? "probably " : "", episode.first_turn);
  }
  return words;
}

std::string tell_prizes(const StoryNames& names, const BattleOutline& battle) {
  const Story& story = names.story();
  std::vector<std::pair<std::string, std::vector<std::size_t>>> ends;
  std::vector<std::size_t> prizes;
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (!story.is_known[unit] || !battle.stakes().is_prize(unit)) continue;
    prizes.push_back(unit);
    const std::string end = end_of_prize(names, battle, unit);
    const auto same = std::ranges::find(ends, end, [](const auto& each) { return each.first; });
    (same != ends.end() ? *same : ends.emplace_back(end, 0)).second.push_back(unit);
  }
  std::vector<std::string> clauses;
  for (const auto& [end, units] : ends) {
    const bool has_verb = story.end().state.units[units[0]].status == UnitStatus::kExited ||
                          story.end().state.units[units[0]].status == UnitStatus::kReserve;
    clauses.push_back((ends.size() == 1 && units.size() > 2
                           ? "all " + in_words(static_cast<int>(units.size()), names.kind_of(units))
                           : names.units(units)) +
                      " " + (has_verb ? "" : names.was(units) + " ") + end);
  }
  const bool must_leave =
      std::ranges::count(story.scenario.game().victory, Goal::kExit, &VictoryCondition::goal) > 0;
  const bool none_left =
      std::ranges::count(story.end().state.units, UnitStatus::kExited, &UnitState::status) == 0;
  const std::string start =
      must_leave && none_left && prizes.size() > 1 && story.end().state.victory
          ? (ends.size() == 1 ? "nothing got through: "
                              : fmt::format("not one {} got through: ", names.kind_of(prizes)))
          : "";
  return sentence(start + listed(clauses, clauses.size()));
}

std::string tell_ground_held(const StoryNames& names) {
  const Story& story = names.story();
  const std::vector<Zone>& zones = story.scenario.game().zones;
  std::map<int, std::vector<std::string>> held;
  for (std::size_t zone = 0; zone < zones.size(); ++zone) {
    if (zones[zone].kind == ZoneKind::kObjective)
      held[story.side_named(story.end().state.zone_holders[zone])].push_back(
          StoryNames::zone(zones[zone].name));
  }
  std::vector<std::string> clauses;
  clauses.reserve(held.size());
  for (const auto& [side, places] : held) {
    clauses.push_back(side < std::ssize(story.scenario.sides())
                          ? names.side(side) + " held " + listed(places, places.size())
                          : "nobody held " + listed(places, places.size(), "or"));
  }
  return sentence(listed(clauses, clauses.size()));
}

/// "lost 12 of 74 figures, and two units"; empty if it is unhurt.
std::string toll_in_words(const StoryNames& names, const Toll& toll, bool is_first) {
  const Counted counted = counted_in(names.story());
  const std::string unit = names.ground().is_at_sea() ? "ship" : "unit";
  if (toll.lost > 0 && counted != Counted::kUnits) {
    return fmt::format("{}{} of {}{}{}", is_first ? "had lost " : "", toll.lost, toll.strength,
                       !is_first                     ? ""
                       : counted == Counted::kStands ? " stands"
                                                     : " figures",
                       toll.hits > 0 ? fmt::format(", with {} besides", in_words(toll.hits, "hit")) : "");
  }
  std::string share = toll.units_lost < toll.units ? in_words(toll.units_lost) + " of " + in_words(toll.units)
                      : toll.units == 1            ? "their only"
                      : toll.units == 2            ? "both"
                                                   : "all " + in_words(toll.units);
  if (!is_first && toll.hits == 0 && toll.units_lost > 0 && toll.units > 1) return share;
  std::vector<std::string> parts;
  if (toll.hits > 0) parts.push_back("taken " + in_words(toll.hits, "hit"));
  if (toll.units_lost > 0)
    parts.push_back(fmt::format("lost {} {}{}", share, unit, toll.units == 1 ? "" : "s"));
  return parts.empty() ? "" : "had " + listed(parts);
}

std::string tell_tolls(const StoryNames& names) {
  const Story& story = names.story();
  std::vector<std::string> clauses;
  std::vector<std::string> unhurt;
  bool has_guess = false;
  bool has_noun = false;
  for (int side = 0; side < std::ssize(story.scenario.sides()); ++side) {
    const Toll toll = toll_of_side(story, side);
    const std::string words = toll_in_words(names, toll, !has_noun);
    if (toll.units > 0)
      (words.empty() ? unhurt : clauses).push_back(names.side(side) + (words.empty() ? "" : " " + words));
    has_noun = words.empty() ? has_noun : toll.hits == 0;
    has_guess = has_guess || toll.has_guess;
  }
  if (clauses.empty()) return "";
  return sentence((has_guess ? "as far as the table shows, " : "") + listed(clauses, clauses.size()) +
                  (unhurt.empty() ? ""
                                  : "; " + listed(unhurt, unhurt.size()) +
                                        (has_guess ? " had no visible losses" : " had lost nothing")));
}

}  // namespace

bool is_still_going(const Story& story) {
  GameStage stage = GameStage::kPlaying;
  for (const ToldEvent& event : story.log) {
    if (const std::optional<StageChange> change = stage_change_in(event); change && event.counts)
      stage = change->stage;
  }
  return !story.end().state.victory && stage != GameStage::kPackingUp;
}

std::string tell_result(const StoryNames& names) {
  const Story& story = names.story();
  const std::optional<Victory>& victory = story.end().state.victory;
  if (!victory) return "";
  if (victory->side.empty()) return "A draw: " + victory->why;
  const VictoryCondition* goal = goal_met(story);
  const bool has_reason = goal == nullptr || goal->has_own_name;
  return "Victory to " + names.side(story.side_named(victory->side)) +
         (has_reason ? ": " + victory->why : "");
}

std::vector<std::string> tell_conclusion(const StoryNames& names, const BattleOutline& battle) {
  if (names.story().turns.size() == 1)
    return {is_still_going(names.story()) ? "No move has been made yet."
                                          : "No move was made while the camera watched."};
  const Episode* turning = battle.turning_point();
  const std::string moment =
      turning == nullptr
          ? ""
          : sentence(fmt::format("the {} came in turn {}, when {}",
                                 names.story().end().state.victory ? "decisive moment" : "biggest swing",
                                 turning->first_turn, gist_of(names, *turning)));
  return {paragraph(std::array{tell_verdict(names, battle), tell_prizes(names, battle),
                               tell_ground_held(names), tell_tolls(names)}),
          paragraph(std::array{moment, tell_honours(names, battle, is_still_going(names.story()))})};
}

std::string tell_luck(const StoryNames& names) {
  Phrasebook say;
  std::vector<std::string> sentences;
  for (int side = 0; side < std::ssize(names.story().scenario.sides()); ++side) {
    const Luck luck = fighting_luck(names.story(), side);
    if (luck.throws == 0) continue;
    const std::string verdict =
        luck.better_than > 0.95   ? say.any({"could hardly have rolled better", "had wonderful dice"})
        : luck.better_than > 0.75 ? say.any({"had the dice to thank", "rolled well"})
        : luck.better_than < 0.05 ? say.any({"may fairly blame the dice", "had wretched dice"})
        : luck.better_than < 0.25 ? say.any({"rolled poorly", "had little luck"})
                                  : say.any({"rolled about average", "had ordinary luck"});
    sentences.push_back(sentence(
        fmt::format(fmt::runtime(sentences.empty() ? "{} {}, with {} where the odds promised {:.1f}"
                                                   : "{} {}: {} against {:.1f}"),
                    names.side(side), verdict,
                    counted(luck.result, has_no_hits(names.story()) ? "win" : "hit"), luck.expected)));
  }
  return paragraph(sentences);
}

}  // namespace vedette
