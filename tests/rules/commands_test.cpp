// Commands, turns and scenarios.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "rules/geometry/plane.h"
#include "tests/battle/requests.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Tabletop firefight(const std::string& more = "") {
  return std::move(Tabletop("one-brain-cell", more).facing("regulars", "regulars", 200));
}

template <typename Value>
Value detail(const Event& event, const std::string& name) {
  for (const auto& [key, value] : event.details) {
    if (key == name) return std::get<Value>(value);
  }
  throw std::out_of_range("no detail " + name);
}

TEST(Firing, CountsThePlayersOwnDiceAndRecordsTheirLuck) {
  Tabletop table = firefight();
  table.send("fire unit=a target=b rolls=[6,4,3,1]");
  const Event volley = table.events().front();
  EXPECT_EQ(volley.kind, "volley");
  EXPECT_EQ(detail<int>(volley, "hits"), 2);
  EXPECT_DOUBLE_EQ(detail<double>(volley, "expected_hits"), 2);
  EXPECT_THAT(detail<std::vector<int>>(volley, "rolls"), ElementsAre(6, 4, 3, 1));
  EXPECT_EQ(table.state("b").figures, 10);
  EXPECT_EQ(table.answers().hit_on, 5);
}

TEST(Commands, AreRefusedWithTheCureAndChangeNothing) {
  Tabletop table = firefight();
  table.unit("a-far", "regulars", {{1500, 200}, 90});
  const GameState before = table.game();
  for (const auto& [words, complaint] :
       {std::pair("fire unit=a target=b", "No dice were entered"),
        {"fire unit=a target=b rolls=[6,6]", "Too few dice were entered; enter 4D6"},
        {"fire unit=a target=b rolls=[1,1,1,1,1]", "Too many dice were entered; enter 4D6"},
        {"fire unit=a target=b rolls=[7,1,1,1]", "A D6 has no 7"},
        {"fire unit=a-far target=b seed=1", "is out of range"},
        {"fire unit=a target=a-far hits=1", "is no enemy"},
        {"fire unit=a", "needs \"target\""},
        {"fire unit=a-fa target=b hits=1", "write \"a-far\""},
        {"roll name=moral unit=a total=7", "write \"morale\""},
        {"roll name=morale unit=a total=13", "from 2 to 12"},
        {"roll name=morale side=Red total=7", "for one unit"},
        {"set unit=a values.figures=3 values.formation=squar", "cannot be \"squar\""},
        {"set unit=a values.figure=3", "write \"figures\""},
        {"undo", "nothing that is left to undo"},
        {"correct_move unit=a kind=tidy", "no move this turn"},
        {"initiative values.Red=3 values.Blue=3", "a tie"},
        {"modifier name=fire", "changes nothing"}}) {
    const std::string sent = words;
    EXPECT_THAT(input_error_of([&] { table.send(sent); }), HasSubstr(complaint));
  }
  EXPECT_EQ(table.game(), before);
  EXPECT_EQ(table.battle().log().size(), 0U);
}

TEST(SeededRolls, AreFairAndDependOnlyOnTheSeedAndTheId) {
  const auto faces = [](const std::string& id, int seed) {
    Tabletop table("one-brain-cell");
    table.facing("regulars figures=900", "regulars", 200)
        .send(fmt::format("fire unit=a target=b id={} seed={}", id, seed));
    return detail<std::vector<int>>(table.events().front(), "rolls");
  };
  const std::vector<int> rolled = faces("x", 1);
  for (int face = 1; face <= 6; ++face) EXPECT_NEAR(std::count(rolled.begin(), rolled.end(), face), 50, 20);
  EXPECT_EQ(faces("x", 1), rolled);
  EXPECT_NE(faces("y", 1), rolled);
  EXPECT_NE(faces("x", 2), rolled);
}

TEST(Moves, SetMovedOnlyForTheKindsThatCount) {
  Tabletop table = firefight();
  table.move("a", {0, 30});
  EXPECT_EQ(detail<double>(table.events().front(), "distance_mm"), 30);
  EXPECT_EQ(table.state("a").mark("moved"), 1);
  table.send("correct_move unit=a kind=tidy");
  EXPECT_EQ(table.state("a").mark("moved"), 0);
  table.send("roll name=morale unit=b outcome=falls-back");
  table.move("b", {0, 50});
  EXPECT_EQ(table.state("b").moves.back().kind, MoveKind::kCompulsory);
  EXPECT_EQ(table.state("b").mark("moved"), 0);
  table.move("a", {20, 20}, 90);
  EXPECT_EQ(table.state("a").moves.back().kind, MoveKind::kReface);
}

