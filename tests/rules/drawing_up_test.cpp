// Units of which only some stands are marked, against the same units with every stand marked.

#include <numeric>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "files/game_file.h"
#include "model/pose_error.h"
#include "model/stand_move.h"
#include "rules/measuring/field.h"
#include "rules/measuring/measurer.h"
#include "rules/measuring/pair_reasons.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::IsEmpty;

/// A unit, and an enemy of one stand whose marker is 90.
struct Parade {
  /// A letter to a stand: M has a marker, which is its place from 1, and a dot has none.
  std::string marks;
  std::vector<Vec2> sizes_mm;  ///< 60 by 40 where it gives none.
  std::string more;            ///< Further members of the unit, each with a comma after it.
  std::vector<StandPose> poses;
  std::optional<Scenario> measured;

  Vec2 size_mm(std::size_t place) const { return place < sizes_mm.size() ? sizes_mm[place] : Vec2{60, 40}; }

  /// Sets out the stands at these places, one after another from `first`.
  void form(const std::vector<int>& places, const Pose& first, bool in_column, double gap_mm = 0) {
    double along_mm = 0;
    for (const int place : places) {
      const double half_mm = (in_column ? size_mm(place).y : size_mm(place).x) / 2;
      if (place != places.front()) along_mm += gap_mm + half_mm;
      const Vec2 offset_mm = in_column ? Vec2{0, -along_mm} : Vec2{along_mm, 0};
      poses.push_back({place + 1, {first.to_table(offset_mm), first.heading_deg}});
      along_mm += half_mm;
    }
  }

  Scenario scenario() const {
    std::vector<std::string> stands;
    stands.reserve(marks.size());
    for (std::size_t place = 0; place < marks.size(); ++place) {
      stands.push_back(fmt::format(R"({{"marker": {}, "width_mm": {}, "depth_mm": {}}})",
                                   marks[place] == 'M' ? std::to_string(place + 1) : R"("none")",
                                   size_mm(place).x, size_mm(place).y));
    }
    return Scenario::load(read_game(JsonNode::parse(
        fmt::format(
            R"({{"rules": "one-brain-cell", "table": {{"width_mm": 3000, "depth_mm": 3000}}, "units": [
          {{"id": "a", "side": "Red", "type": "regulars", {} "stands": [{}]}},
          {{"id": "b", "side": "Blue", "type": "regulars", "stands": [{{"marker": 90}}]}}]}})",
            more, fmt::join(stands, ", ")),
        "game.json")));
  }

  std::vector<CountedStand> counted() const {
    const Scenario game = scenario();
    const Field field(game, opening_state(game), poses);
    return field.unit(0).stands;
  }

  /// From the enemy to the unit. Its `band` lasts until the next is asked for.
  Pair pair(const Pose& enemy) {
    const Scenario& game = measured.emplace(scenario());
    std::vector<StandPose> table = poses;
    table.push_back({90, enemy});
    Measurer measurer(game, Measurer::Pairs::kAll);
    measurer.update(opening_state(game), table);
    return *measurer.pairs().at(1);
  }

  Parade fully_marked() const { return {std::string(marks.size(), 'M'), sizes_mm, more, poses}; }
};

class Lots {
 public:
  explicit Lots(unsigned seed) : engine_(seed) {}
  double between(double least, double most) { return least + (most - least) * engine_() / 4294967296.0; }
  int up_to(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
  double normal(double sigma) { return std::normal_distribution(0.0, sigma)(engine_); }
  Pose middle() { return {{between(1400, 1600), between(1400, 1600)}, between(0, 360)}; }
  Vec2 base_mm() {
    return std::array<Vec2, 5>{{{60, 40}, {40, 20}, {25, 50}, {20, 20}, {40, 80}}}[up_to(0, 4)];
  }

 private:
  std::mt19937 engine_;
};

std::vector<int> places_up_to(int count) {
  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

std::string at_the_ends(int count) { return "M" + std::string(count - 2, '.') + "M"; }

void expect_as_fully_marked(const Parade& parade) {
  const std::vector<CountedStand> drawn = parade.counted();
  const std::vector<CountedStand> marked = parade.fully_marked().counted();
  ASSERT_EQ(drawn.size(), marked.size()) << parade.marks;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    EXPECT_LT(travel_mm(marked[i].stand, drawn[i].at.pose, marked[i].at.pose), 1e-6) << parade.marks << i;
    EXPECT_EQ(drawn[i].stand.width_mm, marked[i].stand.width_mm);
    EXPECT_FALSE(drawn[i].doubtful()) << parade.marks;
  }
}

TEST(DrawingUp, TwoEndsGiveALineOrAColumnWhateverTheFormationIsSaidToBe) {
  for (unsigned seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    Lots lots(seed);
    const int count = lots.up_to(3, 12);
    Parade parade{at_the_ends(count), std::vector(count, lots.base_mm()),
                  seed % 3 == 0 ? R"("formation": "column",)" : ""};
    parade.sizes_mm[lots.up_to(0, count - 1)].x += 10 * lots.up_to(0, 2);
    parade.form(places_up_to(count), lots.middle(), seed % 2 == 0, lots.between(0, 4));
    if (seed % 5 == 0) {
      for (StandPose& about_face : parade.poses) about_face.pose.heading_deg += 180;
    }
    expect_as_fully_marked(parade);

    const Vec2 way = direction(lots.between(0, 360));
    const Pose enemy{parade.poses[count / 2].pose.position_mm + way * lots.between(150, 500),
                     heading_of(way * -1)};
    const Pair drawn = parade.pair(enemy);
    Parade fully_marked = parade.fully_marked();
    const Pair marked = fully_marked.pair(enemy);
    EXPECT_NEAR(drawn.range_mm, marked.range_mm, 1e-6);
    EXPECT_NEAR(drawn.gap_mm, marked.gap_mm, 1e-6);
    EXPECT_EQ(drawn.answers, marked.answers);
  }
}

TEST(DrawingUp, AnyOfTheStandsMayBeTheMarkedOnes) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Lots lots(seed);
    const int count = lots.up_to(2, 9);
    const bool in_column = seed % 2 == 0;
    Parade parade{std::string(count, '.'), {}, in_column ? R"("formation": "column",)" : ""};
    for (int place = 0; place < count; ++place) parade.sizes_mm.push_back(lots.base_mm());
    for (int marks = lots.up_to(1, 3); marks > 0; --marks) parade.marks[lots.up_to(0, count - 1)] = 'M';
    parade.form(places_up_to(count), lots.middle(), in_column);
    expect_as_fully_marked(parade);
  }
}

