#include "rules/book/formula.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/rounding.h"

namespace vedette {
namespace {

double changed(double so_far, Change change, double amount) {
  switch (change) {
    case Change::kSet:
      return amount;
    case Change::kAdd:
      return so_far + amount;
    case Change::kTimes:
      return so_far * amount;
    case Change::kAtMost:
      return std::min(so_far, amount);
    case Change::kAtLeast:
      return std::max(so_far, amount);
    case Change::kHalveUp:
      return std::ceil(so_far / 2);
    case Change::kHalveDown:
      return std::floor(so_far / 2);
    case Change::kNone:
      break;
  }
  return so_far;
}

double worked_out(const Formula& formula, const Scope& scope, Reasons* why, bool tells_only_rulings) {
  const std::size_t reasons_before = why != nullptr ? why->size() : 0;
  double so_far = 0;
  for (const Term& term : formula.terms) {
    if ((term.reminder && why == nullptr) || !term.when.holds(scope)) continue;
    const double amount = term.value.value(scope);
    const double before = so_far;
    if (!term.reminder) so_far = within_limits(changed(so_far, term.change, amount));
    if (why == nullptr) continue;
    const bool sets = term.change == Change::kSet;
    if (sets && !term.reminder) why->resize(reasons_before);
    if (tells_only_rulings && (!term.ruling || term.reminder)) continue;
    if (sets || term.reminder || so_far != before)
      why->push_back(term.reason(formula.effect_text(term, number_text(amount))));
  }
  return so_far;
}

}  // namespace

std::string number_text(double number) { return fmt::format("{}", rounded_to(number, 100)); }

std::string Clause::reason(const std::string& effect) const {
  return fmt::format("{}{}{}{}{}", why, effect.empty() ? "" : ": ", effect, ruling ? " (ruling)" : "",
                     reminder ? " (reminder, not applied)" : "");
}

double Formula::value(const Scope& scope, Reasons* why) const { return worked_out(*this, scope, why, false); }

void Formula::add_rulings(const Scope& scope, Reasons& why) const { worked_out(*this, scope, &why, true); }

int Formula::whole_value(const Scope& scope, Reasons* why) const {
  const int whole = static_cast<int>(std::lround(value(scope, why)));
  const int kept = std::clamp(whole, -kMostAttackDice, kMostAttackDice);
  if (kept != whole && why != nullptr)
    why->push_back(fmt::format("{} is beyond Vedette's limit, so it counts as {}", whole, kept));
  return kept;
}

bool Formula::any(const Scope& scope, Reasons* why) const {
  bool found = false;
  for (const Term& term : terms) {
    if (!term.when.holds(scope)) continue;
    found = found || !term.reminder;
    if (why != nullptr) why->push_back(term.reason());
  }
  return found;
}

bool Formula::any_whatever_the_target(const UnitFacts& unit) const {
  return std::any_of(terms.begin(), terms.end(), [&](const Term& term) {
    return !term.reminder && !term.when.looks_beyond_unit() && term.when.holds({&unit});
  });
}

bool Formula::reads(UnitFact fact) const {
  return std::ranges::any_of(terms, [&](const Term& term) {
    return std::ranges::count(term.when.slots(), static_cast<std::size_t>(fact)) > 0;
  });
}

std::string Formula::effect_text(const Term& term, const std::string& amount) const {
  if (yes_or_no) return "";
  std::string measured = amount == "1" && suffix == " dice" ? "1 die" : amount + suffix;
  switch (term.change) {
    case Change::kSet:
      return measured;
    case Change::kAdd:
      return amount.starts_with('-') ? measured : "+" + measured;
    case Change::kTimes:
      return "x" + amount;
    case Change::kAtMost:
      return "at most " + measured;
    case Change::kAtLeast:
      return "at least " + measured;
    case Change::kHalveUp:
      return "halve, rounding up";
    case Change::kHalveDown:
      return "halve, rounding down";
    case Change::kNone:
      break;
  }
  return "";
}

std::string DiceTerm::effect_text() const {
  if (roll) return roll->text();
  if (drop == Drop::kNone) return "+" + Dice{extra}.text();
  return drop == Drop::kLowest ? "lose the lowest die" : "lose the highest die";
}

Dice DiceFormula::dice(const Scope& scope, Reasons* why) const {
  const std::size_t reasons_before = why != nullptr ? why->size() : 0;
  Dice so_far;
  for (const DiceTerm& term : terms) {
    if (!term.when.holds(scope)) continue;
    if (why != nullptr && term.roll && !term.reminder) why->resize(reasons_before);
    if (why != nullptr) why->push_back(term.reason(term.effect_text()));
    if (term.reminder) continue;
    if (term.roll) so_far = *term.roll;
    so_far.dice.insert(so_far.dice.end(), term.extra.begin(), term.extra.end());
    if (term.drop != Drop::kNone) so_far.drop = term.drop;
  }
  return so_far;
}

}  // namespace vedette
