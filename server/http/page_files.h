#pragma once

#include <string_view>

namespace vedette {

/// A file that the build made from web/pages and put into the program; empty if there is none of this name.
std::string_view page_file(std::string_view name);

}  // namespace vedette
