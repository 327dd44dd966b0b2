#pragma once

#include "record/prose/wording.h"

namespace vedette {

/// How each side was drawn up, a paragraph to a side.
std::vector<std::string> tell_deployment(const Gazetteer& names);

}  // namespace vedette