TEST(Moves, ThatAreTooLongAreMadeWithAWarning) {
  Tabletop table = firefight();
  table.across("hedge", 100).send("next_phase");
  table.send("roll name=move unit=a rolls=[3,4]");
  EXPECT_THAT(table.move("a", {0, -inches(5)}), Not(HasSubstr("used")));
  EXPECT_THAT(table.move("a", {0, -inches(0.5)}), HasSubstr("used 7.5\" of movement, and had 7\""));
  EXPECT_EQ(table.state("a").moves.size(), 2U);
}

TEST(Moves, AChargeStrikesTheFlankThatItStartedOn) {
  Tabletop table("one-brain-cell");
  table.unit("a", "regulars", {{300, 450}, 0}).unit("b", "regulars", {{500, 500}, 90}).move("a", {150, 80});
  EXPECT_EQ(table.state("a").moves.back().kind, MoveKind::kCharge);
  EXPECT_EQ(table.melee().front(), 14);
}

TEST(Turns, AreInferredUntilThePlayersKeepThem) {
  Tabletop table = firefight();
  table.across("rough", 205, 215).move("a", {0, 20});
  table.move("a", {0, 10});
  table.move("b", {0, 10});
  EXPECT_EQ(table.game().turn, 1);
  EXPECT_EQ(table.state("a").formation, "line");
  table.move("a", {0, 10});
  EXPECT_EQ(table.game().turn, 2);
  EXPECT_EQ(table.state("b").mark("moved"), 0);
  table.send("next_phase");
  table.move("b", {0, 10});
  table.move("a", {0, -40});
  EXPECT_EQ(table.game().turn, 2);
  EXPECT_EQ(phase_name(table.scenario(), table.game()), "Movement");
  EXPECT_EQ(table.state("a").formation, "unformed");
}

TEST(Umpire, OverridesAndModifiersLastForTheTurn) {
  Tabletop table = firefight();
  const Answers measured = table.across("woods", 300, 350).answers();
  table.send("override unit=a target=b values.line_of_fire=clear values.band=short");
  EXPECT_EQ(table.answers().hit_on, 3);
  table.send("modifier name=fire side=Red add=-1 halve text=rain");
  EXPECT_EQ(table.answers().hit_on, 4);
  EXPECT_DOUBLE_EQ(table.answers().expected_hits, 12 / 16.0);
  EXPECT_THAT(table.why(), HasSubstr("rain: -1, halved (by the umpire)"));
  table.send("override unit=a target=b values.dice=9 values.charge_chance=0.25");
  EXPECT_EQ(table.answers().dice, 9);
  EXPECT_EQ(table.answers().charge_chance, 0.25);
  EXPECT_TRUE(table.answers("b", "a").blocked);
  table.send("modifier name=morale unit=a add=5");
  EXPECT_NEAR(figure(table.odds("morale"), "pass_chance"), 15 / 36.0, 1e-12);
  table.send("next_turn");
  EXPECT_EQ(table.answers(), measured);
}

TEST(Umpire, RulingAShotOutSettlesACloseCallOnItsRange) {
  Tabletop table("one-brain-cell");
  table.facing("regulars", "regulars", inches(16) - 20.1).sigmas(0.5, 0);
  EXPECT_THAT(too_close(table.pair()), testing::Contains("can_fire"));
  table.send("override unit=a target=b values.can_fire=false");
  EXPECT_THAT(too_close(table.pair()), testing::IsEmpty());
}

TEST(Commands, AMoveIsNotRolledForAWholeSide) {
  EXPECT_THAT(input_error_of([] { firefight().send("roll name=move side=Red seed=1"); }),
              HasSubstr("is rolled for one unit"));
}

TEST(Scenario, AlliesAreInNoPairAndReservesWaitForTheirTurn) {
  Tabletop table = firefight(R"("sides": [{"name": "Red", "allies": ["Green"]}])");
  table.unit("g", "natives", {{800, 200}, 90}).unit("b2", "regulars arrives_turn=2", {{500, 300}, 90});
  EXPECT_EQ(table.measurer().pairs().size(), 4U);
  EXPECT_FALSE(table.answers().blocked);
  EXPECT_THAT(table.send("next_turn"), HasSubstr("b2 arrived"));
  EXPECT_EQ(table.measurer().pairs().size(), 8U);
}

TEST(Scenario, AHiddenUnitGivesNothingAwayUntilItIsSeen) {
  Tabletop table("one-brain-cell");
  table.facing("regulars", "regulars", 300)
      .unit("b2", "natives hidden", {{500, 400}, 270})
      .across("woods", 370, 600);
  EXPECT_FALSE(table.answers().blocked);
  table.move("b2", {5, 0});
  EXPECT_TRUE(table.events().front().secret);
  table.move("a", {0, 160 - inches(4.01)});
  EXPECT_TRUE(table.state("b2").hidden);
  EXPECT_THAT(table.move("a", {0, 1}), HasSubstr("b2 came into view"));
}

