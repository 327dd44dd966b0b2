#pragma once

#include <array>
#include <random>
#include <string>

#include <fmt/format.h>

#include "rules/book/rule_set.h"
#include "tests/seats/club_game.h"

namespace vedette::test {

inline constexpr std::array kRuleSets{"one-brain-cell", "awi-1812", "macduff-2012", "model-major-general"};

/// Makes up what players do, allowed or not. It goes only by its seed and by the view that it is given.
class RandomPlay {
 public:
  explicit RandomPlay(unsigned seed) : random_(seed) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  template <typename Items>
  auto any_of(const Items& items) {
    return items[below(items.size())];
  }

  /// Moves a unit a little, within its strip of the table.
  void move(ClubGame& game, const std::string& unit) {
    const Vec2 at = game.place_of(unit);
    const double middle_mm =
        unit[1] <= '9' ? 600 + (unit[0] == 'b' ? -100 : 100) : 600 + (unit[0] == 'b' ? -450 : 450);
    const double sideways_mm = below(60) - 30;
    game.shift(unit, {sideways_mm, (at.y > middle_mm ? -1 : 1) * (15.0 + below(25))});
  }

  /// The members of a request by one of `units`, perhaps against one of `targets`. With `is_quiet`, it is one
  /// that leaves a hidden unit hidden, and concerns no more than that unit.
  std::string request(const View& view, const std::vector<std::string>& units,
                      const std::vector<std::string>& targets, bool is_quiet = false) {
    const RuleSet& rules = view.scenario.rules();
    const std::string id = any_of(units);
    const std::string unit = fmt::format(R"("unit": "{}")", id);
    const std::string pair = fmt::format(R"({}, "target": "{}")", unit, any_of(targets));
    const std::string seed = fmt::format(R"("seed": {})", below(1000));
    const std::vector<std::string>& due = view.state.units[view.scenario.unit_index(id)].rolls_due;
    const std::string roll = !due.empty()          ? due.front()
                             : rules.rolls.empty() ? "move"
                                                   : any_of(rules.rolls).id;
    const std::string formation = any_of(rules.vocabulary[UnitFact::kFormation].kinds);
    const int hits = 1 + below(2);
    std::vector<std::string> all{
        fmt::format(R"("casualties", {}, "hits": {})", unit, hits),
        fmt::format(R"("set", {}, "values": {{"formation": "{}"}})", unit, formation),
        fmt::format(R"("set", {}, "values": {{"disordered": {}}})", unit, hits == 1),
        fmt::format(R"("roll", {}, "name": "{}", {})", unit, roll, seed),
        fmt::format(R"("roll", {}, "name": "move", {})", unit, seed),
        fmt::format(R"("declare", {}, "name": "{}")", pair, hits == 1 ? "fire" : "charge"),
        fmt::format(R"("modifier", {}, "name": "fire", "add": 1)", unit),
        fmt::format(R"("override", {}, "values": {{"charge_chance": 0.805555555556, "cover": true}})", pair),
        fmt::format(R"("note", {}, "text": "Tea.")", unit),
        fmt::format(R"("activate", {})", unit),
        fmt::format(R"("correct_move", {}, "kind": "tidy")", unit)};
    if (!is_quiet) {
      all.insert(all.end(), 4, fmt::format(R"("fire", {}, {})", pair, seed));
      all.insert(all.end(), due.empty() ? 0 : 8,
                 fmt::format(R"("roll", {}, "name": "{}", {})", unit, roll, seed));
      all.insert(
          all.end(),
          {fmt::format(R"("fire", {}, "rolls": [6])", pair), fmt::format(R"("melee", {}, {})", pair, seed),
           fmt::format(R"("melee", {}, "rolls": [1, 2, 3, 4])", pair), R"("initiative", )" + seed,
           fmt::format(R"("roll", "side": "British", "name": "{}", {})", roll, seed), R"("next_phase")",
           R"("next_turn")", fmt::format(R"("ranges", "on": {})", hits == 1),
           fmt::format(R"("select", {})", unit)});
    }
    return R"("command": )" + any_of(all);
  }

  /// The members of a request to undo something in a seat's log, with whatever rests on it.
  std::string undo_from(const std::vector<HeardEvent>& log) {
    return log.empty()
               ? R"("command": "undo")"
               : fmt::format(R"("command": "undo", "of": "{}", "agreed": true)", any_of(log).event.command);
  }

 private:
  std::mt19937 random_;
};

}  // namespace vedette::test
