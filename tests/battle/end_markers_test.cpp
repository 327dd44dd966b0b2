// A game in play with a unit of which only some stands are marked.

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "battle/view/layout_places.h"
#include "rules/measuring/field.h"
#include "tests/battle/table_top.h"

namespace vedette {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kFirstOfGuards = 10;
constexpr double kMoveIsOverS = 37;

/// The Guards have three figures to a stand of 60 by 40, and their markers count from kFirstOfGuards.
class Guards {
 public:
  /// A letter to a stand: M has a marker, and a dot has none.
  Guards(const std::string& marks, const Pose& first, bool in_column = false)
      : table(entry(marks)), marks_(marks) {
    form(first, in_column);
    table.roll(3);
  }

  /// Puts all its stands down at once.
  void form(const Pose& first, bool in_column = false) {
    for (int place = 0; place < std::ssize(marks_); ++place) put(place, place_in(first, place, in_column));
  }
  static Pose place_in(const Pose& first, int place, bool in_column = false) {
    return {first.to_table(in_column ? Vec2{0, -40.0 * place} : Vec2{60.0 * place, 0}), first.heading_deg};
  }
  void put(int place, const Pose& pose) {
    if (marks_[place] == 'M') table.put(kFirstOfGuards + place, pose);
  }

  std::size_t index() const { return table.scenario.unit_index("guards"); }
  const UnitState& state() const { return table.battle.state().units[index()]; }
  const FieldUnit& unit() { return table.measurer().field().unit(index()); }
  std::vector<double> moves_mm() const {
    std::vector<double> distances_mm;
    for (const MoveMade& move : state().moves) distances_mm.push_back(move.distance_mm);
    return distances_mm;
  }
  void lose(int place) {
    table.set(kFirstOfGuards + place, StandState::kLost);
    table.roll(2);
    table.enter(fmt::format(R"({{"command": "stand_lost", "marker": {}}})", kFirstOfGuards + place));
  }

  test::TableTop table;

 private:
  static std::string entry(const std::string& marks) {
    std::vector<std::string> stands;
    stands.reserve(marks.size());
    for (int place = 0; place < std::ssize(marks); ++place) {
      stands.push_back(fmt::format(
          R"({{"marker": {}}})", marks[place] == 'M' ? std::to_string(kFirstOfGuards + place) : R"("none")"));
    }
    return fmt::format(
        R"(, {{"id": "guards", "side": "British", "type": "regulars", "figures": {}, "stands": [{}]}})",
        3 * marks.size(), fmt::join(stands, ", "));
  }

  std::string marks_;
};

constexpr Pose kOnParade{{1000, 500}, 90};

TEST(EndMarkers, MovesAreThoseOfAFullyMarkedUnit) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 lots(seed);
    const auto between = [&](double least, double most) {
      return least + (most - least) * lots() / 4294967296.0;
    };
    const std::string marks = std::array{"M..M", "M....M", "M...", ".M..."}[seed % 4];
    const bool into_column = marks.back() == 'M' && seed % 3 == 0;
    const bool stand_by_stand = seed % 8 >= 4;
    const Pose to{{between(900, 1200), between(550, 800)}, between(40, 140)};
    std::vector<MoveMade> moves;
    for (const std::string& each : {marks, std::string(marks.size(), 'M')}) {
      Guards guards(each, kOnParade);
      for (int place = 0; place < std::ssize(each); ++place) {
        guards.put(place, Guards::place_in(to, place, into_column));
        if (stand_by_stand) guards.table.roll(2);
      }
      guards.table.roll(3);
      ASSERT_EQ(guards.state().moves.size(), 1U) << each;
      moves.push_back(guards.state().moves[0]);
      EXPECT_EQ(guards.unit().footprint().stands, std::ssize(marks));
      EXPECT_FALSE(guards.unit().doubtful);
      EXPECT_THAT(guards.state().strays, IsEmpty());
    }
    EXPECT_NEAR(moves[0].distance_mm, moves[1].distance_mm, 0.1);
    EXPECT_LT(distance(moves[0].start_mm, moves[1].start_mm), 0.1);
    EXPECT_EQ(moves[0].kind, moves[1].kind);
  }
}

