#pragma once

#include <string>
#include <vector>

namespace vedette {

/// The quarter of a unit in which something lies.
enum class Aspect { kFront, kFlank, kRear };

/// As messages spell them, in the order of Aspect.
inline const std::vector<std::string>& aspect_names() {
  static const std::vector<std::string> names{"front", "flank", "rear"};
  return names;
}

inline const std::string& aspect_name(Aspect aspect) {
  return aspect_names()[static_cast<std::size_t>(aspect)];
}

}  // namespace vedette
