// Sight over a measured ground, and who stands higher.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "battle/view/measured_view.h"
#include "battle/view/prospect.h"
#include "rules/geometry/relief.h"
#include "rules/measuring/section.h"
#include "rules/measuring/survey.h"
#include "tests/rules/random_battle.h"
#include "tests/rules/rounded_ground.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kSightRules = "one-brain-cell";

/// Right across the way from "a" to "b", which are on the flat 300 mm apart.
HeightMap ridge_of(double height_mm) { return ground_with({{{500, 370}, {1e5, 100}, height_mm}}); }

Tabletop across_ridge(double height_mm, const std::string& a = "regulars", const std::string& b = "regulars",
                      const std::string& rules = kSightRules, const std::string& more = "") {
  Tabletop table(rules, more);
  table.facing(a, b, 300).ground(ridge_of(height_mm));
  return table;
}

std::string sight_house(const ScratchFolder& folder, const std::string& members) {
  return folder.write("house.json", fmt::format(R"({{"extends": "{}", {}}})", kSightRules, members))
      .generic_string();
}

bool is_truly_hidden(const std::vector<Mound>& mounds, const SightEnd& from, const SightEnd& to) {
  const double from_z_mm = height_of_mounds_mm(mounds, from.at_mm) + from.above_mm;
  const double to_z_mm = height_of_mounds_mm(mounds, to.at_mm) + to.above_mm;
  const int steps = 1 + static_cast<int>(distance(from.at_mm, to.at_mm) / 2);
  for (int step = 1; step < steps; ++step) {
    const double share = 1.0 * step / steps;
    if (height_of_mounds_mm(mounds, from.at_mm + (to.at_mm - from.at_mm) * share) >
        from_z_mm + (to_z_mm - from_z_mm) * share)
      return true;
  }
  return false;
}

TEST(TrueSight, RandomLinesAgreeWithTheTruthOrAreTooCloseToCall) {
  constexpr int kScenes = 10;
  constexpr int kLines = 2000;
  std::mt19937 random(17);
  int hidden = 0;
  int all_close = 0;
  int all_wrong = 0;
  for (int scene = 0; scene < kScenes; ++scene) {
    const std::vector<Mound> mounds =
        scene == 0 ? std::vector<Mound>{{{350, 325}, {260, 190}, 50}, {{1460, 914}, {260, 190}, 35}}
                   : two_mounds(random);
    const Relief relief(std::make_shared<const HeightMap>(scanned_ground(mounds, random)));
    const auto anywhere = [&] {
      return SightEnd{{draw_between(random, 0, 1828), draw_between(random, 0, 1219)},
                      random() % 4 == 0 ? 39.0 : 28.0,
                      0.7};
    };
    const auto as_tracked = [&](SightEnd end) {
      end.at_mm = end.at_mm + Vec2{draw_sigmas(random), draw_sigmas(random)} * end.sigma_mm;
      return end;
    };
    int close = 0;
    int wrong = 0;
    double likely_share = 0;
    for (int line = 0; line < kLines; ++line) {
      const std::array truth{anywhere(), anywhere()};
      const std::array seen{as_tracked(truth[0]), as_tracked(truth[1])};
      const Clearance clearance = clearance_between(relief.ground(), seen[0], seen[1]);
      const bool is_hidden = is_truly_hidden(mounds, truth[0], truth[1]);
      hidden += is_hidden ? 1 : 0;
      close += clearance.is_too_close() ? 1 : 0;
      wrong += !clearance.is_too_close() && clearance.is_blocked() != is_hidden ? 1 : 0;
      ASSERT_EQ(std::clamp(relief.sigmas_clear(seen[0], seen[1], likely_share), -kSigmas, kSigmas),
                std::clamp(clearance.sigmas, -kSigmas, kSigmas))
          << "skipping level ground changes nothing";
      ASSERT_NEAR(clearance_between(relief.ground(), seen[1], seen[0]).height_mm, clearance.height_mm, 1e-4);
    }
    EXPECT_LT(wrong, kLines / 100) << scene;
    EXPECT_LT(close, kLines / 10) << scene;
    all_close += close;
    all_wrong += wrong;
  }
  EXPECT_GT(hidden, kScenes * kLines / 20);
  fmt::print("Of {} lines, {} are hidden, {} too close to call and {} wrong.\n", kScenes * kLines, hidden,
             all_close, all_wrong);
}

