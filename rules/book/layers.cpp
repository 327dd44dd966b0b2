#include "rules/book/layers.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/text.h"
#include "model/words.h"
#include "rules/book/rule_limits.h"

namespace vedette {
namespace {

/// Whether two words differ only by one letter, or by two that have changed places. Digits tell a 6-pounder
/// from a 9-pounder, and so are no slip.
bool one_slip_apart(std::string_view a, std::string_view b) {
  if (std::max(a.size(), b.size()) < 4) return false;
  for (; !a.empty() && b.starts_with(a.front()); a.remove_prefix(1)) b.remove_prefix(1);
  for (; !a.empty() && b.ends_with(a.back()); a.remove_suffix(1)) b.remove_suffix(1);
  const auto has_digit = [](std::string_view part) {
    return part.find_first_of("0123456789") != std::string_view::npos;
  };
  const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
  return (swapped || std::max(a.size(), b.size()) == 1) && !has_digit(a) && !has_digit(b);
}

}  // namespace

std::string Layers::id() const { return plain_word(top().key()); }

std::vector<const JsonNode*> Layers::all_members() const {
  std::vector<const JsonNode*> all;
  for (const JsonNode* node : nodes_) {
    if (node->kind() != JsonNode::Kind::kObject && node != nodes_.back()) continue;
    for (const JsonNode& member : node->members()) all.push_back(&member);
  }
  return all;
}

Layers Layers::operator[](std::string_view key) const {
  Layers found;
  for (const JsonNode* member : all_members()) {
    if (!same_word(member->key(), key)) continue;
    if (member->kind() != JsonNode::Kind::kObject) found.nodes_.clear();
    if (member->kind() != JsonNode::Kind::kNull) found.nodes_.push_back(member);
  }
  return found;
}

std::vector<Layers> Layers::members() const {
  std::vector<std::string> keys;
  std::vector<Layers> members;
  for (const JsonNode* member : all_members()) {
    const std::string key = plain_word(member->key());
    if (is_remark_key(key)) continue;
    const std::size_t place = std::find(keys.begin(), keys.end(), key) - keys.begin();
    if (place == keys.size()) {
      if (member->kind() == JsonNode::Kind::kNull) {
        member->fail(fmt::format("there is no \"{}\" to remove; {}", key,
                                 keys.empty() ? "leave it out" : suggest(key, keys)));
      }
      if (letter_count(key) > kLongestEntryName)
        member->fail(fmt::format("this name is over {} letters long; shorten it", kLongestEntryName));
      if (keys.size() == kMostEntriesInATable)
        member->fail(fmt::format("\"{}\" has over {} entries; shorten it", id(), kMostEntriesInATable));
      keys.push_back(key);
      members.emplace_back();
    }
    if (member->kind() != JsonNode::Kind::kObject) members[place].nodes_.clear();
    if (member->kind() != JsonNode::Kind::kNull) members[place].nodes_.push_back(member);
  }
  std::erase_if(members, [](const Layers& member) { return !member.given(); });
  return members;
}

const JsonNode* Layers::find(std::string_view key) const {
  const Layers member = (*this)[key];
  return member.given() ? &member.top() : nullptr;
}

const JsonNode& Layers::at(std::string_view key) const {
  const JsonNode* member = find(key);
  return member != nullptr ? *member : top().at(key);
}

bool Layers::boolean_or(std::string_view key, bool fallback) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->boolean() : fallback;
}

double Layers::number_or(std::string_view key, double fallback, double least, double most) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->number(least, most) : fallback;
}

std::string Layers::text_or(std::string_view key, std::string_view fallback) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->text() : std::string(fallback);
}

std::size_t Layers::choice(std::string_view key, const std::vector<std::string>& choices) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->choice(choices) : 0;
}

void Layers::allow_only(const std::vector<std::string>& keys) const {
  for (const JsonNode* node : nodes_) {
    if (node->kind() == JsonNode::Kind::kObject || node == nodes_.back()) node->allow_only(keys);
  }
}

std::string Layers::name_mistyped_as(const Layers& member) const {
  const std::string& own_file = member.nodes_.front()->source();
  const auto own = std::find_if(nodes_.begin(), nodes_.end(),
                                [&](const JsonNode* node) { return node->source() == own_file; });
  const std::string name = member.id();
  std::string meant;
  for (const JsonNode* beneath : std::span(nodes_.begin(), own)) {
    if (beneath->kind() != JsonNode::Kind::kObject) continue;
    for (const JsonNode& old : beneath->members()) {
      std::string old_name = plain_word(old.key());
      if (old_name == name) return "";
      if (!one_slip_apart(name, old_name)) continue;
      const Layers known = (*this)[old_name];
      if (known.given() && known.top().source() != own_file) meant = std::move(old_name);
    }
  }
  return meant;
}

Layers Layers::over(const Layers& beneath) const {
  Layers both = beneath;
  both.nodes_.insert(both.nodes_.end(), nodes_.begin(), nodes_.end());
  return both;
}

}  // namespace vedette
