#pragma once

// An attack that is given no number to hit never misses. A rule file may mean that, but seldom does.

#include <optional>
#include <string>

#include "rules/book/rule_set.h"

namespace vedette {

struct SureHit {
  std::string part;     ///< "shooting" or "melee".
  std::string problem;  ///< Its cause and its cure.
};

/// Tries each type and weapon at each range, in the open and in each circumstance that `hit_on` asks about.
std::optional<SureHit> first_sure_hit(const RuleSet& rules);

}  // namespace vedette