TEST(TrueSight, ACrestAboveTheLineBlocksItAndALowerHillDoesNot) {
  Tabletop high = across_ridge(40);
  EXPECT_TRUE(high.answers().blocked);
  EXPECT_THAT(too_close(high.pair()), IsEmpty());
  EXPECT_THAT(high.why(), HasSubstr("the line of fire lacks 12 mm to clear the crest"));
  EXPECT_THAT(seen_by(high.measurer().field(), 1), IsEmpty());

  Tabletop low = across_ridge(20);
  low.across("hill", 270, 470, R"("name": "Long Ridge", "height_mm": 20)");
  EXPECT_TRUE(low.answers().can_fire);
  EXPECT_THAT(too_close(low.pair()), IsEmpty());
  EXPECT_THAT(low.why(), HasSubstr("the line of fire clears the crest of Long Ridge by 8 mm"));
  EXPECT_EQ(seen_by(low.measurer().field(), 1).size(), 1U);
}

TEST(TrueSight, AReverseSlopeHidesTroopsThoughTheyAreOnTheHill) {
  const auto is_blocked_at = [](double y_mm) {
    return Tabletop(kSightRules)
        .unit("a", "regulars", {{500, 200}, 90})
        .unit("b", "regulars", {{500, y_mm}, 270})
        .across("hill", 250, 650, R"("height_mm": 70)")
        .ground(ground_with({{{500, 450}, {1e5, 200}, 70}}))
        .answers()
        .blocked;
  };
  EXPECT_FALSE(is_blocked_at(480));
  EXPECT_TRUE(is_blocked_at(590));
}

TEST(TrueSight, AMarginWithinTheGroundsErrorIsTooCloseToCall) {
  for (const double height_mm : {27.4, 28.6}) {
    Tabletop table = across_ridge(height_mm);
    EXPECT_EQ(table.answers().blocked, height_mm > 28);
    EXPECT_THAT(too_close(table.pair()), testing::IsSupersetOf({"line_of_fire", "can_fire", "dice"}));
    EXPECT_THAT(table.why(), HasSubstr("0.6 mm"));
    EXPECT_TRUE(table.odds("fire", "a", "b").section->is_too_close);
    EXPECT_THAT(measure_json(table.measurer(), {})["units"][1]["too_close"].dump(), HasSubstr("seen_by"));
    const Prospect prospect = prospect_of(table.measurer(), 0);
    ASSERT_EQ(prospect.close_calls.size(), 1U);
    EXPECT_NEAR(prospect.close_calls[0].at_mm.y, 370, 3);
  }
}

TEST(TrueSight, RidersAreTallerGunsLowerAndAGameMayHaveSmallerFigures) {
  EXPECT_TRUE(across_ridge(31).answers().blocked);
  EXPECT_FALSE(across_ridge(31, "regulars", "horse").answers().blocked);
  EXPECT_FALSE(across_ridge(26).answers().blocked);
  EXPECT_TRUE(across_ridge(26, "artillery").answers().blocked);
  EXPECT_TRUE(
      across_ridge(20, "regulars", "regulars", kSightRules, R"("figure_height_mm": 15)").answers().blocked);
  const ScratchFolder folder;
  EXPECT_TRUE(across_ridge(24, "regulars", "regulars", sight_house(folder, R"("ground": {"top": 0.5})"))
                  .answers()
                  .blocked);
  EXPECT_THAT(input_error_of([] {
                across_ridge(1, "regulars", "regulars", kSightRules, R"("figure_height_mm": 0)").scenario();
              }),
              HasSubstr("figure_height_mm"));
}

TEST(TrueSight, ARuleFileMayTurnItOffOrAskForItOverDrawnHills) {
  const ScratchFolder folder;
  Tabletop off =
      across_ridge(20, "regulars", "regulars", sight_house(folder, R"("ground": {"true_sight": "never"})"));
  EXPECT_TRUE(off.across("hill", 270, 470, R"("height_mm": 20)").answers().blocked);
  EXPECT_EQ(off.odds("fire", "a", "b").section, nullptr);

  const std::string always = sight_house(folder, R"("ground": {"true_sight": "always"})");
  const auto is_blocked_by = [&](const std::string& hill) {
    return Tabletop(always)
        .facing("regulars", "regulars", 300)
        .across("hill", 270, 470, hill)
        .answers()
        .blocked;
  };
  EXPECT_FALSE(is_blocked_by(R"("height_mm": 20)"));
  EXPECT_TRUE(is_blocked_by(R"("height_mm": 35)"));
  EXPECT_TRUE(is_blocked_by("")) << "with no height, it has only its outline";
}

