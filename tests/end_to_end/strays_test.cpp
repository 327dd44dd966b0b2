// Stands that leave their unit, followed from the tracker's poses through the battle.

#include <array>
#include <numeric>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "battle/battle.h"
#include "files/game_file.h"
#include "model/error.h"
#include "rules/measuring/field.h"
#include "store/recorded_actions.h"

namespace vedette {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

/// One unit in line on a table of 1800 by 1200 mm, with three figures to each 60 by 40 mm stand. Its markers
/// count from 0. It is watched as a live game watches it, at five frames a second.
class WatchedLine {
 public:
  /// `more` is further members of the unit, each after a comma.
  explicit WatchedLine(int stands, Vec2 left_mm = {600, 400}, const std::string& more = "",
                       double pitch_mm = 60)
      : game(scenario_with(stands, more), {.is_under_way = true}) {
    for (int marker = 0; marker < stands; ++marker)
      poses.stands.push_back({marker, {left_mm + Vec2{pitch_mm * marker, 0}, 90}});
    wait(2);
  }

  void wait(double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 5); ++frame) {
      poses.time_s += 0.2;
      game.observe(poses);
      take_actions();
    }
  }

  /// Picks a stand up, and puts it down a second later.
  void carry(int marker, Vec2 to_mm, double then_s = 2) {
    poses.stands[marker].state = StandState::kLost;
    wait(1);
    poses.stands[marker] = {marker, {to_mm, 90}};
    wait(then_s);
  }
  void advance(const std::vector<int>& markers, Vec2 step_mm, double between_s = 2) {
    for (const int marker : markers) carry(marker, place(marker) + step_mm, between_s);
  }
  void confirm(int marker) { submit({LoseStand{marker}}); }
  void say_it_is_at(int marker) { submit({FollowStand{marker}}); }
  /// The battle as its recording gives it.
  Battle restored() const {
    std::vector<Entry> entries;
    for (const Action& action : actions_)
      std::ranges::move(entries_of(game.scenario(), action), std::back_inserter(entries));
    Battle battle(game.scenario(), {.is_under_way = true});
    for (RecordedAction& each : read_actions(game.scenario(), entries))
      battle.restore(std::move(each.action));
    return battle;
  }
  /// Starts the watching afresh, as when a game is carried on.
  void resume() {
    game = restored();
    game.place(poses.stands);
    game.set_time(std::exchange(poses.time_s, 0));
    game.resume(poses.stands, {});
    wait(2);
  }

  Vec2 place(int marker) const { return poses.stands[marker].pose.position_mm; }
  const UnitState& state() const { return game.state().units[0]; }
  const FieldUnit& unit() { return field_.emplace(game.scenario(), game.state(), game.stands()).unit(0); }
  std::vector<int> counted() {
    std::vector<int> markers;
    for (const CountedStand& stand : unit().stands) markers.push_back(stand.at.marker);
    return markers;
  }
  std::vector<int> offered() const {
    std::vector<int> markers;
    for (const CasualtyWatch::Missing& stand : game.view({Role::kPlayers}).missing)
      markers.push_back(stand.marker);
    return markers;
  }

  Battle game;
  PoseFrame poses;
  std::vector<double> moves_mm;

 private:
  static Scenario scenario_with(int stands, const std::string& more) {
    std::string listed;
    for (int marker = 0; marker < stands; ++marker) listed += fmt::format(R"({{"marker": {}}},)", marker);
    return Scenario::load(read_game(JsonNode::parse(
        fmt::format(R"({{"rules": "one-brain-cell", "table": {{"width_mm": 1800, "depth_mm": 1200}},
          "zones": [{{"kind": "exit", "outline_mm": [[1700, 300], [1800, 300], [1800, 500], [1700, 500]]}}],
          "units": [{{"id": "red", "side": "British", "type": "lights", "figures": {}, "stands": [{}]{}}}]}})",
                    3 * stands, listed, more),
        "game.json")));
  }

  /// Throws InputError if it is refused.
  void submit(const Request& request) {
    const Reply reply = game.submit(request, {Role::kPlayers});
    if (!reply.refusal.empty()) throw InputError(reply.refusal);
    take_actions();
  }

  void take_actions() {
    for (Action& action : game.take_actions()) {
      for (const Event& event : action.events) {
        if (event.kind == "move") moves_mm.push_back(event.figure("distance_mm"));
      }
      actions_.push_back(std::move(action));
    }
  }

  std::vector<Action> actions_;
  std::optional<Field> field_;
};

