#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/game_file.h"
#include "files/request_json.h"
#include "model/game_stage.h"
#include "store/amendments.h"
#include "store/entries.h"
#include "store/game_recorder.h"
#include "tests/battle/requests.h"

namespace vedette::test {

/// Two lines of one stand each. `changes` is a pair of words to swap in the game file.
inline Scenario skirmish(const std::pair<std::string, std::string>& changes = {}) {
  std::string file =
      R"({"name": "Skirmish", "rules": "one-brain-cell", "table": {"width_mm": 900, "depth_mm": 600},
    "terrain": [{"name": "Copse", "kind": "woods", "outline_mm": [[600, 100], [800, 100], [700, 300]]}],
    "units": [
      {"id": "red", "name": "Redcoats", "side": "British", "type": "regulars", "weapon": "musket", "figures": 12,
       "stands": [{"marker": 1, "width_mm": 120}]},
      {"id": "white", "name": "Béarn", "side": "French", "type": "regulars", "weapon": "musket", "figures": 10,
       "stands": [{"marker": 2, "width_mm": 120}]}]})";
  file.replace(file.find(changes.first), changes.first.size(), changes.second);
  return Scenario::load(read_game(JsonNode::parse(file, "game.json")));
}

/// Plays a game into a recording, one second to a step.
class Sitting {
 public:
  explicit Sitting(const std::filesystem::path& path, const Scenario& scenario = skirmish())
      : recorder(path, scenario, {.is_under_way = true}), battle(recorder.take_battle()) {
    record();
    if (battle.stands().empty()) place({{1, {{300, 100}, 90}}, {2, {{300, 500}, 270}}});
  }

  void place(const std::vector<StandPose>& stands) {
    battle.place(stands);
    const PoseFrame frame{.stands = stands};
    recorder.note_actions({}, &frame, step());
    recorder.flush();
  }

  void advance(const std::string& unit, double distance_mm) { report(push(unit, distance_mm)); }

  /// Moves a unit's stand, and returns the move without telling the game of it.
  Move push(const std::string& unit, double distance_mm) {
    std::vector<StandPose> stands = battle.stands();
    StandPose& stand = stands[battle.scenario().unit_index(unit)];
    Move move{unit, battle.time_s(), battle.time_s() + 1, distance_mm, {stand}};
    stand.pose.position_mm = stand.pose.to_table({0, distance_mm});
    move.to = {stand};
    place(stands);
    return move;
  }

  /// A move is dated by its end, however late the camera reports it.
  void report(const Move& move) {
    const double now_s = step();
    insist(battle, move_command(move, next_id()), battle.stands(), {Role::kCamera});
    battle.set_time(now_s);
    record();
  }

  void begin(GameStage stage, double ago_s = 0) {
    const double now_s = step();
    note(stage_event({stage, ago_s > 0, now_s - ago_s}, now_s, battle.state().turn));
  }

  void note(Event event) {
    battle.note(std::move(event));
    record();
  }

  /// As `vedette amend` does.
  void amend(const std::string& json) {
    const Amend request = read_amend(JsonNode::parse(json, "request"));
    recorder.note(amendment_entry(request, recorder.entries(), Audience::kUmpire).entry);
    recorder.flush();
  }

  /// Throws InputError if it is refused.
  Reply enter(const std::string& json, const Seat& from = umpire_seat()) {
    step();
    Reply reply = insist(battle, read_request(JsonNode::parse(json, "request"), next_id()), from);
    record();
    return reply;
  }

  GameRecorder recorder;
  Battle battle;

 private:
  std::string next_id() const { return "c" + std::to_string(battle.log().size()); }

  double step() {
    battle.set_time(battle.time_s() + 1);
    return battle.time_s();
  }

  void record() {
    recorder.note_actions(battle.take_actions());
    recorder.flush();
  }
};

}  // namespace vedette::test
