#include "sim/score.h"

#include "tests/support/files.h"

namespace vedette {
namespace {

TrueStand true_stand(int marker, double in_view = 1) {
  return {.marker = marker, .pose = {{100.0 * marker, 50}, 359}, .in_view = in_view};
}

StandPose report_of(const TrueStand& stand, StandState state = StandState::kSeen) {
  return {stand.marker, stand.pose, stand.z_mm, state};
}

Score score_of(const Truth& truth, const std::vector<StandPose>& reported) {
  Score score;
  score.add(truth, reported);
  return score;
}

TEST(Score, CountsStandsByHowMuchIsInView) {
  const Truth truth{true_stand(1), true_stand(2, 0.9), true_stand(3, 0.89), true_stand(4, 0.6),
                    true_stand(5, 0.59)};
  const Score score = score_of(truth, {report_of(truth[0]), report_of(truth[1], StandState::kHeld),
                                       report_of(truth[2]), report_of(truth[3]), report_of(truth[4])});
  EXPECT_EQ(score.found.total, 2);
  EXPECT_EQ(score.found.hits, 1);
  EXPECT_EQ(score.partly_found.total, 2);
  EXPECT_EQ(score.partly_found.hits, 2);
  EXPECT_EQ(score.wrong, 0);
}

TEST(Score, AStandSeenTooFarOutIsWrong) {
  const TrueStand stand = true_stand(1);
  const auto wrong = [&](double x_mm, double heading_deg, double z_mm) {
    return score_of({stand}, {{1, {{x_mm, 50}, heading_deg}, z_mm}}).wrong;
  };
  EXPECT_EQ(wrong(110, 19, 5), 0);
  EXPECT_EQ(wrong(110.1, 359, 0), 1);
  EXPECT_EQ(wrong(100, 19.1, 0), 1);
  EXPECT_EQ(wrong(100, 359, 5.1), 1);
}

TEST(Score, AHeightMayBeThreeOfItsSigmasOut) {
  const auto wrong = [](double z_mm, double sigma_z_mm) {
    StandPose report = report_of(true_stand(1));
    report.z_mm = z_mm;
    report.sigma_z_mm = sigma_z_mm;
    return score_of({true_stand(1)}, {report}).wrong;
  };
  EXPECT_EQ(wrong(12, 4), 0);
  EXPECT_EQ(wrong(-12.1, 4), 1);
  EXPECT_EQ(wrong(5, 0.1), 0);
}

TEST(Score, AStandIsOverconfidentBeyondBothThreeMillimetresAndFourSigmas) {
  const auto overconfident = [](double off_mm, double sigma_mm, StandState state = StandState::kSeen) {
    return score_of({true_stand(1)}, {{1, {{100 + off_mm, 50}, 359}, 0, state, sigma_mm}}).overconfident;
  };
  EXPECT_EQ(overconfident(3, 0.1), 0);
  EXPECT_EQ(overconfident(3.1, 0.1), 1);
  EXPECT_EQ(overconfident(20, 5), 0);
  EXPECT_EQ(overconfident(20.1, 5), 1);
  EXPECT_EQ(overconfident(20, 0.1, StandState::kHeld), 0);
}

TEST(Score, TheWorstErrorIsOfAnyStandThatIsSeenAndAtRest) {
  Truth truth{true_stand(1), true_stand(2), true_stand(3), true_stand(4)};
  truth[0].knocked = true;
  truth[1].moving = true;
  const Score score = score_of(truth, {{1, {{130, 90}, 359}},
                                       {2, {{900, 50}, 359}},
                                       {3, {{900, 50}, 359}, 0, StandState::kHeld},
                                       {4, {{401, 50}, 359}}});
  EXPECT_EQ(score.worst_mm, 50);
  EXPECT_EQ(score.overconfident, 1);
}

TEST(Score, AGhostIsWrongUnlessItIsLost) {
  const TrueStand hidden = true_stand(1, 0);
  EXPECT_EQ(score_of({hidden}, {report_of(hidden)}).wrong, 1);
  EXPECT_EQ(score_of({}, {report_of(hidden, StandState::kHeld)}).wrong, 1);
  EXPECT_EQ(score_of({}, {report_of(hidden, StandState::kLost)}).wrong, 0);
}

TEST(Score, AStandUnderAHandShouldBeHeld) {
  TrueStand stand = true_stand(1, 0);
  stand.under_hand = true;
  EXPECT_EQ(score_of({stand}, {report_of(stand, StandState::kHeld)}).held.share(), 1);
  EXPECT_EQ(score_of({stand}, {report_of(stand, StandState::kLost)}).held.share(), 0);
}

TEST(Score, AMoveExcusesAnythingAndAKnockOnlyAMiss) {
  TrueStand stand = true_stand(1);
  const StandPose far_out{1, {{900, 900}, 0}};
  stand.knocked = true;
  EXPECT_EQ(score_of({stand}, {}).found.total, 0);
  EXPECT_EQ(score_of({stand}, {far_out}).wrong, 1);
  stand.moving = true;
  EXPECT_EQ(score_of({stand}, {far_out}).wrong, 0);
}

TEST(Score, PoolsErrorsOverFramesByNearestRank) {
  const Truth truth{true_stand(1), true_stand(2)};
  Score score;
  for (int frame = 1; frame <= 20; ++frame) {
    const StandPose out{2, {{200 + 0.1 * frame, 50}, 1}, 0, StandState::kSeen, 0.52, 0.9};
    score.add(truth, std::vector{report_of(truth[0]), out});
  }
  EXPECT_NEAR(score.position_mm.p95(), 1.8, 1e-9);  // The 38th of 40, half of which are 0.
  EXPECT_NEAR(score.distance_mm.p95(), 1.9, 1e-9);  // The 19th of 20.
  EXPECT_NEAR(score.heading_deg.p95(), 2, 1e-9);
  EXPECT_EQ(score.within_two_sigma.total, 120);
  EXPECT_EQ(score.within_two_sigma.hits, 60 + 10 + 20);
}

TEST(Score, NothingCountedMeetsNoBound) {
  EXPECT_FALSE(Score().found.share() >= 0);
  EXPECT_FALSE(Score().position_mm.p95() <= 1e9);
}

TEST(Truth, IsReadAsItWasWritten) {
  const TrueStand stand{7, {{12.5, 800.25}, 271.125}, 40, 0.75, true, false, true};
  const test::ScratchFolder folder;
  const std::vector<Truth> frames =
      load_truth(folder.write("truth.jsonl", truth_line(2, 0.2, {stand}) + "\n"));
  ASSERT_EQ(frames.size(), 3);
  EXPECT_EQ(truth_line(2, 0.2, frames[2]), truth_line(2, 0.2, {stand}));
  EXPECT_EQ(frames[2].at(0).pose, stand.pose);
}

TEST(Truth, RefusesAFrameListedTwice) {
  const std::string line = truth_line(0, 0, {true_stand(1)});
  const test::ScratchFolder folder;
  EXPECT_THAT(test::input_error_of([&] { load_truth(folder.write("truth.jsonl", line + line)); }),
              testing::HasSubstr("frame 0 is listed twice"));
}

}  // namespace
}  // namespace vedette
