#pragma once

#include <string>

namespace vedette {

/// The same PDF, asking whatever shows it to print at true size and not to fit the page. Cairo cannot write
/// that, so it is appended as an update. `pdf` must be of version 1.4 at most, whose catalogue is plain text.
std::string with_no_print_scaling(std::string pdf);

}  // namespace vedette
