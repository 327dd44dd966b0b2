#include <algorithm>

#include <fmt/format.h>

#include "files/json_text.h"
#include "model/error.h"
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

std::string cell_of(const JsonNode* value) {
  if (value == nullptr) return "";
  if (value->kind() == JsonNode::Kind::kText) return text_cell(value->text());
  if (value->kind() != JsonNode::Kind::kList)
    return value->kind() == JsonNode::Kind::kObject ? text_cell(value->dump()) : value->dump();
  // Dice are parted by spaces, since a spreadsheet takes 3-4 for a date and 3,4 for a number.
  std::string words;
  for (const JsonNode& item : value->items()) {
    const bool is_text = item.kind() == JsonNode::Kind::kText;
    words += (words.empty() ? "" : is_text ? "; " : " ") + (is_text ? item.text() : item.dump());
  }
  return text_cell(words);
}

bool is_corrected_member(const std::string& key) { return key == "turn" || key == "text"; }

std::string events_csv(const Story& story) {
  std::vector<std::string> keys{"time_s", "event", "unit", "target"};
  for (const ToldEvent& event : story.log) {
    for (const JsonNode& member : event.details->members()) {
      if (!is_corrected_member(member.key()) && std::ranges::count(keys, member.key()) == 0)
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
    for (const std::string& key : keys) csv += "," + cell_of(event.details->find(key));
    csv += "\r\n";
  }
  return csv;
}

std::string events_json(const Story& story) {
  std::vector<std::string> events;
  for (const ToldEvent& event : story.log) {
    JsonObject json;
    json.json("number", std::to_string(event.number))
        .json("turn", std::to_string(event.turn))
        .text("at", utc_text(event.utc_s));
    json.boolean("counts", event.counts).text("text", event.text);
    for (const JsonNode& member : event.details->members()) {
      if (!is_corrected_member(member.key())) json.json(member.key(), member.dump());
    }
    std::vector<std::string> path;
    path.reserve(event.path_mm.size());
    for (const Vec2 point : event.path_mm) path.push_back(fmt::format("[{:.1f},{:.1f}]", point.x, point.y));
    if (event.kind == "move" && !path.empty()) json.json("path_mm", json_list(path));
    events.push_back("\n" + json.dump());
  }
  return JsonObject()
             .text("format", "vedette-events/1")
             .text("game", story.scenario.game().name)
             .json("events", json_list(events))
             .dump() +
         "\n";
}

}  // namespace

std::string export_text(const Story& story, const std::string& kind) {
  if (kind != "csv" && kind != "json")
    throw InputError(fmt::format("Events cannot be listed as \"{}\"; ask for csv or json.", kind));
  return kind == "csv" ? events_csv(story) : events_json(story);
}

}  // namespace vedette
