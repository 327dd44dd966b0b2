#pragma once

// Small pieces of the JSON that pages are sent.

#include <string>
#include <vector>

#include "files/json_text.h"
#include "model/geometry.h"

namespace vedette {

/// The JSON list of what `json_of` makes of each item.
template <typename Items, typename JsonOf>
std::string list_of(const Items& items, JsonOf json_of) {
  std::vector<std::string> values;
  values.reserve(std::size(items));
  for (const auto& item : items) values.push_back(json_of(item));
  return json_list(values);
}

inline std::string text_list(const std::vector<std::string>& texts) { return list_of(texts, json_string); }

inline std::string number_list(const std::vector<int>& numbers) {
  return list_of(numbers, [](int number) { return std::to_string(number); });
}

inline std::string point_text(Vec2 point) {
  return json_list({std::to_string(point.x), std::to_string(point.y)});
}

}  // namespace vedette
