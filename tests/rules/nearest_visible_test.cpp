// A shot goes to the nearest part of its target that can be seen.

#include <gmock/gmock.h>

#include "rules/measuring/pair_reasons.h"
#include "tests/rules/random_battle.h"
#include "tests/rules/tabletop.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// A friend of the shooter's stands before a target that is three stands wide.
Tabletop screened(Vec2 friend_mm, int friends_stands = 1) {
  Tabletop table("awi-1812");
  table.unit("a", "militia", {{500, 200}, 90}).unit("b", "militia", {{500, 440}, 270}, 3);
  table.unit("a2", "militia", {friend_mm, 90}, friends_stands).sigmas(0.5, 0);
  return table;
}

TEST(NearestVisible, ATargetThatIsMostlyInViewCanBeShotAtAndIsNoCloseCall) {
  Tabletop table = screened({500, 370});
  EXPECT_TRUE(table.answers().can_fire);
  EXPECT_NEAR(table.pair().range_mm, std::hypot(200, 30 * 200 / 130.0), 0.01);
  EXPECT_THAT(too_close(table.pair()), Not(Contains("can_fire")));
}

TEST(NearestVisible, ASliverThatIsSeenOrAllButSeenIsACloseCall) {
  for (const double off_mm : {-0.3, 0.3}) {
    Tabletop table = screened({500 + 1.5 + off_mm, 370}, 2);
    EXPECT_EQ(table.answers().can_fire, off_mm > 0);
    EXPECT_THAT(too_close(table.pair()), Contains("can_fire")) << off_mm;
  }
  EXPECT_THAT(too_close(screened({500, 370}, 3).pair()), Not(Contains("can_fire")));
}

TEST(NearestVisible, NoPointOfTheTargetIsSeenAndNearerThanTheOneAimedAt) {
  int turned_aside = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const RandomTable table = random_battle({.rules = seed % 2 == 0 ? "one-brain-cell" : "awi-1812",
                                             .seed = seed,
                                             .units = 12,
                                             .pieces = 10,
                                             .width_mm = 1000,
                                             .depth_mm = 1000});
    const Scenario scenario = Scenario::load(table.game);
    Measurer measurer(scenario, Measurer::Pairs::kAll);
    measurer.update(opening_state(scenario), table.stands);
    const Field& field = measurer.field();
    for (const Pair* pair : measurer.pairs()) {
      const Sight sight(field, {field.all_bodies(), &measurer.gaps()}, pair->from, pair->to);
      const Vec2 eye = pair->line_of_fire.from;
      const Footprint& target = field.unit(pair->to).footprint();
      turned_aside += pair->range_mm > distance(eye, nearest_part(target, eye).point) + 1 ? 1 : 0;
      for (const Base& base : target.bases) {
        for (std::size_t i = 0; i < base.shape().edge_count(); ++i) {
          const Ray edge(base.shape().edge(i));
          for (int step = 0; step < 12; ++step) {
            const Vec2 point = edge.at((step + 0.5) * edge.length_mm / 12);
            if (sight.block({eye, point})) continue;
            ASSERT_FALSE(pair->answers.blocked) << "seed " << seed;
            ASSERT_LT(pair->range_mm, distance(eye, point) + 0.02) << "seed " << seed;
          }
        }
      }
    }
  }
  EXPECT_GT(turned_aside, 50);
}

TEST(CloseCallWords, QuoteTheLengthToTapeAndWhatWouldBeRuled) {
  Tabletop table("awi-1812");
  table.facing("militia", "militia", inches(6) - 0.5).sigmas(0.5, 0);
  const Pair pair = table.pair();
  ASSERT_EQ(pair.close_calls.size(), 1U);
  EXPECT_EQ(table.measurer().what_to_tape(pair, pair.close_calls[0]),
            "Tape the range from its centre front, which the camera makes 5.98\"; the limit is 6\".");
  EXPECT_THAT(other_outcome(pair.answers, pair.close_calls[0].otherwise), HasSubstr("in the full band"));
}

TEST(ArcMargin, IsExactNearTheLimitWhereverTheTargetsMiddleIs) {
  Tabletop table("awi-1812");
  // The target's farthest corner from its middle points straight at the edge of the arc.
  table.unit("a", "militia", {{500, 200}, 90}).unit("b", "militia", {{500 + 300 + 53, 220 + 300}, 78.7});
  const Field& field = table.measurer().field();
  EXPECT_NEAR(
      arc_margin(field.unit(0).footprint(), field.unit(0).profile.arc, field.unit(1).footprint()).outside_mm,
      53 / std::numbers::sqrt2 - std::hypot(30, 20), 0.1);
}

}  // namespace
}  // namespace vedette::test
