#include "model/dictionary.h"

#include <array>

#include <fmt/format.h>

#include "model/words.h"

namespace vedette {

std::span<const DictionaryName> dictionary_names() {
  static constexpr std::array<DictionaryName, 22> kNames{{
      {"4X4_50", 50},           {"4X4_100", 100},         {"4X4_250", 250},      {"4X4_1000", 1000},
      {"5X5_50", 50},           {"5X5_100", 100},         {"5X5_250", 250},      {"5X5_1000", 1000},
      {"6X6_50", 50},           {"6X6_100", 100},         {"6X6_250", 250},      {"6X6_1000", 1000},
      {"7X7_50", 50},           {"7X7_100", 100},         {"7X7_250", 250},      {"7X7_1000", 1000},
      {"ARUCO_ORIGINAL", 1024}, {"APRILTAG_16h5", 30},    {"APRILTAG_25h9", 35}, {"APRILTAG_36h10", 2320},
      {"APRILTAG_36h11", 587},  {"ARUCO_MIP_36h12", 250},
  }};
  return kNames;
}

const DictionaryName* find_dictionary_name(std::string_view name) {
  std::string wanted = plain_word(name);
  if (wanted.starts_with("dict_")) wanted.erase(0, 5);
  for (const DictionaryName& known : dictionary_names()) {
    if (same_word(known.name, wanted)) return &known;
  }
  return nullptr;
}

std::string unknown_dictionary_problem(std::string_view name) {
  std::vector<std::string> names;
  for (const DictionaryName& known : dictionary_names()) names.emplace_back(known.name);
  return fmt::format("there is no marker dictionary \"{}\"; {}", shortened(name), suggest(name, names));
}

Code turned_clockwise(Code code, int side) {
  Code turned = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      turned |= ((code >> (row * side + column)) & 1U) << (column * side + side - 1 - row);
    }
  }
  return turned;
}

}  // namespace vedette
