#include <algorithm>

#include <fmt/format.h>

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

/// One event to a line.
std::string events_json(const Story& story) {
  const auto point_json = [](Vec2 point) { return Json{rounded_to(point.x, 10), rounded_to(point.y, 10)}; };
  std::vector<std::string> lines;
  for (const ToldEvent& event : story.log) {
    Json json = json_object("number", event.number, "turn", event.turn, "at", utc_text(event.utc_s), "counts",
                            event.counts, "text", event.text);
    for (const JsonNode& member : event.details->members()) {
      if (!is_corrected_member(member.key())) json[member.key()] = member.json();
    }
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
