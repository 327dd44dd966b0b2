#include "rules/play/contest.h"

#include <fmt/format.h>

namespace vedette {

void set_scores(ActionFacts& action, int score, int against) {
  action[ActionFact::kScore] = score;
  action[ActionFact::kAgainst] = against;
  action[ActionFact::kWon] = fact(score > against);
  action[ActionFact::kTied] = fact(score == against);
  action[ActionFact::kBeaten] = fact(score < against);
}

std::string scores_text(int score, int against) { return fmt::format("{} against {}", score, against); }

std::vector<Odds::Chance> consequences_of(const Field& field, const Attack& attack,
                                          std::array<Contestant, 2> contestants) {
  const Distribution totals = attack.totals();
  std::vector<Odds::Chance> chances;
  for (std::size_t side = 0; side < 2; ++side) {
    Contestant& own = contestants[side];
    const std::vector<Outcome>& lines = field.rules().consequences[static_cast<std::size_t>(own.occasion)];
    std::vector<double> sums(lines.size());
    for (int total = totals.least(); total <= totals.most(); ++total) {
      for (int other = totals.least(); other <= totals.most(); ++other) {
        set_scores(own.parties.action, total + own.modifier, other + contestants[1 - side].modifier);
        const Scope scope = own.parties.scope();
        for (std::size_t i = 0; i < lines.size(); ++i) {
          if (!lines[i].when.holds(scope)) continue;
          sums[i] += totals.chance(total) * totals.chance(other);
          // Nothing more befalls a unit that is lost.
          if (!lines[i].reminder && lines[i].unit.lost && lines[i].unit.lost->holds(scope)) break;
        }
      }
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (sums[i] > 0 && !lines[i].is_quiet)
        chances.push_back({field.scenario().game().units[own.parties.unit].id + ":" + lines[i].id,
                           field.name(own.parties.unit) + ": " + lines[i].reason(), sums[i]});
    }
  }
  return chances;
}

}  // namespace vedette
