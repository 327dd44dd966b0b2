#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vedette {

/// One of the dictionaries that OpenCV predefines.
struct DictionaryName {
  std::string_view name;  ///< Without "DICT_".
  int count = 0;          ///< How many markers it has.
};

/// Every dictionary, in the order of OpenCV's enumeration.
std::span<const DictionaryName> dictionary_names();
/// The dictionary of this name, in any letter case and with or without "DICT_"; null if there is none.
const DictionaryName* find_dictionary_name(std::string_view name);
/// The cause and the cure, with no full stop, for a name that is no dictionary's.
std::string unknown_dictionary_problem(std::string_view name);

/// The cells inside a marker's black border. Bit `row * side + column` is set where the cell is white;
/// row 0 is at the marker's top edge.
using Code = std::uint64_t;

/// The patterns of a dictionary, by marker id.
struct Dictionary {
  std::string name;
  int side = 0;  ///< Cells along a code's side. With its border, the black square has two more.
  std::vector<Code> codes;

  bool is_white(int id, int row, int column) const {
    return ((codes[id] >> (row * side + column)) & 1U) != 0;
  }
};

/// A code as it looks after a quarter turn clockwise.
Code turned_clockwise(Code code, int side);

}  // namespace vedette
