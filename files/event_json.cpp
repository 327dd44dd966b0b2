#include "files/event_json.h"

#include <nlohmann/json.hpp>

#include "model/rounding.h"

namespace vedette {

nlohmann::ordered_json event_json(const Event& event) {
  nlohmann::ordered_json json{{"time_s", to_thousandths(event.time_s)}, {"event", event.kind}};
  if (!event.unit.empty()) json["unit"] = event.unit;
  for (const auto& detail : event.details) {
    std::visit([&](const auto& value) { json[detail.first] = value; }, detail.second);
  }
  if (event.turn > 0) json["turn"] = event.turn;
  if (!event.text.empty()) json["text"] = event.text;
  if (!event.command.empty()) json["command"] = event.command;
  if (event.secret) json["secret"] = true;
  return json;
}

}  // namespace vedette
