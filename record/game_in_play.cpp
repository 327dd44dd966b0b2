#include "record/game_in_play.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "model/error.h"
#include "model/poses_json.h"
#include "model/stand_list.h"
#include "overlay/what_to_draw.h"
#include "record/entries.h"
#include "rules/rules_json.h"

namespace vedette {
namespace {

std::string one_line(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

bool has_shifted(const StandPose& before, const StandPose& now) {
  constexpr double kLeastMm = 0.5;
  constexpr double kLeastDeg = 0.5;
  return (before.state == StandState::kLost) != (now.state == StandState::kLost) ||
         distance(before.pose.position_mm, now.pose.position_mm) > kLeastMm ||
         std::abs(turn_deg(before.pose.heading_deg, now.pose.heading_deg)) > kLeastDeg;
}

}  // namespace

GameInPlay::GameInPlay(Scenario scenario)
    : scenario_(std::move(scenario)),
      referee_(scenario_),
      measurer_(scenario_, Measurer::Pairs::kWithinReach) {}

Referee::Receipt GameInPlay::submit(const Command& command) {
  Referee::Receipt receipt = referee_.submit(command, stands_);
  if (!receipt.repeated) attend_to(command);
  return receipt;
}

bool GameInPlay::play_back(const Entry& entry) {
  if (entry.kind == EntryKind::kPoses) {
    put_stands(stands_, read_stand_poses(parse_entry(entry).at("stands")));
  } else if (entry.kind == EntryKind::kCommand) {
    try {
      const Command command = read_command(parse_entry(entry));
      referee_.replay(command);
      attend_to(command);
    } catch (const InputError&) {
      return false;
    }
  }
  return true;
}

void GameInPlay::attend_to(const Command& command) {
  if (!command.unit.empty()) busy_unit_ = command.unit;
}

Drawing GameInPlay::drawing() {
  measurer_.update(state(), stands_);
  return play_drawing(scenario_, state(), stands_, measurer_, busy_unit_);
}

std::string GameInPlay::public_json() {
  measurer_.update(state(), stands_);
  auto pairs = nlohmann::ordered_json::array();
  for (const Pair* pair : measurer_.pairs()) {
    if (is_public(*pair, state())) pairs.push_back(pair_json(measurer_, *pair));
  }
  return one_line({{"game", scenario_.game().name},
                   {"stands", stands_json(public_stands(scenario_.game(), state(), stands_))},
                   {"pairs", std::move(pairs)},
                   {"play", state_json(scenario_, state(), Audience::kPlayers)}});
}

std::string event_line(const Event& event) { return one_line(event_json(event)); }

std::optional<std::string> log_poses(std::vector<StandPose>& logged, const std::vector<StandPose>& stands) {
  std::vector<StandPose> changes;
  for (const StandPose& stand : stands) {
    const StandPose* before = find_stand(logged, stand.marker);
    if (before == nullptr || has_shifted(*before, stand)) changes.push_back(stand);
  }
  // A stand of an earlier sitting that has not been seen in this one.
  for (StandPose stand : logged) {
    if (stand.state == StandState::kLost || find_stand(stands, stand.marker) != nullptr) continue;
    stand.state = StandState::kLost;
    changes.push_back(stand);
  }
  if (changes.empty()) return std::nullopt;
  put_stands(logged, changes);
  return one_line({{"stands", stands_json(changes)}});
}

}  // namespace vedette
