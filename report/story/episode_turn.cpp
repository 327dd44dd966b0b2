#include "report/story/episode_turn.h"

#include <algorithm>

namespace vedette {

bool came_to_blows_in(const Story& story, const ToldEvent& event, std::size_t unit) {
  return event.kind == "melee" && (std::ranges::count(story.camp_of(event, false), unit) > 0 ||
                                   std::ranges::count(story.camp_of(event, true), unit) > 0);
}

bool are_in_contact(const UnitShape& one, const UnitShape& other) {
  constexpr double kContactMm = 15;
  return gap_mm(one, other) < kContactMm;
}

TurnInProgress::TurnInProgress(const Battleground& ground, const Turn& turn)
    : ground_(ground), story_(ground.story()), turn_(turn) {
  const Snapshot& last = story_.turns[turn.number - 1].end;
  positions_.resize(last.units.size());
  for (std::size_t unit = 0; unit < positions_.size(); ++unit) {
    is_hidden_.push_back(last.state.units[unit].hidden);
    if (last.state.units[unit].status != UnitStatus::kInPlay || last.units[unit].empty()) continue;
    const auto moved = std::ranges::find_if(turn.events, [&](const ToldEvent& event) {
      return event.kind == "move" && event.unit_index == unit && !event.before.empty();
    });
    positions_[unit] = moved != turn.events.end() ? &moved->before : &last.units[unit];
  }
}

void TurnInProgress::follow(const ToldEvent& event) {
  const std::size_t unit = *event.unit_index;
  if (event.kind == "move" && !event.after.empty()) positions_[unit] = &event.after;
  if (event.kind == "unit_lost" || event.kind == "exit") positions_[unit] = nullptr;
  if (event.kind == "reveal") is_hidden_[unit] = false;
  if (event.kind == "declaration" && event.word("name") == "charge" && event.target_index)
    declared_[unit] = *event.target_index;
}

const UnitShape* TurnInProgress::chief_enemy(const UnitShape& shape) const {
  const auto remoteness = [&](const UnitShape* other) {
    const Vec2 step = other->centre_mm - shape.centre_mm;
    return 3 * length(step) - dot(step, direction(shape.heading_deg));
  };
  const UnitShape* chief = nullptr;
  for (const UnitShape* other : positions_) {
    if (other == nullptr || is_hidden_[other->unit] ||
        ground_.camp_of_unit(other->unit) == ground_.camp_of_unit(shape.unit))
      continue;
    if (chief == nullptr || remoteness(other) < remoteness(chief)) chief = other;
  }
  return chief;
}

const ToldEvent* TurnInProgress::melee_after(const ToldEvent& event, std::size_t unit) const {
  for (const ToldEvent* later = &event + 1; later != turn_.events.data() + turn_.events.size(); ++later) {
    if (came_to_blows_in(story_, *later, unit)) return later;
  }
  return nullptr;
}

const UnitShape* TurnInProgress::charged_by(const ToldEvent& move) const {
  const std::size_t unit = *move.unit_index;
  const auto closes_on = [&](const UnitShape* enemy) {
    return enemy != nullptr && distance(move.after.centre_mm, enemy->centre_mm) <
                                   distance(move.before.centre_mm, enemy->centre_mm);
  };
  const ToldEvent* melee = melee_after(move, unit);
  const bool is_declared = declared_.contains(unit) && closes_on(positions_[declared_.at(unit)]);
  const bool is_charge = move.word("kind") == "charge";
  if (melee != nullptr && melee->unit_index && melee->target_index) {
    const bool attacks = story_.scenario.are_friends(unit, *melee->unit_index);
    const UnitShape* enemy = positions_[attacks ? *melee->target_index : *melee->unit_index];
    if (is_charge || is_declared) return is_declared ? positions_[declared_.at(unit)] : enemy;
    return attacks && closes_on(enemy) && are_in_contact(move.after, *enemy) &&
                   !are_in_contact(move.before, *enemy)
               ? enemy
               : nullptr;
  }
  return is_declared ? positions_[declared_.at(unit)] : is_charge ? chief_enemy(move.after) : nullptr;
}

}  // namespace vedette
