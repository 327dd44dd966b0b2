#pragma once

#include <string>
#include <vector>

#include "report/story/story.h"

namespace vedette {

/// A line for each turn, event and photograph, with the number by which a correction names it.
std::vector<std::string> list_contents(const Story& story);

}  // namespace vedette
