#include "battle/table/casualty_watch.h"

#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::HasSubstr;

/// The Redcoats have twelve figures on three stands, and there is a casualty zone in the near left corner.
class Fallen : public testing::Test {
 protected:
  static Scenario with_a_zone() {
    return Scenario::load(read_game(JsonNode::parse(R"({"rules": "one-brain-cell",
      "zones": [{"kind": "casualty", "outline_mm": [[0, 0], [100, 0], [100, 100], [0, 100]]}],
      "units": [{"id": "red", "side": "British", "type": "regulars", "figures": 12,
                 "stands": [{"marker": 1}, {"marker": 2}, {"marker": 3}]}]})",
                                                    "game.json")));
  }

  void submit(const Move& move) {
    for (const Event& event : game.submit(move_command(move, std::to_string(game.commands_so_far()))).events)
      events += event.kind + " ";
  }

  void wait(std::vector<Move> moves = {}) {
    for (int frame = 0; frame < 20; ++frame, moves.clear()) {
      poses.time_s += 0.1;
      casualties.see(poses, game.state(), moves);
      game.place(poses.stands);
      for (const Move& move : moves) submit(move);
    }
  }

  int figures() const { return game.state().units[0].figures; }

  GameInPlay game{with_a_zone()};
  CasualtyWatch casualties{game.scenario().game()};
  PoseFrame poses{0, 0, {{1, {{300, 300}, 90}}, {2, {{360, 300}, 90}}, {3, {{420, 300}, 90}}}};
  std::string events;
};

TEST_F(Fallen, AStandOffTheTableIsOnlyMissingUntilConfirmedAndPuttingItBackUndoesThat) {
  wait();
  EXPECT_THAT(test::input_error_of([&] { casualties.confirm_loss(3, game.state(), game.stands(), 0); }),
              HasSubstr("still on the table"));
  poses.stands[2].state = StandState::kLost;
  wait();
  EXPECT_EQ(figures(), 12);
  ASSERT_EQ(casualties.missing(game.state(), game.stands()).size(), 1U);

  submit(casualties.confirm_loss(3, game.state(), game.stands(), poses.time_s));
  wait();
  EXPECT_EQ(figures(), 8);
  EXPECT_TRUE(casualties.missing(game.state(), game.stands()).empty());

  const StandPose before = poses.stands[2];
  poses.stands[2] = {3, {{240, 300}, 90}};
  wait();
  wait({{"red", 0, poses.time_s, 180, {before}, {poses.stands[2]}}});
  EXPECT_EQ(figures(), 12);
  EXPECT_EQ(events, "casualty casualty ");
}

TEST_F(Fallen, AStandInTheCasualtyZoneIsLostUntilItIsBackOnTheField) {
  wait();
  poses.stands[0].pose.position_mm = {50, 50};
  wait();
  EXPECT_EQ(figures(), 8);
  poses.stands[0].pose.position_mm = {70, 30};
  wait();
  poses.stands[0].state = StandState::kLost;
  wait();
  EXPECT_EQ(figures(), 8);
  poses.stands[0] = {1, {{300, 300}, 90}};
  wait();
  EXPECT_EQ(figures(), 12);
  EXPECT_EQ(events, "casualty casualty ");
}

TEST_F(Fallen, AStandThatWaitsInTheZoneBeforeItIsDeployedIsNoCasualty) {
  poses.stands[0].pose.position_mm = {50, 50};
  wait();
  EXPECT_EQ(figures(), 12);
}

}  // namespace
}  // namespace vedette
