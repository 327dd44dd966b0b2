#include "model/event.h"

#include <algorithm>

namespace vedette {

Event& Event::with(std::string name, Detail value) {
  details.emplace_back(std::move(name), std::move(value));
  return *this;
}

const Event::Detail* Event::find(std::string_view name) const {
  const auto found = std::ranges::find_if(details, [&](const auto& each) { return each.first == name; });
  return found == details.end() ? nullptr : &found->second;
}

}  // namespace vedette
