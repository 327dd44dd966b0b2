#include <functional>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "rules/geometry/shortest.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"
#include "tests/rules/random_battle.h"

namespace vedette::test {
namespace {

/// Tries a property on the same cases on every run.
template <typename Property>
void check(int cases, Property property) {
  const rc::detail::TestParams params{.seed = 1690, .maxSuccess = cases};
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, silent);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

int any(int least, int beyond) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, beyond)); }

RandomTableOptions any_skirmish() {
  return {.rules = *rc::gen::element<std::string>(
              "one-brain-cell", "awi-1812", "macduff-2012", "model-major-general", "starter-elements",
              "starter-hit-and-save", "starter-ranks", "starter-ships", "starter-skirmish"),
          .seed = static_cast<unsigned>(any(0, 1000000)),
          .units = 10,
          .stands_per_unit = any(1, 5),
          .pieces = 14,
          .width_mm = 900,
          .depth_mm = 900};
}

Measurer measured(const RandomTable& battle, Measurer::Pairs wanted = Measurer::Pairs::kAll) {
  const Scenario scenario = Scenario::load(battle.game);
  Measurer measurer(scenario, wanted);
  measurer.update(opening_state(scenario), battle.stands);
  return measurer;
}

void assert_same_answers(const RandomTable& battle, const std::function<Pose(Pose)>& change_about_origin) {
  // It is done in the middle of a table that no stand leaves.
  const auto change = [&](Pose pose) {
    pose = change_about_origin(pose);
    return Pose{pose.position_mm + Vec2{4000, 4000}, pose.heading_deg};
  };
  // The wind would have to turn with the table.
  RC_PRE(battle.game.rules != "starter-ships");
  RandomTable changed = battle;
  changed.game.table = {8000, 8000};
  for (StandPose& stand : changed.stands) stand.pose = change(stand.pose);
  for (Terrain& piece : changed.game.terrain) {
    for (Vec2& point : piece.points_mm) point = change({point}).position_mm;
  }
  const Measurer before = measured(battle);
  const Measurer after = measured(changed);
  const std::vector<const Pair*> pairs = after.pairs();
  RC_ASSERT(pairs.size() == 50U);
  auto other = pairs.begin();
  for (const Pair* pair : before.pairs()) {
    const Pair& twin = **other++;
    RC_ASSERT(std::abs(pair->range_mm - twin.range_mm) < 1e-6);
    RC_ASSERT(std::abs(pair->gap_mm - twin.gap_mm) < 1e-6);
    // Units that overlap have many shortest paths, and any will do.
    if (pair->gap_mm > kOnLimitMm) RC_ASSERT(pair->answers == twin.answers);
  }
}

TEST(Properties, MovingAndTurningTheWholeTableChangesNoAnswer) {
  check(100, [] {
    const Pose shift{{any(-5000, 5000) / 3.0, any(-5000, 5000) / 3.0}, any(0, 3600) / 10.0};
    assert_same_answers(random_battle(any_skirmish()), [&](Pose pose) {
      return Pose{shift.to_table(pose.position_mm), pose.heading_deg + shift.heading_deg - 90};
    });
  });
}

TEST(Properties, MirroringTheTableChangesNoAnswer) {
  check(100, [] {
    assert_same_answers(random_battle(any_skirmish()), [](Pose pose) {
      return Pose{{-pose.position_mm.x, pose.position_mm.y}, 180 - pose.heading_deg};
    });
  });
}

TEST(Properties, TheGapIsSymmetricAndNoPointsOfTheTwoUnitsAreNearer) {
  check(200, [] {
    const auto stand = [] { return Stand{.width_mm = 20.0 * any(2, 4), .round = any(0, 3) == 0}; };
    const auto footprint = [&] {
      const auto pose = [] { return Pose{{10.0 * any(0, 25), 10.0 * any(0, 25)}, 15.0 * any(0, 24)}; };
      return make_footprint(std::vector<CountedStand>{{stand(), {0, pose()}}, {stand(), {1, pose()}}}, 0.2);
    };
    const Footprint first = footprint();
    const Footprint second = footprint();
    const Segment path = shortest_between(first, second);
    RC_ASSERT(std::abs(length(path) - length(shortest_between(second, first))) < 1e-5);
    RC_ASSERT(distance(path.from, nearest_part(first, path.from).point) < 1e-5);
    RC_ASSERT(distance(path.to, nearest_part(second, path.to).point) < 1e-5);
    for (const Base& base : first.bases)
      RC_ASSERT(distance_to(second, base.shape(), 1e9) > length(path) - 1e-5);
  });
}