TEST(EndMarkers, AWheelAboutTheOneMarkerIsMeasuredAtTheFarEnd) {
  Guards guards("M...", kOnParade);
  guards.form({kOnParade.position_mm, 150});
  guards.table.roll(1.2);
  EXPECT_EQ(guards.table.drawing().moves.at(0).carried.size(), 4U);
  EXPECT_THAT(guards.table.drawing().moves.at(0).tape.label, testing::StartsWith("8.3"));
  guards.table.roll(3);
  EXPECT_THAT(guards.moves_mm(), ElementsAre(DoubleNear(std::hypot(210, 20), 0.1)));
}

TEST(EndMarkers, ClosingUpIsNoMove) {
  for (const bool in_column : {false, true}) {
    // Either end may be the one that closes, or both may, and the table's edge makes no stray of it.
    for (const double share_of_first : {0.0, 0.5, 1.0}) {
      for (const Pose& first : {kOnParade, Pose{in_column ? Vec2{1000, 185} : Vec2{1000, 25}, 90}}) {
        Guards guards("M...M", first, in_column);
        const Vec2 step_mm = Guards::place_in(first, 1, in_column).position_mm - first.position_mm;
        guards.put(0, {first.position_mm + step_mm * share_of_first, 90});
        guards.put(4, {first.position_mm + step_mm * (3 + share_of_first) + Vec2{2, 2}, 92});
        guards.table.roll(1.2);
        EXPECT_THAT(guards.table.drawing().moves, IsEmpty());
        guards.table.roll(kMoveIsOverS);
        EXPECT_THAT(guards.moves_mm(), IsEmpty());
        EXPECT_EQ(guards.state().mark("moved"), 0);
        EXPECT_EQ(guards.table.drawing().find_unit("guards")->stands.size(), 4U);
        EXPECT_FALSE(guards.unit().doubtful);
      }
    }
  }
}

TEST(EndMarkers, ClosingUpAddsNothingToAMove) {
  Guards guards("M..M", kOnParade);
  guards.put(0, {{1000, 580}, 90});
  guards.put(3, {{1120, 580}, 90});
  guards.table.roll(3);
  EXPECT_THAT(guards.moves_mm(), ElementsAre(DoubleNear(80, 0.1)));

  guards.put(0, {{1100, 580}, 90});
  guards.put(3, {{1160, 580}, 90});
  guards.table.roll(3);
  EXPECT_NEAR(guards.moves_mm().back(), 40, 0.1) << "it has gone that far beyond the ground that it stood on";
}

TEST(EndMarkers, NeitherEndOfALongUnitIsAStray) {
  for (const Pose& first : {Pose{{900, 500}, 90}, Pose{{900, 22}, 90}}) {
    Guards guards("M..........M", first);
    guards.table.roll(kMoveIsOverS);
    EXPECT_THAT(guards.state().strays, IsEmpty());
    EXPECT_EQ(guards.unit().footprint().frontage_mm, 720);
  }
  Guards marching_on("M......M", {{1000, 100}, 90}, true);
  EXPECT_EQ(marching_on.unit().footprint().stands, 8) << "its rear is not yet on the table";
}

TEST(EndMarkers, AnEndThatIsHiddenOrLiftedLeavesTheUnitAsItStood) {
  Guards guards("M..M", kOnParade, true);
  guards.table.set(kFirstOfGuards + 3, StandState::kHeld);
  guards.table.roll(3);
  EXPECT_NEAR(guards.unit().footprint().depth_mm, 160, 1e-6);
  guards.table.set(kFirstOfGuards + 3, StandState::kLost);
  guards.table.roll(3);
  EXPECT_NEAR(guards.unit().footprint().depth_mm, 120, 1e-6);
  EXPECT_TRUE(guards.unit().doubtful);
  guards.form(kOnParade, true);
  guards.table.roll(kMoveIsOverS);
  EXPECT_FALSE(guards.unit().doubtful);
  EXPECT_THAT(guards.moves_mm(), IsEmpty());
  EXPECT_EQ(guards.state().figures, 12);
}

TEST(EndMarkers, AnEndThatIsLaidAsideIsOutUntilItIsPutBack) {
  Guards guards("M......M", kOnParade);
  guards.put(7, {{1400, 30}, 90});
  guards.table.roll(2 * kMoveIsOverS);
  EXPECT_NEAR(guards.unit().footprint().frontage_mm, 420, 1e-6);
  EXPECT_NEAR(guards.unit().footprint().depth_mm, 40, 1e-6);
  guards.form(kOnParade);
  guards.table.roll(kMoveIsOverS);
  EXPECT_EQ(guards.unit().footprint().stands, 8);
  EXPECT_THAT(guards.moves_mm(), IsEmpty());
}

