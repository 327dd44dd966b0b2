#pragma once

namespace vedette {

/// Seconds on a clock that never jumps, and stands still while the computer sleeps.
double steady_now_s();

}  // namespace vedette
