// Which stands count, with nothing to go by but where they lie.

#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "files/game_file.h"
#include "rules/measuring/field.h"
#include "rules/play/apply_command.h"
#include "tests/battle/requests.h"
#include "tests/rules/tabletop.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The stands of "a" are markers 1 and up.
Tabletop line_of_stands(int stands, Vec2 centre_mm = {500, 300}, const std::string& more = "") {
  Tabletop table("awi-1812", more);
  table.unit("a", "militia", {centre_mm, 90}, stands).unit("b", "militia", {{500, 540}, 270});
  return table;
}

std::vector<int> left_out(Tabletop& table) { return table.measurer().field().strays(0); }

TEST(Strays, ChangeNoAnswerButAsALostStandWould) {
  for (const Vec2 aside_mm : {Vec2{1150, -35}, {1150, 30}, {500, 900}}) {
    Tabletop with = line_of_stands(4);
    Tabletop without = line_of_stands(4);
    with.stand(4).pose.position_mm = aside_mm;
    without.stand(4).state = StandState::kLost;
    EXPECT_TRUE(with.pair() == without.pair());
    EXPECT_TRUE(with.pair("b", "a") == without.pair("b", "a"));
    EXPECT_THAT(json_line(measure_json(with.measurer(), {})),
                HasSubstr(R"("strays":[{"marker":4,"unit":"a"}])"));
  }
}

TEST(Strays, AreDoubtfulWhereEitherPartMightBeTheUnit) {
  Tabletop table = line_of_stands(2);
  table.stand(2).pose.position_mm = {1150, 30};
  EXPECT_THAT(left_out(table), ElementsAre(2));
  EXPECT_FALSE(table.pair().doubtful);
  table.stand(2).pose.position_mm = {1150, 200};
  EXPECT_TRUE(table.pair().doubtful);
  EXPECT_THAT(table.why(), HasSubstr("lie far apart"));
}

TEST(Strays, AreDoubtfulWhereTheLargerPartLiesAsADeadPileWould) {
  Tabletop table = line_of_stands(3);
  table.stand(1).pose.position_mm = {1000, 130};
  table.stand(2).pose.position_mm = {1065, 130};
  EXPECT_TRUE(table.pair().doubtful);
}

TEST(Strays, AreNotThoseThatOverhangTheEdgeOrFollowTheirUnitOverIt) {
  Tabletop overhanging = line_of_stands(2, {500, -15});
  EXPECT_THAT(left_out(overhanging), IsEmpty());
  Tabletop filing_on = line_of_stands(4, {-40, 300});
  EXPECT_THAT(left_out(filing_on), IsEmpty());
  filing_on.stand(1).pose.position_mm.x -= 20;
  EXPECT_THAT(left_out(filing_on), ElementsAre(1));
}

TEST(Strays, AreOffTheTableOnlyByMoreThanItsEdgeMayBeOut) {
  Tabletop placed = line_of_stands(2, {500, -35});
  EXPECT_THAT(left_out(placed), ElementsAre(1, 2));
  EXPECT_THAT(left_out(placed.sigmas(10, 0)), IsEmpty());
  Tabletop surveyed = line_of_stands(
      2, {500, -35}, R"("table": {"markers": [{"id": 92}, {"id": 93}, {"id": 94}, {"id": 95}]})");
  EXPECT_THAT(left_out(surveyed), IsEmpty());
}

TEST(Strays, AreNotMadeByAHoleInALongLine) {
  Tabletop table = line_of_stands(8);
  for (int marker = 2; marker < 8; ++marker) table.stand(marker).state = StandState::kLost;
  EXPECT_THAT(left_out(table), IsEmpty());
}

TEST(Strays, AreNoPartOfAMoveThatListsThem) {
  Tabletop table = line_of_stands(3);
  Move move{"a", 0, 1, 700, {table.stand(1), table.stand(2), table.stand(3)}};
  move.to = move.from;
  move.to[2].pose.position_mm = {1150, -35};
  EXPECT_THAT(insist(table.battle(), move_command(move, "aside"), move.to).events, IsEmpty());
  move.to[0].pose.position_mm.y = move.to[1].pose.position_mm.y = 350;
  insist(table.battle(), move_command(move, "on"), move.to);
  EXPECT_NEAR(table.state("a").moves.at(0).distance_mm, 50, 1e-9);
}

TEST(Strays, AreSettledByANoticeOrTwoHoweverTheStandsAreStrewn) {
  std::mt19937 random(7);
  Tabletop table = line_of_stands(5);
  std::vector<StandPose> stands;
  for (int marker = 1; marker <= 5; ++marker) stands.push_back(table.stand(marker));
  for (int step = 0; step < 1500; ++step) {
    StandPose& stand = stands[random() % stands.size()];
    stand.pose.position_mm = {static_cast<double>(random() % 900) - 60,
                              static_cast<double>(random() % 500) - 60};
    stand.state = random() % 8 == 0 ? StandState::kLost : StandState::kSeen;
    for (int notices = 0;; ++notices) {
      std::vector<Command> due = notices_due(table.scenario().game(), table.game(), stands);
      if (due.empty()) break;
      ASSERT_LT(notices, 3) << step;
      due[0].id = std::to_string(table.battle().log().size());
      due[0].time_s = 15.0 * step;
      insist(table.battle(), due[0], stands);
    }
  }
}

TEST(Strays, ThatAreAllOfASpareModelGiveItsUnitNoPlace) {
  const Scenario scenario = Scenario::load(read_game(JsonNode::parse(
      R"({"rules": "one-brain-cell", "units": [{"id": "a", "side": "Red", "type": "artillery", "stands": [
          {"marker": 1, "sets": {"formation": "unlimbered"}}, {"marker": 2, "sets": {"formation": "limbered"}}]}]})",
      "game.json")));
  GameState state = opening_state(scenario);
  state.units[0].model = 0;
  state.units[0].strays[2] = {0, true};
  const std::vector<StandPose> table{{1, {{-300, 500}, 90}}, {2, {{40, 500}, 90}}};
  const Step step = apply_command(scenario, state, table, {.kind = CommandKind::kNotice, .unit = "a"});
  EXPECT_FALSE(step.state.units[0].handover.has_value());
}

}  // namespace
}  // namespace vedette::test
