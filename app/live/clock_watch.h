#pragma once

// Notices that the computer has slept, or that its clock has been set. Time played heeds neither.

#include <vector>

#include "model/event.h"

namespace vedette {

/// Three clocks at one moment.
struct ClockReading {
  double utc_s = 0;     ///< The time of day, which may be set.
  double uptime_s = 0;  ///< It is never set.
  double steady_s = 0;  ///< It is never set, and stands still while the computer sleeps.
};

ClockReading read_clocks();

/// The "clock" events for what befell the clocks between two readings; usually none.
std::vector<Event> clock_events(const ClockReading& before, const ClockReading& now);

}  // namespace vedette