TEST(TrueSight, TheRangeIsToTheNearestPartThatShowsOverTheCrest) {
  Tabletop table(kSightRules);
  table.unit("a", "regulars", {{500, 200}, 90}).unit("b", "regulars", {{500, 500}, 270}, 5);
  table.ground(ground_with({{{490, 340}, {80, 80}, 50}})).sigmas(0.3, 0.3);
  EXPECT_TRUE(table.answers().can_fire);
  EXPECT_THAT(too_close(table.pair()), IsEmpty());
  // The hill is 28 mm high at 37 mm from its summit.
  EXPECT_NEAR(table.pair().line_of_fire.to.x, 555, 2);
  EXPECT_THAT(table.why(), HasSubstr("only part of the target shows over the crest"));
}

TEST(TrueSight, AGunFiresOverFriendsFromAHillThatNobodyDrewIfItClearsTheirHeads) {
  const auto is_blocked = [](double hill_mm, const std::string& friends) {
    return Tabletop(kSightRules)
        .unit("a", "artillery", {{500, 200}, 90})
        .unit("a2", friends, {{500, 380}, 90}, 3)
        .unit("b", "regulars", {{500, 700}, 270})
        .ground(ground_with({{{500, 200}, {120, 120}, hill_mm}}))
        .answers()
        .blocked;
  };
  EXPECT_TRUE(is_blocked(0, "regulars"));
  EXPECT_FALSE(is_blocked(18, "regulars"));
  EXPECT_TRUE(is_blocked(18, "horse"));
  EXPECT_FALSE(is_blocked(40, "horse"));
}

constexpr const char* kUphillLines = R"(
  "shooting": {"modifiers": {"up": {"when": "target.uphill", "add": -1, "why": "firing uphill"},
                             "far-down": {"when": "height_above > 30 mm", "add": 1, "why": "from a height"}}},
  "melee": {"modifiers": {"up": {"when": "uphill", "add": 1, "why": "uphill"}}})";

TEST(Uphill, GoesByTheMeasuredHeightsAndIsTooCloseToCallNearItsLimit) {
  const ScratchFolder folder;
  const std::string rules = sight_house(folder, kUphillLines);
  const auto below = [&](double height_mm) {
    Tabletop table(rules);
    table.facing("regulars", "regulars", 200).ground(ground_with({{{500, 440}, {200, 200}, height_mm}}));
    return table;
  };
  const int level = below(0).answers().hit_on;
  EXPECT_EQ(below(15).answers().hit_on, level + 1);
  EXPECT_EQ(below(15).answers("b", "a").hit_on, level);
  EXPECT_EQ(below(40).answers("b", "a").hit_on, level - 1);
  EXPECT_EQ(below(15).melee()[3], below(0).melee()[3] + 1);
  EXPECT_THAT(too_close(below(15).pair()), IsEmpty());
  EXPECT_THAT(below(15).odds("melee", "a", "b").too_close, IsEmpty());

  Tabletop near = below(4.5);
  EXPECT_EQ(near.answers().hit_on, level);
  EXPECT_THAT(too_close(near.pair()), Contains("hit_on"));
  EXPECT_EQ(near.pair().close_calls.at(0).ruling.at("hit_on"), std::to_string(level + 1));
  EXPECT_THAT(near.odds("melee", "a", "b").too_close, Contains("height"));
}

