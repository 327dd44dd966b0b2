// Reads what a rule file says of shooting and of melee.

#include <algorithm>

#include <fmt/format.h>

#include "model/text.h"
#include "model/words.h"
#include "rules/book/clause_reader.h"

namespace vedette {
namespace {

/// One face; or a run of them, written "5+" or "1-2".
void add_faces(const JsonNode& node, int die_sides, std::set<int>& faces) {
  const std::string text = node.text();
  const std::size_t sign = text.find_first_of("+-");
  if (sign == std::string::npos) {
    faces.insert(node.integer(1, die_sides));
    return;
  }
  const int first = number_spelt(trimmed(std::string_view(text).substr(0, sign)));
  const std::string_view rest = trimmed(std::string_view(text).substr(sign + 1));
  const int last = text[sign] == '-' ? number_spelt(rest) : rest.empty() ? die_sides : 0;
  if (first < 1 || last < first || last > die_sides)
    node.fail(fmt::format(R"("{}" is no run of the faces 1 to {}; write it as "{}+" or "1-2")",
                          shortened(text), die_sides, die_sides - 1));
  for (int face = first; face <= last; ++face) faces.insert(face);
}

std::vector<int> read_faces(const JsonNode& node, int die_sides) {
  std::set<int> faces;
  for (const JsonNode& each : node.kind() == JsonNode::Kind::kList ? node.items() : std::span(&node, 1))
    add_faces(each, die_sides, faces);
  if (faces.empty()) node.fail("no face is named; write one, as in [6]");
  return {faces.begin(), faces.end()};
}

/// `ids` are those of all the stages, and `place` is this one's among them.
std::vector<Natural> read_naturals(const Layers& lines, ClauseReader& reader, Known known, int die_sides,
                                   const std::vector<std::string>& ids, std::size_t place) {
  std::vector<Natural> read;
  for (const Layers& line : reader.entries(lines)) {
    Natural natural{reader.clause(line, lines, known, {"faces", "scores", "skips", "reroll"})};
    natural.faces = read_faces(needed_of(line, lines, "faces"), die_sides);
    if (const JsonNode* scores = line.find("scores")) natural.scores = scores->integer(0, kMostFromADie);
    if (const JsonNode* skips = line.find("skips")) {
      natural.skips = skips->choice(ids);
      if (natural.skips <= place) skips->fail("only a later stage can be skipped; name one under \"then\"");
    }
    natural.rerolls = line.boolean_or("reroll", false);
    if (!natural.scores && natural.skips == 0 && !natural.rerolls)
      line.top().fail(fmt::format(R"("{}" does nothing; give it one of: scores, skips, reroll)", line.id()));
    if (read.size() == kMostNaturals)
      line.top().fail(fmt::format("there are over {} lines on natural rolls; merge some", kMostNaturals));
    read.push_back(std::move(natural));
  }
  return read;
}

/// The attack's own keys are its first stage, and `needs_key` is all that differs in the later ones.
StageRules read_stage(const Layers& node, ClauseReader& reader, Known known, std::string_view needs_key,
                      int usual_sides) {
  StageRules stage{.die_sides = usual_sides};
  if (const JsonNode* sides = node.find("die_sides")) stage.die_sides = sides->integer(2, kMostSides);
  stage.needs = reader.whole_number(node[needs_key], known, " or more");
  stage.modifiers = reader.whole_number(node["modifiers"], known);
  stage.two_on = reader.whole_number(node["two_hits_on"], known, " or more");
  stage.reroll_failures = reader.conditions(node["reroll_misses"], known);
  return stage;
}

int most_from_a_die(const std::vector<StageRules>& stages) {
  int product = 1;
  for (const StageRules& stage : stages) {
    int most = stage.two_on.terms.empty() ? 1 : 2;
    for (const Natural& natural : stage.naturals) most = std::max(most, natural.scores.value_or(0));
    product *= stage.saves ? 1 : most;
  }
  return product;
}

std::vector<StageRules> read_stages(const Layers& node, ClauseReader& reader, Known known) {
  std::vector<Layers> nodes = reader.entries(node["then"]);
  if (nodes.size() >= kMostStages)
    nodes.back().top().fail(fmt::format("an attack has at most {} stages; merge some", kMostStages));
  std::vector<StageRules> stages{read_stage(node, reader, known, "hit_on", 6)};
  stages.front().name = "To hit";
  std::vector<std::string> ids{""};
  for (const Layers& later : nodes) {
    later.allow_only(
        {"name", "saves", "die_sides", "needs", "modifiers", "two_hits_on", "reroll_misses", "natural"});
    needed_of(later, node["then"], "needs");
    stages.push_back(read_stage(later, reader, known, "needs", stages.front().die_sides));
    stages.back().id = ids.emplace_back(later.id());
    stages.back().name = needed_of(later, node["then"], "name").text();
    stages.back().saves = later.boolean_or("saves", false);
  }
  nodes.insert(nodes.begin(), node);
  for (std::size_t i = 0; i < nodes.size(); ++i)
    stages[i].naturals = read_naturals(nodes[i]["natural"], reader, known, stages[i].die_sides, ids, i);
  if (most_from_a_die(stages) > kMostFromADie)
    node.top().fail(fmt::format("one die could score over {} hits; let fewer rolls multiply", kMostFromADie));
  return stages;
}

void check_totals(const Layers& node, const AttackRules& rules) {
  const std::vector<Term>& dice = rules.dice.terms;
  const double count = dice.empty() ? 1 : dice.front().value.constant().value_or(0);
  if (dice.size() > 1 || count < 1 || count > kMostOpposedDice)
    node["dice"].top().fail(fmt::format(
        "where totals are compared, each side has the same dice; write 1 to {}", kMostOpposedDice));
}

AttackRules read_attack(const Layers& node, ClauseReader& reader, Known known, AttackMethod method,
                        std::vector<std::string> other_keys) {
  other_keys.insert(other_keys.end(),
                    {"method", "die_sides", "cannot", "dice", "hit_on", "modifiers", "two_hits_on",
                     "reroll_misses", "natural", "then", "damage", "halving"});
  node.allow_only(other_keys);
  AttackRules rules{.method = method};
  rules.cannot = reader.conditions(node["cannot"], known);
  rules.dice = reader.whole_number(node["dice"], known, " dice");
  rules.stages = read_stages(node, reader, known);
  rules.damage = reader.formula(node["damage"], known, " hits each", kMostDamage);
  rules.halving = reader.halvings(node["halving"], known);
  rules.against = reader.whole_number(node["against"], known);
  if (method == AttackMethod::kTotals) check_totals(node, rules);
  for (const char* key : {"then", "natural", "damage"}) {
    if (method != AttackMethod::kHits && node[key].given())
      node[key].top().fail(fmt::format(R"("{}" is only for the method "hits"; remove it with null)", key));
  }
  if (method != AttackMethod::kTotals && node["against"].given())
    node["against"].top().fail(R"("against" is only for the method "totals"; remove it with null)");
  return rules;
}

}  // namespace

std::string Natural::effect_text(const std::vector<StageRules>& stages) const {
  std::vector<std::string> effects;
  if (rerolls) effects.emplace_back("is rolled again");
  if (scores)
    effects.push_back(*scores == 0   ? "fails"
                      : *scores == 1 ? "succeeds"
                                     : fmt::format("counts as {}", *scores));
  if (skips > 0) effects.push_back(fmt::format("goes past “{}”", stages[skips].name));
  return fmt::format("a natural {} {}", fmt::join(faces, " or "), fmt::join(effects, " and "));
}

ShootingRules read_shooting(const Layers& node, ClauseReader& reader) {
  const bool is_opposed = node.choice("method", {"hits", "totals"}) == 1;
  ShootingRules rules{
      read_attack(node, reader, kPair, is_opposed ? AttackMethod::kTotals : AttackMethod::kHits,
                  {"against", "arc", "arc_from_corners", "from_centre", "from_edge", "by_figure",
                   "can_be_enfiladed", "least_gap", "fires_overhead", "overhead_clears", "shot_at_as_gun",
                   "measure_to", "height", "sees_over", "cover_between"})};
  rules.arc = reader.formula(node["arc"], kUnitOnly, " degrees each side");
  rules.arc_from_corners = reader.yes_or_no(node["arc_from_corners"], kUnitOnly);
  rules.from_centre = reader.yes_or_no(node["from_centre"], kUnitOnly);
  rules.from_edge = reader.yes_or_no(node["from_edge"], kUnitOnly);
  rules.by_figure = reader.yes_or_no(node["by_figure"], kUnitOnly);
  rules.can_be_enfiladed = reader.yes_or_no(node["can_be_enfiladed"], kUnitOnly);
  rules.least_gap = reader.length(node["least_gap"], kUnitOnly);
  rules.fires_overhead = reader.conditions(node["fires_overhead"], kUnitOnly);
  rules.overhead_clears = reader.conditions(node["overhead_clears"], kPair);
  rules.shot_at_as_gun = reader.conditions(node["shot_at_as_gun"], kUnitOnly);
  rules.height = reader.formula(node["height"], kUnitOnly);
  rules.sees_over = reader.conditions(node["sees_over"], kPair);
  rules.cover_between = reader.conditions(node["cover_between"], kPair);
  const std::size_t measure_to = node.choice(
      "measure_to", {"nearest", "nearest-in-arc", "nearest-visible", "nearest-visible-in-arc", "gap"});
  rules.to_part_in_arc = measure_to % 2 == 1;
  rules.to_visible_part = measure_to / 2 == 1;
  rules.is_edge_to_edge = measure_to == 4;
  return rules;
}

MeleeRules read_melee(const Layers& node, ClauseReader& reader) {
  const auto method = static_cast<AttackMethod>(node.choice("method", {"hits", "duels", "totals"}));
  MeleeRules melee{read_attack(node, reader, kUnscored, method, {"winner", "refight_ties"})};
  melee.most_hits_wins =
      node.choice("winner", {"most-hits", "survivor"}) == 0 || method == AttackMethod::kTotals;
  melee.refight_ties = node.boolean_or("refight_ties", false) && method != AttackMethod::kTotals;
  // A paired die has no miss of its own, and one rolled again would have no partner.
  for (Term& term : melee.stages.front().reroll_failures.terms)
    term.reminder = term.reminder || method != AttackMethod::kHits;
  return melee;
}

}  // namespace vedette
