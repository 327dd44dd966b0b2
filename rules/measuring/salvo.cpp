#include "rules/measuring/salvo.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/words.h"

namespace vedette {
namespace {

void add_shot(const Field& field, const MeasuredPair& measured, std::string_view name, Salvo& salvo) {
  const Pair& pair = measured.pair;
  const std::string group =
      measured.mount == kWholeUnit ? "" : field.unit(pair.from).mounts[measured.mount].group;
  const std::vector<Volley> shots =
      Engagement(field, {}, pair.from, pair.to, measured.mount).shots(measured.situation);
  const auto shot = std::ranges::find_if(shots, [&](const Volley& each) {
    return each.allowed && (name.empty() || name == group || name == each.fire);
  });
  if (shot == shots.end()) return;
  const auto is_alike = [&](const Salvo::Part& part) {
    Attack attack = shot->attack;
    attack.dice = part.volley.attack.dice;
    return part.group == group && part.volley.attack == attack && !attack.against;
  };
  const auto alike = std::ranges::find_if(salvo.parts, is_alike);
  if (alike == salvo.parts.end()) return salvo.parts.push_back({group, *shot, {measured.mount}});
  alike->volley.attack.dice = std::min(alike->volley.attack.dice + shot->attack.dice, kMostAttackDice);
  alike->volley.expected_hits = alike->volley.attack.expected_hits();
  alike->mounts.push_back(measured.mount);
}

/// The mount that comes nearest to firing speaks for the unit.
auto claim_of(const Answers& answers, double range_mm) {
  return std::tuple(answers.can_fire, answers.in_arc, !answers.band.empty(), !answers.blocked, -range_mm);
}

/// `answers_of` gives each mount's. Where totals are compared, only the best shot is taken.
template <typename AnswersOf>
Answers joined(const Field& field, const MeasuredPair& whole, AnswersOf answers_of) {
  const bool is_opposed = field.rules().shooting.method == AttackMethod::kTotals;
  const MeasuredPair& foremost = *std::ranges::max_element(whole.mounts, {}, [&](const MeasuredPair& each) {
    return std::pair(is_opposed ? answers_of(each).expected_hits : 0,
                     claim_of(answers_of(each), each.pair.range_mm));
  });
  Answers all = answers_of(foremost);
  all.charge_chance = whole.pair.answers.charge_chance;
  for (const MeasuredPair& each : whole.mounts) {
    const Answers& more = answers_of(each);
    if (&each == &foremost || !more.can_fire || is_opposed) continue;
    all.dice += more.dice;
    all.expected_hits += more.expected_hits;
    all.is_one_throw = all.is_one_throw && more.hit_on == all.hit_on;
  }
  return all;
}

/// Of the whole unit's own close calls, only those on its charge and its quarter still stand.
void keep_calls_of_whole(const Answers& all, Pair& pair) {
  std::erase_if(pair.close_calls, [&](const CloseCall& call) {
    return call.otherwise.charge_chance == pair.answers.charge_chance &&
           call.otherwise.aspect == pair.answers.aspect;
  });
  for (CloseCall& call : pair.close_calls) {
    const Answers own = std::exchange(call.otherwise, all);
    call.otherwise.charge_chance = own.charge_chance;
    call.otherwise.aspect = own.aspect;
  }
}

}  // namespace

int Salvo::dice() const {
  int sum = 0;
  for (const Part& part : parts) sum += part.volley.attack.dice;
  return sum;
}

double Salvo::expected_hits() const {
  double sum = 0;
  for (const Part& part : parts) sum += part.volley.expected_hits;
  return sum;
}

Distribution Salvo::hits() const {
  Distribution sum;
  for (const Part& part : parts) sum = sum.plus(part.volley.attack.hits());
  return sum;
}

Salvo salvo_of(const Field& field, const MeasuredPair& measured, std::string_view name) {
  Salvo salvo;
  add_shot(field, measured, name, salvo);
  for (const MeasuredPair& each : measured.mounts) add_shot(field, each, name, salvo);
  if (field.rules().shooting.method == AttackMethod::kTotals && salvo.parts.size() > 1) {
    const auto promise = [](const Salvo::Part& part) { return part.volley.expected_hits; };
    salvo.parts = {*std::ranges::max_element(salvo.parts, {}, promise)};
  }
  return salvo;
}

std::string part_text(const Salvo::Part& part) {
  return (part.group.empty() ? "" : with_replaced(part.group, "-", " ") + ", ") +
         attack_text(part.volley.attack);
}

bool fires_again(const Field& field, const MeasuredPair& measured, std::string_view name) {
  const std::size_t from = measured.pair.from;
  const UnitState& state = field.state().units[from];
  if (!measured.pair.answers.can_fire || state.mark("fired") == 0 ||
      (field.state().turns_kept && field.rules().shooting.cannot.reads(UnitFact::kTurnsKept)))
    return false;
  return std::ranges::any_of(salvo_of(field, measured, name).parts, [&](const Salvo::Part& part) {
    const int mount = part.mounts.front();
    if (mount == kWholeUnit) return true;
    const std::string& own_mark = field.unit(from).mounts[mount].fired_mark;
    return own_mark.empty() || state.mark(own_mark) != 0;
  });
}

void join_mounts(const Field& field, MeasuredPair& measured) {
  if (measured.mounts.empty()) return;
  Pair& pair = measured.pair;
  const Answers summed = joined(field, measured, [](const MeasuredPair& each) { return each.pair.answers; });
  Answers all = summed;
  // Halving is of the hits of all who throw together, and not of each one's.
  if (all.can_fire && (!field.rules().shooting.halving.terms.empty() || !field.state().modifiers.empty()))
    all.expected_hits = salvo_of(field, measured).expected_hits();
  keep_calls_of_whole(all, pair);
  for (const MeasuredPair& mount : measured.mounts) {
    for (const CloseCall& call : mount.pair.close_calls) {
      Answers otherwise = joined(field, measured, [&](const MeasuredPair& each) {
        return &each == &mount ? call.otherwise : each.pair.answers;
      });
      if (otherwise == summed || call.limit == "aspect") continue;
      if (otherwise.can_fire && all.can_fire)
        otherwise.expected_hits += all.expected_hits - summed.expected_hits;
      pair.close_calls.push_back(
          {call.limit, call.margin_mm, otherwise, mount.mount, ruling_for(mount.pair.answers, call)});
    }
    if (mount.pair.answers.can_fire && mount.pair.blast) pair.blast = mount.pair.blast;
  }
  const Pair& foremost = std::ranges::max_element(measured.mounts, {}, [](const MeasuredPair& each) {
                           return claim_of(each.pair.answers, each.pair.range_mm);
                         })->pair;
  pair.line_of_fire = foremost.line_of_fire;
  pair.range_mm = foremost.range_mm;
  pair.answers = all;
}

}  // namespace vedette