TEST(Uphill, HoldsOnDrawnHillsToo) {
  const ScratchFolder folder;
  const std::string rules = sight_house(folder, kUphillLines);
  const auto below = [&](double edge_mm, const std::string& hill) {
    Tabletop table(rules);
    table.facing("regulars", "regulars", 200).across("hill", edge_mm, 600, hill).sigmas(0.5, 0.1);
    return table;
  };
  const int level = below(500, "").answers().hit_on;
  EXPECT_EQ(below(400, "").answers().hit_on, level + 1);
  EXPECT_EQ(below(400, R"("height_mm": 25)").answers("b", "a").hit_on, level);
  EXPECT_EQ(below(400, R"("height_mm": 40)").answers("b", "a").hit_on, level - 1);
  EXPECT_THAT(too_close(below(439.5, "").pair()), Contains("hit_on"));
}

TEST(Uphill, AUnitIsOnAMeasuredHillWhetherOrNotItIsDrawn) {
  for (const bool is_drawn : {false, true}) {
    for (const double height_mm : {3.0, 8.4, 20.0}) {
      Tabletop table(kSightRules);
      table.unit("a", "regulars", {{500, 370}, 90}).ground(ridge_of(height_mm));
      if (is_drawn) table.across("hill", 270, 470, R"("height_mm": 30)");
      const Json unit = measure_json(table.measurer(), {})["units"][0];
      EXPECT_EQ(unit["on_hill"].get<bool>(), height_mm > 8);
      EXPECT_EQ(unit["too_close"].dump(), height_mm == 8.4 ? R"(["on_hill"])" : "[]");
    }
  }
}

TEST(TrueSight, DeadGroundIsWhereAFigureWouldBeHidden) {
  std::mt19937 random(4);
  const HeightMap ground = ground_with({{{750, 600}, {110, 110}, 50}, {{1000, 330}, {150, 100}, 45}});
  Tabletop table(kSightRules);
  table.unit("a", "lights formation=skirmish weapon=rifle", {{950, 620}, 90}).ground(ground);
  const double range_mm = table.plan().bands.back().radius_mm;
  const std::vector<Outline> dead = prospect_of(table.measurer(), 0).dead_ground_mm;
  int hidden = 0;
  for (int place = 0; place < 2000; ++place) {
    const Vec2 at = Vec2{950, 620} + direction(draw_between(random, 0, 360)) *
                                         draw_between(random, 0, std::min(range_mm, 590.0));
    const Clearance clearance = clearance_between(ground, {{950, 620}, 28}, {at, 28});
    if (std::abs(clearance.height_mm) < 2) continue;
    const auto holds = [&](const Outline& outline) { return encloses(outline, at); };
    EXPECT_EQ(std::ranges::count_if(dead, holds) % 2 == 1, clearance.is_blocked()) << at.x << ", " << at.y;
    hidden += clearance.is_blocked() ? 1 : 0;
  }
  EXPECT_GT(hidden, 50);
  EXPECT_THAT(prospect_of(across_ridge(15).measurer(), 0).dead_ground_mm, IsEmpty());
}

TEST(TrueSight, OnlyThoseWhoMayMeasureAreShownDeadGroundOrASectionAndNeverOfAHiddenUnit) {
  Tabletop table = across_ridge(50);
  table.unit("b2", "regulars hidden", {{700, 560}, 270});
  View view = table.battle().view({Role::kSide, "Red"});
  view.stands = {table.stand(1), table.stand(2)};
  MeasuredView open(view);
  EXPECT_EQ(open.drawing("a").find_unit("a")->prospect->dead_ground_mm.size(), 1U);
  EXPECT_NE(open.odds({"fire", "a", "b"}).section, nullptr);
  EXPECT_THAT(input_error_of([&] { open.odds({"fire", "a", "b2"}); }), HasSubstr("has no unit"));

  view.ranges = false;
  MeasuredView unmeasured(view);
  EXPECT_THAT(unmeasured.drawing("a").find_unit("a")->prospect->dead_ground_mm, IsEmpty());
  EXPECT_THAT(input_error_of([&] { unmeasured.odds({"fire", "a", "b"}); }), HasSubstr("in advance"));
}

TEST(TrueSight, TheSectionRunsFromTheEyeToTheTarget) {
  const GroundSection section = *across_ridge(40, "regulars", "horse").odds("fire", "a", "b").section;
  EXPECT_EQ(section.eye_mm, (Vec2{0, 28}));
  EXPECT_NEAR(distance(section.target_mm, {320, 39.2}), 0, 1e-6);
  EXPECT_NEAR(distance(section.crest_mm.value(), {170, 40}), 0, 3);
  EXPECT_NEAR(section.clearance_mm, -6.1, 0.2);
  EXPECT_FALSE(across_ridge(0).odds("fire", "a", "b").section->crest_mm);
}

