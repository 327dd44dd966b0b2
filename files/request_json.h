#pragma once

#include "files/json_node.h"
#include "files/json_value.h"
#include "model/request.h"

namespace vedette {

/// The one reader of whatever is asked of a game. Throws InputError at a mistake. A request that has no "id"
/// gets `fallback_id`; one that changes the record must have the one or the other.
Request read_request(const JsonNode& node, const std::string& fallback_id = "");

/// As `read_request`, where only a command to the rules will do.
Command read_command(const JsonNode& node, const std::string& fallback_id = "");
/// For the recording, from which `read_command` reads it back. It leaves out `facts` and `markers_lost`, and
/// `agreed` but for the initiative.
Json command_json(const Command& command);

/// The members of an "amend" request.
const std::vector<std::string>& amend_keys();
Amend read_amend(const JsonNode& node);

/// Throws InputError unless it is one of the ways of writing inches or centimetres.
ShowLengthsIn lengths_named(const std::string& word);

}  // namespace vedette
