#pragma once

// Games and armies as JSON values that can be changed, whichever way their files were typed.

#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include "files/json_node.h"

namespace vedette {

/// As Vedette reads it: keys in lower case, none that is null, and no quotation marks round markers or
/// lengths.
Json plain_json(const Json& value);

/// Null if it is left out.
const Json& member_of(const Json& object, const std::string& key);
/// A null value takes the member out.
void set_member(Json& object, const std::string& key, const Json& value);
/// A number reads as its digits, and anything else as empty.
std::string text_in(const Json& value);
inline std::string text_in(const Json& object, const std::string& key) {
  return text_in(member_of(object, key));
}
inline std::string name_in(const Json& unit) { return text_in(unit, unit.contains("name") ? "name" : "id"); }
inline std::string side_in(const Json& army) {
  return text_in(army, army.contains("side") ? "side" : "name");
}
std::span<Json> items_in(Json& object, const std::string& key);
std::span<const Json> items_in(const Json& object, const std::string& key);

/// Whether two values differ only in the order of their keys.
bool are_alike(const Json& one, const Json& other);

/// The entry of a list that has this "id", or null.
Json* entry_with_id(std::span<Json> entries, const std::string& id);
const Json* entry_with_id(std::span<const Json> entries, const std::string& id);
/// `wanted`, or if one of `entries` has that, the same with a number.
std::string unused_id(std::span<const Json> entries, const std::string& wanted);

}  // namespace vedette
