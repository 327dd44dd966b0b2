#pragma once

#include <string>
#include <vector>

namespace vedette {

/// The JSON of a game command as a player types it: its name and then `key=value` words, or the JSON itself.
/// `rolls=2,5,6` is a list, and what `set` is to set goes inside "values". `id` is used unless the words
/// give one. Throws InputError.
std::string typed_command_json(const std::vector<std::string>& words, const std::string& id);

}  // namespace vedette
