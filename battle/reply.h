#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battle/view/view.h"

namespace vedette {

/// What came of a request, as far as its seat may know.
struct Reply {
  std::string refusal;       ///< Why it was not done, with the cure; empty if it was.
  bool is_stale = false;     ///< It was refused because the game had moved on.
  bool is_repeated = false;  ///< Its id was seen before, so nothing was done.
  std::vector<Event> events;
  std::string text;     ///< One sentence, if no event tells of it.
  std::string version;  ///< As in a View.

  /// Of an undo that waits to be agreed: its action, and then those that rest on it.
  std::vector<NamedAction> would_undo;

  std::optional<double> length_mm;                    ///< Of the tape.
  std::optional<std::string> file;                    ///< Of a saved position.
  std::optional<std::vector<std::string>> positions;  ///< Their names.
  /// For the requests that concern the recording, with the stands that are `missing`.
  std::optional<GameStage> stage;
  std::vector<CasualtyWatch::Missing> missing;
};

}  // namespace vedette
