#include "rules/play/melee.h"

#include <map>
#include <numeric>

#include <fmt/format.h>

#include "rules/measuring/elevation.h"
#include "rules/measuring/pair_reasons.h"

namespace vedette {
namespace {

constexpr double kNegligibleChance = 1e-15;

/// Where the charger's `quarter_point` was when its charge began.
Vec2 start_of_charge(const Field& field, std::size_t charger) {
  const std::vector<MoveMade>& moves = field.state().units[charger].moves;
  const bool charged = std::any_of(moves.begin(), moves.end(),
                                   [](const MoveMade& move) { return move.kind == MoveKind::kCharge; });
  return charged ? moves.front().start_mm : quarter_point(field.rules(), field.unit(charger).footprint());
}

Quarter quarter_charged(const Field& field, std::size_t charger, std::size_t enemy) {
  return quarter_of(field.unit(enemy).footprint(), start_of_charge(field, charger),
                    field.rules().quarters_from_corners);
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
  defender.action[ActionFact::kDefendingCover] = charger.action[ActionFact::kCover];
  defender.action[ActionFact::kDefendingObstacle] = charger.action[ActionFact::kObstacle];
}

/// Says how one of the two in a contact comes to be in it.
void add_approach(const Field& field, bool charges, bool is_charged, Parties& own, Parties& enemy) {
  const Aspect aspect =
      ruled_aspect(field, own.unit, enemy.unit)
          .value_or(charges ? quarter_charged(field, own.unit, enemy.unit).aspect : Aspect::kFront);
  own.action[ActionFact::kFlank] = fact(aspect == Aspect::kFlank);
  own.action[ActionFact::kRear] = fact(aspect == Aspect::kRear);
  own.action[ActionFact::kCharging] = fact(charges);
  own.action[ActionFact::kCharged] = fact(is_charged || !charges);
  // A unit that counter-charges has left its cover.
  if (charges && !is_charged) add_ground(field, own, enemy);
}

std::size_t place_among(const std::vector<std::size_t>& camp, std::size_t unit) {
  return std::ranges::find(camp, unit) - camp.begin();
}

bool turns_on_height(const Field& field, const Parties& parties) {
  const RuleSet& rules = field.rules();
  const Position& own = *field.unit(parties.unit).position;
  const Position& other = *field.unit(parties.target.value()).position;
  const Attack as_measured = attack_of(rules.melee, parties.scope(), {}, nullptr);
  return std::ranges::any_of(std::array{-kSigmas, kSigmas}, [&](double sigmas) {
    ActionFacts action = parties.action;
    set_elevation(rules, own, other, sigmas, action);
    const FactsAtHeight unit(rules, parties.unit_facts, own, sigmas);
    const FactsAtHeight target(rules, parties.target_facts, other, -sigmas);
    return attack_of(rules.melee, {unit.get(), target.get(), &action}, {}, nullptr) != as_measured;
  });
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

void weaken(const Scenario& scenario, std::size_t unit, int losses, UnitFacts& facts) {
  const RuleSet& rules = scenario.rules();
  const bool counts_hits = scenario.counts_hits(unit);
  facts[counts_hits ? UnitFact::kHits : UnitFact::kFigures] += counts_hits ? losses : -losses;
  derive_traits(rules, false, facts);
  derive_traits(rules, true, facts);
}

Melee::Melee(const Field& field, Fight fight) : field_(&field), fight_(std::move(fight)) {
  for (const auto& [units, charges, length_mm] : fight_.contacts) {
    for (std::size_t camp = 0; camp < 2; ++camp)
      blows_[camp].push_back({Parties(field, units[camp], units[1 - camp])});
    for (std::size_t camp = 0; camp < 2; ++camp)
      add_approach(field, charges[camp], charges[1 - camp], blows_[camp].back().parties,
                   blows_[1 - camp].back().parties);
  }
  const auto is_barred = [&](const Blow& blow) {
    if (!only_overlap(field, blow.parties.unit, blow.parties.target.value()))
      return field.rules().melee.cannot.any(blow.parties.scope(), &why_);
    why_.emplace_back("neither has its front against the other, so they only overlap");
    return true;
  };
  allowed_ = !std::ranges::all_of(blows_[0], is_barred);
  ready_dice(allowed_ ? &why_ : nullptr);
  if (allowed_ && field.rules().quarters_from_corners) doubt_aspects();
  if (allowed_) doubt_heights();
}

void Melee::doubt_heights() {
  for (std::size_t contact = 0; contact < fight_.contacts.size(); ++contact) {
    const auto is_unsure = [&](const std::vector<Blow>& blows) {
      return turns_on_height(*field_, blows[contact].parties);
    };
    if (std::ranges::none_of(blows_, is_unsure)) continue;
    has_unsure_height_ = true;
    const auto& units = fight_.contacts[contact].units;
    why_.push_back(fmt::format("too close to call: the dice turn on how high {} and {} stand",
                               field_->name(units[0]), field_->name(units[1])));
  }
}

void Melee::doubt_aspects() {
  for (const Contact& contact : fight_.contacts) {
    for (std::size_t camp = 0; camp < 2; ++camp) {
      const std::size_t unit = contact.units[camp];
      const std::size_t enemy = contact.units[1 - camp];
      if (!contact.charges[camp] || ruled_aspect(*field_, unit, enemy)) continue;
      const Quarter quarter = quarter_charged(*field_, unit, enemy);
      const double sigma_mm = quarter_sigma_mm(
          field_->unit(enemy).footprint(), field_->unit(unit).footprint(), start_of_charge(*field_, unit));
      if (sigma_mm == 0 || !within(quarter.margin_mm, kSigmas * sigma_mm)) continue;
      unsure_charge_ = {unit, enemy};
      why_.push_back(fmt::format(
          "too close to call: {} may have begun its charge in the {} of {}, and not the {}",
          field_->name(unit), aspect_name(quarter.other), field_->name(enemy), aspect_name(quarter.aspect)));
    }
  }
}

Attack Melee::attack_in(std::size_t camp, std::size_t contact, Reasons* why) const {
  const Parties& parties = blows_[camp][contact].parties;
  Reasons own;
  Reasons umpire_said;
  const Adjustment umpire =
      umpire_adjustment(field_->scenario(), field_->state(), parties.unit, "melee", &umpire_said);
  Attack attack = attack_of(field_->rules().melee, parties.scope(), umpire, &own);
  add_reasons(own, umpire_said);

  std::vector<int> lengths_mm;
  lengths_mm.reserve(fight_.contacts.size());
  for (const Contact& each : fight_.contacts)
    lengths_mm.push_back(each.units[camp] == parties.unit ? each.length_mm : 0);
  std::string who = field_->name(parties.unit);
  if (std::ranges::count(lengths_mm, 0) + 1 < std::ssize(lengths_mm)) {
    attack.dice = shared_out(attack.dice, lengths_mm)[contact];
    own.push_back(
        fmt::format("its share by the length of their contact: {} (ruling)", dice_text(attack.dice)));
    who += " against " + field_->name(*parties.target);
  }
  if (why != nullptr) add_reasons(*why, own, who + ": ");
  return attack;
}

void Melee::ready_dice(Reasons* why) {
  for (std::size_t camp = 0; camp < 2; ++camp) {
    strengths_[camp].resize(fight_.camps[camp].size());
    for (std::size_t contact = 0; contact < fight_.contacts.size(); ++contact) {
      Blow& blow = blows_[camp][contact];
      blow.attack = attack_in(camp, contact, why);
      strengths_[camp][place_among(fight_.camps[camp], blow.parties.unit)] =
          strength_of(field_->rules(), blow.parties.unit_facts);
    }
  }
  const AttackMethod method = field_->rules().melee.method;
  for (std::size_t contact = 0; contact < fight_.contacts.size(); ++contact) {
    Attack& first = blows_[0][contact].attack;
    Attack& second = blows_[1][contact].attack;
    if (method == AttackMethod::kDuels) first.dice = second.dice = std::min(first.dice, second.dice);
    if (method != AttackMethod::kTotals) continue;
    first.against = second.modifier();
    second.against = first.modifier();
  }
}

int Melee::dice_of(std::size_t unit) const {
  int dice = 0;
  for (const Blow& blow : blows_[fight_.camp_of(unit)])
    dice += blow.parties.unit == unit ? blow.attack.dice : 0;
  return dice;
}

std::string Melee::names(std::size_t camp) const {
  const std::vector<std::size_t>& units = fight_.camps[camp];
  std::string names;
  for (const std::size_t unit : units)
    names += (names.empty() ? "" : unit == units.back() ? " and " : ", ") + field_->name(unit);
  return names;
}

std::vector<int> Melee::by_victim(std::size_t camp, std::span<const int> numbers) const {
  const std::vector<std::size_t>& victims = fight_.camps[1 - camp];
  std::vector<int> sums(victims.size());
  for (std::size_t contact = 0; contact < numbers.size(); ++contact)
    sums[place_among(victims, fight_.contacts[contact].units[1 - camp])] += numbers[contact];
  return sums;
}

std::vector<int> Melee::losses_to(std::size_t camp, std::span<const int> hits) const {
  std::vector<int> losses = by_victim(camp, hits);
  for (std::size_t i = 0; i < losses.size(); ++i) losses[i] = std::min(losses[i], strengths_[1 - camp][i]);
  return losses;
}

std::vector<int> Melee::losses_to(std::size_t camp, int hits) const {
  std::vector<int> dice;
  dice.reserve(blows_[camp].size());
  for (const Blow& blow : blows_[camp]) dice.push_back(blow.attack.dice);
  return shared_out(hits, by_victim(camp, dice), strengths_[1 - camp]);
}

Melee Melee::after_tie(int losses) const {
  Melee next = *this;
  const std::array lost{losses_to(1, losses), losses_to(0, losses)};
  const auto wear_down = [&](std::size_t unit, UnitFacts& facts) {
    const std::size_t camp = fight_.camp_of(unit);
    weaken(field_->scenario(), unit, lost[camp][place_among(fight_.camps[camp], unit)], facts);
  };
  for (std::vector<Blow>& blows : next.blows_) {
    for (Blow& blow : blows) {
      wear_down(blow.parties.unit, blow.parties.unit_facts);
      wear_down(*blow.parties.target, blow.parties.target_facts);
    }
  }
  next.ready_dice(nullptr);
  return next;
}

Hits Melee::duel_hits(std::size_t contact, std::span<const int> faces,
                      std::span<const int> target_faces) const {
  const Attack& first = blows_[0][contact].attack;
  const Attack& second = blows_[1][contact].attack;
  Hits hits{};
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const int lead = faces[i] + first.modifier() - target_faces[i] - second.modifier();
    if (lead != 0) ++hits[lead > 0 ? 0 : 1];
  }
  return {first.final_hits(hits[0]), second.final_hits(hits[1])};
}

int Melee::strength(std::size_t camp) const {
  return std::reduce(strengths_[camp].begin(), strengths_[camp].end());
}

Hits Melee::capped(Hits hits) const {
  return {std::min(hits[0], strength(1)), std::min(hits[1], strength(0))};
}

MeleeResult Melee::result(Hits hits) const {
  hits = capped(hits);
  const bool second_gone = hits[0] == strength(1);
  const bool first_gone = hits[1] == strength(0);
  if (second_gone != first_gone) return second_gone ? MeleeResult::kWon : MeleeResult::kLost;
  if (second_gone || !field_->rules().melee.most_hits_wins || hits[0] == hits[1]) return MeleeResult::kTied;
  return hits[0] > hits[1] ? MeleeResult::kWon : MeleeResult::kLost;
}

std::vector<Melee::Exchange> Melee::duels(std::size_t contact) const {
  const Attack& first = blows_[0][contact].attack;
  const Attack& second = blows_[1][contact].attack;
  const Distribution die = Distribution::of_faces(plain_die(first.die_sides()).faces);
  const int bonus = first.modifier() - second.modifier();
  const Distribution lead = die.plus(die.mapped([&](int face) { return bonus - face; }));
  const double wins = lead.at_least(1);
  const double decided = 1 - lead.chance(0);
  // So many pairs are not drawn, and the first wins each of those with the same chance.
  const Distribution pairs_decided = Distribution(0, {1 - decided, decided}).repeated(first.dice);
  const double share_won = std::min(1.0, wins / decided);
  const Distribution one_won(0, {1 - share_won, share_won});
  std::vector<Exchange> exchanges;
  const int fewest = pairs_decided.least_possible();
  Distribution won = one_won.repeated(fewest);
  for (int pairs = fewest; pairs <= pairs_decided.most(); ++pairs, won = won.plus(one_won)) {
    for (int hits = won.least_possible(); hits <= won.most(); ++hits) {
      exchanges.push_back({capped({first.final_hits(hits), second.final_hits(pairs - hits)}),
                           pairs_decided.chance(pairs) * won.chance(hits)});
    }
  }
  return exchanges;
}

Distribution Melee::hits_of(std::size_t camp) const {
  const std::vector<std::size_t>& victims = fight_.camps[1 - camp];
  Distribution all;
  for (std::size_t i = 0; i < victims.size(); ++i) {
    Distribution on_one;
    for (const Blow& blow : blows_[camp]) {
      if (blow.parties.target == victims[i]) on_one = on_one.plus(blow.attack.hits());
    }
    all = all.plus(on_one.mapped([&](int hits) { return std::min(hits, strengths_[1 - camp][i]); }));
  }
  return all;
}

std::vector<Melee::Exchange> Melee::round() const {
  std::vector<Exchange> exchanges;
  if (field_->rules().melee.method == AttackMethod::kTotals) {
    const double wins = blows_[0].front().attack.expected_hits();
    const double loses = blows_[1].front().attack.expected_hits();
    return {{{1, 0}, wins}, {{0, 0}, std::max(0.0, 1 - wins - loses)}, {{0, 1}, loses}};
  }
  if (field_->rules().melee.method == AttackMethod::kHits) {
    const Distribution given = hits_of(0);
    const Distribution taken = hits_of(1);
    const int fewest_taken = taken.least_possible();
    for (int hits = given.least_possible(); hits <= given.most(); ++hits) {
      for (int back = fewest_taken; back <= taken.most(); ++back)
        exchanges.push_back({{hits, back}, given.chance(hits) * taken.chance(back)});
    }
    return exchanges;
  }
  exchanges = duels(0);
  const auto is_negligible = [](const Exchange& each) { return each.chance < kNegligibleChance; };
  for (std::size_t contact = 1; contact < fight_.contacts.size(); ++contact) {
    std::vector<Exchange> more = duels(contact);
    std::erase_if(more, is_negligible);
    std::erase_if(exchanges, is_negligible);
    std::map<Hits, double> sums;
    for (const Exchange& one : exchanges) {
      for (const Exchange& other : more)
        sums[capped({one.hits[0] + other.hits[0], one.hits[1] + other.hits[1]})] += one.chance * other.chance;
    }
    exchanges.clear();
    for (const auto& [hits, chance] : sums) exchanges.push_back({hits, chance});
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
  std::map<int, double> chance_of_start{{0, 1}};
  MeleeTally tally(*this);
  for (const auto& [losses, reached] : chance_of_start) {
    if (reached < kNegligibleChance) continue;
    const Melee now = after_tie(losses);
    std::vector<Exchange> exchanges = now.round();
    std::erase_if(exchanges, [](const Exchange& each) { return each.hits == Hits{} || each.chance == 0; });
    if (exchanges.empty()) tally.add({losses, losses}, reached);
    double any_hit = 0;
    for (const Exchange& exchange : exchanges) any_hit += exchange.chance;
    for (const auto& [hits, chance] : exchanges) {
      const double share = reached * chance / any_hit;
      if (hits[0] == hits[1] && hits[0] < std::min(now.strength(0), now.strength(1))) {
        chance_of_start[losses + hits[0]] += share;
      } else {
        tally.add({losses + hits[0], losses + hits[1]}, share);
      }
    }
  }
  return tally.odds();
}

}  // namespace vedette
