#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/json_value.h"

namespace vedette {

/// The stands that everyone knows to be in play, and that no camera can read.
struct UnreadStands {
  std::vector<int> markers;
  std::size_t expected = 0;
  std::string cause;
  std::string text;
  friend bool operator==(const UnreadStands&, const UnreadStands&) = default;
};

/// How the watching and the recording of the table stand. Every seat may know it.
struct TableStatus {
  std::string problem;  ///< Why the stands may not be where they are shown.
  std::string warning;  ///< Shown for as long as it is set, while play goes on.
  std::optional<UnreadStands> unread;
  std::vector<std::string> notices;  ///< The latest events and mishaps.
  friend bool operator==(const TableStatus&, const TableStatus&) = default;
};

Json unread_json(const TableStatus& status);

}  // namespace vedette
