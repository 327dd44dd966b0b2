#pragma once

#include "report/prose/wording.h"

namespace vedette {

/// A turn's movement as one paragraph, or nothing. Charges that came to blows are left to the fighting.
std::string tell_marching(const StoryNames& names, const Turn& turn);

/// A heading for a turn in which nothing happened but movement.
std::string marching_heading(const StoryNames& names, const Turn& turn);

}  // namespace vedette