TEST(EndMarkers, ALostEndCostsOneStandsFigures) {
  Guards guards("M..M", kOnParade);
  guards.lose(3);
  EXPECT_EQ(guards.state().figures, 9);
  EXPECT_EQ(guards.unit().footprint().stands, 3);

  guards.form(kOnParade);
  guards.table.roll(3);
  EXPECT_EQ(guards.state().figures, 12) << "the stand is put back";

  guards.lose(3);
  guards.put(3, Guards::place_in(kOnParade, 2));
  guards.table.roll(kMoveIsOverS);
  EXPECT_EQ(guards.state().figures, 9) << "only its tab is, on the next stand";
  EXPECT_EQ(guards.unit().footprint().stands, 3);
  EXPECT_FALSE(guards.unit().doubtful);
  EXPECT_THAT(guards.moves_mm(), IsEmpty());
}

TEST(EndMarkers, AUnitGoesWithItsLastMarker) {
  Guards guards("M..M", kOnParade);
  guards.lose(0);
  guards.lose(3);
  EXPECT_EQ(guards.state().status, UnitStatus::kLost);
  guards.form(kOnParade);
  guards.table.roll(3);
  EXPECT_EQ(guards.state().status, UnitStatus::kInPlay);
  EXPECT_EQ(guards.state().figures, 12);
}

TEST(EndMarkers, AUnitIsPlacedByHandAsItStood) {
  for (const std::string marks : {"M..M", "M...", "MMMM"}) {
    SCOPED_TRACE(marks);
    Guards guards(marks, kOnParade);
    const std::string place = R"({"command": "place", "unit": "guards", "x_mm": 1090, "y_mm": 600})";
    EXPECT_THROW(guards.table.enter(place), InputError) << "the camera sees it";
    for (int each = 0; each < 4; ++each) guards.table.set(kFirstOfGuards + each, StandState::kLost);
    guards.table.roll(1);
    guards.table.enter(place);
    EXPECT_THAT(guards.moves_mm(), ElementsAre(DoubleNear(100, 0.1)));
    EXPECT_LT(distance(guards.unit().footprint().centre_front, {1090, 620}), 1e-6);
    EXPECT_NEAR(guards.unit().footprint().frontage_mm, 240, 1e-6);

    guards.form({{1000, 605}, 90});
    guards.table.roll(5);
    EXPECT_THAT(guards.state().placed, IsEmpty());
    EXPECT_EQ(guards.moves_mm().size(), 1U);
    EXPECT_FALSE(guards.unit().doubtful);
  }
}

TEST(EndMarkers, ALayoutShowsEveryStandAndIsDoneWhenTheMarkedOnesAre) {
  Guards guards("M..M", kOnParade);
  const std::vector<StandPose> layout(guards.table.poses.stands.end() - 2, guards.table.poses.stands.end());
  const auto places = [&] {
    return layout_places_of(guards.table.scenario, guards.table.battle.state(), layout,
                            guards.table.poses.stands);
  };
  EXPECT_EQ(std::ranges::count(places(), true, &LayoutPlace::in_place), 4);
  guards.put(3, {{1180, 700}, 90});
  EXPECT_EQ(std::ranges::count(places(), false, &LayoutPlace::in_place), 3);
}

TEST(EndMarkers, AModelIsSwappedThoughItsMarkerLiesUnderAnUnmarkedStand) {
  test::TableTop table(R"(, {"id": "dragoons", "side": "British", "type": "horse", "stands": [
      {"marker": 10, "sets": {"type": "horse"}},
      {"marker": 11, "sets": {"type": "lights"}}, {"marker": "none", "sets": {"type": "lights"}},
      {"marker": "none", "sets": {"type": "lights"}}, {"marker": "none", "sets": {"type": "lights"}},
      {"marker": 12, "sets": {"type": "lights"}}])"
                       "}");
  const std::size_t index = table.scenario.unit_index("dragoons");
  table.put(10, kOnParade);
  table.roll(2);
  EXPECT_EQ(table.measurer().field().unit(index).footprint().stands, 1);
  table.set(10, StandState::kHeld);
  table.put(11, Guards::place_in(kOnParade, -2));
  table.put(12, Guards::place_in(kOnParade, 2));
  table.roll(3);
  EXPECT_EQ(table.battle.state().units[index].type, "lights");
  EXPECT_EQ(table.measurer().field().unit(index).footprint().stands, 5);
  EXPECT_THAT(table.battle.state().units[index].moves, IsEmpty());
}

}  // namespace
}  // namespace vedette
