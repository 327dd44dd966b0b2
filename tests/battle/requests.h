#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "battle/battle.h"
#include "files/request_json.h"
#include "model/error.h"

namespace vedette::test {

/// Submits a request, and throws its refusal as an InputError.
inline Reply insist(vedette::Battle& battle, const Request& request, const Seat& from = umpire_seat()) {
  Reply reply = battle.submit(request, from);
  if (!reply.refusal.empty()) throw InputError(reply.refusal);
  return reply;
}

/// The same for a command, at its own time and with the stands where they are said to be.
inline Reply insist(vedette::Battle& battle, const Command& command, std::vector<StandPose> stands,
                    const Seat& from = umpire_seat()) {
  battle.place(std::move(stands));
  battle.set_time(command.time_s);
  return insist(battle, Request{command, command.id}, from);
}

/// A new battle that has judged the text of each of another's commands afresh.
inline vedette::Battle judged_again(const vedette::Battle& battle, const Scenario& scenario) {
  vedette::Battle again(scenario, {.is_under_way = true});
  for (std::size_t place = 0; place < battle.log().size(); ++place) {
    const std::optional<Command>& logged = battle.log()[place].command;
    if (!logged) continue;
    insist(again, read_command(JsonNode::parse(json_line(command_json(*logged)), "log")),
           again.log().table());
  }
  return again;
}

}  // namespace vedette::test
