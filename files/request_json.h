#pragma once

#include "files/json_node.h"
#include "model/command.h"

namespace vedette {

/// Reads a command. Throws InputError at a mistake. "id" may be left out only if `fallback_id` is given.
Command read_command(const JsonNode& node, const std::string& fallback_id = "");

/// One line of JSON that `read_command` reads back to the same command.
std::string command_line_json(const Command& command);

}  // namespace vedette
