#include <gmock/gmock.h>

#include "files/game_file.h"
#include "files/json_build.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "model/stand_list.h"
#include "rules/measuring/field.h"
#include "rules/measuring/measurer.h"
#include "rules/roster_words.h"
#include "tests/battle/requests.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// The unit "a", as each test describes it, and an enemy whose front edge runs from (470, 600) to (530, 600).
class Awkward : public testing::Test {
 protected:
  void field(const std::string& a, const std::string& b_stand = "") {
    scenario_ = Scenario::load(read_game(JsonNode::parse(
        R"({"rules": "one-brain-cell", "zones": [{"kind": "casualty", "outline_mm": [[1600, 0], [1800, 0], [1800, 300], [1600, 300]]}],
            "units": [{"id": "a", "side": "Red", )" +
            a + R"(},
                      {"id": "b", "side": "Blue", "type": "regulars", "stands": [{"marker": 50)" +
            b_stand + "}]}]}",
        "game.json")));
    battle_.emplace(*scenario_, BattleOptions{.is_under_way = true});
    measurer_.emplace(*scenario_, Measurer::Pairs::kAll);
    table_ = {{50, {{500, 620}, 270}}};
  }

  /// As the live game does with each frame.
  std::string see(int marker, Pose pose, StandState state = StandState::kSeen) {
    put_stands(table_, std::vector{StandPose{marker, pose, 0, state}});
    std::string texts;
    for (const Command& notice : notices_due(scenario_->game(), battle_->state(), table_))
      texts += submit(notice);
    EXPECT_TRUE(notices_due(scenario_->game(), battle_->state(), table_).empty());
    return texts;
  }
  std::string hide(int marker, StandState state) {
    return see(marker, find_stand(table_, marker)->pose, state);
  }

  /// The tracker's report of a stand that it last saw at `from`, at `start_s`.
  std::string report_move(int marker, Pose from, double start_s) {
    const StandPose to = *find_stand(table_, marker);
    return submit(move_command(
        {"a", start_s, 0, distance(from.position_mm, to.pose.position_mm), {{marker, from}}, {to}}, ""));
  }
  std::string send(const std::string& members) {
    return submit(read_command(JsonNode::parse("{" + members + "}", "command"), "id"));
  }

  const Measurer& measured() {
    measurer_->update(battle_->state(), table_);
    return *measurer_;
  }
  const Pair& pair(std::size_t from = 0) { return *measured().pairs().at(from); }
  const Footprint& footprint() { return measured().field().placed_unit(0).footprint(); }
  const UnitState& state() { return battle_->state().units[0]; }

  void expect_the_log_to_replay() {
    EXPECT_EQ(test::judged_again(*battle_, *scenario_).state(), battle_->state());
  }

  double now_s = 0;

 private:
  std::string submit(Command command) {
    command.id = std::to_string(battle_->log().size());
    command.time_s = ++now_s;
    std::string texts;
    for (const Event& event : test::insist(*battle_, command, table_).events) texts += event.text;
    return texts;
  }

  std::optional<Scenario> scenario_;
  std::optional<Battle> battle_;
  std::optional<Measurer> measurer_;
  std::vector<StandPose> table_;
};

TEST_F(Awkward, RoundBasesAreMeasuredToTheirTrueEdges) {
  field(R"("type": "lights", "stands": [{"marker": 1, "diameter_mm": 40}])", R"(, "diameter_mm": 30)");
  for (const double heading_deg : {90.0, 47.0, 11.0}) {
    see(1, {{200, 220}, heading_deg});
    EXPECT_NEAR(pair().range_mm, 500 - 15, 1e-9);
    EXPECT_NEAR(pair(1).range_mm, 500 - 20, 1e-9);
    EXPECT_NEAR(pair().gap_mm, 500 - 35, 1e-9);
    EXPECT_NEAR(footprint().frontage_mm, 40, 1e-9);
  }
  see(1, {{510, 600}, 90});
  EXPECT_NEAR(pair().gap_mm, 0, 1e-9);
}

TEST_F(Awkward, ABaseWithRoundEndsMeetsACornerAtItsEnd) {
  field(R"("type": "horse", "stands": [{"marker": 1, "width_mm": 40, "depth_mm": 100, "round": true}])");
  see(1, {{440, 530}, 90});
  EXPECT_NEAR(pair().gap_mm, 50 - 20, 1e-9);
}

TEST_F(Awkward, ATrayCountsAsItsStands) {
  field(R"("type": "regulars", "stands": [{"marker": 1, "width_mm": 180, "tray": [3, 1]}, {"marker": 2}])");
  see(1, {{500, 300}, 90});
  see(2, {{620, 300}, 90});
  const UnitFacts& facts = measured().field().unit(0).profile.facts;
  EXPECT_EQ(facts[UnitFact::kStands], 4);
  EXPECT_DOUBLE_EQ(facts[UnitFact::kBaseWidth] * kMmPerInch, 60);
  see(2, {{1700, 100}, 90});
  EXPECT_EQ(report_move(2, {{620, 300}, 90}, now_s), "a lost 3 figures.a: must test its morale.");
}

TEST_F(Awkward, TokensMarkTheEndsOrTheCentreOfALooseUnit) {
  field(R"("type": "lights", "formation": "skirmish", "loose_mm": [200, 50],
           "stands": [{"marker": 1, "diameter_mm": 30}, {"marker": 2, "diameter_mm": 30}])");
  see(1, {{650, 300}, 70});
  see(2, {{350, 300}, 140});
  EXPECT_NEAR(footprint().frontage_mm, 330, 1e-9);
  EXPECT_NEAR(heading_of(footprint().forward), 90, 1e-9);
  EXPECT_NEAR(pair(1).range_mm, 620 - 325, 1e-9) << "to the ground between the tokens";
  EXPECT_FALSE(pair(1).doubtful);
  hide(1, StandState::kLost);
  EXPECT_TRUE(pair(1).doubtful);
  EXPECT_NEAR(footprint().frontage_mm, 200, 1e-9);
  EXPECT_LT(distance(footprint().centre, {350, 300}), 1e-9);
}

constexpr const char* kGun = R"("type": "artillery", "stands": [
    {"marker": 1, "sets": {"formation": "unlimbered"}},
    {"marker": 2, "width_mm": 40, "depth_mm": 120, "sets": {"formation": "limbered"}}])";

TEST_F(Awkward, TheModelOnTheTableSetsTheFormationAndTheSwapIsNoMove) {
  field(kGun);
  EXPECT_EQ(see(2, {{500, 100}, 90}), "a: now limbered.");
  EXPECT_EQ(state().mark("changed_formation"), 0) << "it began the game so";
  EXPECT_FALSE(pair().answers.can_fire);
  hide(2, StandState::kLost);
  EXPECT_EQ(see(1, {{500, 130}, 90}), "a: now unlimbered.");
  EXPECT_EQ(state().mark("changed_formation"), 1);
  EXPECT_TRUE(pair().answers.can_fire);
  see(1, {{500, 200}, 90});
  EXPECT_THAT(report_move(1, {{500, 130}, 90}, now_s), HasSubstr("a moved 2.8\"."));

  // The limber now hides the gun's place, so the tracker holds the gun there; and it last saw the limber far
  // off.
  hide(1, StandState::kHeld);
  EXPECT_EQ(see(2, {{500, 240}, 90}), "a: now limbered.");
  EXPECT_EQ(report_move(2, {{500, 100}, 90}, 1), "");
  EXPECT_EQ(footprint().bases.size(), 1);
  EXPECT_FALSE(pair().doubtful);
  EXPECT_EQ(state().figures, 5);
  EXPECT_EQ(state().moves.size(), 1);
  expect_the_log_to_replay();
}

TEST_F(Awkward, ASpareModelDoesNotCountAndIsNoCasualty) {
  field(kGun);
  see(1, {{500, 300}, 90});
  EXPECT_EQ(see(2, {{500, 100}, 90}), "");
  EXPECT_EQ(hide(1, StandState::kHeld), "") << "a hand over the gun";
  EXPECT_EQ(footprint().centre, (Vec2{500, 300}));
  see(2, {{1700, 200}, 90});
  EXPECT_EQ(report_move(2, {{500, 100}, 90}, now_s), "");
  see(1, {{1700, 60}, 90});
  EXPECT_EQ(report_move(1, {{500, 300}, 90}, now_s), "");
  EXPECT_EQ(see(2, {{500, 300}, 90}), "a: now limbered.");
  EXPECT_EQ(report_move(2, {{1700, 200}, 90}, 1), "");
  EXPECT_EQ(state().figures, 5);
  EXPECT_EQ(state().status, UnitStatus::kInPlay);
}

TEST_F(Awkward, DismountedMenAreAnotherTypeWithItsWeapon) {
  field(
      R"("type": "horse", "stands": [{"marker": 1, "sets": {"type": "horse"}}, {"marker": 2, "sets": {"type": "lights"}}])");
  see(1, {{500, 400}, 90});
  hide(1, StandState::kLost);
  EXPECT_EQ(see(2, {{500, 400}, 90}), "a: now lights.");
  EXPECT_EQ(pair().answers.dice, 2) << "six figures with muskets";
  hide(2, StandState::kLost);
  see(1, {{500, 400}, 90});
  EXPECT_EQ(state().weapon, "none");
}

TEST_F(Awkward, AUnitPlacedByHandMovesThereUntilItIsReadAgain) {
  field(R"("type": "regulars", "stands": [{"marker": 1}, {"marker": 2}])");
  see(1, {{470, 200}, 90});
  see(2, {{530, 200}, 90});
  const std::string place = R"("command": "place", "unit": "a", "x_mm": 500, "y_mm": 327)";
  EXPECT_THAT(test::input_error_of([&] { send(place); }), HasSubstr("The camera sees a"));
  hide(1, StandState::kLost);
  hide(2, StandState::kHeld);
  EXPECT_EQ(send(place), "a moved 5\".");
  EXPECT_EQ(state().mark("moved"), 1);
  EXPECT_NEAR(pair().gap_mm, 600 - 347, 1e-9);
  EXPECT_TRUE(pair().doubtful);
  EXPECT_THAT(measured().why(pair(1)), Contains("doubtful: a was placed by hand"));

  send(R"("command": "undo")");
  EXPECT_EQ(state().mark("moved"), 0);
  EXPECT_NEAR(pair().gap_mm, 600 - 220, 1e-9);
  send(place);

  EXPECT_EQ(see(1, {{470, 403.2}, 90}), "");
  EXPECT_EQ(see(2, {{530, 403.2}, 90}), "The camera sees a again.a moved 3\".") << "from where it was placed";
  EXPECT_FALSE(pair().doubtful);
  EXPECT_EQ(report_move(1, {{470, 200}, 90}, 0), "");
  hide(1, StandState::kHeld);
  EXPECT_NEAR(footprint().centre.y, 403.2, 1e-9);
  expect_the_log_to_replay();
}

TEST_F(Awkward, AUnitWithNoMarkersIsWhereItWasPlaced) {
  field(R"("type": "regulars", "stands": [{"marker": "none"}, {"marker": "none"}, {"marker": "none"}])");
  EXPECT_TRUE(measured().pairs().empty());
  EXPECT_EQ(send(R"("command": "place", "unit": "a", "x_mm": 500, "y_mm": 300)"), "a was placed by hand.");
  EXPECT_EQ(state().mark("moved"), 0);
  EXPECT_NEAR(footprint().frontage_mm, 180, 1e-9);
  EXPECT_TRUE(pair().answers.can_fire);
  send(R"("command": "set", "unit": "a", "values": {"formation": "column"})");
  send(R"("command": "place", "unit": "a", "x_mm": 600, "y_mm": 300, "heading_deg": 0)");
  EXPECT_NEAR(footprint().depth_mm, 120, 1e-9);
  EXPECT_NEAR(footprint().centre_front.x, 660, 1e-9);
  EXPECT_THAT(
      test::input_error_of([&] { send(R"("command": "place", "unit": "a", "x_mm": -5, "y_mm": 300)"); }),
      HasSubstr("on the table"));
}

TEST_F(Awkward, AHeldStandMakesItsRangesDoubtfulAndChangesNothingElse) {
  field(R"("type": "regulars", "stands": [{"marker": 1}])");
  see(1, {{500, 400}, 90});
  Pair sure = pair();
  EXPECT_FALSE(sure.doubtful);
  hide(50, StandState::kHeld);
  EXPECT_TRUE(pair(1).doubtful);
  sure.doubtful = true;
  EXPECT_EQ(pair(), sure);
  hide(50, StandState::kSeen);
  EXPECT_FALSE(pair().doubtful);
}

TEST(WagonEscort, OpensWithEveryUnitInPlayOnTheTable) {
  const Scenario scenario = Scenario::load(load_game(test::source_path("datasets/games/wagon-escort.json")));
  EXPECT_THAT(scenario.warnings(), testing::IsEmpty());
  const GameState state = opening_state(scenario);
  const Field field(
      scenario, state,
      read_pose_frame(JsonNode::load(test::source_path("datasets/games/wagon-escort-start.json"), "poses"))
          .stands);
  for (std::size_t unit = 0; unit < field.unit_count(); ++unit)
    EXPECT_EQ(field.unit(unit).position.has_value(), state.units[unit].status == UnitStatus::kInPlay)
        << field.name(unit);
}

TEST(RosterWords, AreTheRuleSetsAndItsSupplements) {
  const Game game{.rules = "one-brain-cell", .supplements = {"quebec-1690"}};
  EXPECT_THAT(roster_words(game).weapons, Contains("light-gun"));
  EXPECT_THAT(roster_words(game).troops, Contains("new-englanders"));
  EXPECT_THAT(
      json_line(roster_words_json(game)),
      HasSubstr(
          R"({"id":"artillery","class":"gun","weapon":"light-gun","fixed_weapon":false,"formation":"unlimbered","figures":5,"stats":{}})"));
}

}  // namespace
}  // namespace vedette
