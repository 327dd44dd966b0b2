#include "rules/play/odds.h"

#include <fmt/format.h>

#include "model/error.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/salvo.h"
#include "rules/measuring/section.h"
#include "rules/play/apply_command.h"
#include "rules/play/contest.h"
#include "rules/play/melee.h"
#include "rules/play/roll.h"

namespace vedette {
namespace {

/// Never rounds to a certainty. `otherwise` is the chance of all else, which 1 - `chance` would round away.
std::string percent(double chance, double otherwise) {
  if (chance > 0 && chance < 0.0005) return "under 0.1%";
  return otherwise > 0 && chance >= 0.9995 ? "over 99.9%" : fmt::format("{:.1f}%", 100 * chance);
}

std::string percent(double chance) { return percent(chance < 1e-12 ? 0 : chance, 1 - chance - 1e-12); }

void add_chance(std::vector<Odds::Chance>& chances, const std::string& name, const std::string& text,
                double chance) {
  if (chance <= 0) return;
  const auto same = std::find_if(chances.begin(), chances.end(),
                                 [&](const Odds::Chance& each) { return each.name == name; });
  (same != chances.end() ? *same : chances.emplace_back(Odds::Chance{name, text})).chance += chance;
}

/// Adds the chance of each outcome of a roll, times `weight`. Each outcome's name follows `prefix`.
void add_outcomes(Roll& roll, double weight, const std::string& prefix, std::vector<Odds::Chance>& chances) {
  const Distribution totals = roll.dice().totals();
  for (int total = totals.least(); total <= totals.most(); ++total) {
    const Outcome* outcome = roll.outcome_at(total);
    add_chance(chances, prefix + (outcome != nullptr ? outcome->id : "unruled"),
               outcome != nullptr ? outcome->reason() : "is left to the players",
               weight * totals.chance(total));
  }
}

class OddsMaker {
 public:
  OddsMaker(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
            const Question& question)
      : scenario_(scenario),
        table_(table),
        field_(scenario, state, table),
        unit_(scenario.unit_index(question.unit)),
        odds_{question} {}

  Odds answer() && {
    const std::string& name = odds_.question.name;
    if (name == "fire") {
      fire();
    } else if (name == "charge") {
      charge();
    } else if (name == "melee") {
      melee();
    } else if (name == "move") {
      move();
    } else {
      roll(field_.rules().roll(name));
    }
    return std::move(odds_);
  }

 private:
  std::size_t enemy() const {
    const Question& question = odds_.question;
    if (question.target.empty())
      throw InputError(fmt::format("The odds of \"{}\" need a target; name one.", question.name));
    return enemy_named(field_, unit_, question.target);
  }

  /// Keeps those of a pair's close calls that bear on the question.
  void add_close_calls(Pair pair, std::string_view answer) {
    std::erase_if(pair.close_calls, [&](const CloseCall& call) {
      const std::vector<std::string_view> fields = differing_fields(pair.answers, call.otherwise);
      return std::count(fields.begin(), fields.end(), answer) == 0;
    });
    for (const std::string_view field : too_close(pair)) odds_.too_close.emplace_back(field);
    add_reasons(odds_.why, why_close(pair));
    add_reasons(odds_.why, why_doubtful(field_, pair));
  }

  /// Plays the volley out for each number of casualties, and weighs what follows.
  void add_sequels(std::size_t target, const Distribution& casualties) {
    Field after(scenario_);
    for (int lost = std::max(1, casualties.least_possible()); lost <= casualties.most(); ++lost) {
      const Command volley{.id = "odds",
                           .kind = CommandKind::kFire,
                           .unit = odds_.question.unit,
                           .target = odds_.question.target,
                           .name = odds_.question.weapon,
                           .hits = lost};
      const GameState state = apply_command(scenario_, field_.state(), table_, volley).state;
      after.update(state, table_);
      if (state.units[target].status == UnitStatus::kLost)
        add_chance(odds_.then, "lost", "is lost", casualties.chance(lost));
      for (const std::string& due : state.units[target].rolls_due) {
        Roll roll(after, field_.rules().roll(due), target, {});
        if (roll.is_allowed()) add_outcomes(roll, casualties.chance(lost), due + ":", odds_.then);
      }
    }
  }

