#pragma once

#include <string>
#include <string_view>

namespace vedette {

/// "4X4_1000" for "4X4_50": each of OpenCV's own dictionaries begins with the codes of the smaller ones of
/// its family. Any other dictionary is a family of its own.
inline std::string largest_of_family(std::string_view dictionary) {
  return dictionary[1] == 'X' ? std::string(dictionary.substr(0, 4)) + "1000" : std::string(dictionary);
}

}  // namespace vedette
