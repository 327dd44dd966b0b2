#pragma once

#include <random>

#include "model/dictionary.h"

namespace vedette::test {

/// Random codes, as many as the real dictionary of this name has, so that these tests need no OpenCV.
inline Dictionary made_up_dictionary(std::string_view name) {
  Dictionary dictionary{std::string(name), name.front() - '0', {}};
  std::mt19937_64 random(dictionary.side);
  for (int id = 0; id < find_dictionary_name(name)->count; ++id)
    dictionary.codes.push_back(random() >> (64 - dictionary.side * dictionary.side));
  return dictionary;
}

}  // namespace vedette::test
