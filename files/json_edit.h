#pragma once

// Writing JSON files that people will read, and changing those that they typed.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/json_node.h"
#include "files/json_text.h"

namespace vedette {

/// Keys, and their values as JSON.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

/// A JSON string; or nothing, which leaves a member out, if `text` is empty.
std::string json_string_if_any(std::string_view text);
/// An object of those members whose value is not empty.
std::string object_json(const JsonMembers& members);
/// An object with some members replaced, added or, where the value is empty, removed.
std::string changed_json(const JsonNode& object, const JsonMembers& changes);
/// Sound JSON, indented, with each short object or list on one line.
std::string laid_out_json(std::string_view json);

/// Changes single values in a file's text, and leaves the rest as it was typed, comments included.
class JsonEdit {
 public:
  JsonEdit(std::string_view bytes, std::string source);

  const JsonNode& root() const { return root_; }
  /// Sets a member of an object under `root()` to `json`. Set each member only once.
  void set(const JsonNode& object, std::string_view key, const std::string& json);
  bool is_changed() const { return !splices_.empty(); }
  /// As UTF-8, with the changes.
  std::string text() const;

 private:
  struct Splice {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string text;
  };

  std::size_t start_of(const JsonNode& value) const;

  std::string text_;
  std::string strict_text_;  ///< With spaces for its comments.
  JsonNode root_;
  std::vector<Splice> splices_;
};

}  // namespace vedette
