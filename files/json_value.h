#pragma once

// The JSON that Vedette writes. Headers name it through this file; a .cpp that builds some includes
// json_build.h.

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace vedette {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& value);
/// The members of two objects that are text already, as one. The first must have some.
std::string joined_objects(std::string first, std::string_view second);

}  // namespace vedette
