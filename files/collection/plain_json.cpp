#include "files/collection/plain_json.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/words.h"

namespace vedette {
namespace {

bool holds_numbers(const std::string& key, const std::string& parent) {
  return key.ends_with("_mm") || key == "marker" || key == "at_least" || parent == "markers" ||
         parent == "known_length";
}

Json plain_member(const Json& value, const std::string& key, const std::string& parent) {
  if (value.is_string() && holds_numbers(key, parent)) {
    Json number = Json::parse(value.get_ref<const std::string&>(), nullptr, false);
    if (number.is_number()) return number;
  }
  if (!value.is_structured()) return value;
  Json plain = value.is_array() ? Json::array() : Json::object();
  for (auto each = value.begin(); each != value.end(); ++each) {
    if (value.is_array()) {
      plain.push_back(plain_member(*each, key, parent));
    } else {
      const std::string word = plain_word(each.key());
      set_member(plain, word, plain_member(*each, word, key));
    }
  }
  return plain;
}

}  // namespace

Json plain_json(const Json& value) { return plain_member(value, "", ""); }

const Json& member_of(const Json& object, const std::string& key) {
  static const Json nothing;
  const auto found = object.find(key);
  return found != object.end() ? *found : nothing;
}

void set_member(Json& object, const std::string& key, const Json& value) {
  if (!value.is_null()) {
    object[key] = value;
  } else if (object.is_object()) {
    object.erase(key);
  }
}

std::string text_in(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

std::span<Json> items_in(Json& object, const std::string& key) {
  return member_of(object, key).is_array() ? object[key].get_ref<Json::array_t&>() : std::span<Json>();
}

std::span<const Json> items_in(const Json& object, const std::string& key) {
  const Json& list = member_of(object, key);
  return list.is_array() ? list.get_ref<const Json::array_t&>() : std::span<const Json>();
}

bool are_alike(const Json& one, const Json& other) {
  if (!one.is_structured() || one.type() != other.type()) return one == other;
  if (one.is_array()) return std::ranges::equal(one, other, are_alike);
  return one.size() == other.size() &&
         std::ranges::all_of(one.get_ref<const Json::object_t&>(), [&](const auto& member) {
           return are_alike(member.second, member_of(other, member.first));
         });
}

const Json* entry_with_id(std::span<const Json> entries, const std::string& id) {
  const auto found =
      std::ranges::find_if(entries, [&](const Json& entry) { return same_word(text_in(entry, "id"), id); });
  return found != entries.end() ? &*found : nullptr;
}

Json* entry_with_id(std::span<Json> entries, const std::string& id) {
  const Json* found = entry_with_id(std::span<const Json>(entries), id);
  return found != nullptr ? &entries[found - entries.data()] : nullptr;
}

std::string unused_id(std::span<const Json> entries, const std::string& wanted) {
  std::string id = wanted;
  for (int number = 2; entry_with_id(entries, id) != nullptr; ++number)
    id = fmt::format("{}-{}", wanted, number);
  return id;
}

}  // namespace vedette
