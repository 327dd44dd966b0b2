#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"

namespace vedette {

/// The same place in several rule files, each laid over the one before. Objects are merged key by key, any
/// other value replaces what is beneath it, and null removes it. Nothing is copied, so every value still
/// knows its own file and line.
class Layers {
 public:
  Layers() = default;
  /// Lowest first. The nodes must outlive this.
  explicit Layers(std::vector<const JsonNode*> nodes) : nodes_(std::move(nodes)) {}

  bool given() const { return !nodes_.empty(); }
  const std::vector<const JsonNode*>& nodes() const { return nodes_; }
  const JsonNode& top() const { return *nodes_.back(); }
  /// The key that it stands under, in lower case.
  std::string id() const;

  Layers operator[](std::string_view key) const;
  /// In the order in which they first appear; comments are left out. Throws InputError if there are too many.
  std::vector<Layers> members() const;
  /// The topmost value under `key`, or null.
  const JsonNode* find(std::string_view key) const;
  const JsonNode& at(std::string_view key) const;
  bool boolean_or(std::string_view key, bool fallback) const;
  double number_or(std::string_view key, double fallback, double least, double most) const;
  std::string text_or(std::string_view key, std::string_view fallback) const;
  /// The place of the word under `key` among `choices`; 0 if it is left out.
  std::size_t choice(std::string_view key, const std::vector<std::string>& choices) const;
  void allow_only(const std::vector<std::string>& keys) const;

  /// The name in a file beneath that one of the `members` misses by a slip of the hand; empty if there is
  /// none, or if its own file uses both.
  std::string name_mistyped_as(const Layers& member) const;

  /// These layers laid over others.
  Layers over(const Layers& beneath) const;

 private:
  /// The members of each layer that is an object. Throws InputError unless the top one is.
  std::vector<const JsonNode*> all_members() const;

  std::vector<const JsonNode*> nodes_;
};

}  // namespace vedette