TEST(DrawingUp, AUnitThatClosesUpIsShorter) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Lots lots(seed);
    const int count = lots.up_to(3, 8);
    Parade parade{at_the_ends(count), std::vector(count, lots.base_mm())};
    std::vector<int> left = places_up_to(count);
    for (int losses = lots.up_to(1, count - 2); losses > 0; --losses)
      left.erase(left.begin() + lots.up_to(1, static_cast<int>(left.size()) - 2));
    parade.form(left, lots.middle(), seed % 2 == 0, lots.between(0, 2));
    expect_as_fully_marked(parade);
  }
}

TEST(DrawingUp, TheStandThatIsGoneIsTheOneThatTheUnitIsShortOf) {
  Parade parade{"M..M", {{60, 40}, {30, 40}}};
  parade.form({0, 2, 3}, {{1000, 1000}, 90}, false);
  expect_as_fully_marked(parade);
}

TEST(DrawingUp, EndsAtOppositeCornersGiveABlock) {
  Parade parade{"M....M"};
  parade.form({0, 1, 2}, {{1000, 1000}, 90}, false);
  parade.form({3, 4, 5}, {{1000, 960}, 90}, false);
  expect_as_fully_marked(parade);
}

TEST(DrawingUp, AColumnFollowsABendInTheRoad) {
  Parade parade{"M....M"};
  for (int place = 0; place < 6; ++place)
    parade.poses.push_back(
        {place + 1, {Vec2{1000, 1000} + direction(-10.0 * place) * 240, 90 - 10.0 * place}});
  const std::vector<CountedStand> stands = parade.counted();
  ASSERT_EQ(stands.size(), 6U);
  for (int place = 0; place < 6; ++place)
    EXPECT_LT(travel_mm(stands[place].stand, stands[place].at.pose, parade.poses[place].pose), 0.1);
}

TEST(DrawingUp, AShapeThatTheMarkersDoNotShowIsDoubtful) {
  const Pose enemy{{1000, 1300}, 270};
  const auto is_doubtful = [&](const std::string& more, const Pose& last) {
    return Parade{"M..M", {}, more, {{1, {{1000, 1000}, 90}}, {4, last}}}.pair(enemy).doubtful;
  };
  EXPECT_FALSE(is_doubtful("", {{1182, 1004}, 93}));
  EXPECT_TRUE(is_doubtful("", {{1180, 880}, 90})) << "in echelon, or halfway through a move";
  EXPECT_TRUE(is_doubtful("", {{950, 950}, 180})) << "in square";
  EXPECT_TRUE(is_doubtful(R"("formation": "massed",)", {{1000, 960}, 90}));
  EXPECT_FALSE(is_doubtful(R"("formation": "massed",)", {{1060, 960}, 90}));
}

TEST(DrawingUp, AnEndThatIsMissingIsLeftOutAndTheRestAreDoubtful) {
  Parade parade{"M..M"};
  parade.form({0, 1, 2, 3}, {{1000, 1000}, 90}, true);
  parade.poses[0].state = StandState::kLost;
  std::vector<CountedStand> stands = parade.counted();
  ASSERT_EQ(stands.size(), 3U);
  EXPECT_LT(distance(stands[0].at.pose.position_mm, {1000, 960}), 1e-6) << "it is still a column";
  EXPECT_TRUE(stands[0].doubtful());

  parade.poses.erase(parade.poses.begin());
  stands = parade.counted();
  ASSERT_EQ(stands.size(), 3U);
  EXPECT_LT(distance(stands[0].at.pose.position_mm, {880, 880}), 1e-6)
      << "only its formation is left to go by";
  EXPECT_TRUE(stands[0].doubtful());
  parade.poses.pop_back();
  EXPECT_THAT(parade.counted(), IsEmpty());
}

