#include "tracker/live/saying_once.h"

#include <gtest/gtest.h>

namespace vedette {
namespace {

TEST(ProblemNarrator, TellsOfAProblemOnceAndThenOfItsEnd) {
  ProblemNarrator narrator;
  EXPECT_EQ(narrator.line_for("No table.", 0), "Waiting: No table.");
  EXPECT_EQ(narrator.line_for("", 1), "");
  EXPECT_EQ(narrator.line_for("", 9), "") << "it was never in view before";
  EXPECT_EQ(narrator.line_for("Dark.", 10), "Waiting: Dark.");
  EXPECT_EQ(narrator.line_for("Dark.", 100), "");
  EXPECT_EQ(narrator.line_for("", 102), "The table is in view again.");
  EXPECT_EQ(narrator.line_for("", 103), "");
  EXPECT_EQ(narrator.line_for("Dark.", 104), "Waiting: Dark.");
}

TEST(KnockFilter, TellsOfEachKnockThatComesAloneAndOfFewInARun) {
  KnockFilter filter;
  for (const double time_s : {5.0, 9.0, 60.0, 400.0}) EXPECT_EQ(filter.line_for("Knock.", time_s), "Knock.");
  constexpr int kEveningS = 6 * 3600;
  for (const int every_s : {1, 7, 61, 400}) {
    KnockFilter of_a_run;
    int told = 0;
    for (int time_s = 0; time_s < kEveningS; time_s += every_s)
      told += of_a_run.line_for("Knock.", time_s).empty() ? 0 : 1;
    EXPECT_LE(told, 9) << every_s;
    EXPECT_EQ(of_a_run.line_for("Knock.", kEveningS + 1000), "Knock.");
  }
}

TEST(KnockFilter, SaysThreeTimesInAMinuteOfKnocksThatTheTableKeepsMoving) {
  KnockFilter filter;
  EXPECT_EQ(filter.line_for("Knock.", 0), "Knock.");
  int told = 0;
  for (int frame = 1; frame < 600; ++frame) {
    const std::string line = filter.line_for("Knock.", frame / 10.0);
    if (line.empty()) continue;
    EXPECT_NE(line.find("keeps moving"), std::string::npos) << line;
    ++told;
  }
  EXPECT_EQ(told, 3);
}

TEST(ProblemNarrator, PassesOverOneThatFlickers) {
  ProblemNarrator narrator;
  narrator.line_for("", 0);
  const std::vector<std::string> in_turn{"Two markers.", "", "Three markers."};
  std::string said;
  for (int frame = 0; frame < 1000; ++frame) said += narrator.line_for(in_turn[frame % 3], frame / 10.0);
  EXPECT_EQ(said, "Waiting: Two markers.Waiting: Three markers.");
}

TEST(RepeatFilter, ASubjectIsNewsAgainOnlyAfterAQuietMinute) {
  RepeatFilter filter;
  EXPECT_TRUE(filter.is_news("disk", 0));
  EXPECT_TRUE(filter.is_news("window", 1));
  EXPECT_FALSE(filter.is_news("disk", 50));
  EXPECT_FALSE(filter.is_news("disk", 100));
  EXPECT_TRUE(filter.is_news("disk", 161));
}

}  // namespace
}  // namespace vedette
