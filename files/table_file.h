#pragma once

// The parts of the game file that the camera needs: the dictionary and the table.

#include <map>
#include <string>

#include "files/json_node.h"
#include "model/game.h"

namespace vedette {

/// The marker ids that a game file has used so far.
class MarkerIds {
 public:
  explicit MarkerIds(std::string dictionary) : dictionary_(std::move(dictionary)) {}

  /// Reads an id, which must be in the dictionary and not yet used.
  int claim(const JsonNode& node);

 private:
  std::string dictionary_;
  std::map<int, int> line_of_id_;
};

std::string read_dictionary_name(const JsonNode& node);
Table read_table(const JsonNode& node, MarkerIds& marker_ids);

}  // namespace vedette
