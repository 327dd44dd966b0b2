#include "files/event_json.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "files/json_build.h"
#include "model/rounding.h"

namespace vedette {
namespace {

bool is_whole_number(const JsonNode& node) {
  return node.kind() == JsonNode::Kind::kNumber && std::abs(node.number()) < 1e9 &&
         node.number() == std::floor(node.number());
}

std::optional<Event::Detail> read_detail(const JsonNode& node) {
  using Kind = JsonNode::Kind;
  if (node.kind() == Kind::kBoolean) return node.boolean();
  if (is_whole_number(node)) return static_cast<int>(node.number());
  if (node.kind() == Kind::kNumber) return node.number();
  if (node.kind() == Kind::kText) return node.text();
  if (node.kind() != Kind::kList) return std::nullopt;
  std::vector<int> numbers;
  std::vector<std::string> texts;
  for (const JsonNode& item : node.items()) {
    if (is_whole_number(item)) numbers.push_back(static_cast<int>(item.number()));
    if (item.kind() == Kind::kText) texts.push_back(item.text());
  }
  return texts.empty() ? Event::Detail(numbers) : Event::Detail(texts);
}

}  // namespace

Json event_json(const Event& event) {
  Json json{{"time_s", to_thousandths(event.time_s)}, {"event", event.kind}};
  if (!event.unit.empty()) json["unit"] = event.unit;
  for (const auto& detail : event.details) {
    std::visit([&](const auto& value) { json[detail.first] = value; }, detail.second);
  }
  if (event.turn > 0) json["turn"] = event.turn;
  if (!event.text.empty()) json["text"] = event.text;
  if (!event.command.empty()) json["command"] = event.command;
  if (!event.by.empty()) json["by"] = event.by;
  if (event.secret) json["secret"] = true;
  if (!event.known_to.empty()) json["known_to"] = event.known_to;
  return json;
}

Event read_event(const JsonNode& node) {
  static const std::set<std::string> common{"time_s",  "event", "unit",   "turn",    "text",
                                            "command", "by",    "secret", "known_to"};
  Event event{.time_s = node.at("time_s").number(),
              .kind = node.at("event").text(),
              .unit = node.text_or("unit", ""),
              .text = node.text_or("text", ""),
              .turn = static_cast<int>(node.number_or("turn", 0, 0, 1e9)),
              .command = node.text_or("command", ""),
              .by = node.text_or("by", ""),
              .secret = node.boolean_or("secret", false),
              .known_to = node.text_or("known_to", "")};
  for (const JsonNode& member : node.members()) {
    if (common.contains(member.key())) continue;
    if (std::optional<Event::Detail> detail = read_detail(member))
      event.with(member.key(), std::move(*detail));
  }
  return event;
}

}  // namespace vedette
