// Close calls where the stands share most of their error, as on a table whose scale is not known.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "rules/measuring/field.h"
#include "tests/battle/requests.h"
#include "tests/rules/random_battle.h"
#include "tests/rules/tabletop.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

void share_error(StandPose& stand, double shared_mm, double sigma_scale) {
  stand.sigma_mm = std::hypot(stand.sigma_mm, shared_mm);
  stand.sigma_shared_mm = shared_mm;
  stand.sigma_scale = sigma_scale;
}

Tabletop sharing(Tabletop table, double shared_mm, double sigma_scale, int stands = 2) {
  table.sigmas(0.3, 0.1);
  for (int marker = 1; marker <= stands; ++marker) share_error(table.stand(marker), shared_mm, sigma_scale);
  return table;
}

Tabletop militia_apart(double gap_mm) {
  return std::move(Tabletop("awi-1812").facing("militia", "militia", gap_mm));
}

Measurer measurer_of(const RandomTable& battle, Measurer::Pairs wanted = Measurer::Pairs::kAll) {
  const Scenario scenario = Scenario::load(battle.game);
  Measurer measurer(scenario, wanted);
  measurer.update(opening_state(scenario), battle.stands);
  return measurer;
}

TEST(SharedErrors, MakeNoCloseCallBetweenUnits) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    RandomTable battle =
        random_battle({.seed = seed, .units = 16, .pieces = 0, .width_mm = 900, .depth_mm = 900});
    const Measurer without = measurer_of(battle);
    for (StandPose& stand : battle.stands) share_error(stand, 40, 0);
    const Measurer with = measurer_of(battle);
    const std::vector<const Pair*> pairs = with.pairs();
    ASSERT_EQ(pairs.size(), 128U);
    auto twin = pairs.begin();
    for (const Pair* pair : without.pairs()) EXPECT_EQ(too_close(*pair), too_close(**twin++)) << seed;
  }
}

TEST(SharedErrors, CountAgainstTerrain) {
  const auto fields = [](double shared_mm, const std::string& kind, const std::vector<Vec2>& points) {
    return too_close(sharing(std::move(militia_apart(200).terrain(kind, points)), shared_mm, 0).pair());
  };
  const std::vector<Vec2> beside{{535, 300}, {600, 300}, {600, 340}, {535, 340}};
  EXPECT_THAT(fields(0, "woods", beside), IsEmpty());
  EXPECT_THAT(fields(20, "woods", beside), Contains("line_of_fire"));
  EXPECT_THAT(fields(0, "hedge", {{400, 405}, {600, 405}}), IsEmpty());
  EXPECT_THAT(fields(10, "hedge", {{400, 405}, {600, 405}}), Contains("cover"));
}

TEST(SharedErrors, OfScaleGrowWithARangeAChargeAndAMove) {
  const auto fields = [](double gap_mm, double sigma_scale) {
    return too_close(sharing(militia_apart(gap_mm), 40, sigma_scale).pair());
  };
  EXPECT_THAT(fields(inches(6) + 10, 0.04), Contains("band"));
  EXPECT_THAT(fields(inches(6) + 10, 0.003), IsEmpty());
  EXPECT_THAT(fields(inches(6) + 15, 0.04), IsEmpty());
  EXPECT_THAT(fields(inches(12) + 20, 0.04), Contains("can_fire"));
  EXPECT_THAT(fields(inches(10) + 18, 0.04), Contains("charge_chance"));
  EXPECT_THAT(fields(inches(10) + 26, 0.04), Not(Contains("charge_chance")));

  const auto told = [](double sigma_scale, double beyond_mm) {
    return sharing(militia_apart(900), 40, sigma_scale).move("a", {0, inches(10) + beyond_mm});
  };
  EXPECT_THAT(told(0.003, 10), HasSubstr("of movement"));
  EXPECT_THAT(told(0.04, 10), Not(HasSubstr("of movement")));
  EXPECT_THAT(told(0.04, 30), HasSubstr("used about 11.2\" of movement, and had 10\""));
}

