#pragma once

// Which ids to give new markers, so that the camera takes none for another or for clutter.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/dictionary.h"

namespace vedette {

/// Gives a dictionary's patterns by its name: vision's `load_dictionary`.
using DictionaryLoader = std::function<Dictionary(std::string_view)>;

/// Whether a code is so plain that a window, a die or a shadow may pass for it: it has fewer edges between
/// black and white than it has cells.
bool is_plain(Code code, int side);

/// The fewest cells in which two codes differ, however one of them is turned or mirrored.
int code_distance(Code one, Code other, int side);

/// Any nearer, and a marker seen in a window pane with one cell hidden is another marker.
inline constexpr int kLeastCodeDistance = 2;

/// Whether the smaller of two dictionaries is the start of the larger, so that its printed markers serve in
/// both.
bool are_one_family(std::string_view dictionary, std::string_view other);
/// The one that has more markers.
std::string larger_dictionary(std::string_view dictionary, std::string_view other);

struct MarkerChoice {
  std::string dictionary;  ///< The one asked for, or a larger one of its family if that had too few good ids.
  std::vector<int> ids;    ///< Rising.
};

/// `count` ids whose codes are not plain, and as far as may be from each other and from those `taken`.
/// Equally good choices are settled by `owner`, so that two armies chosen apart share few. Throws InputError
/// if there are too few.
MarkerChoice choose_markers(std::size_t count, std::span<const int> taken, const std::string& dictionary,
                            std::string_view owner, const DictionaryLoader& load);
/// The same; or nothing if there are too few, or only codes that a camera might take for one another.
std::optional<MarkerChoice> choose_distinct_markers(std::size_t count, std::span<const int> taken,
                                                    const std::string& dictionary, std::string_view owner,
                                                    const DictionaryLoader& load);

}  // namespace vedette
