#include "rules/fit_to_rules.h"

#include <algorithm>

#include "files/collection/plain_json.h"
#include "files/collection/stand_ins.h"
#include "model/words.h"
#include "rules/book/rule_files.h"
#include "rules/book/rule_set.h"

namespace vedette {
namespace {

std::map<std::string, TroopClass> classes_of_shipped_types() {
  std::map<std::string, TroopClass> classes;
  for (const std::string& id : shipped_rule_ids()) {
    RuleFiles files;
    files.add(id, {}, nullptr);
    if (files.top_is_supplement()) continue;
    for (const UnitType& type : files.read().types) classes.emplace(type.id, type.troop_class);
  }
  return classes;
}

std::string nearest_type(const std::string& type, const RuleSet& rules) {
  static const std::map<std::string, TroopClass> classes = classes_of_shipped_types();
  const auto known = classes.find(plain_word(type));
  const auto alike = std::ranges::find(
      rules.types, known != classes.end() ? known->second : TroopClass::kFoot, &UnitType::troop_class);
  return alike != rules.types.end() ? alike->id : rules.usual_type().id;
}

bool is_known_word(const std::string& word, const std::vector<std::string>& known) {
  return word.empty() || std::ranges::count(known, plain_word(word)) > 0;
}

bool is_known_word(const Json& entry, const char* key, UnitFact fact, const RuleSet& rules) {
  return is_known_word(text_in(entry, key), rules.vocabulary[fact].kinds);
}

void keep_known_members(Json& unit, const char* key, const std::vector<std::string>& known) {
  const Json& all = member_of(unit, key);
  if (!all.is_object()) return;
  Json kept = Json::object();
  for (auto each = all.begin(); each != all.end(); ++each) {
    if (is_known_word(each.key(), known)) kept[each.key()] = *each;
  }
  stand_in(unit, key, kept);
}

/// A unit whose second model means nothing in these rules plays with its first.
void fit_models(Json& unit, const RuleSet& rules) {
  const auto is_understood = [&](const Json& stand) {
    const Json& sets = member_of(stand, "sets");
    return is_known_word(sets, "type", UnitFact::kType, rules) &&
           is_known_word(sets, "weapon", UnitFact::kWeapon, rules) &&
           is_known_word(sets, "formation", UnitFact::kFormation, rules);
  };
  const std::span<const Json> stands = items_in(unit, "stands");
  if (std::ranges::all_of(stands, is_understood)) return;
  const Json& first =
      (*std::ranges::find_if(stands, [](const Json& stand) { return stand.contains("sets"); }))["sets"];
  Json kept = Json::array();
  for (Json stand : stands) {
    if (stand.contains("sets") && !are_alike(stand["sets"], first)) continue;
    stand.erase("sets");
    kept.push_back(stand);
  }
  stand_in(unit, "stands", kept);
}

}  // namespace

void fit_to_rules(Json& game, const RuleSet& rules) {
  for (Json& unit : items_in(game, "units")) {
    restore_own_values(unit);
    keep_known_members(unit, "marks", rules.mark_ids());
    if (rules.takes_any_word) continue;
    if (!is_known_word(unit, "type", UnitFact::kType, rules))
      stand_in(unit, "type", nearest_type(text_in(unit, "type"), rules));
    for (const auto& [key, fact] : {std::pair("weapon", UnitFact::kWeapon),
                                    {"formation", UnitFact::kFormation},
                                    {"quality", UnitFact::kQuality},
                                    {"troops", UnitFact::kTroops}}) {
      if (!is_known_word(unit, key, fact, rules)) stand_in(unit, key, {});
    }
    keep_known_members(unit, "arms", rules.vocabulary[UnitFact::kWeapon].kinds);
    fit_models(unit, rules);
  }
}

}  // namespace vedette
