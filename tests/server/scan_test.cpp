#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "files/terrain_file.h"
#include "model/whole_file.h"
#include "server/guide/kept_scan.h"
#include "server/guide/proposals.h"
#include "server/guide/shaded_map.h"
#include "tests/server/club_member.h"

namespace vedette {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Way = EditHistory::Way;

Terrain box(TerrainKind kind, Vec2 middle_mm, Vec2 half_mm) {
  const Vec2 other_mm{half_mm.x, -half_mm.y};
  return {
      "Piece", kind, {middle_mm - half_mm, middle_mm + other_mm, middle_mm + half_mm, middle_mm - other_mm}};
}

/// "0>1" for the first that was found as the second piece's new shape, and "0" for it as a new piece.
std::vector<std::string> offers(const std::vector<Terrain>& found, const std::vector<Terrain>& in_game) {
  std::vector<std::string> all;
  for (const auto& [number, replaces] : proposals_for(found, in_game))
    all.push_back(replaces ? fmt::format("{}>{}", number, *replaces) : std::to_string(number));
  return all;
}

TEST(Proposals, GiveAPieceOfTheGameItsNewShapeOnce) {
  using enum TerrainKind;
  const Terrain foot = box(kHill, {400, 400}, {200, 150});
  const Terrain top = box(kHill, {410, 400}, {80, 60});
  const Terrain wood = box(kWoods, {400, 400}, {150, 120});
  EXPECT_THAT(offers({foot, box(kHill, {1200, 400}, {200, 150})}, {wood, top}), ElementsAre("0>1", "1"));
  EXPECT_THAT(offers({foot}, {top, foot}), ElementsAre("0>1"));
  EXPECT_THAT(offers({top, foot}, {foot}), ElementsAre("0", "1>0"));
  EXPECT_THAT(offers({box(kBuilding, {420, 390}, {150, 120})}, {foot, wood}), ElementsAre("0>1"));
  const Terrain fence{"Fence", kFence, {{100, 100}, {400, 100}}};
  EXPECT_THAT(offers({{"", kWall, {{390, 110}, {95, 95}}}, {"", kWall, {{250, 0}, {250, 400}}}}, {fence}),
              ElementsAre("0>0", "1"));
}

TEST(Proposals, LeaveAPieceAsItIsWhenSomeOfItHasBeenLifted) {
  using enum TerrainKind;
  const Terrain wood = box(kWoods, {400, 400}, {150, 120});
  const Terrain hedge{"Hedge", kHedge, {{100, 100}, {700, 100}}};
  EXPECT_THAT(
      offers({box(kWoods, {330, 400}, {60, 100}), {"", kHedge, {{100, 100}, {300, 100}}}}, {wood, hedge}),
      ElementsAre());
  EXPECT_THAT(offers({box(kBuilding, {400, 400}, {40, 30})}, {wood}), ElementsAre("0"));
  EXPECT_THAT(offers({box(kBuilding, {400, 400}, {40, 30})}, {box(kTown, {400, 400}, {150, 120})}),
              ElementsAre());
}

TEST(ShadedMap, LightsTheFarSlopeAndHatchesOnlyWhatIsUnsure) {
  HeightMap ground = level_ground({600, 400}, 5);
  for (int i = 0; i < ground.rows * ground.columns; ++i) {
    const Vec2 point_mm = ground.point_mm(i % ground.columns, i / ground.columns);
    ground.z_mm[i] = std::max(0.0, 30 - 0.3 * distance(point_mm, {150, 250}));
    ground.sigmas_mm[i] = point_mm.x > 400 && point_mm.y < 100 ? 4 : 1;
  }
  const cv::Mat map = shaded_map(cv::Mat(400, 600, CV_8UC3, cv::Scalar::all(100)), ground, {600, 400});
  const auto blue_at = [&](int x, int y) { return cv::mean(map(cv::Rect(x - 15, 400 - y - 15, 30, 30)))[0]; };
  EXPECT_GT(blue_at(150, 300), 120);
  EXPECT_LT(blue_at(150, 200), 85);
  EXPECT_EQ(blue_at(500, 300), 100);
  EXPECT_GT(blue_at(500, 50), 110);
}

class ScannedGame : public testing::Test, public test::ClubMember {
 protected:
  ScannedGame() {
    new_game("Ford");
    edit([](Json& game) {
      game["terrain"] = Json::array({piece_json(box(TerrainKind::kWoods, {900, 900}, {99, 99}))});
    });
    scan(20);
  }

