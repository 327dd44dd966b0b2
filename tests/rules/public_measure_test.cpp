#include <cmath>

#include "tests/support/files.h"
#include "vedette/measure.h"

namespace vedette {
namespace {

TapeMeasure duel_tape() { return TapeMeasure(test::source_path("tests/install/example/duel.json")); }

TEST(TapeMeasure, FollowsTheStands) {
  TapeMeasure tape = duel_tape();
  const std::vector<Measurement> facing = tape.measure({{1, 500, 200, 90}, {2, 500, 400, -90}});
  ASSERT_EQ(facing.size(), 2);
  EXPECT_EQ(facing[0].from, "red");
  EXPECT_EQ(facing[0].to, "blue");
  EXPECT_NEAR(facing[0].gap_mm, 160, 1e-9);
  EXPECT_TRUE(facing[1].can_fire);
  EXPECT_FALSE(facing[1].why.empty());

  const std::vector<Measurement> turned = tape.measure({{1, 500, 200, 90}, {2, 500, 400, 90}});
  EXPECT_TRUE(turned.at(0).can_fire);
  EXPECT_FALSE(turned.at(1).in_arc);
  EXPECT_TRUE(tape.measure({{1, 500, 200, 90}}).empty());
}

TEST(TapeMeasure, MindsWhichErrorsAreShared) {
  TapeMeasure tape = duel_tape();
  const auto measured = [&](double shared_mm, double sigma_scale) {
    return tape
        .measure({{1, 500, 200, 90, 40, 0, 1, shared_mm, sigma_scale},
                  {2, 500, 400, -90, 40, 0, 1, shared_mm, sigma_scale}})
        .at(0);
  };
  EXPECT_FALSE(measured(0, 0).too_close.empty());
  EXPECT_TRUE(measured(40, 0).too_close.empty());
  EXPECT_FALSE(measured(40, 0.003).approximate);
  EXPECT_TRUE(measured(40, 0.04).approximate);
}

TEST(TapeMeasure, RefusesPlacesThatCannotBe) {
  TapeMeasure tape = duel_tape();
  const auto error_of = [&](const std::vector<StandPlace>& stands) {
    return test::input_error_of([&] { tape.measure(stands); });
  };
  EXPECT_THAT(error_of({{1, std::nan(""), 0, 0}}), testing::HasSubstr("marker 1 cannot be"));
  EXPECT_THAT(error_of({{2, 0, 0, 0, -1}}), testing::HasSubstr("marker 2 cannot be"));
  EXPECT_THAT(error_of({{1, 0, 0, 0}, {1, 100, 0, 0}}), testing::HasSubstr("twice"));
}

}  // namespace
}  // namespace vedette
