#include "rules/play/melee.h"

#include <map>

#include "rules/measuring/pair_reasons.h"

namespace vedette {
namespace {

/// Where the charger's centre was when its charge began.
Vec2 start_of_charge(const Field& field, std::size_t charger) {
  const std::vector<MoveMade>& moves = field.state().units[charger].moves;
  const bool charged = std::any_of(moves.begin(), moves.end(),
                                   [](const MoveMade& move) { return move.kind == MoveKind::kCharge; });
  return charged ? moves.front().start_mm : field.unit(charger).footprint().centre;
}

/// Adds what the defender stands behind or in, seen from where the charge began.
void add_ground(const Field& field, Parties& charger, Parties& defender) {
  const Position& held = *field.unit(defender.unit).position;
  const Vec2 start_mm = start_of_charge(field, charger.unit);
  const Ray approach({start_mm, nearest_part(held.footprint, start_mm).point});
  const Ray to_centre({start_mm, held.footprint.centre});
  for (const auto& [piece, gap_mm] : held.neighbours) {
    if (!within(gap_mm, field.rules().touch_mm)) continue;
    if (!piece->shape.closed && !meets(approach, piece->shape) && !meets(to_centre, piece->shape)) continue;
    if (piece->cover) charger.action[ActionFact::kCover] = 1;
    if (piece->cover && piece->fortified) charger.action[ActionFact::kFortified] = 1;
    if (piece->going == Going::kObstacle || piece->going == Going::kBuilding)
      charger.action[ActionFact::kObstacle] = 1;
  }
  const Aspect aspect = aspect_of(held.footprint, start_mm);
  charger.action[ActionFact::kFlank] = fact(aspect == Aspect::kFlank);
  charger.action[ActionFact::kRear] = fact(aspect == Aspect::kRear);
  charger.action[ActionFact::kCharging] = 1;
  defender.action[ActionFact::kCharged] = 1;
  defender.action[ActionFact::kFlank] = defender.action[ActionFact::kRear] = 0;
  defender.action[ActionFact::kDefendingCover] = charger.action[ActionFact::kCover];
  defender.action[ActionFact::kDefendingObstacle] = charger.action[ActionFact::kObstacle];
}

void weaken(const RuleSet& rules, int losses, UnitFacts& facts) {
  facts[rules.counts_hits ? UnitFact::kHits : UnitFact::kFigures] += rules.counts_hits ? losses : -losses;
  derive_traits(rules, false, facts);
  derive_traits(rules, true, facts);
}

/// Adds up the ways in which a melee can end.
class MeleeTally {
 public:
  explicit MeleeTally(const Melee& melee) : melee_(melee) {}

  void add(Hits hits, double chance) {
    results_[static_cast<std::size_t>(melee_.result(hits))] += chance;
    for (std::size_t side = 0; side < 2; ++side) {
      if (hits[side] >= std::ssize(chances_[side])) chances_[side].resize(hits[side] + 1);
      chances_[side][hits[side]] += chance;
    }
  }

  MeleeOdds odds() const { return {results_, {Distribution(0, chances_[0]), Distribution(0, chances_[1])}}; }

 private:
  const Melee& melee_;
  std::array<double, 3> results_{};
  std::array<std::vector<double>, 2> chances_;
};

}  // namespace

int strength_of(const RuleSet& rules, const UnitFacts& facts) {
  return std::max(0, rules.strength.whole_value({&facts}));
}

Melee::Melee(const Field& field, std::size_t charger, std::size_t defender)
    : field_(&field), parties_{Parties(field, charger, defender), Parties(field, defender, charger)} {
  field.placed_unit(charger);
  field.placed_unit(defender);
  add_ground(field, parties_[0], parties_[1]);
  allowed_ = !field.rules().melee.cannot.any(parties_[0].scope(), &why_);
  ready_dice(allowed_ ? &why_ : nullptr);
}

void Melee::ready_dice(Reasons* why) {
  const RuleSet& rules = field_->rules();
  for (std::size_t side = 0; side < 2; ++side) {
    const Parties& parties = parties_[side];
    Reasons own;
    Reasons umpire_said;
    const Adjustment umpire =
        umpire_adjustment(field_->scenario(), field_->state(), parties.unit, "melee", &umpire_said);
    attacks_[side] = attack_of(rules.melee, parties.scope(), umpire, &own);
    strength_[side] = strength_of(rules, parties.unit_facts);
    add_reasons(own, umpire_said);
    if (why != nullptr) add_reasons(*why, own, field_->name(parties.unit) + ": ");
  }
  if (rules.melee.duels) attacks_[0].dice = attacks_[1].dice = std::min(attacks_[0].dice, attacks_[1].dice);
}

Melee Melee::after_tie(int losses) const {
  Melee next = *this;
  for (Parties& parties : next.parties_) {
    weaken(field_->rules(), losses, parties.unit_facts);
    weaken(field_->rules(), losses, parties.target_facts);
  }
  next.ready_dice(nullptr);
  return next;
}

Hits Melee::duel_hits(std::span<const int> faces, std::span<const int> target_faces) const {
  Hits hits{};
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const int lead = faces[i] + attacks_[0].modifier - target_faces[i] - attacks_[1].modifier;
    if (lead != 0) ++hits[lead > 0 ? 0 : 1];
  }
  return {attacks_[0].final_hits(hits[0]), attacks_[1].final_hits(hits[1])};
}

