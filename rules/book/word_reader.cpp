// Reads the parts of a rule file that add words to its vocabulary.

#include <algorithm>

#include <fmt/format.h>

#include "files/roster/sheet.h"
#include "model/error.h"
#include "model/words.h"
#include "rules/book/clause_reader.h"
#include "rules/game_state.h"

namespace vedette {
namespace {

const std::vector<std::string>& class_names() {
  static const std::vector<std::string> names{"foot", "horse", "gun", "wagon", "leader"};
  return names;
}

/// `described` kinds hold only a few words each; the others are read later.
void add_kinds(const Layers& root, std::string_view key, bool described, ClauseReader& reader, Word& word) {
  for (const Layers& member : reader.entries(root[key])) {
    const JsonNode::Kind kind = member.top().kind();
    if (described && (kind == JsonNode::Kind::kList || kind == JsonNode::Kind::kObject))
      member.top().fail(fmt::format("\"{}\" has no settings; describe it in a few words", member.id()));
    word.add_kind(member.id());
  }
  if (key != "troops" && word.kinds.empty())
    root.top().fail(fmt::format("there are no \"{}\"; add some, or name a rule set under \"extends\"", key));
}

std::size_t add_word(const Layers& entry, bool needs_survey, Vocabulary& vocabulary,
                     const std::string& prefix = "") {
  const std::string name = prefix + entry.id();
  if (const Word* taken = vocabulary.find(name); taken != nullptr && !taken->gives_way)
    entry.top().fail(fmt::format("\"{}\" already means something; choose another name", name));
  if (name.empty() || name.find_first_of(" -:.|+*/()<>=,") != std::string::npos) {
    entry.top().fail(fmt::format("\"{}\" cannot stand in a condition; join its words with _", name));
  }
  return vocabulary.add(name, needs_survey);
}

Weapon::Fire read_fire(const Layers& bands, int kind, ClauseReader& reader, Vocabulary& vocabulary) {
  Weapon::Fire fire{kind, {}};
  for (const Layers& band : reader.entries(bands)) {
    fire.bands.push_back(
        {vocabulary[ActionFact::kBand].add_kind(band.id()), reader.expression(band.top(), kUnitOnly)});
    if (fire.bands.back().range.constant().value_or(1) <= 0)
      band.top().fail("a range must be over 0; raise it, or remove the band with null");
  }
  return fire;
}

double stat_value(const JsonNode& node, ClauseReader& reader) {
  try {
    if (const std::optional<double> fixed = reader.expression(node, kUnitOnly).constant()) return *fixed;
  } catch (const FileMistake&) {  // NOLINT(bugprone-empty-catch): a cure for sums would only mislead here.
  }
  node.fail(R"(a stat is a plain number; write it as 4, or a length as 15 cm)");
}

/// An earlier name gives way to any stat that has it now.
void add_earlier_names(const Layers& stats, std::vector<Stat>& read) {
  std::set<std::string> taken{""};
  for (const Stat& stat : read) taken.insert(stat.keys.begin(), stat.keys.end());
  for (Stat& stat : read) {
    const JsonNode* names = stats[stat.id].find("also_called");
    if (names == nullptr) continue;
    if (names->items().size() > kMostEntriesInATable)
      names->fail(fmt::format("there are over {} names here; leave some out", kMostEntriesInATable));
    for (const JsonNode& name : names->items()) {
      if (taken.insert(stat_key(name.text())).second) stat.keys.push_back(stat_key(name.text()));
    }
  }
}

std::vector<Stat> read_stats(const Layers& stats, const std::string& prefix, ClauseReader& reader,
                             Vocabulary& vocabulary) {
  std::vector<Stat> read;
  for (const Layers& node : reader.entries(stats)) {
    node.allow_only({"name", "also_called", "length", "heading", "usual"});
    const std::string name = needed_of(node, stats, "name").text();
    const std::size_t slot = add_word(node, false, vocabulary, prefix);
    const double usual = node.find("usual") != nullptr ? stat_value(node.at("usual"), reader) : 0;
    read.push_back(
        {node.id(), name, slot, node.boolean_or("length", false), node.boolean_or("heading", false), usual});
    read.back().keys = {node.id(), stat_key(name)};
  }
  add_earlier_names(stats, read);
  return read;
}

std::map<std::string, double> stats_given(const Layers& stats, ClauseReader& reader, const RuleSet& rules) {
  std::vector<std::string> ids;
  ids.reserve(rules.stats.size());
  for (const Stat& stat : rules.stats) ids.push_back(stat.id);
  stats.allow_only(ids);
  std::map<std::string, double> values;
  for (const Layers& stat : stats.members()) values[stat.id()] = stat_value(stat.top(), reader);
  return values;
}

Weapon read_weapon(const Layers& node, ClauseReader& reader, RuleSet& rules) {
  node.allow_only({"name", "bands", "fire", "formation", "stats", "template"});
  Vocabulary& vocabulary = rules.vocabulary;
  Weapon weapon{node.id(), reader.kind(node.find("formation"), UnitFact::kFormation), {}};
  if (node["bands"].given()) weapon.fires.push_back(read_fire(node["bands"], -1, reader, vocabulary));
  for (const Layers& fire : reader.entries(node["fire"])) {
    weapon.fires.push_back(
        read_fire(fire, vocabulary[ActionFact::kFire].add_kind(fire.id()), reader, vocabulary));
  }
  std::erase_if(weapon.fires, [](const Weapon::Fire& fire) { return fire.bands.empty(); });
  weapon.stats = stats_given(node["stats"], reader, rules);
  if (const JsonNode* width = node.find("template"))
    weapon.template_width = reader.expression(*width, kUnitOnly);
  return weapon;
}

std::vector<Arm> read_arms(const Layers& arms, ClauseReader& reader, const RuleSet& rules) {
  std::vector<Arm> read;
  for (const Layers& node : reader.entries(arms)) {
    node.allow_only({"weapon", "figures", "bearing", "arc", "stats"});
    if (read.size() == kMostArms)
      node.top().fail(fmt::format("a unit has at most {} further weapons; merge some", kMostArms));
    Arm arm{.id = node.id()};
    arm.weapon = reader.kind(&needed_of(node, arms, "weapon"), UnitFact::kWeapon);
    if (const JsonNode* figures = node.find("figures")) arm.figures = figures->integer(1, 1000);
    arm.bearing_deg = node.number_or("bearing", 0, -360, 360);
    if (const JsonNode* arc = node.find("arc")) arm.half_arc_deg = arc->number(0, 180);
    arm.stats = stats_given(node["stats"], reader, rules);
    read.push_back(std::move(arm));
  }
  return read;
}

void add_marks_of_arms(RuleSet& rules) {
  for (const UnitType& type : rules.types) {
    for (const Arm& arm : type.arms) {
      if (arm.figures > 0 || rules.mark(arm.fired_mark()) != nullptr) continue;
      rules.marks.push_back({.id = arm.fired_mark(),
                             .means = fmt::format("fired its {} this turn", with_replaced(arm.id, "-", " ")),
                             .slot = rules.vocabulary.add(arm.fired_mark(), false),
                             .lasts_one_turn = true});
    }
  }
}

void read_types(const Layers& types, ClauseReader& reader, RuleSet& rules) {
  Word& word = rules.vocabulary[UnitFact::kType];
  for (Layers node : types.members()) {
    node.allow_only(
        {"name", "class", "weapon", "fixed_weapon", "formation", "figures", "like", "stats", "arms"});
    if (const JsonNode* like = node.find("like")) {
      const std::size_t model = like->choice(word.kinds);
      if (types[word.kinds[model]].find("like") != nullptr)
        like->fail("that type is itself like another; name the other");
      word.like[rules.types.size()] = static_cast<int>(model);
      node = node.over(types[word.kinds[model]]);
    }
    const std::size_t troop_class = needed_of(node, types, "class").choice(class_names());
    rules.types.push_back(
        {.id = node.id(),
         .troop_class = static_cast<TroopClass>(troop_class),
         .weapon = reader.kind(&node.at("weapon"), UnitFact::kWeapon),
         .fixed_weapon = node.boolean_or("fixed_weapon", false),
         .formation = reader.kind(node.find("formation"), UnitFact::kFormation),
         .figures = node.find("figures") != nullptr ? node.at("figures").integer(1, 1000) : 1});
    rules.types.back().stats = stats_given(node["stats"], reader, rules);
    rules.types.back().arms = read_arms(node["arms"], reader, rules);
  }
}

/// Reads the traits, and puts each after those that it uses, whichever file or order they were written in.
void read_traits(const std::vector<Layers>& nodes, ClauseReader& reader, RuleSet& rules) {
  std::vector<Trait> waiting;
  waiting.reserve(nodes.size());
  for (const Layers& node : nodes) {
    waiting.push_back({rules.vocabulary.find(node.id())->slot, reader.expression(node.top(), kSurveyed)});
  }
  const std::size_t first_slot = waiting.empty() ? 0 : waiting.front().slot;
  std::vector<bool> known(rules.vocabulary.unit_word_count(), true);
  for (const Trait& trait : waiting) known[trait.slot] = false;
  while (!waiting.empty()) {
    const auto ready = std::find_if(waiting.begin(), waiting.end(), [&](const Trait& trait) {
      const std::vector<std::size_t> slots = trait.value.slots();
      return std::all_of(slots.begin(), slots.end(), [&](std::size_t slot) { return known[slot]; });
    });
    if (ready == waiting.end()) {
      const Layers& node = nodes[waiting.back().slot - first_slot];
      node.top().fail(
          fmt::format("\"{}\" rests on traits that go round in a circle; write one of them out", node.id()));
    }
    for (const std::size_t slot : ready->value.slots()) {
      ready->needs_survey = ready->needs_survey || rules.vocabulary.unit_word(slot).needs_survey;
    }
    rules.vocabulary.unit_word(ready->slot).needs_survey = ready->needs_survey;
    known[ready->slot] = true;
    rules.traits.push_back(*ready);
    waiting.erase(ready);
  }
}

Mark read_mark(const Layers& node, const Layers& marks, ClauseReader& reader, const Vocabulary& vocabulary) {
  node.allow_only({"means", "lasts", "never", "quiet"});
  const std::string means = needed_of(node, marks, "means").text();
  Mark mark{node.id(), means, vocabulary.find(node.id())->slot, node.choice("lasts", {"game", "turn"}) == 1};
  if (const JsonNode* never = node.find("never")) mark.never = reader.expression(*never, kUnitOnly);
  mark.is_quiet = node.boolean_or("quiet", false);
  return mark;
}

Nearby read_nearby(const Layers& node, const Layers& counts, ClauseReader& reader,
                   const Vocabulary& vocabulary) {
  node.allow_only({"whom", "where", "within", "in_sight", "count"});
  Nearby nearby{.slot = vocabulary.find(node.id())->slot,
                .whom = static_cast<Whom>(needed_of(node, counts, "whom")
                                              .choice(std::vector<std::string>{
                                                  "friends", "enemies", "own-leaders", "lost-friends"})),
                .where = static_cast<Where>(node.choice(
                    "where", {"anywhere", "ahead", "facing", "on-flank", "behind", "overlapping"})),
                .in_sight = node.boolean_or("in_sight", false)};
  if (const JsonNode* within = node.find("within")) nearby.within = reader.expression(*within, kUnitOnly);
  if (const JsonNode* count = node.find("count")) nearby.count = reader.expression(*count, {.target = true});
  return nearby;
}

}  // namespace

void read_words(const Layers& root, ClauseReader& reader, RuleSet& rules) {
  Vocabulary& vocabulary = rules.vocabulary;
  for (const JsonNode* file : root.nodes()) {
    for (const JsonNode& word : file->items_of("optional_words")) {
      if (vocabulary.optional_words.size() == kMostEntriesInATable)
        word.fail(fmt::format("\"optional_words\" has over {} entries; shorten it", kMostEntriesInATable));
      vocabulary.optional_words.push_back(plain_word(word.text()));
    }
  }
  for (const std::string& name : class_names()) vocabulary[UnitFact::kClass].add_kind(name);
  for (const std::string& name : unit_status_names()) vocabulary[UnitFact::kStatus].add_kind(name);
  add_kinds(root, "types", false, reader, vocabulary[UnitFact::kType]);
  add_kinds(root, "weapons", false, reader, vocabulary[UnitFact::kWeapon]);
  add_kinds(root, "formations", true, reader, vocabulary[UnitFact::kFormation]);
  add_kinds(root, "qualities", true, reader, vocabulary[UnitFact::kQuality]);
  add_kinds(root, "morale_states", true, reader, vocabulary[UnitFact::kMorale]);
  add_kinds(root, "troops", true, reader, vocabulary[UnitFact::kTroops]);
  rules.stats = read_stats(root["stats"], "stat_", reader, vocabulary);
  rules.values = read_stats(root["values"], "game_", reader, vocabulary);
  read_types(root["types"], reader, rules);

  const std::vector<Layers> marks = reader.entries(root["marks"]);
  const std::vector<Layers> nearby = reader.entries(root["nearby"]);
  const std::vector<Layers> traits = reader.entries(root["traits"]);
  for (const Layers& node : marks) add_word(node, false, vocabulary);
  for (const Layers& node : nearby) add_word(node, true, vocabulary);
  for (const Layers& node : traits) add_word(node, false, vocabulary);
  read_traits(traits, reader, rules);
  for (const Layers& node : marks) rules.marks.push_back(read_mark(node, root["marks"], reader, vocabulary));
  for (const Layers& node : nearby)
    rules.nearby.push_back(read_nearby(node, root["nearby"], reader, vocabulary));
  for (const Layers& node : root["weapons"].members())
    rules.weapons.push_back(read_weapon(node, reader, rules));
  add_marks_of_arms(rules);
}

}  // namespace vedette
