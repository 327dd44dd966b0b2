#include "app/live/live_options.h"

#include "model/error.h"
#include "model/text.h"

namespace vedette {

std::vector<JsonObject> LiveOptions::opening_commands() const {
  std::vector<JsonObject> all;
  const auto add = [&](std::string_view name) -> JsonObject& {
    return all.emplace_back().text("command", name);
  };
  if (!ranges.empty() && lower_case(ranges) != "on" && lower_case(ranges) != "off") {
    throw InputError("--ranges cannot be \"" + ranges + "\"; write on or off.");
  }
  if (!ranges.empty()) add("ranges").boolean("on", lower_case(ranges) == "on");
  if (!units.empty()) add("units").text("units", units);
  if (show_terrain) add("show_terrain");
  if (!lay_out.empty()) add("lay_out").text("file", lay_out.string());
  return all;
}

}  // namespace vedette