TEST(SharedErrors, OfScaleLeaveNothingButLengthsTooCloseToCall) {
  const auto calls_on_angles = [](const Measurer& measurer) {
    std::vector<std::string> calls;
    for (const Pair* pair : measurer.pairs()) {
      for (const CloseCall& call : pair->close_calls) {
        if (call.limit != "range" && call.limit != "charge" && call.limit != "several limits")
          calls.push_back(fmt::format("{} {} {}", pair->from, pair->to, call.limit));
      }
    }
    return calls;
  };
  for (unsigned seed = 1; seed <= 6; ++seed) {
    RandomTable battle =
        random_battle({.seed = seed, .units = 16, .pieces = 0, .width_mm = 900, .depth_mm = 900});
    const std::vector<std::string> with_a_scale = calls_on_angles(measurer_of(battle));
    for (StandPose& stand : battle.stands) share_error(stand, 30, 0.04);
    EXPECT_EQ(calls_on_angles(measurer_of(battle)), with_a_scale) << seed;
  }
}

TEST(SharedErrors, OfScaleMayLeaveACommandRadiusTooCloseToCall) {
  const auto is_close = [](double gap_in) {
    Tabletop table("macduff-2012");
    table.unit("a", "infantry", {{500, 200}, 90})
        .unit("a-general", "general", {{560 + inches(gap_in), 200}, 90});
    return json_line(measure_json(sharing(std::move(table), 40, 0.04).measurer(), {}))
               .find(R"("too_close":["in_command"])") != std::string::npos;
  };
  EXPECT_FALSE(is_close(7));
  EXPECT_TRUE(is_close(7.6));
  EXPECT_TRUE(is_close(8.4));
  EXPECT_FALSE(is_close(9));
}

TEST(SharedErrors, OfScaleMakeLengthsAboutOnlyWhileItIsUnknown) {
  Tabletop unknown = sharing(militia_apart(127), 40, 0.04);
  EXPECT_THAT(unknown.why(), HasSubstr("about 5\" is in"));
  EXPECT_THAT(unknown.why(), HasSubstr("measure the printed ruler"));
  EXPECT_THAT(json_line(measure_json(unknown.measurer(), {})), HasSubstr(R"("approximate":true)"));
  EXPECT_THAT(sharing(militia_apart(127), 3, 0.003).why(), Not(HasSubstr("about")));
}

TEST(SharedErrors, TheBandAtTheTrueScaleIsGivenOrOffered) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    RandomTable battle =
        random_battle({.seed = seed, .units = 16, .stands_per_unit = 1, .pieces = 0, .width_mm = 900});
    const Measurer truth = measurer_of(battle);
    battle.game.table = {2000, 2000};
    for (StandPose& stand : battle.stands) {
      stand.pose.position_mm = stand.pose.position_mm * 1.05;
      share_error(stand, 40, 0.04);
    }
    const Measurer all = measurer_of(battle);
    const Measurer near = measurer_of(battle, Measurer::Pairs::kWithinReach);
    const std::vector<const Pair*> pairs = all.pairs();
    auto twin = pairs.begin();
    for (const Pair* pair : truth.pairs()) {
      const Pair& measured = **twin++;
      if (measured.answers.band == pair->answers.band) continue;
      EXPECT_THAT(too_close(measured), Contains("band")) << seed;
      EXPECT_TRUE(std::ranges::any_of(
          near.pairs(), [&](const Pair* each) { return each->from == pair->from && each->to == pair->to; }));
    }
  }
}

TEST(SharedErrors, ReachALooseUnitAndOutlastTheLog) {
  Tabletop loose("awi-1812");
  loose.unit("a", "militia loose_mm=[240,50]", {{500, 200}, 90}, 2).unit("b", "militia", {{500, 600}, 270});
  Tabletop table = sharing(std::move(loose), 0, 0, 3);
  table.send("note text=sure");
  for (int marker = 1; marker <= 3; ++marker) share_error(table.stand(marker), 40, 0.04);
  table.send("note text=unsure");

  const Battle resumed = judged_again(table.battle(), table.scenario());
  const Field field(table.scenario(), resumed.state(), resumed.log().table());
  const Footprint& footprint = field.unit(0).footprint();
  EXPECT_NEAR(footprint.sigma_mm, 0.3, 0.001);
  EXPECT_LT(degrees(footprint.sigma_rad), 0.5);
  EXPECT_EQ(footprint.shared_sigma_mm, 40);
  EXPECT_EQ(footprint.sigma_scale, 0.04);
}

}  // namespace
}  // namespace vedette::test
