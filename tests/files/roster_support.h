#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "files/army.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/support/files.h"

namespace vedette::test {

inline JsonNode imported_json(const std::string& bytes, const RosterOptions& options = {}) {
  return JsonNode::parse(import_roster(bytes, options, made_up_dictionary).text, "army.json");
}

/// Each unit as "name: figures/stands", with " of brigade" if it has one.
inline std::vector<std::string> units_in(const std::string& bytes, const RosterOptions& options = {}) {
  std::vector<std::string> units;
  for (const JsonNode army = imported_json(bytes, options); const JsonNode& unit : army.items_of("units")) {
    units.push_back(fmt::format("{}: {}/{}{}", unit.at("name").text(), unit.text_or("figures", "-"),
                                unit.at("stands").items().size(),
                                unit.find("brigade") != nullptr ? " of " + unit.at("brigade").text() : ""));
  }
  return units;
}

inline std::vector<std::string> remarks_on(const std::string& bytes, const RosterOptions& options = {}) {
  return import_roster(bytes, options, made_up_dictionary).remarks;
}

inline std::string refusal_of(const std::string& bytes, const RosterOptions& options = {}) {
  return input_error_of([&] { units_in(bytes, options); });
}

}  // namespace vedette::test
