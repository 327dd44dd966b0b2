#pragma once

// Writing JSON files that people will read, and changing those that they typed.

#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"

namespace vedette {

/// An object less those members that say nothing: null, false, and an empty text or list.
Json without_blanks(Json object);
/// An object with some members replaced, added or, where the change is null, removed. Keys match in any case.
Json changed_json(const Json& object, const Json& changes);
/// An object as the text of a file: indented, with each short object or list on one line.
std::string laid_out_json(const Json& object);

/// Changes single values in a file's text, and leaves the rest as it was typed, comments included.
class JsonEdit {
 public:
  JsonEdit(std::string_view bytes, std::string source);

  const JsonNode& root() const { return root_; }
  /// Sets a member of an object under `root()`. Set each member only once.
  void set(const JsonNode& object, std::string_view key, const Json& value);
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
