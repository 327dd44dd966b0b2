#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "battle/table/gesture_reader.h"
#include "files/game_file.h"
#include "files/request_json.h"
#include "model/stand_list.h"
#include "store/play/table_commands.h"
#include "wire/drawing_json.h"

namespace vedette::test {

inline constexpr int kPointer = 80;
inline constexpr int kOtherPointer = 81;
inline constexpr int kTurnToken = 82;

/// A game whose frames a test makes up, ten to a second. Redcoats (markers 1 and 2) face Béarn (3) at 300 mm,
/// with the Scouts (4) hidden far behind Béarn.
class TableTop {
 public:
  /// `more_units` and `terrain` are the insides of JSON lists; the first begins with a comma.
  explicit TableTop(const std::string& more_units = "", const std::string& terrain = "")
      : game(Scenario::load(read_game(JsonNode::parse(
            R"({"rules": "one-brain-cell", "table": {"width_mm": 1800, "depth_mm": 1200},
      "tokens": [{"kind": "pointer", "marker": 80}, {"kind": "pointer", "marker": 81}, {"kind": "next_turn", "marker": 82}],
      "terrain": [)" +
                terrain +
                R"(], "units": [
      {"id": "red", "name": "Redcoats", "side": "British", "type": "regulars", "figures": 12, "stands": [{"marker": 1}, {"marker": 2}]},
      {"id": "white", "name": "Béarn", "side": "French", "type": "regulars", "figures": 12, "stands": [{"marker": 3, "width_mm": 120}]},
      {"id": "scouts", "name": "Scouts", "side": "French", "type": "natives", "hidden": true, "stands": [{"marker": 4}]})" +
                more_units + "]}",
            "game.json")))),
        gestures_(game.scenario().game()) {
    poses.stands = {
        {1, {{570, 300}, 90}}, {2, {{630, 300}, 90}}, {3, {{600, 620}, 270}}, {4, {{1500, 1100}, 270}}};
    roll(1.5);
  }

  /// Lets time pass, and carries out the commands that the tokens give.
  void roll(double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 10); ++frame) {
      poses.time_s = ++poses.frame / 10.0;
      game.place(poses.stands);
      for (const JsonObject& command : gestures_.see(game, poses, true)) {
        commands.push_back(command.dump());
        enter(command.dump());
      }
    }
  }

  std::vector<Event> enter(const std::string& json, const Viewpoint& sender = {.umpire = true}) {
    const JsonNode node = JsonNode::parse(json, "command");
    if (is_table_command(node)) return obey_table_command(game, node, sender).events;
    return game.submit(read_command(node, std::to_string(game.commands_so_far()))).events;
  }

  /// Puts a stand or a token down, in plain view.
  void put(int marker, Pose pose) {
    std::erase_if(poses.lifted, [&](const StandPose& stand) { return stand.marker == marker; });
    put_stands(list_of(marker), std::vector<StandPose>{{marker, pose}});
  }
  void lift(int marker, Pose over) {
    set(marker, StandState::kHeld);
    put_stands(poses.lifted, std::vector<StandPose>{{marker, over}});
  }
  void set(int marker, StandState state) {
    for (StandPose& stand : list_of(marker)) {
      if (stand.marker == marker) stand.state = state;
    }
  }
  /// As the tracker does when a move is surely over.
  void report(const Move& move) {
    gestures_.settle(move);
    game.submit(move_command(move, std::to_string(game.commands_so_far())));
  }

  /// As it comes out at the other end of the broadcast.
  Drawing drawing(const Viewpoint& viewpoint = {}) {
    return read_state_drawing(R"({"format":"vedette-state/1","draw":)" +
                              drawing_json(game.drawing(viewpoint)) + "}");
  }
  std::string everything(const Viewpoint& viewpoint = {}) {
    while (game.look_ahead()) {
    }
    return game.json_for(viewpoint) + drawing_json(game.drawing(viewpoint));
  }

  GameInPlay game;
  PoseFrame poses;
  std::vector<std::string> commands;

 private:
  std::vector<StandPose>& list_of(int marker) { return marker >= kPointer ? poses.tokens : poses.stands; }

  GestureReader gestures_;
};

}  // namespace vedette::test
