#include "rules/book/clause_reader.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "model/text.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Which of `keys` the topmost layer to have any gives, so that a house rule can turn an "add" into a "set".
std::size_t chosen_key(const Layers& line, const std::vector<std::string>& keys) {
  for (auto node = line.nodes().rbegin(); node != line.nodes().rend(); ++node) {
    if ((*node)->kind() != JsonNode::Kind::kObject) continue;
    const auto has = [&](const std::string& key) { return (*node)->find(key) != nullptr; };
    const auto found = std::find_if(keys.begin(), keys.end(), has);
    if (found == keys.end()) continue;
    if (std::any_of(found + 1, keys.end(), has)) {
      (*node)->fail(fmt::format("\"{}\" does two things; give each a line of its own", line.id()));
    }
    return found - keys.begin();
  }
  line.top().fail(fmt::format("\"{}\" does nothing; give it one of: {}", line.id(), fmt::join(keys, ", ")));
}

bool is_bare(const JsonNode& node) { return node.kind() != JsonNode::Kind::kObject; }

std::string spelt_out(std::string key) {
  std::replace(key.begin(), key.end(), '_', ' ');
  return key;
}

const std::vector<std::string>& effect_keys() {
  static const std::vector<std::string> keys{"formation", "morale",      "marks",  "recover",
                                             "retire",    "retire_dice", "orders", "rolls_due",
                                             "lost",      "hits",        "values"};
  return keys;
}

void check_size(const JsonNode& node, std::ptrdiff_t dice, int highest_sum) {
  if (dice > kMostDiceInARoll || highest_sum > kHighestDiceTotal) {
    node.fail(fmt::format("a roll has at most {} dice, which come to at most {}; use fewer", kMostDiceInARoll,
                          kHighestDiceTotal));
  }
}

/// Checks the dice that there would be if every line that adds some applied to the largest roll.
void check_size(const JsonNode& node, const DiceFormula& formula) {
  Dice added;
  for (const DiceTerm& term : formula.terms)
    added.dice.insert(added.dice.end(), term.extra.begin(), term.extra.end());
  check_size(node, std::ssize(added.dice), added.highest_sum());
  for (const DiceTerm& term : formula.terms) {
    if (term.roll)
      check_size(node, std::ssize(added.dice) + std::ssize(term.roll->dice),
                 added.highest_sum() + term.roll->highest_sum());
  }
}

}  // namespace

int number_spelt(std::string_view digits) {
  int number = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return read.ptr == digits.data() + digits.size() ? number : 0;
}

const JsonNode& needed_of(const Layers& entry, const Layers& table, std::string_view key) {
  if (const JsonNode* given = entry.find(key)) return *given;
  std::vector<std::string> others;
  for (const Layers& other : table.members()) {
    if (other.id() != entry.id()) others.push_back(other.id());
  }
  entry.top().fail(
      fmt::format(R"("{}" is new, so give it its "{}"{})", entry.id(), key,
                  others.empty() ? "" : "; to change an old one, " + suggest(entry.id(), others)));
}

ClauseReader::ClauseReader(RuleSet& rules, const Layers& root)
    : rules_(rules), dice_system_(plain_word(root.text_or("dice_system", ""))) {
  for (const Layers& named : entries(root["dice"])) {
    Die& die = named_dice_.emplace_back(Die{named.top().key(), {}});
    for (const JsonNode& face : named.top().items()) die.faces.push_back(face.integer(0, kMostSides));
    if (die.faces.empty() || std::ssize(die.faces) > kMostSides)
      named.top().fail(fmt::format("a die has 1 to {} faces; list them", kMostSides));
  }
  for (const Layers& roll : root["rolls"].members()) roll_ids_.push_back(roll.id());
}

std::vector<Layers> ClauseReader::entries(const Layers& table) {
  std::vector<Layers> members = table.members();
  for (const Layers& member : members) {
    if (++entry_count_ > kMostEntriesInRules)
      member.top().fail(
          fmt::format("the rules have over {} entries in all; shorten them", kMostEntriesInRules));
    const std::string meant = table.name_mistyped_as(member);
    if (meant.empty()) continue;
    warn(*member.nodes().front(),
         fmt::format(R"("{0}" is taken as new; to change "{1}", write "{1}")", member.id(), meant));
  }
  return members;
}

void ClauseReader::warn(const JsonNode& node, const std::string& problem) {
  std::string warning = fmt::format("{}, line {}: {}.", node.source(), node.line(), problem);
  if (std::ranges::count(rules_.warnings, warning) == 0) rules_.warnings.push_back(std::move(warning));
}