Hits Melee::capped(Hits hits) const {
  return {std::min(hits[0], strength_[1]), std::min(hits[1], strength_[0])};
}

MeleeResult Melee::result(Hits hits) const {
  hits = capped(hits);
  const bool defender_gone = hits[0] == strength_[1];
  const bool charger_gone = hits[1] == strength_[0];
  if (defender_gone != charger_gone) return defender_gone ? MeleeResult::kWon : MeleeResult::kLost;
  if (defender_gone || !field_->rules().melee.most_hits_wins || hits[0] == hits[1]) return MeleeResult::kTied;
  return hits[0] > hits[1] ? MeleeResult::kWon : MeleeResult::kLost;
}

std::vector<Melee::Exchange> Melee::duels() const {
  const Distribution die = Distribution::of_faces(plain_die(attacks_[0].die_sides).faces);
  const int bonus = attacks_[0].modifier - attacks_[1].modifier;
  const Distribution lead = die.plus(die.mapped([&](int face) { return bonus - face; }));
  const double wins = lead.at_least(1);
  const double decided = 1 - lead.chance(0);
  // So many pairs are not drawn, and the charger wins each of those with the same chance.
  const Distribution pairs_decided = Distribution(0, {1 - decided, decided}).repeated(attacks_[0].dice);
  const double share_won = std::min(1.0, wins / decided);
  const Distribution one_won(0, {1 - share_won, share_won});
  std::vector<Exchange> exchanges;
  const int fewest = pairs_decided.least_possible();
  Distribution won = one_won.repeated(fewest);
  for (int pairs = fewest; pairs <= pairs_decided.most(); ++pairs, won = won.plus(one_won)) {
    for (int hits = won.least_possible(); hits <= won.most(); ++hits) {
      exchanges.push_back({capped({attacks_[0].final_hits(hits), attacks_[1].final_hits(pairs - hits)}),
                           pairs_decided.chance(pairs) * won.chance(hits)});
    }
  }
  return exchanges;
}

std::vector<Melee::Exchange> Melee::round() const {
  if (field_->rules().melee.duels) return duels();
  const Distribution given =
      attacks_[0].hits().mapped([&](int hits) { return std::min(hits, strength_[1]); });
  const Distribution taken =
      attacks_[1].hits().mapped([&](int hits) { return std::min(hits, strength_[0]); });
  std::vector<Exchange> exchanges;
  const int fewest_taken = taken.least_possible();
  for (int hits = given.least_possible(); hits <= given.most(); ++hits) {
    for (int back = fewest_taken; back <= taken.most(); ++back)
      exchanges.push_back({{hits, back}, given.chance(hits) * taken.chance(back)});
  }
  return exchanges;
}

MeleeOdds Melee::odds_of_round() const {
  MeleeTally tally(*this);
  for (const Exchange& exchange : round()) tally.add(exchange.hits, exchange.chance);
  return tally.odds();
}

MeleeOdds Melee::odds_of_fight() const {
  if (!field_->rules().melee.refight_ties) return odds_of_round();
  // A tie costs both sides the same, so one number says where a new round starts. A round without a hit only
  // starts itself again, which is allowed for by dividing its chance out.
  constexpr double kNegligible = 1e-15;
  std::map<int, double> chance_of_start{{0, 1}};
  MeleeTally tally(*this);
  for (const auto& [losses, reached] : chance_of_start) {
    if (reached < kNegligible) continue;
    const Melee now = after_tie(losses);
    std::vector<Exchange> exchanges = now.round();
    std::erase_if(exchanges, [](const Exchange& each) { return each.hits == Hits{} || each.chance == 0; });
    if (exchanges.empty()) tally.add({losses, losses}, reached);
    double any_hit = 0;
    for (const Exchange& exchange : exchanges) any_hit += exchange.chance;
    for (const auto& [hits, chance] : exchanges) {
      const double share = reached * chance / any_hit;
      if (hits[0] == hits[1] && hits[0] < std::min(now.strength_[0], now.strength_[1])) {
        chance_of_start[losses + hits[0]] += share;
      } else {
        tally.add({losses + hits[0], losses + hits[1]}, share);
      }
    }
  }
  return tally.odds();
}

}  // namespace vedette
