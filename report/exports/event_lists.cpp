#include <algorithm>

#include <fmt/format.h>

#include "files/event_json.h"
#include "files/json_build.h"
#include "model/error.h"
#include "model/rounding.h"
#include "model/text.h"
#include "report/exports/exports.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

/// A spreadsheet would run a cell that begins as a formula does, quoted or not, unless an apostrophe comes
/// first.
std::string text_cell(std::string_view text) {
  const bool is_formula = text.find_first_of("\t\r\n") == 0 || trimmed(text).find_first_of("=+-@") == 0;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char letter : text) cell += letter == '"' ? "\"\"" : std::string(1, letter);
  return text.empty() ? "" : cell + '"';
}

std::string cell_of(const Json& value) {
  if (value.is_string()) return text_cell(value.get<std::string>());
  if (!value.is_array()) return value.is_null() ? "" : value.dump();
  // Dice are parted by spaces, since a spreadsheet takes 3-4 for a date and 3,4 for a number.
  std::string words;
  for (const Json& item : value) {
    words += (words.empty()      ? ""
              : item.is_string() ? "; "
                                 : " ") +
             (item.is_string() ? item.get<std::string>() : item.dump());
  }
  return text_cell(words);
}

std::string events_csv(const Story& story) {
  std::vector<std::string> keys{"time_s", "event", "unit", "target"};
  for (const ToldEvent& event : story.log) {
    const Json members = event_json(event);
    for (const auto& member : members.items()) {
      if (member.key() != "turn" && member.key() != "text" && std::ranges::count(keys, member.key()) == 0)
        keys.push_back(member.key());
    }
  }
  // The byte-order mark tells Excel that it is UTF-8.
  std::string csv =
      fmt::format("\xEF\xBB\xBFnumber,turn,at,counts,unit_side,unit_name,text,{}\r\n", fmt::join(keys, ","));
  for (const ToldEvent& event : story.log) {
    const Unit* unit = event.unit_index ? &story.unit(*event.unit_index) : nullptr;
    csv += fmt::format("{},{},{},{},{},{},{}", event.number, event.turn, utc_text(event.utc_s), event.counts,
                       text_cell(unit != nullptr ? unit->side : ""),
                       text_cell(unit != nullptr ? unit->name : ""), text_cell(event.text));
    const Json members = event_json(event);
    for (const std::string& key : keys) csv += "," + cell_of(members.value(key, Json()));
    csv += "\r\n";
  }
  return csv;
}

/// One event to a line.
std::string events_json(const Story& story) {
  const auto point_json = [](Vec2 point) { return Json{rounded_to(point.x, 10), rounded_to(point.y, 10)}; };
  std::vector<std::string> lines;
  for (const ToldEvent& event : story.log) {
    Json json = json_object("number", event.number, "turn", event.turn, "at", utc_text(event.utc_s), "counts",
                            event.counts, "text", event.text);
    json.update(event_json(event));
    if (event.kind == "move" && !event.path_mm.empty())
      json["path_mm"] = json_array(event.path_mm, point_json);
    lines.push_back("\n" + json_line(json));
  }
  return fmt::format("{{\"format\":\"vedette-events/1\",\"game\":{},\"events\":[{}]}}\n",
                     json_line(story.scenario.game().name), fmt::join(lines, ","));
}

}  // namespace

std::string export_text(const Story& story, const std::string& kind) {
  if (kind != "csv" && kind != "json")
    throw InputError(fmt::format("Events cannot be listed as \"{}\"; ask for csv or json.", kind));
  return kind == "csv" ? events_csv(story) : events_json(story);
}

}  // namespace vedette
