#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace vedette {

/// The value at this place among them, counted from the least; 0 if there are none.
template <typename Number>
Number ranked(std::size_t place, std::vector<Number> values) {
  if (values.empty()) return 0;
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(place), values.end());
  return values[place];
}

/// Of an even number of values, the greater of the middle two.
template <typename Number>
Number median_of(const std::vector<Number>& values) {
  return ranked(values.size() / 2, values);
}

/// The value that this share of the values are within.
inline double quantile_of(double share, const std::vector<double>& values) {
  return values.empty() ? 0 : ranked(static_cast<std::size_t>(share * (values.size() - 1)), values);
}

/// The logarithm of the sum of two numbers, from theirs.
template <typename Number>
Number log_sum(Number a, Number b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

}  // namespace vedette
