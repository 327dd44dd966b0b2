#include <array>
#include <chrono>
#include <cstdint>

#include "platform/clock.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

namespace vedette {

double steady_now_s() {
  // The standard steady clock is the performance counter, which runs on while the computer sleeps.
  static const auto time_awake =
      system_function<void WINAPI(ULONGLONG*)>(L"kernelbase.dll", "QueryUnbiasedInterruptTimePrecise");
  if (time_awake == nullptr)
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  constexpr double kTickS = 1e-7;
  ULONGLONG ticks = 0;
  time_awake(&ticks);
  return static_cast<double>(ticks) * kTickS;
}

double uptime_s() { return static_cast<double>(GetTickCount64()) / 1000; }

std::string time_zone_name() {
  // Windows' own copy of ICU knows the usual names of Windows' zones.
  const auto default_zone =
      system_function<std::int32_t(wchar_t*, std::int32_t, int*)>(L"icu.dll", "ucal_getDefaultTimeZone");
  if (default_zone == nullptr) return "";
  std::array<wchar_t, 128> name{};
  int error = 0;
  default_zone(name.data(), name.size() - 1, &error);
  return error > 0 ? "" : from_utf16(name.data());  // Below zero is only a warning.
}

}  // namespace vedette
