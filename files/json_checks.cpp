#include "files/json_checks.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/words.h"

namespace vedette {

void refuse_misspelt_keys(const JsonNode& object, const std::vector<std::string>& keys) {
  std::vector<const JsonNode*> strangers;
  for (const JsonNode& member : object.members()) {
    const auto is_its_key = [&](const std::string& key) { return same_word(member.key(), key); };
    if (std::none_of(keys.begin(), keys.end(), is_its_key)) strangers.push_back(&member);
  }
  if (strangers.empty()) return;
  std::vector<std::string> absent = keys;
  std::erase_if(absent, [&](const std::string& key) { return object.find(key) != nullptr; });
  for (const JsonNode* member : strangers) {
    if (const std::string* meant = nearest_word(member->key(), absent))
      member->fail(fmt::format(R"("{}" is not a key here; write "{}")", member->key(), *meant));
  }
}

std::span<const JsonNode> items_up_to(const JsonNode& object, std::string_view key, std::size_t most) {
  const std::span<const JsonNode> items = object.items_of(key);
  if (items.size() > most)
    items[most].fail(fmt::format(R"("{}" has over {} entries; list fewer)", key, most));
  return items;
}

bool KnownNames::add(const std::string& name) {
  if (!by_spelling_.emplace(name, names_.size()).second) return false;
  by_plain_word_.emplace(plain_word(name), names_.size());
  names_.push_back(name);
  return true;
}

const std::string* KnownNames::find(const std::string& name) const {
  if (const auto exact = by_spelling_.find(name); exact != by_spelling_.end()) return &names_[exact->second];
  const auto alike = by_plain_word_.find(plain_word(name));
  return alike != by_plain_word_.end() ? &names_[alike->second] : nullptr;
}

const std::string& KnownNames::meant_by(const JsonNode& value) const {
  if (const std::string* name = find(value.text())) return *name;
  if (names_.empty())
    value.fail(
        fmt::format(R"(there is nothing that "{}" could name; add it, or leave this out)", value.key()));
  return names_[value.choice(names_)];  // Which throws, and suggests one.
}

}  // namespace vedette