TEST(StraysInAGame, ACasualtyMakesNoMoveWhereverItIsLaidNorWhenItIsBroughtBack) {
  for (const int stands : {2, 4}) {
    for (const Vec2 aside_mm : {Vec2{1150, -35}, {1150, 25}, {-200, 700}, {1300, 200}}) {
      SCOPED_TRACE(fmt::format("{} stands; {}, {}", stands, aside_mm.x, aside_mm.y));
      WatchedLine line(stands);
      const Vec2 place_mm = line.place(0);
      line.carry(0, aside_mm, 40);
      EXPECT_EQ(line.unit().footprint().frontage_mm, 60 * (stands - 1));
      EXPECT_EQ(line.counted().front(), 1);
      EXPECT_THAT(line.offered(), ElementsAre(0));
      EXPECT_EQ(line.state().figures, 3 * stands);

      line.confirm(0);
      line.carry(0, aside_mm + Vec2{50, 0}, 40);
      EXPECT_EQ(line.state().figures, 3 * (stands - 1));
      EXPECT_THAT(line.offered(), IsEmpty());
      EXPECT_FALSE(line.unit().doubtful);

      line.carry(0, place_mm + Vec2{-12, 0}, 40);
      EXPECT_EQ(line.state().figures, 3 * stands);
      EXPECT_EQ(std::ssize(line.counted()), stands);
      EXPECT_THAT(line.moves_mm, IsEmpty());
    }
  }
}

TEST(StraysInAGame, AStandThatIsPutBackAtOnceHasNotMoved) {
  WatchedLine line(3);
  line.carry(2, {1150, -35}, 3);
  line.carry(2, {540, 400}, 40);
  EXPECT_THAT(line.moves_mm, IsEmpty());
}

TEST(StraysInAGame, ALongMoveStandByStandIsOneMove) {
  for (const Vec2 step_mm : {Vec2{0, 500}, {0, -375}}) {
    for (const double between_s : {0.4, 5.0, 30.0}) {
      for (const std::vector<int>& order : {std::vector{0, 1}, {2, 0, 3, 1}}) {
        WatchedLine line(static_cast<int>(order.size()));
        line.advance(order, step_mm, between_s);
        line.wait(2);
        EXPECT_THAT(line.moves_mm, ElementsAre(length(step_mm))) << between_s;
        line.wait(40);
        EXPECT_EQ(line.moves_mm.size(), 1U);
        EXPECT_EQ(line.counted().size(), order.size());
        EXPECT_THAT(line.offered(), IsEmpty());
      }
    }
  }
}

TEST(StraysInAGame, SoIsOneThatIsBrokenOffAfterItsFirstStand) {
  WatchedLine line(4);
  line.advance({0}, {0, 400}, 90);
  line.advance({1, 2, 3}, {0, 400});
  EXPECT_THAT(line.moves_mm, ElementsAre(400));
  line.advance({3, 2, 1, 0}, {0, 50});
  EXPECT_THAT(line.moves_mm, ElementsAre(400, 50));
}

TEST(StraysInAGame, TheSurvivorOfTwoMayMoveAtAnyMomentAfter) {
  for (const Vec2 aside_mm : {Vec2{1150, 25}, {1300, 700}}) {
    for (const double after_s : {1.4, 10.0, 36.0}) {
      WatchedLine line(2);
      line.carry(0, aside_mm, after_s);
      line.advance({1}, {0, -100}, 40);
      EXPECT_THAT(line.moves_mm, ElementsAre(100)) << after_s;
      EXPECT_THAT(line.counted(), ElementsAre(1)) << after_s;
    }
  }
}

