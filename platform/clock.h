#pragma once

#include <chrono>

namespace vedette {

/// Seconds on a clock that never jumps.
inline double steady_now_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace vedette