  void fire() {
    const std::size_t target = enemy();
    const Gaps gaps(field_);
    const MeasuredPair measured = measure_pair(field_, gaps, unit_, target);
    const Salvo salvo = salvo_of(field_, measured, odds_.question.weapon);
    odds_.possible = !salvo.parts.empty();
    odds_.why = why_fire(field_, gaps, measured);
    add_close_calls(measured.pair, "expected_hits");
    odds_.figures = {{"range_mm", measured.pair.range_mm}};
    if (auto section = section_of(field_, measured))
      odds_.section = std::make_shared<const GroundSection>(std::move(*section));
    if (!odds_.possible) {
      odds_.summary = field_.rules().shooting.has_dice()
                          ? fmt::format("{} cannot fire at {}.", field_.name(unit_), field_.name(target))
                          : how_they_stand(field_, measured.pair);
      return;
    }
    add_weapons(measured, salvo);
    odds_.fires_again = fires_again(field_, measured, odds_.question.weapon);
    const Attack& first = salvo.parts.front().volley.attack;
    if (first.against) return opposed_fire(first, target);
    const Distribution hits = salvo.hits();
    const int strength = strength_of(field_.rules(), field_.unit(target).profile.facts);
    const Distribution casualties = hits.mapped([&](int each) { return std::min(each, strength); });
    const std::string dice = salvo.parts.size() == 1 && measured.mounts.empty() && first.is_one_throw()
                                 ? shot_text({.can_fire = true, .dice = first.dice, .hit_on = first.hit_on()})
                                 : dice_text(salvo.dice());
    odds_.summary =
        hits.at_least(1) == 0
            ? fmt::format("Fire from {} at {} cannot score a hit.", field_.name(unit_), field_.name(target))
            : fmt::format("Fire from {} at {}, {}: {:.2f} hits expected, and {} for at least one.",
                          field_.name(unit_), field_.name(target), dice, salvo.expected_hits(),
                          percent(hits.at_least(1), hits.chance(0)));
    odds_.figures.insert(odds_.figures.end(), {{"dice", salvo.dice()},
                                               {"hit_on", first.hit_on()},
                                               {"expected_hits", salvo.expected_hits()},
                                               {"expected_casualties", casualties.mean()}});
    odds_.distributions = {{"hits", hits}, {"casualties", casualties}};
    add_sequels(target, casualties);
  }

  void add_weapons(const MeasuredPair& measured, const Salvo& salvo) {
    for (const Salvo::Part& part : salvo.parts) {
      const Attack& attack = part.volley.attack;
      odds_.throws.push_back({odds_.question.unit, odds_.question.target, false, attack.dice, attack.hit_on(),
                              attack.modifier(), part.group, part_text(part)});
      odds_.is_halved = odds_.is_halved || attack.halvings > 0;
      const FieldUnit& unit = field_.unit(unit_);
      if (part.mounts.front() == kWholeUnit || !unit.mounts[part.mounts.front()].is_figure) continue;
      odds_.throws.back().figures = figures_text(unit, part.mounts);
      for (const int mount : part.mounts)
        odds_.throws.back().figures_mm.push_back(unit.mounts[mount].footprint().centre);
    }
    for (const Salvo::Part& part : salvo_of(field_, measured).parts) {
      const int mount = part.mounts.front();
      if (mount != kWholeUnit && !field_.unit(unit_).mounts[mount].fired_mark.empty())
        odds_.weapons.push_back(part.group);
    }
    if (odds_.weapons.size() == 1) odds_.weapons.clear();
  }

  void opposed_fire(const Attack& attack, std::size_t target) {
    const int against = attack.against.value();
    odds_.throws.push_back({odds_.question.target, odds_.question.unit, true, attack.dice, 0, against});
    odds_.summary = fmt::format("Fire from {} at {}, {}: it has the higher total with a chance of {}.",
                                field_.name(unit_), field_.name(target), attack_text(attack),
                                percent(attack.expected_hits()));
    odds_.figures.insert(odds_.figures.end(), {{"dice", attack.dice},
                                               {"modifier", attack.modifier()},
                                               {"target_modifier", against},
                                               {"win_chance", attack.expected_hits()}});
    odds_.then =
        consequences_of(field_, attack,
                        {Contestant{Parties(field_, unit_, target), attack.modifier(), Occasion::kFired},
                         Contestant{Parties(field_, target, unit_), against, Occasion::kShotAt}});
  }

