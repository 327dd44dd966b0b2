#pragma once

#include <string>

#include "rules/book/rule_set.h"

namespace vedette {

/// A quick-reference sheet in Markdown, which also reads well as plain text. All of it comes from the data,
/// so house rules show in it.
std::string quick_reference(const RuleSet& rules);

}  // namespace vedette
