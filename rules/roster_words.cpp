#include "rules/roster_words.h"

#include "files/json_edit.h"
#include "rules/book/rule_set.h"
#include "rules/scenario.h"

namespace vedette {
namespace {

Scenario rules_alone(const Game& game) {
  return Scenario::load(
      {.rules = game.rules, .supplements = game.supplements, .folder = game.folder, .typed = game.typed});
}

std::string words_json(const std::vector<std::string>& words) {
  std::vector<std::string> items;
  items.reserve(words.size());
  for (const std::string& word : words) items.push_back(json_string(word));
  return json_list(items);
}

}  // namespace

RosterWords roster_words(const Game& game) {
  const Scenario scenario = rules_alone(game);
  const Vocabulary& words = scenario.rules().vocabulary;
  return {words[UnitFact::kType].kinds, words[UnitFact::kWeapon].kinds, words[UnitFact::kFormation].kinds,
          words[UnitFact::kQuality].kinds, words[UnitFact::kTroops].kinds};
}

std::string roster_words_json(const Game& game) {
  const Scenario scenario = rules_alone(game);
  const RuleSet& rules = scenario.rules();
  std::vector<std::string> types;
  for (const UnitType& type : rules.types) {
    const std::string& troop_class =
        rules.vocabulary[UnitFact::kClass].kinds[static_cast<std::size_t>(type.troop_class)];
    types.push_back(
        object_json({{"id", json_string(type.id)},
                     {"class", json_string(troop_class)},
                     {"weapon", json_string(type.weapon)},
                     {"fixed_weapon", type.fixed_weapon ? "true" : "false"},
                     {"formation", json_string(rules.usual_formation(type, rules.weapon(type.weapon)))},
                     {"figures", std::to_string(type.figures)}}));
  }
  return object_json({{"rules", json_string(game.rules)},
                      {"name", json_string(rules.name)},
                      {"types", json_list(types)},
                      {"weapons", words_json(rules.vocabulary[UnitFact::kWeapon].kinds)},
                      {"formations", words_json(rules.vocabulary[UnitFact::kFormation].kinds)},
                      {"qualities", words_json(rules.vocabulary[UnitFact::kQuality].kinds)},
                      {"troops", words_json(rules.vocabulary[UnitFact::kTroops].kinds)}});
}

}  // namespace vedette
