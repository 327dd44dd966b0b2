#include <gmock/gmock.h>

#include "model/whole_file.h"
#include "store/saved_position.h"
#include "tests/battle/table_top.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::input_error_of;
using test::TableTop;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Prospect prospect_of_red(TableTop& table) {
  table.enter(R"({"command": "select", "unit": "red"})");
  table.roll(0.1);
  table.enter(R"({"command": "select", "unit": "red"})");
  return table.drawing().find_unit("red")->prospect.value();
}

TEST(Hidden, AUnitReachesOnlyItsOwnerAndTheUmpire) {
  TableTop table;
  // In the Redcoats' arc, just on a band's limit, and then lifted and pointed at.
  table.put(4, {{520, 556}, 270});
  table.put(test::kPointer, {{480, 556}, 0});
  table.roll(1);
  table.lift(4, {{520, 500}, 270});
  table.roll(1);
  const std::vector<Event> events =
      table.enter(R"({"command": "declare", "unit": "red", "target": "scouts"})");
  for (const Seat& seat : {Seat{}, Seat{Role::kSide, "British"}}) {
    EXPECT_THAT(table.everything(seat), Not(AnyOf(HasSubstr("couts"), HasSubstr(R"("marker":4)"))));
    const Drawing drawing = table.drawing(seat);
    EXPECT_EQ(drawing.markers.size(), 4U) << "three stands and the pointer";
    EXPECT_THAT(drawing.moves, IsEmpty());
    EXPECT_TRUE(encloses(drawing.find_unit("red")->prospect->sight_mm, {490, 650})) << "it casts no shadow";
    EXPECT_FALSE(may_hear(table.scenario.game(), seat, events.at(0)));
    EXPECT_EQ(input_error_of([&] { known_unit(table.scenario, table.battle.view(seat).known, "scouts"); }),
              R"(The game has no unit "scouts"; use one of: red, white.)");
  }
  for (const Seat& seat : {Seat{Role::kSide, "French"}, umpire_seat()}) {
    EXPECT_THAT(table.everything(seat),
                AllOf(HasSubstr(R"("from":"scouts")"), HasSubstr(R"("hidden":true)")));
    EXPECT_EQ(table.drawing(seat).moves.size(), 1U);
    EXPECT_TRUE(may_hear(table.scenario.game(), seat, events.at(0)));
  }
}

TEST(Hidden, OneThatWasPlacedByHandStaysHidden) {
  TableTop table;
  table.set(4, StandState::kLost);
  table.roll(0.1);
  table.enter(R"({"command": "place", "unit": "scouts", "x_mm": 1700, "y_mm": 1100})");
  table.enter(R"({"command": "set", "unit": "scouts", "values": {"hidden": true}})");
  EXPECT_THAT(table.everything(), Not(HasSubstr("couts")));
  EXPECT_NE(table.drawing({Role::kSide, "French"}).find_unit("scouts"), nullptr);
}

TEST(State, APairsReasonsFollowAThirdUnitThatMoves) {
  TableTop table(R"(, {"id": "cart", "side": "British", "type": "wagon", "stands": [{"marker": 5}]},
                      {"id": "dray", "side": "British", "type": "wagon", "stands": [{"marker": 6}]})");
  for (const auto& [marker, name] : {std::pair(5, "cart"), {6, "dray"}}) {
    table.set(5, StandState::kLost);
    table.put(marker, {{600, 450}, 90});
    table.roll(0.1);
    const JsonNode state = JsonNode::parse(table.public_json(), "state");
    EXPECT_THAT(state.at("pairs").items()[0].at("why").dump(), HasSubstr(name));
  }
}

TEST(Prospect, FireStopsAtAUnitAndAtTheFarEdgeOfAWood) {
  TableTop table("", R"({"kind": "woods", "outline_mm": [[480, 500], [530, 500], [530, 560], [480, 560]]})");
  const Outline sight = prospect_of_red(table).sight_mm;
  EXPECT_TRUE(encloses(sight, {600, 598}));
  EXPECT_FALSE(encloses(sight, {600, 660}));
  EXPECT_TRUE(encloses(sight, {495, 555}));
  EXPECT_FALSE(encloses(sight, {470, 620}));
  EXPECT_TRUE(encloses(sight, {720, 660}));
}

