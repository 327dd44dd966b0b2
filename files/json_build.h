#pragma once

// Building JSON values. It is slow to compile, so headers do without it where they can.

#include <iterator>
#include <utility>

#include <nlohmann/json.hpp>

#include "files/json_value.h"
#include "model/geometry.h"

namespace vedette {

/// Adds names and values, given in turn, to an object that has none of those names.
template <typename Value, typename... More>
void add_members(Json& object, const char* name, Value&& value, More&&... more) {
  auto& members = object.get_ref<Json::object_t&>();
  // As it grows, an ordered object copies all that it holds.
  members.reserve(members.size() + 1 + sizeof...(more) / 2);
  members.emplace_back(name, std::forward<Value>(value));
  if constexpr (sizeof...(more) > 0) add_members(object, std::forward<More>(more)...);
}

/// An empty object, to which so many members can be added quickly.
inline Json json_with_room(std::size_t members) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(members);
  return object;
}

/// `json_object("unit", id, "hits", 2)`. It is several times faster than braces.
template <typename... NamesAndValues>
Json json_object(NamesAndValues&&... members) {
  Json object = Json::object();
  add_members(object, std::forward<NamesAndValues>(members)...);
  return object;
}

inline Json exact_point_json(Vec2 point) { return Json::array_t{point.x, point.y}; }

/// The list of what `json_of` makes of each item.
template <typename Items, typename JsonOf>
Json json_array(const Items& items, JsonOf json_of) {
  Json::array_t list;
  list.reserve(std::size(items));
  for (const auto& item : items) list.emplace_back(json_of(item));
  return list;
}

}  // namespace vedette
