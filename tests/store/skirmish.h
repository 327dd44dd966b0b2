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
      : recorder(path, scenario), game(recorder.take_game()), time_s_(recorder.start_s()) {
    if (game.stands().empty()) place({{1, {{300, 100}, 90}}, {2, {{300, 500}, 270}}});
  }

  void place(const std::vector<StandPose>& stands) {
    game.place(stands);
    recorder.note_poses(stands, ++time_s_);
    recorder.flush();
  }

  void advance(const std::string& unit, double distance_mm) { report(push(unit, distance_mm)); }

  /// Moves a unit's stand, and returns the move without telling the game of it.
  Move push(const std::string& unit, double distance_mm) {
    std::vector<StandPose> stands = game.stands();
    StandPose& stand = stands[game.scenario().unit_index(unit)];
    Move move{unit, time_s_, time_s_ + 1, distance_mm, {stand}};
    stand.pose.position_mm = stand.pose.to_table({0, distance_mm});
    move.to = {stand};
    place(stands);
    return move;
  }

  void report(const Move& move) { submit(move_command(move, next_id())); }

  void begin(GameStage stage, double ago_s = 0) {
    ++time_s_;
    recorder.note_event(
        event_line(stage_event({stage, ago_s > 0, time_s_ - ago_s}, time_s_, game.state().turn)), time_s_);
    recorder.flush();
  }

  void amend(const std::string& json) {
    recorder.note(amendment_entry(JsonNode::parse(json, "request"), recorder.entries()));
    recorder.flush();
  }

  void enter(const std::string& json) { submit(read_command(JsonNode::parse(json, "command"), next_id())); }

  GameRecorder recorder;
  GameInPlay game;

 private:
  std::string next_id() const { return "c" + std::to_string(game.commands_so_far()); }

  void submit(Command command) {
    ++time_s_;
    if (command.kind != CommandKind::kMove) command.time_s = time_s_;
    const Referee::Receipt receipt = game.submit(command);
    recorder.note_command(receipt.logged, time_s_);
    for (const Event& event : receipt.events) recorder.note_event(event_line(event), time_s_);
    recorder.flush();
  }

  double time_s_;
};

}  // namespace vedette::test