TEST(StraysInAGame, OneOfTwoMayGoFarAndTheOtherBeTakenAway) {
  WatchedLine line(2);
  line.advance({0}, {0, 400});
  line.poses.stands[1].state = StandState::kLost;
  line.wait(40);
  EXPECT_FALSE(line.unit().doubtful);
  line.advance({0}, {0, 50});
  EXPECT_THAT(line.moves_mm, ElementsAre(400, 50));
}

TEST(StraysInAGame, TheStandThatStayedIsTheUnitHoweverManyGoToADeadPile) {
  for (const int stands : {3, 5}) {
    for (const double unit_y_mm : {400.0, 40.0}) {
      for (const double between_s : {0.0, 4.0, 40.0}) {
        for (const double after_s : {2.0, 33.0, 60.0}) {
          SCOPED_TRACE(fmt::format("{} stands at {}; {} s, {} s", stands, unit_y_mm, between_s, after_s));
          WatchedLine line(stands, {600, unit_y_mm});
          std::vector<int> dead(stands - 1);
          std::iota(dead.begin(), dead.end(), 0);
          for (const int marker : dead) line.carry(marker, {1670 - 65.0 * marker, 130}, between_s);
          line.wait(after_s);
          EXPECT_THAT(line.counted(), ElementsAre(stands - 1));
          EXPECT_TRUE(line.unit().doubtful);
          EXPECT_EQ(line.offered(), dead);

          line.poses.stands.back().state = StandState::kLost;
          line.wait(3);
          line.advance({stands - 1}, {-100, 0}, 40);
          EXPECT_THAT(line.moves_mm, ElementsAre(100));
          ASSERT_THAT(line.counted(), ElementsAre(stands - 1));
          for (const int marker : dead) line.confirm(marker);
          EXPECT_FALSE(line.unit().doubtful);
        }
      }
    }
  }
}

TEST(StraysInAGame, SoItIsWhenTheGameIsCarriedOn) {
  WatchedLine line(3);
  for (const int marker : {0, 1}) line.carry(marker, {1670 - 65.0 * marker, 130});
  line.resume();
  line.advance({2}, {0, 100}, 40);
  EXPECT_THAT(line.moves_mm, ElementsAre(100));
  EXPECT_THAT(line.counted(), ElementsAre(2));
}

TEST(StraysInAGame, ACasualtyAtTheEdgeJustBehindItsUnitIsOutOfIt) {
  for (const int stands : {2, 4}) {
    for (const double unit_y_mm : {45.0, 100.0, 125.0, 220.0}) {
      SCOPED_TRACE(fmt::format("{} stands at {}", stands, unit_y_mm));
      WatchedLine line(stands, {600, unit_y_mm});
      line.carry(0, {unit_y_mm < 100 ? 500.0 : 630.0, 25}, 40);
      EXPECT_THAT(line.moves_mm, IsEmpty());
      EXPECT_EQ(line.unit().footprint().frontage_mm, 60 * (stands - 1));
      EXPECT_THAT(line.offered(), ElementsAre(0));
      line.carry(0, {600, unit_y_mm}, 40);
      EXPECT_THAT(line.moves_mm, IsEmpty());
      EXPECT_EQ(std::ssize(line.counted()), stands);
    }
  }
}

TEST(StraysInAGame, AUnitMayStillFallBackToTheEdgeOrMarchAlongItWithAHoleInItsLine) {
  WatchedLine falling_back(3, {600, 125});
  falling_back.advance({0, 1, 2}, {0, -100});
  EXPECT_THAT(falling_back.moves_mm, ElementsAre(100));
  EXPECT_THAT(falling_back.counted(), ElementsAre(0, 1, 2));

  WatchedLine on_the_flank(3, {50, 400}, "", 120);
  on_the_flank.advance({0, 1, 2}, {0, 100});
  EXPECT_THAT(on_the_flank.moves_mm, ElementsAre(100));
  EXPECT_THAT(on_the_flank.counted(), ElementsAre(0, 1, 2));
}

