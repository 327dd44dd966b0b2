#pragma once

#include <cmath>

namespace vedette {

/// `value` to the nearest of `steps` steps to the unit, and never -0, for writing in a file or a message.
inline double rounded_to(double value, double steps) { return std::round(value * steps) / steps + 0.0; }

inline double to_thousandths(double value) { return rounded_to(value, 1000); }

}  // namespace vedette
