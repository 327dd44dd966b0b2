#pragma once

#include "report/prose/wording.h"

namespace vedette {

/// A turn's shooting, melees and what came of them, in up to two paragraphs.
std::vector<std::string> tell_fighting(const StoryNames& names, const Turn& turn);

/// A heading from the most that the fighting came to; empty if there was none.
std::string fighting_heading(const StoryNames& names, const Turn& turn);

}  // namespace vedette
