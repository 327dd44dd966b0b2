#include "rules/measuring/attack.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/words.h"

namespace vedette {
namespace {

/// Calls `visit(fate, chance)` for each face that a die may end with.
template <typename Visit>
void for_each_fate(const Stage& stage, Visit visit) {
  if (stage.needs == 0) return visit(stage.unthrown(), 1.0);
  const int sides = stage.rules->die_sides;
  int again = 0;
  for (int face = 1; face <= sides && stage.has_rerolls(); ++face)
    again += stage.fate_of(face).is_rolled_again ? 1 : 0;
  for (int face = 1; face <= sides; ++face) {
    const Stage::Fate fate = stage.fate_of(face);
    visit(fate, ((fate.is_rolled_again ? 0.0 : sides) + again) / (sides * sides));
  }
}

/// What one die comes to. It is worked out from the last stage back, since a die that enters a stage comes to
/// the same whatever brought it there.
Distribution from_a_die(const Attack& attack) {
  std::vector<Distribution> entering(attack.stages.size() + 1, Distribution(1, {1.0}));
  for (std::size_t stage = attack.stages.size(); stage-- > 0;) {
    std::vector<double> chances(kMostFromADie + 1);
    for_each_fate(attack.stages[stage], [&](const Stage::Fate& fate, double chance) {
      const Distribution after = entering[std::max(stage, fate.skips) + 1].repeated(fate.goes_on);
      for (int hits = after.least(); hits <= after.most(); ++hits)
        chances[hits] += chance * after.chance(hits);
    });
    entering[stage] = {0, std::move(chances)};
  }
  return entering.front();
}

double mean_from_a_die(const Attack& attack) {
  std::array<double, kMostStages + 1> entering{};
  entering[attack.stages.size()] = 1;
  for (std::size_t stage = attack.stages.size(); stage-- > 0;) {
    for_each_fate(attack.stages[stage], [&](const Stage::Fate& fate, double chance) {
      entering[stage] += chance * fate.goes_on * entering[std::max(stage, fate.skips) + 1];
    });
  }
  return entering.front();
}

Stage stage_of(const AttackRules& attack, const StageRules& rules, const Scope& scope, int bonus,
               Reasons* why) {
  Stage stage{&rules};
  const int needs = rules.needs.whole_value(scope, why);
  if (needs <= 0 && &rules != &attack.stages.front()) {
    if (why != nullptr) *why = {"none is thrown"};
    return stage;
  }
  const int two_on = rules.two_on.whole_value(scope, why);
  stage.modifier = rules.modifiers.whole_value(scope, why) + bonus;
  stage.needs = std::max(1, needs - stage.modifier);
  stage.two_on = two_on > 0 ? std::max(1, two_on - stage.modifier) : 0;
  stage.rerolls_failures = rules.reroll_failures.any(scope);
  for (const Term& line : rules.reroll_failures.terms) {
    if (why != nullptr && line.when.holds(scope))
      why->push_back(line.reason(line.reminder ? "" : "failures are rolled again"));
  }
  for (std::size_t i = 0; i < rules.naturals.size(); ++i) {
    const Natural& line = rules.naturals[i];
    if (!line.when.holds(scope)) continue;
    if (why != nullptr) why->push_back(line.reason(line.effect_text(attack.stages)));
    stage.naturals[i] = !line.reminder;
  }
  return stage;
}

/// A later stage that no die can change is not worth throwing.
bool changes_nothing(const Stage& stage) {
  bool is_idle = true;
  for_each_fate(stage, [&](const Stage::Fate& fate, double) {
    is_idle = is_idle && fate.goes_on == 1 && fate.skips == 0;
  });
  return is_idle;
}

/// The lowest face that succeeds, with what natural rolls do.
std::string needs_text(const Stage& stage) {
  for (int face = 1; face <= stage.rules->die_sides && stage.needs > 0; ++face) {
    if (stage.fate_of(face).successes > 0) return fmt::format("{}+", face);
  }
  return stage.needs > 0 ? "out of reach" : "none";
}

}  // namespace

Stage::Fate Stage::fate_of(int face) const {
  Fate fate{.successes = face < needs ? 0 : two_on > 0 && face >= two_on ? 2 : 1};
  for (std::size_t i = 0; naturals.any() && i < rules->naturals.size(); ++i) {
    const Natural& line = rules->naturals[i];
    if (!naturals[i] || std::ranges::count(line.faces, face) == 0) continue;
    fate.successes = line.scores.value_or(fate.successes);
    fate.skips = std::max(fate.skips, line.skips);
    fate.is_rolled_again = fate.is_rolled_again || line.rerolls;
  }
  fate.is_rolled_again = fate.is_rolled_again || (rerolls_failures && fate.successes == 0);
  fate.goes_on = !rules->saves ? fate.successes : fate.successes == 0 ? 1 : 0;
  return fate;
}

bool Stage::has_rerolls() const {
  for (std::size_t i = 0; i < rules->naturals.size(); ++i) {
    if (naturals[i] && rules->naturals[i].rerolls) return true;
  }
  return rerolls_failures;
}

Distribution Attack::totals() const {
  return Distribution::of_faces(plain_die(die_sides()).faces).repeated(dice);
}

int Attack::final_hits(int rolled) const {
  rolled *= damage;
  for (std::size_t i = 0; i < halvings; ++i) rolled = (rolled + (rounds_up[i] ? 1 : 0)) / 2;
  return rolled;
}

Distribution Attack::hits() const {
  if (!against)
    return from_a_die(*this).repeated(dice).mapped([&](int rolled) { return final_hits(rolled); });
  const Distribution own = totals();
  double wins = 0;
  for (int other = own.least(); other <= own.most(); ++other)
    wins += own.chance(other) * own.at_least(other + *against - modifier() + 1);
  return {0, {1 - wins, wins}};
}

double Attack::expected_hits() const {
  return halvings == 0 && !against ? dice * damage * mean_from_a_die(*this) : hits().mean();
}

Attack attack_of(const AttackRules& rules, const Scope& scope, Adjustment umpire, Reasons* why) {
  Attack attack{.dice = rules.dice.terms.empty() ? (rules.has_dice() ? 1 : 0)
                                                 : std::max(0, rules.dice.whole_value(scope, why))};
  attack.stages.push_back(
      stage_of(rules, rules.stages.front(), scope, static_cast<int>(std::lround(umpire.add)), why));
  Reasons reasons;
  const auto tell_under = [&](const std::string& heading) {
    for (const std::string& reason : std::exchange(reasons, {}))
      why->push_back(fmt::format("{}, {}", heading, reason));
  };
  Reasons* const later = why != nullptr ? &reasons : nullptr;
  if (rules.method == AttackMethod::kTotals) {
    attack.against = rules.against.whole_value(scope, later);
    if (why != nullptr) tell_under("for the target");
    return attack;
  }
  for (const StageRules& each : std::span(rules.stages).subspan(1)) {
    Stage& stage = attack.stages.emplace_back(stage_of(rules, each, scope, 0, later));
    if (changes_nothing(stage)) stage = {&each};
    if (why != nullptr) tell_under(lower_case(each.name));
  }
  if (!rules.damage.terms.empty()) {
    const int damage = rules.damage.whole_value(scope);
    attack.damage = std::clamp(damage, 1, kMostDamage);
    if (damage > 1) rules.damage.value(scope, why);
    if (damage > kMostDamage && why != nullptr)
      why->push_back(fmt::format("that is beyond Vedette's limit, so it counts as {}", kMostDamage));
  }
  for (const Term& term : rules.halving.terms) {
    if (!term.when.holds(scope)) continue;
    if (why != nullptr) why->push_back(term.reason(rules.halving.effect_text(term, "")));
    if (!term.reminder) attack.rounds_up[attack.halvings++] = term.change == Change::kHalveUp;
  }
  attack.halvings = std::min(attack.halvings + umpire.halvings, kMostHalvings);
  return attack;
}

std::string dice_text(int dice) { return fmt::format("{} {}", dice, dice == 1 ? "die" : "dice"); }

std::string total_text(int dice, int die_sides, int modifier) {
  return fmt::format("{}D{}{}", dice == 1 ? "" : std::to_string(dice), die_sides,
                     modifier == 0 ? "" : fmt::format("{:+}", modifier));
}

std::string attack_text(const Attack& attack) {
  if (attack.against)
    return total_text(attack.dice, attack.die_sides(), attack.modifier()) + " against " +
           total_text(attack.dice, attack.die_sides(), *attack.against);
  std::vector<std::string> steps;
  for (const Stage& stage : attack.stages)
    steps.push_back(lower_case(stage.rules->name) + " " + needs_text(stage) +
                    (stage.has_rerolls() ? " with re-rolls" : ""));
  if (attack.damage > 1) steps.push_back(counted(attack.damage, "hit") + " each");
  return fmt::format("{}: {}", dice_text(attack.dice), fmt::join(steps, ", "));
}

}  // namespace vedette
