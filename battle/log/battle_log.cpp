#include "battle/log/battle_log.h"

#include <algorithm>

namespace vedette {

BattleLog::BattleLog(Scenario scenario) : scenario_(std::move(scenario)), state_(opening_state(scenario_)) {}

void BattleLog::add(Action action) {
  StateChange reversal = apply_change(std::exchange(action.effects, {}), state_);
  shift_table(scenario_, action, table_);
  std::size_t first_undone = size();
  for (const std::string& id : action.undoes) {
    const std::optional<std::size_t> place = place_of(id);
    if (!place) continue;
    entries_[*place].undone_by = size();
    first_undone = std::min(first_undone, *place);
  }
  for (std::size_t place = first_undone; place < size(); ++place) {
    for (Event& event : entries_[place].action.events) event.turn = std::min(event.turn, state_.turn);
  }
  if (!action.id.empty()) places_[action.id] = size();
  entries_.push_back({std::move(action), std::move(reversal), std::nullopt});
}

std::optional<std::size_t> BattleLog::place_of(const std::string& id) const {
  const auto found = places_.find(id);
  return found == places_.end() ? std::nullopt : found->second;
}

BattleLog::Moment BattleLog::sound_moment(std::size_t place) const {
  Moment moment{place, state_, {}};
  for (std::size_t earlier = place; earlier-- > 0;) {
    if (entries_[earlier].undone_by >= moment.place) moment.place = earlier;
  }
  for (std::size_t later = size(); later-- > moment.place;)
    apply_change(entries_[later].reversal, moment.state);
  for (std::size_t earlier = 0; earlier < moment.place; ++earlier)
    shift_table(scenario_, entries_[earlier].action, moment.table);
  return moment;
}

}  // namespace vedette
