#pragma once

#include <string>

namespace vedette {

/// "4X4_1000" for "4X4_50": each of OpenCV's own dictionaries begins with the codes of the smaller ones of
/// its family. Any other dictionary is a family of its own.
inline std::string largest_of_family(const std::string& dictionary) {
  return dictionary[1] == 'X' ? dictionary.substr(0, 4) + "1000" : dictionary;
}

}  // namespace vedette
