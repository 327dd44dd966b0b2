#include "rules/measuring/attack.h"

#include <algorithm>

namespace vedette {
namespace {

/// The chances of no, one and two hits from a die.
std::array<double, 3> chances_of_die(const Attack& attack) {
  std::array<double, 3> chances{};
  for (int face = 1; face <= attack.die_sides; ++face) chances[attack.hits_of_face(face)] += 1;
  for (double& chance : chances) chance /= attack.die_sides;
  const double miss = chances[0];
  if (attack.rerolls_misses) chances = {miss * miss, chances[1] * (1 + miss), chances[2] * (1 + miss)};
  return chances;
}

Distribution rolled_hits(const Attack& attack) {
  const std::array<double, 3> chances = chances_of_die(attack);
  return Distribution(0, {chances.begin(), chances.end()}).repeated(attack.dice);
}

}  // namespace

int Attack::final_hits(int rolled) const {
  for (std::size_t i = 0; i < halvings; ++i) rolled = (rolled + (rounds_up[i] ? 1 : 0)) / 2;
  return rolled;
}

Distribution Attack::hits() const {
  return rolled_hits(*this).mapped([&](int rolled) { return final_hits(rolled); });
}

double Attack::expected_hits() const {
  if (halvings == 0) {
    const std::array<double, 3> chances = chances_of_die(*this);
    return dice * (chances[1] + 2 * chances[2]);
  }
  const Distribution rolled = rolled_hits(*this);
  double sum = 0;
  for (int each = rolled.least(); each <= rolled.most(); ++each)
    sum += final_hits(each) * rolled.chance(each);
  return sum;
}

Attack attack_of(const AttackRules& rules, const Scope& scope, Adjustment umpire, Reasons* why) {
  Attack attack{.dice = std::max(0, rules.dice.whole_value(scope, why)), .die_sides = rules.die_sides};
  const int hit_on = rules.hit_on.whole_value(scope, why);
  const int two_hits_on = rules.two_hits_on.whole_value(scope, why);
  attack.modifier = rules.modifiers.whole_value(scope, why) + static_cast<int>(std::lround(umpire.add));
  attack.hit_on = std::max(1, hit_on - attack.modifier);
  attack.two_hits_on = two_hits_on > 0 ? std::max(1, two_hits_on - attack.modifier) : 0;
  attack.rerolls_misses = rules.reroll_misses.any(scope, why);
  for (const Term& term : rules.halving.terms) {
    if (!term.when.holds(scope)) continue;
    if (why != nullptr) why->push_back(term.reason(rules.halving.effect_text(term, "")));
    if (!term.reminder) attack.rounds_up[attack.halvings++] = term.change == Change::kHalveUp;
  }
  attack.halvings = std::min(attack.halvings + umpire.halvings, kMostHalvings);
  return attack;
}

}  // namespace vedette
