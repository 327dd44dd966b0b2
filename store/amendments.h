#pragma once

// The players' corrections to a report. They are added to the log, and nothing in it is rewritten.

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/json_node.h"
#include "store/recording.h"

namespace vedette {

/// What has been changed about one event, photograph or passage. Later changes are laid over earlier.
struct Amendment {
  std::string text;  ///< In place of Vedette's words, unless it is empty.
  bool strike = false;
  std::optional<int> to_turn;
  std::optional<int> hits;
  std::string heading;
  std::vector<std::string> notes;
};

struct Amendments {
  std::map<int, Amendment> events;  ///< By their place among the recording's events, from 1.
  std::map<int, Amendment> photographs;
  std::map<int, Amendment> turns;          ///< 0 is the deployment.
  std::map<std::string, Amendment> parts;  ///< "title", "introduction" and "conclusion".
};

Amendments amendments_of(std::span<const Entry> entries);

/// The entry that records an "amend" request. Throws InputError if it names what `entries` do not hold.
Entry amendment_entry(const JsonNode& request, std::span<const Entry> entries);

/// The entries for the file that a report's "Save corrections" saves. Throws InputError.
std::vector<Entry> load_corrections(const std::filesystem::path& path, std::span<const Entry> entries);

/// What tells one recording from another, for corrections that are saved apart from it.
std::string recording_stamp(std::span<const Entry> entries);

}  // namespace vedette
