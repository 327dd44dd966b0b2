#pragma once

// What a zipped or XML roster may hold, beside the rows and columns of model/limits.h. See
// docs/reference/limits.md.

#include <cstddef>

namespace vedette {

inline constexpr std::size_t kMostZippedFiles = 2000;
/// Of all the parts that are read, and again of the cells once their repeats are written out.
inline constexpr std::size_t kMostUnpackedMb = 32;
inline constexpr std::size_t kMostXmlTags = 1'000'000;
inline constexpr std::size_t kMostXmlAttributes = 2'000'000;
inline constexpr std::size_t kMostSheets = 100;
inline constexpr std::size_t kMostStatColumns = 100;

}  // namespace vedette