TEST(StraysInAGame, AUnitIsDoubtfulUntilItsLastStandFollows) {
  WatchedLine line(4);
  line.advance({0, 1, 2}, {0, 400});
  line.wait(90);
  EXPECT_TRUE(line.unit().doubtful);
  EXPECT_THAT(line.moves_mm, IsEmpty());
  line.advance({3}, {0, 400}, 40);
  EXPECT_THAT(line.moves_mm, ElementsAre(400));
  EXPECT_THAT(line.counted(), ElementsAre(0, 1, 2, 3));
  EXPECT_FALSE(line.unit().doubtful);
}

TEST(StraysInAGame, AStandThatIsSaidToBeLeftBehindIsOutAndHoldsNoLaterMoveOpen) {
  WatchedLine line(4);
  line.advance({0, 1, 2}, {0, 400});
  line.wait(40);
  EXPECT_THROW(line.say_it_is_at(3), InputError);
  line.say_it_is_at(1);
  line.wait(2);
  EXPECT_FALSE(line.unit().doubtful);
  EXPECT_THAT(line.counted(), ElementsAre(0, 1, 2));
  EXPECT_THAT(line.offered(), ElementsAre(3));
  line.advance({0, 1, 2}, {0, -240});
  EXPECT_THAT(line.moves_mm, ElementsAre(400, 240));
  EXPECT_THAT(line.counted(), ElementsAre(0, 1, 2)) << "it is not swept up in passing";
}

TEST(StraysInAGame, AHeapOfCasualtiesIsNeverTakenForTheUnit) {
  for (const double heap_y_mm : {30.0, 900.0}) {
    WatchedLine line(4);
    for (int marker = 0; marker < 3; ++marker) line.carry(marker, {1200 + 65.0 * marker, heap_y_mm}, 60);
    EXPECT_THAT(line.counted(), ElementsAre(3));
    line.advance({3}, {0, 100});
    EXPECT_THAT(line.moves_mm, ElementsAre(100));
    EXPECT_THAT(line.offered(), ElementsAre(0, 1, 2));
  }
}

TEST(StraysInAGame, TheLastStandMayJoinThemAtTheEdge) {
  WatchedLine line(4);
  for (int marker = 0; marker < 3; ++marker) line.carry(marker, {1200 + 65.0 * marker, 30});
  line.wait(60);
  line.carry(3, {1395, 30}, 60);
  EXPECT_THAT(line.moves_mm, IsEmpty());
  EXPECT_THAT(line.counted(), IsEmpty());
  EXPECT_THAT(line.offered(), ElementsAre(0, 1, 2, 3));
}

TEST(StraysInAGame, AUnitOnItsBaselineStaysThereWhileOneStandGoesAhead) {
  WatchedLine line(2, {600, 100});
  line.advance({0, 1}, {0, -90});
  line.carry(0, {900, 600}, 40);
  EXPECT_THAT(line.counted(), ElementsAre(1));
  EXPECT_THAT(line.moves_mm, ElementsAre(90));
}

TEST(StraysInAGame, AUnitOfOneStandIsOutOffTheTableAndComesOnWithNoMove) {
  WatchedLine line(1, {600, -60});
  EXPECT_THAT(line.counted(), IsEmpty());
  EXPECT_THAT(line.offered(), IsEmpty()) << "it has not been on yet";
  line.carry(0, {600, 100});
  line.carry(0, {600, 900});
  line.carry(0, {-60, 900}, 40);
  EXPECT_THAT(line.moves_mm, ElementsAre(800));
  EXPECT_THAT(line.offered(), ElementsAre(0));
  line.confirm(0);
  line.carry(0, {30, 700});
  EXPECT_EQ(line.state().status, UnitStatus::kLost);
  line.carry(0, {600, 900});
  EXPECT_EQ(line.state().status, UnitStatus::kInPlay);
  EXPECT_THAT(line.moves_mm, ElementsAre(800));
}

