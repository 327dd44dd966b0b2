#pragma once

// A battle's actions as the entries of a recording, and back.

#include <span>
#include <vector>

#include "battle/log/action.h"
#include "store/recording.h"

namespace vedette {

std::vector<Entry> entries_of(const Scenario& scenario, const Action& action);

struct RecordedAction {
  Action action;
  std::size_t entry = 0;                   ///< The place of its first entry.
  std::vector<std::size_t> event_entries;  ///< Those of its events.
  /// It was recorded before format 3, without its effects, so they have been worked out again.
  bool is_judged_again = false;
  bool is_refused = false;  ///< The rules then refused it, so it has none.
};

/// Throws InputError if the entries do not fit the game.
std::vector<RecordedAction> read_actions(const Scenario& scenario, std::span<const Entry> entries);

}  // namespace vedette
