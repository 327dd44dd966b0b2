#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "files/game_file.h"
#include "model/stand_list.h"
#include "store/saved_position.h"
#include "tests/battle/requests.h"
#include "wire/drawing_json.h"
#include "wire/view_writer.h"

namespace vedette::test {

inline constexpr int kPointer = 80;
inline constexpr int kOtherPointer = 81;
inline constexpr int kTurnToken = 82;

/// The files of a game that is not being recorded.
class SavedPositions : public Archive {
 public:
  explicit SavedPositions(Game game) : game_(std::move(game)) {}

  std::vector<std::string> position_names() override { return vedette::position_names(game_); }
  std::string save_position(const std::string& name, std::span<const StandPose> stands) override {
    vedette::save_position(position_path(game_, name), {stands.begin(), stands.end()});
    return name;
  }
  std::vector<StandPose> load_position(const LayOut& request) override {
    return vedette::load_position(request, game_);
  }
  void add_photograph(const AddPhotograph& /*request*/, const std::string& /*id*/) override {}
  std::optional<Event> amend(const Amend& /*request*/, const std::string& /*id*/,
                             const Seat& /*from*/) override {
    return std::nullopt;
  }

 private:
  Game game_;
};

/// A game whose frames a test makes up, ten to a second. Redcoats (markers 1 and 2) face Béarn (3) at 300 mm,
/// with the Scouts (4) hidden far behind Béarn.
class TableTop {
 public:
  /// `more_units` and `terrain` are the insides of JSON lists; the first begins with a comma.
  explicit TableTop(const std::string& more_units = "", const std::string& terrain = "")
      : scenario(Scenario::load(read_game(JsonNode::parse(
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
        files(scenario.game()),
        battle(scenario, {.archive = &files, .is_under_way = true}) {
    poses.stands = {
        {1, {{570, 300}, 90}}, {2, {{630, 300}, 90}}, {3, {{600, 620}, 270}}, {4, {{1500, 1100}, 270}}};
    roll(1.5);
  }

  void roll(double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 10); ++frame) {
      poses.time_s = ++poses.frame / 10.0;
      battle.observe(poses);
      for (Action& action : battle.take_actions()) {
        if (action.seat.role == Role::kPlayers) token_actions.push_back(std::move(action));
      }
      std::ranges::move(battle.take_remarks(), std::back_inserter(remarks));
    }
  }

  /// Throws InputError if it is refused.
  std::vector<Event> enter(const std::string& json, const Seat& from = umpire_seat()) {
    const std::string id = "c" + std::to_string(++requests_);
    return insist(battle, read_request(JsonNode::parse(json, "request"), id), from).events;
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

  /// As it comes out at the other end of the broadcast.
  Drawing drawing(const Seat& seat = {}) {
    return read_state_drawing(json_line(
        {{"format", "vedette-state/1"}, {"draw", drawing_json(writer_for(seat).measured().drawing())}}));
  }
  std::string everything(const Seat& seat = {}) {
    ViewWriter& writer = writer_for(seat);
    while (writer.measured().look_ahead()) {
    }
    return writer.text() + json_line(drawing_json(writer.measured().drawing()));
  }
  std::string public_json() { return writer_for({}).text(); }
  const Measurer& measurer() { return writer_for({}).measured().measurer(); }

  Scenario scenario;
  SavedPositions files;
  Battle battle;
  PoseFrame poses;
  std::vector<Action> token_actions;
  std::vector<std::string> remarks;  ///< Such as why a token was not obeyed.

 private:
  std::vector<StandPose>& list_of(int marker) { return marker >= kPointer ? poses.tokens : poses.stands; }

  /// Each seat keeps its own, as its page does.
  ViewWriter& writer_for(const Seat& seat) {
    ViewWriter& writer = writers_.try_emplace(seat.name(), battle.view(seat)).first->second;
    writer.update(battle.view(seat));
    return writer;
  }

  std::map<std::string, ViewWriter> writers_;
  int requests_ = 0;
};

}  // namespace vedette::test