TEST(Prospect, AChargesContoursAgreeWithItsChanceAtRealTargets) {
  TableTop table("", R"({"kind": "hedge", "line_mm": [[700, 380], [1000, 380]]},
                        {"kind": "rough", "outline_mm": [[200, 400], [500, 400], [500, 700], [200, 700]]})");
  table.set(3, StandState::kLost);
  const std::vector<Contour> contours = prospect_of_red(table).charge;
  ASSERT_EQ(contours.size(), 3U);
  EXPECT_EQ(contours[1].label, "charge 50%");
  const std::string speck =
      R"(, {"id": "speck", "side": "French", "type": "regulars", "stands": [{"marker": 5, "width_mm": 5, "depth_mm": 5}]})";
  TableTop real(speck, R"({"kind": "hedge", "line_mm": [[700, 380], [1000, 380]]},
                          {"kind": "rough", "outline_mm": [[200, 400], [500, 400], [500, 700], [200, 700]]})");
  real.set(3, StandState::kLost);
  int agreed = 0;
  int tried = 0;
  for (int x_mm = 250; x_mm < 1000; x_mm += 53) {
    for (int y_mm = 345; y_mm < 760; y_mm += 47) {
      real.put(5, {{1.0 * x_mm, 1.0 * y_mm}, 270});
      real.roll(0.1);
      double chance = 0;
      for (const Pair* pair : real.measurer().pairs()) {
        if (pair->from == 0 && pair->to == 3) chance = pair->answers.charge_chance;
      }
      for (const Contour& contour : contours) {
        ++tried;
        agreed += encloses(contour.outline_mm, {1.0 * x_mm, 1.0 * y_mm}) == (chance > contour.chance - 1e-3)
                      ? 1
                      : 0;
      }
    }
  }
  EXPECT_GT(agreed, 0.97 * tried) << "the rest are within the speck's own size of a line";
}

TEST(Prospect, ACloseCallGivesItsLineAndItsMargin) {
  const auto call_with_white_at = [](Pose pose, const std::string& terrain = "") {
    TableTop table("", terrain);
    table.put(3, pose);
    return prospect_of_red(table).close_calls;
  };
  EXPECT_THAT(call_with_white_at({{600, 620}, 270}), IsEmpty());

  const DecidingLine range = call_with_white_at({{600, 300 + 254 + 2.54 + 20}, 270}).at(0);
  EXPECT_EQ(range.label, "beyond 10\" by 0.1\"");
  for (const Vec2 point : range.line_mm) EXPECT_NEAR(distance(point, {600, 300}), 254, 0.1);

  // Its far left corner is 1.27 mm inside the right edge of the arc.
  const Vec2 corner = Vec2{600, 320} + direction(60) * 300 + direction(150) * 1.27;
  const DecidingLine arc = call_with_white_at({corner + Vec2{60, -20}, 270}).at(0);
  EXPECT_EQ(arc.label, "in arc by 0.05\"");
  EXPECT_LT(distance(arc.at_mm, corner), 0.1);
  EXPECT_NEAR(heading_of(arc.line_mm.back() - arc.line_mm.front()), 60, 0.05);

  const DecidingLine enfilade = call_with_white_at({{660 + 2.54 - 20, 560}, 0}).at(0);
  EXPECT_EQ(enfilade.label, "no enfilade by 0.1\"");
  for (const Vec2 point : enfilade.line_mm) EXPECT_NEAR(point.x, 662.5, 0.1);

  // With half of the target in plain view, it matters to nobody that the line to its middle grazes.
  EXPECT_THAT(
      call_with_white_at({{600, 620}, 270},
                         R"({"kind": "building", "outline_mm": [[602.54, 450], [700, 420], [700, 480]]})"),
      IsEmpty());
  const DecidingLine line =
      call_with_white_at({{660, 620}, 270},
                         R"({"kind": "building", "outline_mm": [[597.46, 450], [700, 420], [700, 480]]})")
          .at(0);
  EXPECT_EQ(line.label, "line blocked by 0.1\"");
  EXPECT_LT(distance(line.at_mm, {597.5, 450}), 0.1);
}