  void scan(float height_mm) {
    TableScan found{
        level_ground({Table().width_mm, Table().depth_mm}, 25),
        {box(TerrainKind::kHill, {400, 400}, {200, 150}), box(TerrainKind::kBuilding, {99, 99}, {50, 40})},
        cv::Mat(40, 60, CV_8UC3, cv::Scalar::all(90))};
    found.ground.z_mm[100] = height_mm;
    draft = editor->game_json(editor->take_scan(editor->open(draft["file"]), found));
  }
};

TEST_F(ScannedGame, UndoBringsTheEarlierGroundBackAndNoPieceIsRemoved) {
  scan(35);
  EXPECT_EQ(draft["ground"]["highest_mm"], 35);
  EXPECT_EQ(draft["game"]["terrain"].size(), 1);
  go(Way::kBack);
  EXPECT_EQ(draft["ground"]["highest_mm"], 20);
  scan(50);
  go(Way::kBack);
  go(Way::kBack);
  EXPECT_TRUE(draft["ground"].is_null());
  go(Way::kForward);
  EXPECT_EQ(draft["ground"]["highest_mm"], 20);
  EXPECT_THAT(editor->folder().game_files(), ElementsAre("ford.json"));
}

TEST_F(ScannedGame, ARejectedProposalStaysAwayUntilThatIsUndone) {
  draft =
      editor->game_json(editor->settle_proposals(request({{"proposals", "0"}}, json_line(draft["game"]))));
  open("ford.json");
  ASSERT_EQ(draft["ground"]["proposals"].size(), 1);
  EXPECT_EQ(draft["ground"]["proposals"][0]["shape"]["kind"], "building");
  go(Way::kBack);
  EXPECT_EQ(draft["ground"]["proposals"].size(), 2);
}

TEST_F(ScannedGame, ATableOfAnotherSizeLosesItsGroundAndSaysSo) {
  edit([](Json& game) { game["table"]["width_mm"] = 1500; });
  EXPECT_TRUE(draft["ground"].is_null());
  EXPECT_THAT(text_in(draft["remarks"][0]), HasSubstr("taken out of this game"));
  go(Way::kBack);
  EXPECT_EQ(draft["ground"]["doubt"], "");
  edit([](Json& game) { game["table"]["ruler_mm"] = 96; });
  EXPECT_THAT(text_in(draft["ground"], "doubt"), HasSubstr("scale"));
}

TEST_F(ScannedGame, OpensWithoutItsFilesOrWithDamagedOnes) {
  for (const char* notes : {"", "[]", R"({"checked_s": 1, "terrain": [{}]})"}) {
    folder.write("ford.scan-1.json", notes);
    open("ford.json");
    EXPECT_EQ(draft["ground"]["highest_mm"], 20);
  }
  const std::string text = read_file(folder / "ford.json", "");
  folder.write("ford.scan-1.ground", "{");
  for (int round = 0; round < 2; ++round) {
    folder.write("ford.json", text);
    open("ford.json");
    EXPECT_TRUE(draft["ground"].is_null());
    EXPECT_EQ(draft["game"]["terrain"].size(), 1);
    EXPECT_THAT(text_in(draft["remarks"][0]), HasSubstr("taken out of this game"));
    std::filesystem::remove(folder / "ford.scan-1.ground");
  }
}

TEST_F(ScannedGame, ACopyOrAnotherDayDoubtsTheGroundUntilThePlayerVouchesForIt) {
  Json notes = Json::parse(read_file(folder / "ford.scan-1.json", ""));
  notes["checked_s"] = notes["checked_s"].get<double>() - 7 * 24 * 3600;
  folder.write("ford.scan-1.json", json_line(notes));
  open("ford.json");
  EXPECT_THAT(text_in(draft["ground"], "doubt"), HasSubstr("another day"));
  folder.write("next.json", read_file(folder / "ford.json", ""));
  open("next.json");
  EXPECT_THAT(text_in(draft["ground"], "doubt"), HasSubstr("another game, ford.json"));
  draft = editor->game_json(editor->renew_scan(request({})));
  EXPECT_EQ(draft["ground"]["doubt"], "");
  new_game("Another");
  EXPECT_TRUE(draft["ground"].is_null());
}

}  // namespace
}  // namespace vedette