TEST(DrawingUp, TheSigmasCoverStandsThatAreDressedByHand) {
  for (const char* marks : {"M....M", "M.....", "..M..."}) {
    int stands = 0;
    int beyond = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
      Lots lots(seed);
      Parade parade{marks};
      parade.form(places_up_to(6), lots.middle(), false, lots.between(0, 2));
      for (StandPose& at : parade.poses)
        at.pose = {at.pose.to_table({lots.normal(0.4), lots.normal(1)}),
                   at.pose.heading_deg + lots.normal(1)};
      const std::vector<CountedStand> drawn = parade.counted();
      ASSERT_EQ(drawn.size(), 6U);
      for (std::size_t i = 0; i < drawn.size(); ++i) {
        const Vec2 error = drawn[i].at.pose.position_mm - parade.poses[i].pose.position_mm;
        EXPECT_EQ(drawn[i].at.sigma_mm > 0, marks[i] == '.');
        stands += drawn[i].is_drawn_up ? 1 : 0;
        beyond += std::abs(error.y) > 2 * own_sigma_mm(drawn[i].at) ? 1 : 0;
      }
    }
    EXPECT_LT(beyond, stands / 20) << marks;
  }
}

TEST(DrawingUp, ARangeIsTooCloseToCallOnlyWhereItIsToADrawnUpStand) {
  Parade parade{"M..."};
  parade.form({0, 1, 2, 3}, {{1000, 1000}, 90}, false);
  for (StandPose& at : parade.poses) at = {at.marker, at.pose, 0, StandState::kSeen, 0.3, 0.3};
  const Scenario game = parade.scenario();
  Measurer measurer(game, Measurer::Pairs::kAll);
  measurer.update(opening_state(game), std::vector<StandPose>{{90, {{500, 500}, 0}}});
  const double limit_mm = measurer.plan(1).value().bands.front().radius_mm;

  const Pose by_the_marker{{970 - limit_mm - 3, 1015}, 0};
  const Pose by_the_far_end{{1210 + limit_mm + 3, 1000}, 180};
  const Pose before_the_far_end{{1180, 1020 + limit_mm + 3}, 270};
  EXPECT_THAT(too_close(parade.pair(by_the_marker)), IsEmpty());
  for (const Pose& enemy : {by_the_far_end, before_the_far_end}) {
    EXPECT_THAT(too_close(parade.pair(enemy)), Contains("band"));
    EXPECT_THAT(too_close(parade.fully_marked().pair(enemy)), IsEmpty());
  }
}

TEST(DrawingUp, WithOneMarkerLossesLeaveTheFarEndUnsure) {
  Parade parade{"M...", {}, R"("figures": 9, "full_figures": 12,)"};
  parade.form({0, 1, 2}, {{1000, 1000}, 90}, false);
  const std::vector<CountedStand> stands = parade.counted();
  ASSERT_EQ(stands.size(), 4U);
  EXPECT_LT(stands[2].at.sigma_mm, 6);
  EXPECT_GE(2 * stands[3].at.sigma_mm, 60);
}

TEST(DrawingUp, ALooseUnitIsStillTheGroundAboutItsTokens) {
  Parade parade{"M..M", {}, R"("loose_mm": [300, 50],)", {{1, {{1000, 1000}, 90}}, {4, {{1200, 1000}, 90}}}};
  const std::vector<CountedStand> stands = parade.counted();
  ASSERT_EQ(stands.size(), 1U);
  EXPECT_EQ(stands[0].stand.width_mm, 260);
  EXPECT_FALSE(stands[0].doubtful());
}

TEST(DrawingUp, AFigureWithNoMarkerIsNotSaidToBeOnOne) {
  const Scenario game = Scenario::load(read_game(JsonNode::parse(
      R"({"rules": "starter-skirmish", "units": [{"id": "a", "side": "Red", "type": "irregulars", "figures": 3,
          "stands": [{"marker": 11}, {"marker": "none"}, {"marker": 13}]}]})",
      "game.json")));
  const std::vector<StandPose> poses{{11, {{440, 500}, 90}}, {13, {{560, 500}, 90}}};
  const Field field(game, opening_state(game), poses);
  ASSERT_EQ(field.unit(0).mounts.size(), 3U);
  EXPECT_EQ(figures_text(field.unit(0), std::array{0, 1, 2}), "on markers 11 and 13, and figure 2");
  EXPECT_EQ(figures_text(field.unit(0), std::array{1, 2}), "on marker 13, and figure 2");
}

}  // namespace
}  // namespace vedette
