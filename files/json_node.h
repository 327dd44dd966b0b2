#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json_value.h"
#include "model/geometry.h"

namespace vedette {

/// A JSON value that remembers where it was typed, so that every complaint names the file and the line.
/// Keys match in any letter case, and a key whose value is null counts as left out. Every accessor throws
/// InputError when the value is not what it asks for.
class JsonNode {
 public:
  enum class Kind { kNull, kBoolean, kNumber, kText, kList, kObject };

  /// Reads JSON as people save it: any usual encoding and line ends, comments and trailing commas.
  /// `source` names the text in errors.
  static JsonNode parse(std::string_view bytes, std::string source);
  /// `what` names the file if it cannot be read: "game file".
  static JsonNode load(const std::filesystem::path& path, std::string_view what);
  /// A value that Vedette has put together, held to the same limits. Any complaint names `source` and `line`.
  static JsonNode from(const Json& value, std::string source, int line = 1);

  Kind kind() const { return kind_; }
  /// The key that this value, or the list that it is in, stands under, as typed.
  const std::string& key() const { return key_; }
  int line() const { return line_; }
  /// Where the value ends, in bytes of the text as `to_clean_utf8` gives it.
  std::size_t end() const { return end_; }
  const std::string& source() const { return *source_; }

  bool boolean() const;
  double number() const;
  double number(double least, double most) const;
  int integer(int least, int most) const;
  /// A number reads as its digits, since a unit may well be called 44.
  std::string text() const;
  /// The index of this text among `choices`, in any letter case.
  std::size_t choice(std::span<const std::string> choices) const;
  /// A pair [x, y].
  Vec2 point() const;
  std::span<const JsonNode> items() const;
  std::span<const JsonNode> members() const;

  /// The member under `key`, or null.
  const JsonNode* find(std::string_view key) const;
  const JsonNode& at(std::string_view key) const;
  bool boolean_or(std::string_view key, bool fallback) const;
  double number_or(std::string_view key, double fallback, double least, double most) const;
  std::string text_or(std::string_view key, std::string_view fallback) const;
  /// The items of the list under `key`; none if it is left out.
  std::span<const JsonNode> items_of(std::string_view key) const;

  /// Rejects any other key and suggests the right one. A remark is always allowed.
  void allow_only(const std::vector<std::string>& keys) const;

  /// Throws "FILE, line N: `problem`." Give the cause and the cure, with no full stop.
  [[noreturn]] void fail(std::string_view problem) const;

  /// This value, to be written or built on. A whole number is an integer in it.
  Json json() const;
  /// This value as strict JSON on one line.
  std::string dump() const;

 private:
  friend class JsonTreeBuilder;

  [[noreturn]] void fail_kind(std::string_view wanted) const;

  Kind kind_ = Kind::kNull;
  double number_ = 0;
  std::string text_;
  std::vector<JsonNode> children_;
  std::string key_;
  int line_ = 1;
  std::size_t end_ = 0;
  std::shared_ptr<const std::string> source_ = std::make_shared<const std::string>();
};

/// Whether a key is one that any object may have, for its reader's sake: "comment", "note" or "$schema".
bool is_remark_key(std::string_view key);

}  // namespace vedette
