#include <opencv2/imgcodecs.hpp>

#include "files/json_node.h"
#include "tests/support/program.h"

namespace vedette {
namespace {

using test::refused;
using test::run_vedette;
using testing::HasSubstr;

TEST(PlanCommand, AdvisesInWordsInJsonAndInAPicture) {
  const test::ScratchFolder folder;
  std::vector<std::string> words{"plan", "--table",   "12x6ft", "--camera",      "4k",   "--fov",
                                 "90",   "--ceiling", "8ft",    "--throw-ratio", "0.5:1"};
  const test::Finished said = run_vedette(words);
  ASSERT_EQ(said.status, 0) << said.err;
  EXPECT_THAT(said.out, HasSubstr("3 of 3840x2160"));

  words.insert(words.end(), {"--json", "-o", folder / "plan.png"});
  const JsonNode plan = JsonNode::parse(run_vedette(words).out, "plan");
  EXPECT_EQ(plan.at("cameras").items().size(), 3U);
  EXPECT_EQ(plan.at("projectors").at("count").integer(0, 99), 3);
  EXPECT_THAT(said.out, HasSubstr(plan.at("verdict").text()));
  EXPECT_EQ(cv::imread(folder / "plan.png").cols, 1200);
}

TEST(PlanCommand, BadInputGetsOneSentence) {
  EXPECT_TRUE(refused(run_vedette({"plan", "--ceiling", "8"}), "2.4m, 180cm or 8ft"));
  EXPECT_TRUE(refused(run_vedette({"plan", "--fov", "nan"}), "corner to corner"));
  EXPECT_TRUE(refused(run_vedette({"plan", "--projector", "4k"}), "--throw-ratio"));
  EXPECT_TRUE(refused(run_vedette({"plan", "--table", "12x6ft", "--camera", "160x120"}), "more pixels"));
}

}  // namespace
}  // namespace vedette
