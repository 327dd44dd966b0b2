#include "rules/roster_words.h"

#include "files/json_build.h"
#include "files/roster/sheet.h"
#include "rules/book/rule_set.h"
#include "rules/scenario.h"

namespace vedette {
namespace {

Scenario rules_alone(const Game& game) {
  return Scenario::load(
      {.rules = game.rules, .supplements = game.supplements, .folder = game.folder, .typed = game.typed});
}

}  // namespace

RosterWords roster_words(const Game& game) {
  const Scenario scenario = rules_alone(game);
  const Vocabulary& words = scenario.rules().vocabulary;
  RosterWords known;
  if (!scenario.rules().takes_any_word) {
    known = {words[UnitFact::kType].kinds, words[UnitFact::kWeapon].kinds, words[UnitFact::kFormation].kinds,
             words[UnitFact::kQuality].kinds, words[UnitFact::kTroops].kinds};
  }
  for (const Stat& stat : scenario.rules().stats)
    known.stats.insert(known.stats.end(), stat.keys.begin(), stat.keys.end());
  return known;
}

Json roster_words_json(const Game& game) {
  const Scenario scenario = rules_alone(game);
  const RuleSet& rules = scenario.rules();
  const Vocabulary& words = rules.vocabulary;
  const auto type_json = [&](const UnitType& type) {
    return json_object(
        "id", type.id, "class", words[UnitFact::kClass].kinds[static_cast<std::size_t>(type.troop_class)],
        "weapon", type.weapon, "fixed_weapon", type.fixed_weapon, "formation",
        rules.usual_formation(type, rules.weapon(type.weapon)), "figures", type.figures, "stats", type.stats);
  };
  const auto stat_json = [](const Stat& stat) {
    return json_object("id", stat.id, "name", stat.name, "keys", stat.keys, "length", stat.is_length);
  };
  return json_object("rules", game.rules, "name", rules.name, "types", json_array(rules.types, type_json),
                     "weapons", words[UnitFact::kWeapon].kinds, "formations",
                     words[UnitFact::kFormation].kinds, "qualities", words[UnitFact::kQuality].kinds,
                     "troops", words[UnitFact::kTroops].kinds, "any_word", rules.takes_any_word, "stats",
                     json_array(rules.stats, stat_json));
}

}  // namespace vedette
