#include "rules/book/rule_set.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"

namespace vedette {

const std::vector<std::string>& occasion_names() {
  static const std::vector<std::string> names{
      "moved", "came_near", "declared_charge", "fired",     "shot_at",
      "hit",   "fought",    "saw_friend_lost", "turn_ends", "cards_turned"};
  return names;
}

const std::vector<std::string>& built_in_questions() {
  static const std::vector<std::string> names{"fire", "charge", "melee", "move"};
  return names;
}

std::string GoingRule::effect_text(const RuleSet& rules) const {
  if (cost.closed) return "closed";
  const auto share = [](double part) { return part == 0.5 ? "half" : number_text(part) + " of"; };
  std::vector<std::string> effects;
  if (cost.speed < 1) effects.push_back(share(cost.speed) + " speed");
  if (cost.cost_mm > 0)
    effects.push_back("costs " + number_text(cost.cost_mm / rules.unit_mm) + rules.unit_suffix);
  if (cost.whole_move < 1) effects.push_back(share(cost.whole_move) + " the whole move");
  return effects.empty() ? "no cost" : fmt::format("{}", fmt::join(effects, ", "));
}

const Mark* RuleSet::mark(const std::string& id) const {
  const auto found =
      std::find_if(marks.begin(), marks.end(), [&](const Mark& each) { return each.id == id; });
  return found == marks.end() ? nullptr : &*found;
}

std::vector<std::string> RuleSet::mark_ids() const {
  std::vector<std::string> ids;
  ids.reserve(marks.size());
  for (const Mark& each : marks) ids.push_back(each.id);
  return ids;
}

const Stat& RuleSet::value(const std::string& id) const {
  std::vector<std::string> ids;
  for (const Stat& each : values) {
    if (each.id == id) return each;
    ids.push_back(each.id);
  }
  throw InputError(fmt::format("{} has no value called \"{}\" for the whole game; {}.", name, id,
                               ids.empty() ? "name a unit, if it is a unit's" : suggest(id, ids)));
}

const RollRules& RuleSet::roll(const std::string& id) const {
  std::vector<std::string> ids = built_in_questions();
  for (const RollRules& each : rolls) {
    if (each.id == id) return each;
    ids.push_back(each.id);
  }
  throw InputError(fmt::format("{} has no roll called \"{}\"; {}.", name, id, suggest(id, ids)));
}

const UnitType& RuleSet::usual_type() const {
  const auto on_foot = std::ranges::find(types, TroopClass::kFoot, &UnitType::troop_class);
  return on_foot != types.end() ? *on_foot : types.front();
}

void RuleSet::learn(UnitFact kind, const std::string& word) {
  if (!takes_any_word || word.empty() || vocabulary[kind].place_of(word) >= 0) return;
  if (kind == UnitFact::kType) types.emplace_back(UnitType(usual_type())).id = word;
  if (kind == UnitFact::kWeapon) weapons.emplace_back(Weapon(weapon(usual_type().weapon))).id = word;
  vocabulary[kind].add_kind(word);
}

const std::string& RuleSet::usual_formation(const UnitType& unit_type, const Weapon& unit_weapon) const {
  if (!unit_type.formation.empty()) return unit_type.formation;
  return unit_weapon.formation.empty() ? vocabulary[UnitFact::kFormation].kinds.front()
                                       : unit_weapon.formation;
}

}  // namespace vedette
