#pragma once

#include <string>
#include <string_view>

#include "files/json_node.h"

namespace vedette {

/// A file of commands as a JSON list: it holds either such a list, or objects one after another. Throws
/// InputError.
JsonNode parse_command_list(std::string_view bytes, std::string source);

}  // namespace vedette