TEST(StraysInAGame, AUnitLeavesByAnExitThoughItsFirstStandIsOverTheEdge) {
  WatchedLine line(3, {1300, 400});
  line.advance({2, 1, 0}, {425, 0});
  EXPECT_THAT(line.moves_mm, ElementsAre(425));
  EXPECT_EQ(line.state().status, UnitStatus::kExited);
  EXPECT_THAT(line.offered(), IsEmpty());
}

TEST(StraysInAGame, SkirmishersAndALooseUnitsTokensMayLieWideApart) {
  WatchedLine screen(3, {400, 400}, R"(, "formation": "skirmish")", 330);
  screen.advance({0, 1, 2}, {0, 150});
  EXPECT_EQ(screen.counted().size(), 3U);
  EXPECT_THAT(screen.moves_mm, ElementsAre(150));

  WatchedLine thinned(4, {400, 400}, R"(, "formation": "skirmish")", 150);
  for (const int marker : {1, 2}) thinned.carry(marker, {1000 + 70.0 * marker, -40}, 40);
  EXPECT_THAT(thinned.counted(), ElementsAre(0, 3));

  WatchedLine loose(2, {400, 400}, R"(, "loose_mm": [400, 50])", 500);
  EXPECT_NEAR(loose.unit().footprint().frontage_mm, 560, 1e-9);
  loose.carry(1, {1700, 1170}, 40);
  EXPECT_NEAR(loose.unit().footprint().frontage_mm, 400, 1e-9);
  EXPECT_TRUE(loose.unit().doubtful);
  EXPECT_THAT(loose.moves_mm, IsEmpty());
}

TEST(StraysInAGame, AnyEveningOfMovesAndCasualtiesIsRecordedAsItWasPlayed) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const int stands = 2 + static_cast<int>(seed % 4);
    WatchedLine line(stands);
    std::vector<int> standing(stands);
    std::iota(standing.begin(), standing.end(), 0);
    std::vector<int> aside;
    std::vector<double> made_mm;
    double y_mm = 400;
    for (int action = 0; action < 10; ++action) {
      const unsigned kind = random() % 4;
      if (kind == 0 && standing.size() > 1) {
        const int marker = aside.emplace_back(standing.back());
        standing.pop_back();
        line.carry(marker, {1200 + 65.0 * marker, random() % 2 == 0 ? 30.0 : -40.0}, 2);
        if (random() % 2 == 0) line.confirm(marker);
      } else if (kind == 1 && !aside.empty()) {
        const int marker = standing.emplace_back(aside.back());
        aside.pop_back();
        line.carry(marker, {600 + 60.0 * marker, y_mm});
      } else {
        const double step_mm = (y_mm > 600 ? -1.0 : 1.0) * static_cast<double>(20 + random() % 400);
        line.advance(standing, {0, step_mm}, static_cast<double>(1 + random() % 8));
        y_mm += step_mm;
        made_mm.push_back(std::abs(step_mm));
      }
      line.wait(std::array{2, 2, 32, 38}[random() % 4]);
      ASSERT_EQ(line.moves_mm, made_mm) << action;
      ASSERT_THAT(line.counted(), UnorderedElementsAreArray(standing)) << action;
      ASSERT_THAT(line.unit().footprint().centre.y, DoubleNear(y_mm, 1e-6));
    }
    line.wait(40);
    EXPECT_EQ(line.moves_mm, made_mm);
    const std::size_t actions = line.game.log().size();
    line.wait(5);
    EXPECT_EQ(line.game.log().size(), actions) << "a still table adds nothing to the log";

    EXPECT_TRUE(line.restored().state() == line.game.state());
  }
}

}  // namespace
}  // namespace vedette
