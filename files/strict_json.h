#pragma once

#include <string>

namespace vedette {

/// Turns what people add to JSON into spaces: comments, trailing commas, and spaces of odd kinds. Every other
/// byte stays where it was. `text` is as `to_clean_utf8` gives it.
std::string strict_json(std::string text);

}  // namespace vedette
