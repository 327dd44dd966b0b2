#pragma once

namespace vedette {

/// Tracks a 4K film of this length, at 10 frames a second, and prints the process's memory as it goes. Linux
/// only.
void run_endurance(double minutes, bool give_lens);

}  // namespace vedette
