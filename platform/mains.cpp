#include "platform/mains.h"

#include <algorithm>
#include <array>

namespace vedette {

int likely_mains_hz(std::string_view time_zone) {
  constexpr std::array kAt60{"America/",         "US/",          "Canada/",     "Brazil/",
                             "Mexico/",          "Asia/Seoul",   "Asia/Taipei", "Asia/Manila",
                             "Pacific/Honolulu", "Pacific/Guam", "Asia/Riyadh"};
  constexpr std::array kBut{"America/Argentina", "America/Buenos_Aires", "America/Santiago",
                            "America/Asuncion",  "America/Montevideo",   "America/La_Paz",
                            "America/Jamaica",   "America/Barbados",     "America/Nuuk"};
  const auto is_here = [&](const char* place) { return time_zone.starts_with(place); };
  return std::ranges::any_of(kAt60, is_here) && std::ranges::none_of(kBut, is_here) ? 60 : 50;
}

}  // namespace vedette
