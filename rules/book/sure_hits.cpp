#include "rules/book/sure_hits.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/text.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Rules are read whenever a game is, so the search ends here even if they are huge.
constexpr int kMostTrials = 2000;
/// Enough for a die under any likely rule.
constexpr int kManyFigures = 24;

struct Attacker {
  const UnitType* type;
  const Weapon* weapon;
  const Arm* arm = nullptr;
};

/// Each type with each of its weapons, and then the usual type with those that no type carries.
std::vector<Attacker> attackers_of(const RuleSet& rules) {
  std::vector<Attacker> all;
  for (const UnitType& type : rules.types) {
    if (type.troop_class == TroopClass::kLeader) continue;
    all.push_back({&type, &rules.weapon(type.weapon)});
    for (const Arm& arm : type.arms) all.push_back({&type, &rules.weapon(arm.weapon), &arm});
  }
  for (const Weapon& weapon : rules.weapons) {
    if (!weapon.fires.empty() && std::ranges::count(all, &weapon, &Attacker::weapon) == 0)
      all.push_back({&rules.usual_type(), &weapon});
  }
  return all;
}

UnitFacts plain_facts(const RuleSet& rules, const Attacker& attacker) {
  const auto& [type, weapon, arm] = attacker;
  const Vocabulary& words = rules.vocabulary;
  UnitFacts facts{std::vector<double>(words.unit_word_count())};
  facts[UnitFact::kType] = words[UnitFact::kType].place_of(type->id);
  facts[UnitFact::kClass] = static_cast<double>(type->troop_class);
  facts[UnitFact::kWeapon] = words[UnitFact::kWeapon].place_of(weapon->id);
  facts[UnitFact::kFormation] = words[UnitFact::kFormation].place_of(rules.usual_formation(*type, *weapon));
  for (const UnitFact fact : {UnitFact::kFigures, UnitFact::kFullFigures, UnitFact::kFiring})
    facts[fact] = std::max(type->figures, kManyFigures);
  facts[UnitFact::kStands] = facts[UnitFact::kRanks] = 1;
  for (const Stat& value : rules.values) facts.values[value.slot] = value.usual;
  for (const Stat& stat : rules.stats) {
    facts.values[stat.slot] = stat.usual;
    for (const auto* given : {&type->stats, &weapon->stats, arm != nullptr ? &arm->stats : &weapon->stats}) {
      if (given->contains(stat.id)) facts.values[stat.slot] = given->at(stat.id);
    }
  }
  return facts;
}

class SureHitSearch {
 public:
  SureHitSearch(const RuleSet& rules, const AttackRules& attack)
      : rules_(rules), attack_(attack), needs_(attack.stages.front().needs) {
    for (const Term& term : needs_.terms) {
      for (const ActionFact fact :
           {ActionFact::kCover, ActionFact::kFortified, ActionFact::kEnfilade, ActionFact::kFlank,
            ActionFact::kRear, ActionFact::kObstacle, ActionFact::kCharging, ActionFact::kCharged}) {
        if (term.when.reads(fact)) circumstances_.insert(fact);
      }
      for (const std::size_t slot : term.when.slots()) {
        if (std::ranges::count(rules.marks, slot, &Mark::slot) > 0) marks_.insert(slot);
      }
    }
  }

  bool has_more() const {
    return attack_.method == AttackMethod::kHits && attack_.has_dice() && trials_ < kMostTrials;
  }

  bool finds(const UnitFacts& unit, const ActionFacts& action) {
    const auto in_circumstance = [&](ActionFact fact) {
      ActionFacts other = action;
      other[fact] = 1;
      return is_sure(unit, other);
    };
    const auto with_mark = [&](std::size_t slot) {
      UnitFacts other = unit;
      other.values[slot] = 1;
      return is_sure(std::move(other), action);
    };
    return is_sure(unit, action) || std::ranges::any_of(circumstances_, in_circumstance) ||
           std::ranges::any_of(marks_, with_mark);
  }

 private:
  bool is_sure(UnitFacts unit, const ActionFacts& action) {
    if (!has_more()) return false;
    ++trials_;
    for (const Trait& trait : rules_.traits) unit.values[trait.slot] = trait.value.value({&unit});
    const Scope scope{&unit, &unit, &action};
    if (needs_.whole_value(scope) > 0 || attack_.cannot.any(scope) || attack_.dice.whole_value(scope) <= 0)
      return false;
    // A 0 that is written out, or that a sum comes to, is meant. A stat of 0 is only one that nobody gave.
    return std::ranges::none_of(needs_.terms, [&](const Term& term) {
      const std::vector<std::size_t> slots = term.value.slots();
      const bool is_one_stat = term.value.part_count() == 2 && slots.size() == 1;
      return term.change == Change::kSet && !term.reminder && !is_one_stat && term.when.holds(scope);
    });
  }

  const RuleSet& rules_;
  const AttackRules& attack_;
  const Formula& needs_;
  std::set<ActionFact> circumstances_;
  std::set<std::size_t> marks_;
  int trials_ = 0;
};

SureHit sure_hit(const std::string& part, const Attacker& attacker, const std::string& how) {
  return {part, fmt::format("nothing says what {} need to hit {}, so every die would hit; add a line that "
                            "gives the number, or 1 if they never miss",
                            with_replaced(attacker.type->id, "-", " "), with_replaced(how, "-", " "))};
}

}  // namespace

std::optional<SureHit> first_sure_hit(const RuleSet& rules) {
  SureHitSearch shooting(rules, rules.shooting);
  SureHitSearch melee(rules, rules.melee);
  for (const Attacker& attacker : attackers_of(rules)) {
    if (!shooting.has_more() && !melee.has_more()) break;
    const UnitFacts unit = plain_facts(rules, attacker);
    for (const Weapon::Fire& fire : attacker.weapon->fires) {
      for (const Weapon::Band& band : fire.bands) {
        ActionFacts shot;
        shot[ActionFact::kBand] = band.kind;
        shot[ActionFact::kFire] = fire.kind;
        shot[ActionFact::kRange] = shot[ActionFact::kGap] = band.range.value({&unit});
        shot[ActionFact::kInArc] = shot[ActionFact::kInSight] = 1;
        if (!shooting.finds(unit, shot)) continue;
        const std::string& name = rules.vocabulary[ActionFact::kBand].kinds[band.kind];
        return sure_hit("shooting", attacker,
                        fire.bands.size() == 1 ? "when they shoot" : fmt::format("at {} range", name));
      }
    }
    // In a melee a unit either charges or is charged.
    for (const ActionFact role : {ActionFact::kCharging, ActionFact::kCharged}) {
      ActionFacts fight;
      fight[role] = 1;
      if (attacker.arm == nullptr && melee.finds(unit, fight))
        return sure_hit("melee", attacker, "in a melee");
    }
  }
  return std::nullopt;
}

}  // namespace vedette
