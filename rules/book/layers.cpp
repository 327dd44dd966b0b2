#include "rules/book/layers.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/text.h"

namespace vedette {

std::string plain_word(std::string_view text) { return lower_case(trimmed(text)); }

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
    if (plain_word(member->key()) != key) continue;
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
    if (key == "comment" || key == "note" || key == "$schema") continue;
    const std::size_t place = std::find(keys.begin(), keys.end(), key) - keys.begin();
    if (place == keys.size()) {
      if (member->kind() == JsonNode::Kind::kNull) {
        member->fail(fmt::format("there is no \"{}\" to remove; {}", key,
                                 keys.empty() ? "leave it out" : suggest(key, keys)));
      }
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

Layers Layers::over(const Layers& beneath) const {
  Layers both = beneath;
  both.nodes_.insert(both.nodes_.end(), nodes_.begin(), nodes_.end());
  return both;
}

}  // namespace vedette
