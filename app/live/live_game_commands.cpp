// The part of LiveGame that takes commands.

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "app/live/live_game.h"
#include "files/request_json.h"
#include "model/error.h"
#include "store/play/table_commands.h"
#include "tracker/sightings.h"

namespace vedette {

std::string LiveGame::answer(const std::string& request, const Viewpoint& sender) {
  JsonObject reply;
  reply.text("format", "vedette-reply/1");
  try {
    const JsonNode node = JsonNode::parse(request, "The command");
    reply.text("id", node.text_or("id", ""));
    const std::string members = obey(node, sender);
    return reply.boolean("ok", true).members_of(members).dump();
  } catch (const std::exception& error) {
    const std::string sentence = failure_sentence(error, "that command");
    // A unit that the sender named is no news to it, and a hidden one is refused just as an unknown one is.
    const bool betrays = game_->clearance(sender).is_betrayed_by(sentence, request);
    return reply.boolean("ok", false)
        .text("error", betrays ? "That cannot be done as it stands; ask the umpire." : sentence)
        .dump();
  }
}

std::string LiveGame::obey(const JsonNode& request, const Viewpoint& sender) {
  if (request.text_or("format", "") == kSightingsFormat) {
    if (cameras_ == nullptr) throw InputError("The game is no longer watching the table; start it again.");
    return cameras_->hear(request);
  }
  for (const char* key : {"unit", "target"}) {
    const std::string id = request.text_or(key, "");
    if (!id.empty()) game_->clearance(sender).unit_index(id);
  }
  for (const auto& aide : aides_) {
    if (std::optional<std::string> members = aide->answer(*this, request)) return *members;
  }
  if (is_table_command(request)) return obey_at_table(request, sender);

  Command command = read_command(request);
  command.time_s = outlook_.time_s;
  close_moves_before(command);
  declare_first(command);
  const Referee::Receipt receipt = carry_out(command);
  return JsonObject()
      .boolean("repeated", receipt.repeated)
      .json("events", heard_by(sender, receipt.events))
      .dump();
}

std::string LiveGame::obey_at_table(const JsonNode& request, const Viewpoint& sender) {
  const std::string id = request.text_or("id", "");
  if (table_requests_.contains(id)) return JsonObject().boolean("repeated", true).json("events", "[]").dump();
  const bool was_laying_out = laying_out();
  TableReply reply = obey_table_command(*game_, request, sender);
  if (!id.empty() && request.text_or("command", "") != "positions") table_requests_.insert(id);
  for (Event& event : reply.events) event.time_s = outlook_.time_s;
  record_and_announce(reply.events);
  publisher_.game_changed();
  if (laying_out() != was_laying_out) {
    // No move counts while the players are deploying.
    order(JsonObject().text("command", "stage").text("stage", laying_out() ? "deploying" : "playing"),
          "layout");
  }
  if (!reply.said.empty()) reply.members.text("text", reply.said);
  return reply.members.boolean("repeated", false).json("events", heard_by(sender, reply.events)).dump();
}

void LiveGame::declare_first(const Command& command) {
  if (game_->attention().ranges || command.kind != CommandKind::kFire) return;
  const std::size_t unit = game_->scenario().unit_index(command.unit);
  if (game_->state().units[unit].declared_target == command.target) return;
  // Even a refusal says how many dice the shot takes, and so how far away the target is.
  carry_out({.id = command.id + "-declared",
             .kind = CommandKind::kDeclare,
             .time_s = command.time_s,
             .unit = command.unit,
             .target = command.target});
}

std::string LiveGame::order(JsonObject command, std::string_view sender) {
  // The counts differ from those of any order of an earlier sitting that came to anything.
  command.text("id", fmt::format("{}-{}-{}", sender, game_->event_lines().size(), ++orders_));
  return JsonNode::parse(answer(command.dump(), {.umpire = sender != "token"}), "The reply")
      .text_or("error", "");
}

std::string LiveGame::heard_by(const Viewpoint& viewpoint, const std::vector<Event>& events) const {
  std::vector<std::string> lines;
  std::transform(events.begin(), events.end(), std::back_inserter(lines), event_line);
  std::erase_if(lines, [&](const std::string& line) { return !game_->may_hear(viewpoint, line); });
  return json_list(lines);
}

}  // namespace vedette
