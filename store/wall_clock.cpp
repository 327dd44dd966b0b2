#include "store/wall_clock.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>

#include <fmt/chrono.h>

#include "model/words.h"

namespace vedette {
namespace {

double seconds_of(const std::tm& time) {
  const auto day = std::chrono::year(time.tm_year + 1900) / (time.tm_mon + 1) / time.tm_mday;
  const double days = std::chrono::sys_days(day).time_since_epoch().count();
  return ((days * 24 + time.tm_hour) * 60 + time.tm_min) * 60 + time.tm_sec;
}

/// A clock that was set wildly wrong must still give a date that can be written.
double within_calendar(double utc_s) {
  constexpr double kYear2999S = 3.25e10;  // Windows' calendar ends in 3000.
  return std::clamp(utc_s, 0.0, kYear2999S);
}

}  // namespace

double utc_now_s() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string utc_text(double utc_s) {
  utc_s = within_calendar(utc_s);
  const double whole_s = std::floor(utc_s);
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(static_cast<std::time_t>(whole_s)),
                     static_cast<int>((utc_s - whole_s) * 1000));
}

double read_utc_s(const std::string& text) {
  std::tm time{};
  double fraction_s = 0;
  std::istringstream stream(text);
  if (!(stream >> std::get_time(&time, "%Y-%m-%dT%H:%M:%S")) || time.tm_mday == 0) return 0;
  if (stream.peek() == '.') stream >> fraction_s;
  return seconds_of(time) + fraction_s;
}

double local_offset_s(double utc_s) {
  utc_s = within_calendar(utc_s);
  return seconds_of(fmt::localtime(static_cast<std::time_t>(std::floor(utc_s)))) - std::floor(utc_s);
}

std::string date_text(double utc_s) {
  const std::tm day = fmt::localtime(static_cast<std::time_t>(within_calendar(utc_s)));
  return fmt::format("{} {:%B %Y}", day.tm_mday, day);
}

std::string duration_text(double duration_s) {
  constexpr double kDayS = 86400;
  const long minutes = std::lround(duration_s / 60);
  if (duration_s < 120) return counted(std::lround(duration_s), "second");
  if (minutes < 90) return counted(minutes, "minute");
  if (duration_s >= 2 * kDayS) return counted(std::lround(duration_s / kDayS), "day");
  return counted(minutes / 60, "hour") + (minutes % 60 == 0 ? "" : " " + counted(minutes % 60, "minute"));
}

}  // namespace vedette
