#pragma once

#include "report/prose/wording.h"

namespace vedette {

/// How each side was drawn up, a paragraph to a side.
std::vector<std::string> tell_deployment(const StoryNames& names);

}  // namespace vedette