Measurer measured_on(const Game& game, const std::vector<StandPose>& stands) {
  const Scenario scenario = Scenario::load(game);
  Measurer measurer(scenario, Measurer::Pairs::kAll);
  measurer.update(opening_state(scenario), stands);
  return measurer;
}

RandomTable hill_free_battle(unsigned seed) {
  const std::array rules{"one-brain-cell", "macduff-2012", "starter-skirmish", "starter-elements",
                         "starter-hit-and-save"};
  RandomTable battle =
      random_battle({.rules = rules[seed % rules.size()], .seed = seed, .units = 24, .pieces = 8});
  std::erase_if(battle.game.terrain, [](const Terrain& piece) { return piece.kind == TerrainKind::kHill; });
  return battle;
}

TEST(TrueSight, ALevelGroundChangesNoAnswer) {
  const auto level = std::make_shared<const HeightMap>(ground_with({}));
  for (unsigned seed = 0; seed < 10; ++seed) {
    RandomTable battle = hill_free_battle(seed);
    const std::string without = measure_json(measured_on(battle.game, battle.stands), {}).dump();
    battle.game.ground = level;
    EXPECT_TRUE(measure_json(measured_on(battle.game, battle.stands), {}).dump() == without) << seed;
  }
}

TEST(TrueSight, ShotsOnAScannedGroundAreThoseOnTheTrueOneOrTooCloseToCall) {
  std::mt19937 random(28);
  int pairs = 0;
  int close = 0;
  int wrong = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    RandomTable battle = hill_free_battle(seed);
    const std::vector<Mound> mounds = two_mounds(random);
    battle.game.ground = std::make_shared<const HeightMap>(ground_with(mounds, 0));
    const Measurer truth = measured_on(battle.game, battle.stands);
    battle.game.ground = std::make_shared<const HeightMap>(scanned_ground(mounds, random));
    const Measurer scanned = measured_on(battle.game, battle.stands);
    const std::vector<const Pair*> true_pairs = truth.pairs();
    auto next = true_pairs.begin();
    for (const Pair* pair : scanned.pairs()) {
      const Answers& right = (*next++)->answers;
      if (right.band.empty() && pair->answers.band.empty()) continue;
      const auto is_right = [&](const Answers& each) {
        return each.can_fire == right.can_fire && each.blocked == right.blocked;
      };
      ++pairs;
      close += std::ranges::count(pair->close_calls, "crest", &CloseCall::limit) > 0 ? 1 : 0;
      wrong +=
          is_right(pair->answers) || std::ranges::any_of(pair->close_calls, is_right, &CloseCall::otherwise)
              ? 0
              : 1;
    }
  }
  EXPECT_GT(close, 0);
  EXPECT_LT(close, pairs / 10);
  EXPECT_LT(wrong, pairs / 200);
  fmt::print("Of {} pairs in range, {} are too close to call for a crest and {} wrong.\n", pairs, close,
             wrong);
}

TEST(TrueSight, MeasuringOnlyWhatChangedGivesWhatMeasuringAfreshDoes) {
  std::mt19937 random(5);
  for (unsigned seed = 0; seed < 5; ++seed) {
    RandomTable battle = hill_free_battle(seed);
    battle.game.ground = std::make_shared<const HeightMap>(scanned_ground(two_mounds(random), random));
    Measurer kept = measured_on(battle.game, battle.stands);
    const Scenario scenario = kept.field().scenario();
    for (const Unit& unit : battle.game.units) {
      const Vec2 step_mm = direction(draw_between(random, 0, 360)) * 60;
      for (const Stand& stand : unit.stands) {
        Vec2& place_mm = battle.stands[stand.marker].pose.position_mm;
        place_mm = place_mm + step_mm;
      }
      kept.update(opening_state(scenario), battle.stands);
    }
    EXPECT_TRUE(std::ranges::equal(kept.pairs(), measured_on(battle.game, battle.stands).pairs(),
                                   [](const Pair* one, const Pair* other) { return *one == *other; }))
        << seed;
  }
}

}  // namespace
}  // namespace vedette::test