  void charge() {
    const std::size_t target = enemy();
    const MeasuredPair measured = measure_pair(field_, Gaps(field_), unit_, target);
    const double chance = measured.pair.answers.charge_chance;
    odds_.possible = chance > 0;
    odds_.summary = fmt::format("A charge by {} reaches {} with a chance of {}.", field_.name(unit_),
                                field_.name(target), percent(chance));
    if (const auto held_by = enemy_in_contact(field_, unit_);
        held_by && contact_face(field_, unit_, target).empty()) {
      odds_.summary = fmt::format(
          "{} is in contact with {}. If it were free, a charge would reach {} with a chance of {}.",
          field_.name(unit_), field_.name(*held_by), field_.name(target), percent(chance));
    }
    odds_.figures = {{"gap_mm", measured.pair.gap_mm}, {"charge_chance", chance}};
    const Allowance& allowance = field_.unit(unit_).profile.charge;
    if (odds_.possible && !allowance.dice.dice.empty()) odds_.distributions = {{"total", allowance.totals}};
    add_chance(odds_.outcomes, "arrives", "reaches the enemy", chance);
    add_chance(odds_.outcomes, "falls-short", "does not reach", 1 - chance);
    odds_.why = why_charge(field_, measured);
    add_close_calls(measured.pair, "charge_chance");
  }

  void add_throws(const Melee& melee, std::size_t camp, std::size_t unit, std::size_t target) {
    const std::vector<Unit>& units = scenario_.game().units;
    const std::string prefix = unit == unit_ ? "" : "target_";
    const bool duels = field_.rules().melee.method != AttackMethod::kHits;
    for (const auto& [parties, attack] : melee.blows(camp)) {
      odds_.throws.push_back({units[parties.unit].id, units[*parties.target].id, unit != unit_, attack.dice,
                              duels ? 0 : attack.hit_on(), attack.modifier(), "",
                              duels && !attack.against ? "" : attack_text(attack)});
      if (parties.unit != unit || parties.target != target || !odds_.possible) continue;
      odds_.figures.insert(odds_.figures.end(), {{prefix + "dice", melee.dice_of(unit)},
                                                 {prefix + "modifier", attack.modifier()}});
      if (!duels) odds_.figures.emplace_back(prefix + "hit_on", attack.hit_on());
    }
  }

  void melee() {
    const std::size_t target = enemy();
    const Melee melee(field_, fight_between(field_, unit_, target));
    const std::size_t own = melee.fight().camp_of(unit_);
    const bool has_dice = field_.rules().melee.has_dice();
    odds_.why = melee.why();
    odds_.possible = melee.is_allowed() && has_dice;
    odds_.is_charge_assumed = melee.fight().is_charge_assumed;
    odds_.summary = has_dice ? fmt::format("{} cannot fight {}.", melee.names(own), melee.names(1 - own))
                             : how_they_stand(field_, measure_pair(field_, Gaps(field_), unit_, target).pair);
    add_throws(melee, own, unit_, target);
    add_throws(melee, 1 - own, target, unit_);
    if (!odds_.possible) return;
    const MeleeOdds fight = melee.odds_of_fight();
    const double wins = fight.chance(own == 0 ? MeleeResult::kWon : MeleeResult::kLost);
    const double loses = fight.chance(own == 0 ? MeleeResult::kLost : MeleeResult::kWon);
    const bool both_charge = std::ranges::any_of(melee.fight().contacts,
                                                 [](const Contact& contact) { return contact.charges[1]; });
    odds_.summary = fmt::format(
        both_charge
            ? fmt::runtime(
                  "{} and {} charge each other; the first wins with a chance of {}, and the second {}.")
            : fmt::runtime("A charge by {} beats {} with a chance of {}, and is beaten with a chance of {}."),
        melee.names(0), melee.names(1), percent(fight.chance(MeleeResult::kWon)),
        percent(fight.chance(MeleeResult::kLost)));
    const bool are_several = melee.fight().camps[own].size() > 1;
    for (const std::size_t unit : melee.unsure_charge())
      odds_.unsure_charge.push_back(scenario_.game().units[unit].id);
    if (!odds_.unsure_charge.empty()) odds_.too_close.emplace_back("aspect");
    if (melee.has_unsure_height()) odds_.too_close.emplace_back("height");
    if (const Blow& blow = melee.blows(own).front(); blow.attack.against) {
      odds_.then = consequences_of(field_, blow.attack,
                                   {Contestant{blow.parties, blow.attack.modifier()},
                                    Contestant{melee.blows(1 - own).front().parties, *blow.attack.against}});
    }
    odds_.distributions = {{"hits", fight.hits[own]}, {"target_hits", fight.hits[1 - own]}};
    odds_.figures.insert(odds_.figures.end(), {{"win_chance", wins},
                                               {"expected_hits", fight.hits[own].mean()},
                                               {"target_expected_hits", fight.hits[1 - own].mean()}});
    add_chance(odds_.outcomes, "won", melee.names(own) + (are_several ? " win" : " wins"), wins);
    add_chance(odds_.outcomes, "tied", "neither wins", fight.chance(MeleeResult::kTied));
    add_chance(odds_.outcomes, "lost", melee.names(own) + (are_several ? " are beaten" : " is beaten"),
               loses);
  }

