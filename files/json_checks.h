#pragma once

// Checks that the readers of several files share. Each throws InputError, with the line.

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"

namespace vedette {

/// For what other programs write too, and may add keys of their own to: refuses only a key that is not among
/// `keys` but is spelt much like one that the object lacks. What people type gets `JsonNode::allow_only`.
void refuse_misspelt_keys(const JsonNode& object, const std::vector<std::string>& keys);

/// As `JsonNode::items_of`, for a list that may have no more than `most`.
std::span<const JsonNode> items_up_to(const JsonNode& object, std::string_view key, std::size_t most);

/// Names that one part of a file gives and another refers to, such as the units' ids.
class KnownNames {
 public:
  /// Returns false if it is there already, spelt just so.
  bool add(const std::string& name);
  /// The name that is spelt just so, or else the first that is in another letter case; or null.
  const std::string* find(const std::string& name) const;
  /// The name that a value means.
  const std::string& meant_by(const JsonNode& value) const;
  const std::vector<std::string>& all() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> by_spelling_;
  std::map<std::string, std::size_t> by_plain_word_;
};

}  // namespace vedette
