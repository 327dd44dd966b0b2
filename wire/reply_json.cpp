#include "wire/reply_json.h"

#include "files/event_json.h"
#include "files/json_build.h"
#include "model/rounding.h"

namespace vedette {

Json reply_json(const Game& game, const std::string& id, const Reply& reply) {
  Json json = json_object("format", "vedette-reply/1", "id", id, "ok", reply.refusal.empty(), "version",
                          reply.version);
  if (!reply.refusal.empty()) {
    json["error"] = reply.refusal;
    if (reply.is_stale) json["stale"] = true;
    if (!reply.would_undo.empty()) json["would_undo"] = json_array(reply.would_undo, named_action_json);
    return json;
  }
  add_members(json, "repeated", reply.is_repeated, "events", json_array(reply.events, event_json));
  if (!reply.text.empty()) json["text"] = reply.text;
  if (reply.length_mm) json["length_mm"] = to_thousandths(*reply.length_mm);
  if (reply.file) json["file"] = *reply.file;
  if (reply.positions) json["positions"] = *reply.positions;
  if (reply.stage)
    add_members(json, "stage", stage_name(*reply.stage), "missing", missing_json(game, reply.missing));
  return json;
}

Json missing_json(const Game& game, const std::vector<CasualtyWatch::Missing>& missing) {
  return json_array(missing, [&](const CasualtyWatch::Missing& stand) {
    Json json = json_object("marker", stand.marker, "unit", game.units[stand.unit].id);
    if (stand.may_be_the_unit) json["may_be_the_unit"] = true;
    return json;
  });
}

Json named_action_json(const NamedAction& action) {
  return json_object("command", action.id, "text", action.text);
}

}  // namespace vedette