  void move() {
    const UnitFacts& facts = field_.unit(unit_).profile.facts;
    const Allowance allowance = allowance_of(scenario_, field_.state(), unit_, facts,
                                             {.by_road = facts[UnitFact::kOnRoad] != 0}, &odds_.why);
    const double least_mm = allowance.mm_for(allowance.totals.least());
    const bool rolled = !allowance.dice.dice.empty();
    odds_.possible = allowance.most_mm() > 0;
    odds_.summary =
        fmt::format("{} may move {} over open ground.", field_.name(unit_), allowance.text(scenario_));
    if (!field_.rules().movement.is_binding && !odds_.possible) {
      odds_.possible = true;
      odds_.summary = fmt::format("No limit is set to the move of {}.", field_.name(unit_));
      return;
    }
    odds_.figures = {{"least_mm", least_mm}, {"most_mm", allowance.most_mm()}};
    if (rolled) odds_.distributions = {{"total", allowance.totals}};
    std::vector<const GoingRule*> told;
    for (const GoingRule* rule : field_.unit(unit_).profile.going) {
      if (rule == nullptr || std::count(told.begin(), told.end(), rule) > 0) continue;
      odds_.why.push_back(rule->reason(rule->effect_text(field_.rules())));
      told.push_back(rule);
    }
  }

  void roll(const RollRules& rules) {
    const std::string& target = odds_.question.target;
    Roll roll(field_, rules, unit_,
              target.empty() ? std::nullopt : std::optional(scenario_.unit_index(target)));
    odds_.why = roll.why();
    odds_.possible = roll.is_allowed();
    odds_.summary = fmt::format("{}: {} cannot roll.", rules.name, field_.name(unit_));
    if (!odds_.possible) return;
    add_outcomes(roll, 1, "", odds_.outcomes);
    const bool rolled = !roll.dice().dice.empty();
    if (rolled)
      odds_.distributions = {
          {"score", roll.dice().totals().mapped([&](int total) { return roll.score(total); })}};
    const bool is_test = std::any_of(rules.outcomes.begin(), rules.outcomes.end(),
                                     [](const Outcome& outcome) { return outcome.passes; });
    if (is_test) odds_.figures = {{"pass_chance", roll.pass_chance()}};
    odds_.summary =
        fmt::format("{} for {}: {}{}.", rules.name, field_.name(unit_),
                    rolled ? "rolls " + roll.dice().text() : odds_.outcomes.front().text,
                    rolled && is_test ? ", and passes with a chance of " + percent(roll.pass_chance()) : "");
  }

  const Scenario& scenario_;
  std::span<const StandPose> table_;
  Field field_;
  std::size_t unit_;
  Odds odds_;
};

}  // namespace

Odds odds_of(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
             const Question& question) {
  return OddsMaker(scenario, state, table, question).answer();
}

}  // namespace vedette