TEST(Scenario, ALeaderCommandsHisOwnBrigadeWithinHisRadius) {
  const auto in_command = [](const std::string& brigade, double gap_in) {
    Tabletop table("macduff-2012",
                   R"("brigades": [{"id": "first", "leader": "a-general"}, {"id": "second"}])");
    table.unit("a", "infantry brigade=" + brigade, {{500, 200}, 90})
        .unit("a-general", "general", {{560 + inches(gap_in), 200}, 90});
    return JsonNode::parse(json_line(measure_json(table.measurer(), {})), "output")
        .at("units")
        .items()[0]
        .at("in_command")
        .boolean();
  };
  EXPECT_TRUE(in_command("first", 8));
  EXPECT_FALSE(in_command("first", 8.01));
  EXPECT_FALSE(in_command("second", 1));
}

Tabletop wagon_escort() {
  Tabletop table("one-brain-cell", R"(
      "zones": [{"name": "the fort road", "kind": "exit", "side": "Red", "outline_mm": [[0, 0], [100, 0], [100, 900], [0, 900]]},
                {"kind": "casualty", "outline_mm": [[1700, 0], [1800, 0], [1800, 900], [1700, 900]]}],
      "victory": [{"side": "Red", "goal": "exit", "units": ["a1", "a2"], "name": "the wagons are through"},
                  {"side": "Blue", "goal": "destroy", "units": ["a1", "a2"], "at_least": 1}])");
  return std::move(table.unit("a1", "wagon", {{200, 200}, 180})
                       .unit("a2", "wagon", {{200, 300}, 180})
                       .unit("b", "regulars", {{300, 700}, 180}, 3));
}

TEST(Scenario, TheWagonEscortIsWonByLeavingOrByDestroyingAWagon) {
  Tabletop escort = wagon_escort();
  escort.move("b", {-250, 0});
  EXPECT_EQ(escort.state("b").status, UnitStatus::kInPlay);
  EXPECT_THAT(escort.move("a1", {-150, 0}), HasSubstr("a1 left by the fort road"));
  EXPECT_FALSE(escort.game().victory);
  EXPECT_THAT(escort.move("a2", {-150, 0}), HasSubstr("Victory to Red: the wagons are through"));
  EXPECT_THAT(wagon_escort().send("casualties unit=a2 hits=1"), HasSubstr("Victory to Blue"));
}

TEST(Scenario, AStandInTheCasualtyZoneTakesItsFiguresUntilItIsPutBack) {
  Tabletop table = wagon_escort();
  table.send("casualties unit=b hits=1");
  const auto carry_to = [&](double x_mm, const std::string& id) {
    const StandPose before = table.stand(3);
    table.stand(3).pose.position_mm.x = x_mm;
    return insist(table.battle(), move_command({"b", 0, 0, 1450, {before}, {table.stand(3)}}, id),
                  table.battle().log().table())
        .events;
  };
  EXPECT_EQ(carry_to(1750, "off").front().kind, "casualty");
  EXPECT_EQ(table.state("b").figures, 8);
  EXPECT_NEAR(length(table.plan("b").front_mm), 120, 1e-9);
  carry_to(300, "back");
  EXPECT_EQ(table.state("b").figures, 11);
  EXPECT_EQ(table.state("b").mark("moved"), 0);
}

TEST(Scenario, ObjectivesGivePointsAndCanCountAsUnits) {
  const std::string bridge =
      R"("zones": [{"name": "the bridge", "kind": "objective", "side": "Blue", "points": 5, "counts_as_units": 1,
                                           "outline_mm": [[400, 250], [600, 250], [600, 300], [400, 300]]}])";
  Tabletop timed = firefight(bridge + R"(, "last_turn": 1)");
  EXPECT_THAT(timed.move("a", {0, 30}), HasSubstr("a took the bridge"));
  EXPECT_THAT(timed.send("next_turn"),
              HasSubstr("Victory to Red: the last turn is over, and the points stand at 5 to 0"));
  Tabletop breaking("model-major-general", bridge);
  EXPECT_THAT(breaking.facing("infantry", "infantry", 200).move("a", {0, 30}),
              HasSubstr("Blue lost half of its units"));
  Tabletop held = firefight(bridge + R"(, "victory": [{"side": "Blue", "goal": "hold", "after_turn": 2}])");
  EXPECT_THAT(held.send("next_turn"), Not(HasSubstr("Victory")));
  EXPECT_THAT(held.send("next_turn"), HasSubstr("Victory to Blue"));
}

}  // namespace
}  // namespace vedette::test
