#pragma once

#include <string_view>

namespace vedette {

/// The likelier frequency of the mains, 50 or 60, in a time zone such as "Europe/London".
int likely_mains_hz(std::string_view time_zone);

}  // namespace vedette