Expression ClauseReader::expression(const JsonNode& node, Known known) {
  Expression read(node, rules_.vocabulary, known, rules_.unit_mm);
  part_count_ += read.part_count();
  if (part_count_ > kMostExpressionParts) {
    node.fail(fmt::format(
        "the conditions and sums have over {} parts in all; name those that recur under \"traits\"",
        kMostExpressionParts));
  }
  for (const std::size_t slot : read.slots()) slots_read_.insert(slot);
  for (std::size_t slot = 0; slot < static_cast<std::size_t>(ActionFact::kCount); ++slot) {
    if (read.reads(static_cast<ActionFact>(slot))) actions_read_.insert(static_cast<ActionFact>(slot));
  }
  if (!known.score && (read.reads(ActionFact::kScore) || read.reads(ActionFact::kAgainst)))
    warn(node, R"(no dice have been thrown here, so "score" and "against" are 0; use them in outcomes)");
  return read;
}

std::string ClauseReader::kind(const JsonNode* node, UnitFact fact) const {
  const std::vector<std::string>& kinds = rules_.vocabulary[fact].kinds;
  return node == nullptr ? "" : kinds[node->choice(kinds)];
}

Clause ClauseReader::clause(const Layers& line, const Layers& lines, Known known,
                            std::vector<std::string> other_keys) {
  other_keys.insert(other_keys.end(), {"when", "why", "ruling", "reminder", "for_dice"});
  line.allow_only(other_keys);
  // A misspelt name would otherwise add a line that always applies, where it was meant to change one.
  const JsonNode& why = needed_of(line, lines, "why");
  Clause read;
  read.id = line.id();
  read.why = why.text();
  if (letter_count(read.why) > kLongestRuleText)
    why.fail(fmt::format("this is over {} letters long; shorten it", kLongestRuleText));
  read.ruling = line.boolean_or("ruling", false);
  if (const JsonNode* when = line.find("when")) read.when = expression(*when, known);
  read.reminder = line.boolean_or("reminder", false) ||
                  plain_word(line.text_or("for_dice", dice_system_)) != dice_system_;
  return read;
}

Formula ClauseReader::formula(const Layers& lines, Known known, const std::string& suffix, double most) {
  static const std::vector<std::string> changes{"set", "add", "times", "at_most", "at_least"};
  const auto amount = [&](const JsonNode& node) {
    Expression value = expression(node, known);
    if (std::abs(value.constant().value_or(0)) > most)
      node.fail(fmt::format("{} is too large; write at most {}", value.text(), most));
    return value;
  };
  Formula read{.suffix = suffix};
  if (!lines.given()) return read;
  if (const JsonNode& lowest = *lines.nodes().front(); is_bare(lowest)) {
    // Filled in step by step: g++ 12 destroys a nested aggregate twice if a later initialiser throws.
    Term& term = read.terms.emplace_back();
    term.why = spelt_out(lines.id());
    term.change = Change::kSet;
    term.value = amount(lowest);
  }
  if (is_bare(lines.top())) return read;
  for (const Layers& line : entries(lines)) {
    Clause head = clause(line, lines, known, changes);
    const std::size_t change = chosen_key(line, changes);
    read.terms.push_back(
        {std::move(head), static_cast<Change>(change + 1), amount(line.at(changes[change]))});
  }
  return read;
}

Formula ClauseReader::yes_or_no(const Layers& lines, Known known) {
  Formula read = formula(lines, known);
  read.yes_or_no = true;
  return read;
}

Formula ClauseReader::conditions(const Layers& lines, Known known) {
  Formula read;
  for (const Layers& line : entries(lines)) read.terms.push_back({clause(line, lines, known, {})});
  return read;
}

Formula ClauseReader::halvings(const Layers& lines, Known known) {
  Formula read;
  for (const Layers& line : entries(lines)) {
    Clause head = clause(line, lines, known, {"round"});
    const bool up = line.at("round").choice(std::vector<std::string>{"up", "down"}) == 0;
    read.terms.push_back({std::move(head), up ? Change::kHalveUp : Change::kHalveDown});
  }
  if (read.terms.size() > kMostHalvings)
    lines.top().fail(fmt::format("there are over {} halvings; merge some", kMostHalvings));
  return read;
}

Dice ClauseReader::dice(const JsonNode& node) const {
  const std::string text = plain_word(node.text());
  Dice read;
  for (std::size_t start = 0; start <= text.size() && text != "none";) {
    const std::size_t end = std::min(text.find('+', start), text.size());
    const std::string_view part = trimmed(std::string_view(text).substr(start, end - start));
    start = end + 1;
    const std::size_t name_at = std::min(part.find_first_not_of("0123456789"), part.size());
    const std::string_view name = part.substr(name_at);
    const int count = name_at == 0 ? 1 : number_spelt(part.substr(0, name_at));
    const int sides = name.starts_with('d') ? number_spelt(name.substr(1)) : 0;
    const auto named = std::find_if(named_dice_.begin(), named_dice_.end(),
                                    [&](const Die& die) { return plain_word(die.name) == name; });
    const bool is_die = named != named_dice_.end() || (sides >= 2 && sides <= kMostSides);
    if (!is_die || count < 1) {
      node.fail(fmt::format(R"("{}" is no roll; write dice of up to {} sides as in "2D6 + D3", or "none")",
                            shortened(node.text()), kMostSides));
    }
    check_size(node, std::ssize(read.dice) + count, 0);
    read.dice.insert(read.dice.end(), count, named != named_dice_.end() ? *named : plain_die(sides));
  }
  check_size(node, std::ssize(read.dice), read.highest_sum());
  return read;
}

