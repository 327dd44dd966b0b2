#pragma once

// Everything that touches OpenCV's ArUco interface, which changed in 4.7.

#include <string_view>

#include "model/dictionary.h"

namespace vedette {

/// The dictionaries that this version of OpenCV has.
std::span<const DictionaryName> available_dictionaries();

/// The patterns of a dictionary that OpenCV predefines. Throws InputError for an unknown name.
Dictionary load_dictionary(std::string_view name);

}  // namespace vedette
