#pragma once

#include <string_view>
#include <vector>

#include "model/drawing.h"
#include "rules/measuring/measurer.h"

namespace vedette {

/// Some rule sets name a band by its length, which a label gives already.
bool has_own_name(std::string_view band);

/// The bands of all a unit's weapons, nearest first.
std::vector<Limit> drawn_bands(const Field& field, std::size_t unit, const UnitPlan& plan);

}  // namespace vedette
