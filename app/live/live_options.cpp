#include "app/live/live_options.h"

#include "model/error.h"
#include "model/text.h"
#include "wire/command_socket.h"

namespace vedette {

void LiveOptions::add_to(CommandLine& command) {
  command.optional("--record", &record, "Record to this file, or carry on the game that is in it")
      .optional("--publish", &publish, "Where to publish, for the overlay (" + publish + ")")
      .optional("--commands", &commands,
                "Take game commands here; `vedette send` expects " + std::string(kDefaultCommandEndpoint))
      .optional("--ranges", &ranges, "on, or off: no range is shown until a shot is declared")
      .optional("--units", &units, "Show lengths in inches or in centimetres, and not as the rules do")
      .optional("--lay-out", &lay_out,
                "Project this position, from a poses file or a recording, to set it up")
      .flag("--show-terrain", &show_terrain, "Project the outlines of the terrain")
      .optional("--tuio", &tuio, "Also send the stands as TUIO 1.1 objects, to HOST:PORT")
      .flag("--headless", &headless, "Open no preview window")
      .flag("--json", &json, "Print each frame's poses as `track` does");
}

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
