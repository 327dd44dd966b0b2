#pragma once

#include <span>
#include <string>
#include <string_view>

namespace vedette {

/// `text` with its Latin, Greek and Cyrillic letters in lower case.
std::string lower_case(std::string_view text);

/// `text` without the white space at its ends.
std::string_view trimmed(std::string_view text);

/// Bytes as an editor saved them (UTF-8 or UTF-16 with or without a byte-order mark, or Windows-1252), as
/// UTF-8 with "\n" line ends.
std::string to_clean_utf8(std::string_view bytes);

/// The cure for a word that is not among `choices`: `write "musket"` if one is spelt much like it, or else
/// `use one of: bow, musket, rifle`.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace vedette
