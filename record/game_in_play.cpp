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

void GameInPlay::place(std::vector<StandPose> stands) { stands_ = std::move(stands); }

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
  } else if (entry.kind == EntryKind::kEvent) {
    keep_event(entry.json);
  }
  return true;
}

void GameInPlay::attend_to(const Command& command) {
  // The overlay would otherwise go quiet, and so tell that a hidden unit had stirred.
  if (command.unit.empty() || !clearance().sees(scenario_.unit_index(command.unit))) return;
  attention_.focus = command.unit;
  attention_.asked = true;
}

bool GameInPlay::may_hear(const Viewpoint& viewpoint, const std::string& event_line) const {
  const RecordedEvent event = read_event(JsonNode::parse(event_line, "An event"));
  if (!event.secret || viewpoint.umpire) return true;
  const Clearance cleared = clearance(viewpoint);
  bool owns_one = false;
  for (const std::string& id : {event.unit, event.target}) {
    if (id.empty()) continue;
    if (!cleared.sees(scenario_.unit_index(id))) return false;
    owns_one = owns_one || cleared.owns(scenario_.unit_index(id));
  }
  return owns_one;
}

const Measurer& GameInPlay::measurer() {
  if (measurer_.update(state(), stands_)) prospects_.clear();
  return measurer_;
}

Drawing GameInPlay::drawing(const Viewpoint& viewpoint, const std::string& focus) {
  Attention attention = attention_;
  if (!focus.empty()) {
    attention.focus = focus;
    attention.asked = true;
  }
  return play_drawing(measurer(), stands_, clearance(viewpoint), attention);
}

std::string GameInPlay::json_for(const Viewpoint& viewpoint) {
  const Clearance cleared = clearance(viewpoint);
  auto pairs = nlohmann::ordered_json::array();
  for (const Pair* pair : measurer().pairs()) {
    if (cleared.measures(pair->from, pair->to)) pairs.push_back(pair_json(measurer_, *pair));
  }
  // The players' JSON leaves out hidden units, so it is given a state in which a side's own are not.
  GameState known = state();
  for (std::size_t index = 0; index < known.units.size(); ++index) {
    UnitState& unit = known.units[index];
    unit.hidden = !cleared.sees(index);
    if (!unit.declared_target.empty() && !cleared.sees(scenario_.unit_index(unit.declared_target))) {
      unit.declared_target.clear();
    }
  }
  auto play = state_json(scenario_, known, viewpoint.umpire ? Audience::kUmpire : Audience::kPlayers);
  for (auto& unit : play["units"]) unit["hidden"] = state().units[scenario_.unit_index(unit["id"])].hidden;
  return one_line({{"game", scenario_.game().name},
                   {"stands", stands_json(cleared.seen_among(stands_))},
                   {"pairs", std::move(pairs)},
                   {"play", std::move(play)},
                   {"settings",
                    {{"ranges", attention_.ranges},
                     {"units", "inches"},
                     {"show_terrain", attention_.terrain},
                     {"laying_out", attention_.layout.has_value()}}}});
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
