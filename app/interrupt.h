#pragma once

#include <chrono>

namespace vedette {

/// From now on Ctrl-C, a request to terminate and the closing of the terminal only make `interrupted` true,
/// so that a command can finish its files.
void catch_interrupts();
/// Has the effect of Ctrl-C.
void interrupt();
/// Any thread may ask.
bool interrupted();

/// Seconds on a clock that never jumps.
inline double steady_now_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace vedette
