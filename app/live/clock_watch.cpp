#include "app/live/clock_watch.h"

#include <cmath>

#include <fmt/format.h>

#include "platform/clock.h"
#include "platform/system.h"
#include "store/wall_clock.h"

namespace vedette {

ClockReading read_clocks() {
  // A program that was held up between two of the clocks would take that for a jump.
  constexpr double kLongestReadingS = 0.5;
  for (;;) {
    const double first_s = uptime_s();
    const ClockReading reading{.utc_s = utc_now_s(), .uptime_s = first_s, .steady_s = steady_now_s()};
    if (uptime_s() - first_s < kLongestReadingS) return reading;
  }
}

std::vector<Event> clock_events(const ClockReading& before, const ClockReading& now) {
  constexpr double kLeastS = 10;  // A time server's usual corrections are far smaller.
  const double passed_s = now.uptime_s - before.uptime_s;
  const double set_by_s = std::round(now.utc_s - before.utc_s - passed_s);
  const double slept_s = std::round(passed_s - (now.steady_s - before.steady_s));
  std::vector<Event> events;
  const auto add = [&](const std::string& text, const char* key, double seconds) {
    events.push_back(Event{.kind = "clock", .text = text}.with(key, seconds));
  };
  if (std::abs(set_by_s) >= kLeastS) {
    add(fmt::format("The computer's clock was put {} by {}; the report will go by the new time.",
                    set_by_s > 0 ? "forward" : "back", duration_text(std::abs(set_by_s))),
        "set_by_s", set_by_s);
  }
  if (slept_s >= kLeastS) {
    add(fmt::format("The computer slept for {}, and saw nothing meanwhile; keep it awake during a game.",
                    duration_text(slept_s)),
        "slept_s", slept_s);
  }
  return events;
}

}  // namespace vedette
