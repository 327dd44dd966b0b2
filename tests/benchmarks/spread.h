#pragma once

#include <algorithm>
#include <vector>

namespace vedette {

struct Spread {
  double median_ms = 0;
  double high_ms = 0;  ///< 95% are within it.
  double worst_ms = 0;
};

inline Spread spread_of(std::vector<double> times_ms) {
  if (times_ms.empty()) return {};
  std::ranges::sort(times_ms);
  return {times_ms[times_ms.size() / 2], times_ms[times_ms.size() * 95 / 100], times_ms.back()};
}

}  // namespace vedette