TEST(Properties, OddsSumToOne) {
  check(40, [] {
    RandomTableOptions options = any_skirmish();
    options.units = 2;
    options.pieces = 2;
    options.width_mm = options.depth_mm = 200;
    const RandomTable battle = random_battle(options);
    const Scenario scenario = Scenario::load(battle.game);
    std::vector<std::string> questions = built_in_questions();
    for (const RollRules& roll : scenario.rules().rolls) questions.push_back(roll.id);
    for (const std::string& question : questions) {
      const Odds odds = odds_of(scenario, opening_state(scenario), battle.stands, {question, "0", "1"});
      double sum = 0;
      for (const Odds::Chance& outcome : odds.outcomes) sum += outcome.chance;
      RC_ASSERT(odds.outcomes.empty() || std::abs(sum - 1) < 1e-9);
      for (const auto& named : odds.distributions) {
        const Distribution& each = named.second;
        RC_ASSERT(std::abs(each.chance(each.least()) + each.at_least(each.least() + 1) - 1) < 1e-9);
      }
    }
  });
}

TEST(Properties, MeasuringOnlyWhatChangedGivesTheSamePairsAsMeasuringAll) {
  check(50, [] {
    RandomTableOptions options = any_skirmish();
    options.units = 24;
    options.width_mm = 1800;
    options.sigma_mm = any(0, 4);
    options.sigma_deg = options.sigma_mm / 2;
    RandomTable battle = random_battle(options);
    const bool share_errors = any(0, 2) == 1;
    for (StandPose& stand : share_errors ? battle.stands : std::span<StandPose>()) {
      stand.sigma_shared_mm = 20;
      stand.sigma_mm = std::hypot(stand.sigma_mm, stand.sigma_shared_mm);
      stand.sigma_scale = 0.04;
    }
    const auto wanted = *rc::gen::element(Measurer::Pairs::kAll, Measurer::Pairs::kWithinReach);
    Measurer kept = measured(battle, wanted);
    const GameState state = opening_state(Scenario::load(battle.game));
    for (int step = 0; step < 6; ++step) {
      const Vec2 slide{1.0 * any(-300, 300), 1.0 * any(-300, 300)};
      const bool lost = any(0, 6) == 0;
      for (const Stand& stand : battle.game.units[any(0, options.units)].stands) {
        battle.stands[stand.marker].pose.position_mm = battle.stands[stand.marker].pose.position_mm + slide;
        battle.stands[stand.marker].state = lost ? StandState::kLost : StandState::kSeen;
      }
      kept.update(state, battle.stands);
      const Measurer fresh = measured(battle, wanted);
      const std::vector<const Pair*> kept_pairs = kept.pairs();
      const std::vector<const Pair*> fresh_pairs = fresh.pairs();
      const auto same = [](const Pair* a, const Pair* b) { return *a == *b; };
      RC_ASSERT(
          std::equal(kept_pairs.begin(), kept_pairs.end(), fresh_pairs.begin(), fresh_pairs.end(), same));
    }
  });
}

TEST(Properties, PairsWithinReachAreThoseOfAllPairsThatHaveABandOrACharge) {
  check(50, [] {
    const RandomTable battle = random_battle(any_skirmish());
    const Measurer all = measured(battle);
    const Measurer near = measured(battle, Measurer::Pairs::kWithinReach);
    const std::vector<const Pair*> listed = near.pairs();
    for (const Pair* pair : all.pairs()) {
      const bool is_listed =
          std::any_of(listed.begin(), listed.end(), [&](const Pair* each) { return *each == *pair; });
      if (!pair->answers.band.empty() || pair->answers.charge_chance > 0) RC_ASSERT(is_listed);
      const UnitPlan plan = all.plan(pair->from).value();
      if (plan.bands.empty() || plan.charge_reach.empty() || plan.bands.back().mount != kWholeUnit) continue;
      if (pair->range_mm > plan.bands.back().radius_mm + 2 &&
          pair->gap_mm > plan.charge_reach.back().distance_mm + 2)
        RC_ASSERT(!is_listed);
    }
  });
}

}  // namespace
}  // namespace vedette::test