TEST(Drawing, ARoundBaseIsRoundAndLabelsKeepToTheSeatsOfTheDeployment) {
  TableTop table(
      R"(, {"id": "chief", "side": "French", "type": "natives", "stands": [{"marker": 5, "diameter_mm": 40}]})");
  table.put(5, {{900, 900}, 270});
  table.roll(0.1);
  const Drawing drawing = table.drawing();
  const Outline& base = drawing.find_unit("chief")->stands.at(0);
  EXPECT_GT(base.size(), 15U);
  for (const Vec2 point : base) EXPECT_NEAR(distance(point, {900, 900}), 20, 0.1);
  EXPECT_THAT(drawing.seats_deg, testing::ElementsAre(90, 270));

  table.put(1, {{570, 330}, 90});
  table.put(2, {{630, 330}, 90});
  table.roll(3);
  for (const int marker : {1, 2}) table.put(marker, {{60.0 * marker, 1100}, 270});
  table.roll(0.1);
  table.enter(R"({"command": "seat", "side": "french", "edge": "right"})");
  EXPECT_THAT(table.drawing().seats_deg, testing::ElementsAre(90, 180));
}

TEST(LayingOut, EachPlaceIsFilledByAnyLikeStandOfItsUnitAndThenPlayBegins) {
  const test::ScratchFolder folder;
  TableTop table;
  save_position(folder / "week.json", table.poses.stands);
  for (const int marker : {1, 2, 3, 4}) table.set(marker, StandState::kLost);
  table.enter(json_line({{"command", "lay_out"}, {"file", (folder / "week.json").string()}}));
  const auto filled = [&] {
    table.roll(1);
    std::string marks;
    for (const LayoutPlace& place : table.drawing().layout_places)
      marks += place.in_place ? '#' : place.stand_mm ? '~' : '.';
    EXPECT_THAT(table.drawing().moves, IsEmpty());
    return marks;
  };
  EXPECT_EQ(filled(), "...") << "the hidden unit has no berth on the table";
  EXPECT_TRUE(table.drawing().show_terrain);
  table.put(2, {{571, 302}, 91});
  table.put(3, {{600, 620}, 90});
  EXPECT_EQ(filled(), "#~.") << "Béarn faces the wrong way";
  table.put(1, {{630, 300}, 90});
  table.put(3, {{606, 620}, 270});
  EXPECT_EQ(filled(), "##~");
  EXPECT_EQ(table.drawing().prompt, "Laying out: 2 of 3 stands are in place.");
  table.put(3, {{602, 620}, 270});
  EXPECT_EQ(filled(), "###");
  table.roll(1.5);
  EXPECT_EQ(filled(), "");
  EXPECT_FALSE(table.drawing().show_terrain);
}

TEST(LayingOut, ReadsPosesAsTheyAreSavedAndRefusesTheRest) {
  const test::ScratchFolder folder;
  TableTop table;
  const auto load = [&](const std::string& text) {
    return load_position(folder.write("poses.json", text), table.scenario.game());
  };
  const auto line = [](int x_mm) {
    return R"({"frame":0,"stands":[{"marker":1,"x_mm":)" + std::to_string(x_mm) +
           R"(,"y_mm":5,"heading_deg":0}]})";
  };
  EXPECT_EQ(load("\xEF\xBB\xBF" + line(1) + "\r\n" + line(2) + "\r\n\r\n").at(0).pose.position_mm.x, 2);
  EXPECT_THAT(input_error_of(
                  [&] { load(R"({"stands": [{"marker": 70, "x_mm": 1, "y_mm": 1, "heading_deg": 0}]})"); }),
              HasSubstr("none of this game's stands"));
  EXPECT_THAT(input_error_of([&] { load(""); }), HasSubstr("poses.json"));
  const auto refusal = [&](const std::string& json) {
    return input_error_of([&] { table.enter(json, {Role::kSide, "British"}); });
  };
  EXPECT_THAT(refusal(R"({"command": "save_position", "name": "../game"})"), HasSubstr("plain words"));
  EXPECT_THAT(refusal(R"({"command": "lay_out", "file": "poses.json"})"), HasSubstr("Only the umpire"));
  EXPECT_THAT(refusal(R"({"command": "lay_out", "name": "never"})"), HasSubstr("No position is saved"));
  EXPECT_THAT(refusal(R"({"command": "units", "units": "paces"})"), HasSubstr("inches or centimetres"));
  EXPECT_THAT(refusal(R"({"command": "tape", "from_mm": [0, 0], "to_mm": [0, 5000]})"),
              HasSubstr("off the table"));
}

}  // namespace
}  // namespace vedette
