#pragma once

// The commands and events of a recording, with undoing and the players' corrections allowed for.

#include "report/story/story.h"

namespace vedette {

/// A command, and what came of it.
struct ToldAction {
  std::size_t entry = 0;  ///< Its place in the recording.
  Command command;
  bool counts = true;
  bool has_new_hits = false;        ///< Its events must be worked out afresh.
  std::vector<std::size_t> events;  ///< Places in the log.
};

struct CorrectedLog {
  std::vector<ToldAction> actions;
  std::vector<ToldEvent> events;
};

CorrectedLog correct_log(std::span<const Entry> entries, const Amendments& amendments);

/// Puts the events that the rules give for a command's new hits in place of those that were recorded.
void replace_events(ToldAction& action, std::span<const Event> events, const Amendments& amendments,
                    CorrectedLog& log);

}  // namespace vedette
