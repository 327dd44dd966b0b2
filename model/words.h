#pragma once

// Words as people type them (in any letter case, with spaces about them, misspelt) and as messages give them.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "model/text.h"

namespace vedette {

/// The one spelling that is kept of a word: trimmed, in lower case, and with plain spaces for the no-break
/// ones that come with pasting from a web page.
std::string plain_word(std::string_view text);

/// Whether two texts are the same `plain_word`.
bool same_word(std::string_view one, std::string_view other);

/// The one of `choices` that `word` may be a misspelling of, or null.
const std::string* nearest_word(std::string_view word, std::span<const std::string> choices);

/// How many letters UTF-8 text has.
std::size_t letter_count(std::string_view text);
/// The first letters of UTF-8 text.
std::string_view first_letters(std::string_view text, std::size_t most);
/// Text to quote in a message: if it is long, its start and "...".
std::string shortened(std::string_view text);

/// "1 stand", "3 stands".
std::string counted(long count, std::string_view noun);

/// `text` with each `from` changed for `to`.
std::string with_replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace vedette
