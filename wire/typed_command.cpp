#include "wire/typed_command.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "files/json_node.h"
#include "model/error.h"
#include "model/text.h"

namespace vedette {
namespace {

/// The list that "2,5,6" stands for. `example` is for the complaint.
Json typed_numbers(const std::string& text, const std::string& example) {
  const bool is_plain = text.find_first_not_of("0123456789.,-+eE ") == std::string::npos;
  Json numbers = is_plain ? Json::parse("[" + text + "]", nullptr, false) : Json();
  if (!numbers.is_array()) throw InputError(fmt::format("Write {}.", example));
  return numbers;
}

/// A number or a truth value if that reads back as typed, so that a unit "007" stays text.
Json value_of(const std::string& key, const std::string& text) {
  if (key.ends_with("rolls")) return typed_numbers(text, fmt::format("the dice like {}=2,5,6", key));
  if (key == "from_mm" || key == "to_mm")
    return typed_numbers(text, fmt::format("a point like {}=600,250", key));
  const bool is_prose = key == "text" || key == "id" || key == "after" || key == "caption" || key == "file";
  const std::string bare = key == "add" && text.starts_with('+') ? text.substr(1) : text;
  const Json value = Json::parse(bare, nullptr, false);
  return !is_prose && (value.is_number() || value.is_boolean()) && value.dump() == bare ? value : Json(text);
}

/// Some commands take any names at all, which their JSON keeps apart under "values".
bool is_value(const std::string& command, const std::string& key) {
  static const std::set<std::string> take_values{"set", "override", "initiative"};
  static const std::set<std::string> own_keys{"id", "after", "unit", "target", "side", "text", "seed"};
  return take_values.contains(command) && !own_keys.contains(key);
}

/// What a word by itself means after some commands: `select 44th`.
std::string sole_key(const std::string& command) {
  if (command == "units" || command == "stage") return command;
  return command == "select" ? "unit" : command == "lay_out" || command == "save_position" ? "name" : "";
}

Json command_of(const std::vector<std::string>& words) {
  std::string name = lower_case(words.at(0));
  std::replace(name.begin(), name.end(), '-', '_');
  Json command{{"command", name}};
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (*word == "on" || *word == "off") {
      command["on"] = *word == "on";
      continue;
    }
    const std::size_t equals = word->find('=');
    if (equals == std::string::npos && words.size() == 2 && !sole_key(name).empty()) {
      command[sole_key(name)] = *word;
      continue;
    }
    if (equals == std::string::npos) {
      throw InputError(fmt::format(
          R"("{}" is not a detail of a command; write each like unit=44th or text="Several words".)", *word));
    }
    const std::string key = word->substr(0, equals);
    (is_value(name, key) ? command["values"] : command)[key] = value_of(key, word->substr(equals + 1));
  }
  // The game may have been started in another folder.
  if (!command.value("file", "").empty())
    command["file"] = std::filesystem::absolute(command["file"].get<std::string>()).string();
  return command;
}

}  // namespace

std::string typed_command_json(const std::vector<std::string>& words, const std::string& id) {
  Json command = words.size() == 1 && trimmed(words[0]).starts_with('{')
                     ? JsonNode::parse(words[0], "The command").json()
                     : command_of(words);
  if (!command.contains("id")) command["id"] = id;
  return json_line(command);
}

}  // namespace vedette
