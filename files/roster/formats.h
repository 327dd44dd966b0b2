#pragma once

// The readers of workbooks and of army builders' lists. All throw InputError.

#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"
#include "files/roster/table.h"

namespace pugi {
// NOLINTNEXTLINE(readability-identifier-naming): the library's own name.
class xml_node;
}  // namespace pugi

namespace vedette {

class ZipFile;

std::vector<RosterTable> read_xlsx(ZipFile& zip, const std::string& source);
/// From the root of an OpenDocument file's content.
std::vector<RosterTable> read_ods(const pugi::xml_node& root, const std::string& source);
RosterTable read_battlescribe(const pugi::xml_node& roster, const std::string& source);
/// New Recruit also saves the same tree as JSON.
RosterTable read_battlescribe(const JsonNode& roster);
RosterTable read_army_forge(const JsonNode& root);

/// Whether some JSON is an army builder's.
bool is_builders_json(const JsonNode& root);

}  // namespace vedette
