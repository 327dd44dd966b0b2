#pragma once

// The time of day. Everything else in a recording goes by time played.

#include <string>

namespace vedette {

/// Seconds since 1970.
double utc_now_s();

/// As a recording has it: "2026-03-14T19:30:05.250Z".
std::string utc_text(double utc_s);
/// The reverse; 0 if the text is not such a time.
double read_utc_s(const std::string& text);

/// How far this computer's time zone was ahead of UTC at that moment.
double local_offset_s(double utc_s);

/// The day in this computer's time zone: "14 March 2026".
std::string date_text(double utc_s);

/// Roughly, in words: "40 seconds", "2 hours 5 minutes", "3 days".
std::string duration_text(double duration_s);

}  // namespace vedette