DiceFormula ClauseReader::dice_formula(const Layers& lines, Known known) {
  static const std::vector<std::string> changes{"roll", "add", "drop"};
  DiceFormula read;
  if (!lines.given()) return read;
  if (const JsonNode& lowest = *lines.nodes().front(); is_bare(lowest)) {
    DiceTerm& term = read.terms.emplace_back();
    term.why = "roll";
    term.roll = dice(lowest);
  }
  if (is_bare(lines.top())) return read;
  for (const Layers& line : entries(lines)) {
    DiceTerm term{clause(line, lines, known, changes)};
    const std::string& change = changes[chosen_key(line, changes)];
    if (change == "roll") term.roll = dice(line.at(change));
    if (change == "add") term.extra = dice(line.at(change)).dice;
    if (change == "drop")
      term.drop = line.choice(change, {"lowest", "highest"}) == 0 ? Drop::kLowest : Drop::kHighest;
    read.terms.push_back(std::move(term));
  }
  check_size(lines.top(), read);
  return read;
}

std::vector<GoingRule> ClauseReader::going(const Layers& lines) {
  std::vector<GoingRule> read;
  for (const Layers& line : entries(lines)) {
    GoingRule rule{clause(line, lines, kUnitOnly, {"on", "speed", "cost", "whole_move", "closed"})};
    for (const JsonNode& name : line.at("on").items()) {
      rule.on.push_back(static_cast<Going>(name.choice(going_names())));
      if (rule.on.back() == Going::kRough) rule.on.push_back(Going::kFord);
    }
    rule.cost.speed = line.number_or("speed", 1, 0.01, 1);
    rule.cost.whole_move = line.number_or("whole_move", 1, 0.01, 1);
    rule.cost.closed = line.boolean_or("closed", false);
    if (const JsonNode* cost = line.find("cost")) {
      const std::optional<double> fixed = expression(*cost, kUnitOnly).constant();
      if (!fixed || *fixed < 0) cost->fail("a cost is a fixed length; write it as 2, or \"5 cm\"");
      rule.cost.cost_mm = *fixed * rules_.unit_mm;
    }
    read.push_back(std::move(rule));
  }
  return read;
}

Effects ClauseReader::effects(const Layers& node) {
  const auto sum = [&](std::string_view key) -> std::optional<Expression> {
    const JsonNode* given = node.find(key);
    return given != nullptr ? std::optional(expression(*given, kEverything)) : std::nullopt;
  };
  Effects read{.formation = kind(node.find("formation"), UnitFact::kFormation),
               .morale = kind(node.find("morale"), UnitFact::kMorale),
               .hits = sum("hits"),
               .recover = sum("recover"),
               .retire = sum("retire"),
               .orders = sum("orders"),
               .lost = sum("lost")};
  if (const JsonNode* retire_dice = node.find("retire_dice")) read.retire_dice = dice(*retire_dice);
  node["marks"].allow_only(rules_.mark_ids());
  for (const Layers& mark : node["marks"].members())
    read.marks.emplace_back(mark.id(), expression(mark.top(), kEverything));
  std::vector<std::string> value_ids;
  value_ids.reserve(rules_.values.size());
  for (const Stat& value : rules_.values) value_ids.push_back(value.id);
  node["values"].allow_only(value_ids);
  for (const Layers& value : node["values"].members())
    read.values.emplace_back(value.id(), expression(value.top(), kEverything));
  if (const JsonNode* due = node.find("rolls_due")) {
    for (const JsonNode& roll : due->items()) read.rolls_due.push_back(roll_ids_[roll.choice(roll_ids_)]);
  }
  return read;
}

Effects ClauseReader::effects_alone(const Layers& node) {
  node.allow_only(effect_keys());
  return effects(node);
}

std::vector<Outcome> ClauseReader::outcomes(const Layers& lines, Known known) {
  std::vector<std::string> keys = effect_keys();
  keys.insert(keys.end(), {"passes", "warns", "quiet", "target"});
  std::vector<Outcome> read;
  for (const Layers& line : entries(lines)) {
    Clause head = clause(line, lines, known, keys);
    read.push_back({std::move(head), line.boolean_or("passes", false), line.boolean_or("warns", false),
                    line.boolean_or("quiet", false), effects(line), effects_alone(line["target"])});
  }
  return read;
}

}  // namespace vedette
