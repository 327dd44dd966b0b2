#include "rules/play/fight.h"

#include <algorithm>

#include "rules/measuring/survey.h"

namespace vedette {
namespace {

bool is_charging(const Field& field, std::size_t unit, std::size_t target) {
  return field.state().units[unit].charge_target == field.scenario().game().units[target].id;
}

/// How much of one unit's outline lies along the other, so that a corner draws no dice from a whole front.
double length_along_mm(const Footprint& one, const Footprint& other, double reach_mm) {
  constexpr double kStepMm = 2;
  const Shape hull{one.hull};
  double length_mm = 0;
  for (std::size_t i = 0; i < hull.edge_count(); ++i) {
    const Ray edge(hull.edge(i));
    for (int step = 0; step * kStepMm < edge.length_mm; ++step) {
      const Vec2 point = edge.at(step * kStepMm);
      length_mm += within(distance(point, nearest_part(other, point).point), reach_mm) ? kStepMm : 0;
    }
  }
  return length_mm;
}

Contact contact_of(const Field& field, std::size_t one, std::size_t other) {
  const Footprint& first = field.unit(std::min(one, other)).footprint();
  const Footprint& second = field.unit(std::max(one, other)).footprint();
  const double length_mm =
      are_in_contact(field, one, other)
          ? length_along_mm(first, second, gap_between_mm(field, one, other) + field.rules().touch_mm)
          : std::min(first.frontage_mm, second.frontage_mm);
  return {.units = {one, other}, .length_mm = 1 + static_cast<int>(length_mm)};
}

/// Follows the contacts outwards. A unit that has had its fight this turn joins no other, but a fight may go
/// on.
void gather(const Field& field, Fight& fight) {
  const auto has_fought = [&](std::size_t unit) { return field.state().units[unit].mark("fought") != 0; };
  std::vector<std::size_t> members{fight.camps[0].front(), fight.camps[1].front()};
  const bool goes_on = std::ranges::all_of(members, has_fought);
  for (std::size_t next = 0; next < members.size(); ++next) {
    const std::size_t enemy_camp = 1 - fight.camp_of(members[next]);
    for (std::size_t other = 0; other < field.unit_count(); ++other) {
      if (!field.body(other).present || std::ranges::count(members, other) > 0 ||
          has_fought(other) != goes_on ||
          !field.scenario().are_friends(other, fight.camps[enemy_camp].front()) ||
          !are_in_contact(field, members[next], other))
        continue;
      members.push_back(other);
      fight.camps[enemy_camp].push_back(other);
    }
  }
}

bool strikes_from_behind(const Field& field, std::size_t unit, std::size_t target) {
  const std::string_view face = contact_face(field, unit, target);
  return !face.empty() && face != "front" && contact_face(field, target, unit) == "front";
}

/// The game knows of a charge that was declared, rolled for or seen. Failing that, a unit's front on an
/// enemy's flank or rear tells of one.
void find_chargers(const Field& field, Fight& fight) {
  const auto has_charged = [&](std::size_t unit) {
    return std::ranges::any_of(fight.camps[1 - fight.camp_of(unit)],
                               [&](std::size_t enemy) { return is_charging(field, unit, enemy); });
  };
  std::array<bool, 2> is_behind{};
  bool is_known = false;
  for (Contact& contact : fight.contacts) {
    for (std::size_t camp = 0; camp < 2; ++camp) {
      const std::size_t unit = contact.units[camp];
      const std::size_t enemy = contact.units[1 - camp];
      // A unit that counter-charges one enemy is no charger against another who falls on it.
      contact.charges[camp] =
          is_charging(field, unit, enemy) || (has_charged(unit) && !is_charging(field, enemy, unit));
      is_known = is_known || contact.charges[camp];
      is_behind[camp] = is_behind[camp] || strikes_from_behind(field, unit, enemy);
    }
  }
  // To come into contact at all, one of the pair that was named must charge.
  Contact& named = fight.contacts.front();
  if (!named.charges[1] && !are_in_contact(field, named.units[0], named.units[1])) {
    named.charges[0] = true;
    is_known = true;
  }
  if (is_known) return;
  fight.is_charge_assumed = is_behind[0] == is_behind[1];
  for (Contact& contact : fight.contacts) contact.charges[is_behind[1] && !is_behind[0] ? 1 : 0] = true;
}

void put_in_order(Fight& fight) {
  const auto rank_of = [&](std::size_t camp) {
    const auto charges = [&](const Contact& contact) { return contact.charges[camp]; };
    return std::pair(std::ranges::none_of(fight.contacts, charges), fight.camps[camp].front());
  };
  for (std::vector<std::size_t>& camp : fight.camps) std::ranges::sort(camp);
  if (rank_of(1) < rank_of(0)) {
    std::swap(fight.camps[0], fight.camps[1]);
    for (Contact& contact : fight.contacts) {
      std::swap(contact.units[0], contact.units[1]);
      std::swap(contact.charges[0], contact.charges[1]);
    }
  }
  std::ranges::sort(fight.contacts, {}, &Contact::units);
}

}  // namespace

bool are_in_contact(const Field& field, std::size_t unit, std::size_t other) {
  const auto reach_mm = [&](std::size_t from, std::size_t to) {
    return is_charging(field, from, to) ? field.unit(from).profile.charge_reach_mm : 0;
  };
  return within(gap_between_mm(field, unit, other),
                std::max({field.rules().touch_mm, reach_mm(unit, other), reach_mm(other, unit)})) &&
         !only_overlap(field, unit, other);
}

Fight fight_between(const Field& field, std::size_t unit, std::size_t target, Edition edition) {
  field.placed_unit(unit);
  field.placed_unit(target);
  Fight fight;
  fight.camps[0] = {unit};
  fight.camps[1] = {target};
  fight.contacts = {contact_of(field, unit, target)};
  if (edition != Edition::kPresent) {
    fight.contacts.front().charges[0] = true;
    return fight;
  }
  // Where totals are compared, each pair fights by itself, and its neighbours only add to a total.
  if (field.rules().melee.method != AttackMethod::kTotals) gather(field, fight);
  for (const std::size_t one : fight.camps[0]) {
    for (const std::size_t other : fight.camps[1]) {
      if ((one != unit || other != target) && are_in_contact(field, one, other))
        fight.contacts.push_back(contact_of(field, one, other));
    }
  }
  find_chargers(field, fight);
  put_in_order(fight);
  return fight;
}

std::vector<int> shared_out(int total, std::span<const int> weights, std::span<const int> room) {
  std::vector<int> shares(weights.size());
  const auto claim_of = [&](std::size_t i) {
    return !room.empty() && shares[i] >= room[i] ? -1 : weights[i] / (2.0 * shares[i] + 1);
  };
  for (; total > 0; --total) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < shares.size(); ++i) best = claim_of(i) > claim_of(best) ? i : best;
    if (claim_of(best) < 0) break;
    ++shares[best];
  }
  return shares;
}

}  // namespace vedette
