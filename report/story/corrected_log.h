#pragma once

// The commands and events of a recording, with undoing and the players' corrections allowed for.

#include "battle/log/settings.h"
#include "report/story/story.h"

namespace vedette {

/// A command, and what came of it.
struct ToldAction {
  std::size_t entry = 0;  ///< Its place in the recording.
  Action action;          ///< Its command is as corrected.
  bool counts = true;
  bool is_struck = false;
  bool has_new_hits = false;        ///< Its events must be worked out afresh.
  std::vector<std::size_t> events;  ///< Places in the log.

  const Command& command() const { return *action.command; }
};

struct CorrectedLog {
  std::vector<ToldAction> actions;
  std::vector<ToldEvent> events;  ///< They are numbered with the secret ones.
  Settings settings;              ///< As they were at the end.
};

CorrectedLog correct_log(const Scenario& scenario, std::span<const Entry> entries,
                         const Amendments& amendments);

/// Puts the events that the rules give for a command's new hits in place of those that were recorded.
void replace_events(ToldAction& action, std::span<const Event> events, const Amendments& amendments,
                    CorrectedLog& log);

}  // namespace vedette
