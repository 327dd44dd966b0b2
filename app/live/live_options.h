#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/terminal/command_line.h"
#include "model/json_text.h"
#include "wire/broadcast.h"

namespace vedette {

struct LiveOptions {
  std::string publish{kDefaultStateEndpoint};
  std::string commands;          ///< If empty, none are listened for.
  std::filesystem::path record;  ///< If empty, nothing is recorded.
  std::string sitting = "{}";    ///< The JSON of this sitting's entry in the recording.
  bool headless = false;
  bool paced = true;
  bool json = false;  ///< Standard output gets each frame's poses, and not the events.
  std::string tuio;   ///< HOST:PORT to send the stands to, or empty.

  // Each of these does at the start what a command can do later. Empty leaves it as it was.
  std::string ranges;  ///< "on" or "off".
  std::string units;   ///< "inches" or "centimetres".
  std::filesystem::path lay_out;
  bool show_terrain = false;

  /// The flags of `run` that set these.
  void add_to(CommandLine& command);
  /// The commands that the last four stand for, with no "id". Throws InputError.
  std::vector<JsonObject> opening_commands() const;
};

}  // namespace vedette
