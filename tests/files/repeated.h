#pragma once

#include <string>

#include "model/words.h"

namespace vedette::test {

/// `pattern` so many times, with each # in it standing for 0, then 1, and so on.
inline std::string repeated(std::size_t count, std::string_view pattern, std::string_view between = "") {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text.append(i > 0 ? between : "").append(with_replaced(pattern, "#", std::to_string(i)));
  return text;
}

}  // namespace vedette::test
