// The log, and what goes into a report of a problem.

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "files/game_file.h"
#include "files/json_build.h"
#include "files/zip_writer.h"
#include "model/height_map.h"
#include "model/whole_file.h"
#include "server/http/qr_code.h"
#include "server/problem/private_text.h"
#include "server/problem/problem_draft.h"
#include "server/problem/table_crop.h"
#include "server/site/site.h"
#include "store/recording.h"
#include "store/recording_copy.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(PrivateText, LosesEveryKeyAndPassword) {
  const std::string link = "http://192.168.1.5:8080/#key=sesame";
  for (const std::string& text : std::vector<std::string>{
           "Umpire: " + link, "(" + link + ").", "Camera 1: rtsp://admin:sesame@cam/1 has stopped",
           "rtsp://admin:o@p/e?n sesame#@cam/1", "Cannot read admin:sesame@cam (no such file)",
           "http://cam/video?sesame", "cam:8080/video?user=a&pwd=sesame",
           "rtsp://cam/user=a_password=sesame_1", "rtsp://sesame:x@one and\nrtsp://x:sesame@two"})
    EXPECT_THAT(without_secrets(text), Not(HasSubstr("sesame"))) << text;
  EXPECT_EQ(without_secrets(qr_for_terminal(qr_rows(link))).find_first_not_of('\n'), std::string::npos);
  for (const char* plain : {"The page is at http://127.0.0.1:8080/", "Camera 1: is it on? Ask a@b.org.\n"})
    EXPECT_EQ(without_secrets(plain), plain);
}

TEST(PrivateText, LosesTheUsersNameFromPaths) {
  const std::vector<std::string> names{"zoë"};
  EXPECT_EQ(
      without_user_name(R"(in C:\Users\Zoë Ní Bhriain\Documents\a.json, /mnt/zoë/b and /home/x/c)", names),
      R"(in C:\Users\USER\Documents\a.json, /mnt/USER/b and /home/USER/c)");
  EXPECT_EQ(without_user_name("zoë has 1/2 of /zoës", names), "zoë has 1/2 of /zoës");
}

TEST(RunLog, KeepsTheRunBeforeAndStaysWithinItsSize) {
  const test::ScratchFolder folder;
  RunLog("1.0", folder.path()).add("It is about to crash.");
  RunLog log("1.1", folder.path());
  RunLog("1.2", folder.path()).add("A second Vedette.");
  for (int line = 0; line < 2000; ++line) {
    log.add(std::to_string(line) + std::string(900, '.'));
    ASSERT_LE(std::filesystem::file_size(folder / "vedette.log"), RunLog::kMostBytes);
  }
  EXPECT_EQ(read_file(folder / "vedette.log", "log"), log.text());
  EXPECT_THAT(log.text(), testing::AllOf(HasSubstr("Z  Vedette 1.1 on "), HasSubstr("Z  1999.")));
  EXPECT_EQ(read_file(folder / "vedette-previous.log", "log"), log.previous_text());
  EXPECT_THAT(log.previous_text(), testing::EndsWith("Z  It is about to crash.\n"));
}

TEST(RunLog, GoesOnWhereItCannotBeWritten) {
  const test::ScratchFolder folder;
  std::filesystem::create_directories(folder / "vedette.log");
  for (const std::filesystem::path& settings : {folder.path(), folder.write("file", "") / "within"}) {
    RunLog log("1.0", settings);
    log.add("Still here.");
    EXPECT_THAT(log.text(), HasSubstr("Still here."));
  }
}

TEST(AnotherDevice, IsNotThisComputerByAnyOfItsAddresses) {
  const std::vector<std::string> own{"192.168.1.5"};
  for (const char* peer : {"127.0.0.1", "::1", "::ffff:127.0.0.1", "192.168.1.5", "::ffff:192.168.1.5"})
    EXPECT_FALSE(is_another_device(peer, own)) << peer;
  EXPECT_TRUE(is_another_device("192.168.1.50", own));
}

cv::Mat noise_picture(cv::RNG& random) {
  cv::Mat picture(360, 640, CV_8U);
  random.fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

TableCalibration calibration_from(Vec3 position_mm, double roll_deg = 0) {
  return {camera_looking_at({640, 360, 400, 400, 320, 180, {-0.05}}, position_mm, {900, 600, 0}, roll_deg)};
}

/// Where the camera sees the block that reaches so far beyond the table's edges, and so high.
cv::Mat block_in_view(const TableCalibration& calibration, const Table& table, double beyond_mm,
                      double z_mm) {
  cv::Mat mask = cv::Mat::zeros(360, 640, CV_8U);
  for (int across = 0; 6 * across < table.width_mm + 2 * beyond_mm; ++across) {
    for (int along = 0; 6 * along < table.depth_mm + 2 * beyond_mm; ++along) {
      const double x = 6 * across - beyond_mm;
      const double y = 6 * along - beyond_mm;
      const bool is_at_edge = std::min({x, y, table.width_mm - x, table.depth_mm - y}) < 6 - beyond_mm;
      for (int down = 0; 6 * down <= (is_at_edge ? z_mm : 0); ++down) {
        const double z = z_mm - 6 * down;
        if (const std::optional<Vec2> pixel = calibration.camera.project_if_in_view({x, y, z}))
          mask.at<uchar>(std::clamp(cvRound(pixel->y), 0, 359), std::clamp(cvRound(pixel->x), 0, 639)) = 255;
      }
    }
  }
  if (calibration.mirrored) cv::flip(mask, mask, 1);
  return mask;
}

TEST(TableCrop, KeepsAllOfTheTableAndNothingOfTheRoom) {
  cv::RNG random(19);
  const Game game{.terrain = {{"Hill", TerrainKind::kHill, {{0, 0}, {300, 0}, {0, 300}}, 80}}};
  for (int trial = 0; trial < 6; ++trial) {
    TableCalibration calibration = calibration_from(
        {random.uniform(0., 1800.), random.uniform(-900., 600.), random.uniform(1600., 2400.)}, 25 * trial);
    calibration.mirrored = trial % 2 == 1;
    const cv::Mat table = block_in_view(calibration, game.table, 0, 80);
    cv::Mat near_table = block_in_view(calibration, game.table, 55, 120);
    cv::dilate(near_table, near_table, cv::Mat::ones(5, 5, CV_8U));
    ASSERT_GT(cv::countNonZero(~near_table), 50'000);

    const cv::Mat picture = noise_picture(random);
    cv::Mat in_another_room = noise_picture(random);
    picture.copyTo(in_another_room, near_table);
    const cv::Mat cropped = cropped_to_table(picture, calibration, game);
    EXPECT_EQ(cv::countNonZero((cropped != picture) & table), 0) << trial;
    EXPECT_EQ(cv::countNonZero(cropped != cropped_to_table(in_another_room, calibration, game)), 0) << trial;
  }
}

class ProblemReport : public testing::Test {
 protected:
  ProblemReport() {
    moments.follow(Scenario::load(load_game(test::source_path("datasets/games/the-ford.json"))), "");
  }

  void see(double utc_s, bool sees_table) {
    const MomentPicture picture{
        .camera = "north",
        .frame = {noise_picture(random)},
        .calibration = std::make_shared<TableCalibration>(calibration_from({900, 0, 2000})),
        .sees_table = sees_table};
    moments.add(Watching::kGame, {.utc_s = utc_s, .pictures = {picture}});
  }
  std::string zip(PictureConsent consent) { return ProblemDraft(moments.evidence(), log).file("", consent); }
  /// A letter for each moment: whether its picture is in the file.
  std::string pictures_given(PictureConsent consent) {
    std::string letters;
    for (const TableMoment& moment : open_problem(zip(consent), "it").account.moments)
      letters += moment.pictures.at(0).frame.grey.empty() ? '-' : 'P';
    return letters;
  }
  /// The complaint at a report that has this in place of one of its parts.
  std::string complaint_with(const std::string& name, const std::string& bytes) {
    ProblemParts parts = open_problem(zip({true, true}), "it").parts;
    parts[name] = bytes;
    std::vector<ZippedFile> files;
    for (const auto& [each, its_bytes] : parts) files.push_back({each, its_bytes});
    return test::input_error_of([&] { open_problem(zip_of(files), "it"); });
  }

  cv::RNG random{7};
  RunLog log{"1.0"};
  RecentMoments moments{log};
};

TEST_F(ProblemReport, HasTheNewestMomentAndTwoThatAreASecondApart) {
  for (int frame = 0; frame <= 42; ++frame) see(1000 + frame * 0.25, true);
  std::vector<double> times_s;
  for (const TableMoment& moment : moments.evidence().moments) times_s.push_back(moment.utc_s);
  EXPECT_THAT(times_s, testing::ElementsAre(1009, 1010, 1010.5));
}

TEST_F(ProblemReport, TakesAPictureOfTheRoomOrOfAKeyOnlyWhenAskedTo) {
  see(1000, true);
  see(1010, false);  // As after a knock, which leaves the old calibration.
  moments.note_code_on_table(1019);
  see(1020, true);
  EXPECT_EQ(pictures_given({}), "---");
  EXPECT_EQ(pictures_given({.cropped = true}), "P--");
  EXPECT_EQ(pictures_given({.doubtful = true}), "-PP");
  const cv::Mat whole = open_problem(zip({true, true}), "it").account.moments[1].pictures[0].frame.grey;
  EXPECT_EQ(cv::countNonZero(whole != moments.evidence().moments[1].pictures[0].frame.grey), 0);
}

TEST_F(ProblemReport, HasTheScannedGround) {
  Game game = moments.evidence().scenario->game();
  HeightMap ground = level_ground({game.table.width_mm, game.table.depth_mm}, 50);
  ground.z_mm[100] = 25;
  game.ground = std::make_shared<const HeightMap>(ground);
  moments.follow(Scenario::load(game), "");
  EXPECT_EQ(open_problem(zip({}), "it").game->ground->z_mm, ground.z_mm);
}

TEST_F(ProblemReport, IsRefusedWithACauseWhenItIsNotAsItWasSaved) {
  see(1000, true);
  std::string huge = open_problem(zip({true}), "it").parts.at(picture_part(0, 0));
  huge.replace(16, 8, std::string("\0\0\xEA\x60\0\0\xEA\x60", 8));
  EXPECT_THAT(complaint_with(picture_part(0, 0), huge),
              testing::AnyOf(HasSubstr("megapixels"), HasSubstr("no PNG")));
  EXPECT_THAT(complaint_with(picture_part(0, 0), "GIF89a"), HasSubstr("is no PNG"));
  EXPECT_THAT(complaint_with(kAccountPart, R"({"format": "vedette-problem/2"})"),
              HasSubstr("its format is not"));
  EXPECT_THAT(complaint_with(kGamePart, R"({"Armies": ["army.json"]})"), HasSubstr("outside the zip"));
  EXPECT_THAT(complaint_with(kGamePart, R"({"ground": "ground.json"})"), HasSubstr("outside the zip"));
  EXPECT_THAT(complaint_with(calibration_part(0, 0), "{}"), HasSubstr("not a table calibration"));
  EXPECT_THAT(test::input_error_of([&] { open_problem(zip({true}).substr(0, 999), "it"); }),
              HasSubstr("it is damaged, or has a password; ask for it again"));
}

TEST(CensoredRecording, IsWholeWhileTheGameRunsAndKeepsNoTraceOfWhatWasTakenOut) {
  const test::ScratchFolder folder;
  RecordingWriter writer(folder / "game.vedette");
  writer.add({EntryKind::kEvent, 1, R"({"text":"sesame"})"});
  writer.add({.kind = EntryKind::kPhotograph, .json = "{}", .jpeg = std::string(20'000, '.') + "a face"});
  writer.flush();
  const std::string bytes =
      censored_recording(writer.path(), "blank", [](const std::string&) { return "{}"; });
  EXPECT_THAT(bytes, Not(testing::AnyOf(HasSubstr("sesame"), HasSubstr("a face"))));
  const std::vector<Entry> entries = load_recording(folder.write("copy.vedette", bytes));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[1].jpeg, "blank");
  EXPECT_THAT(load_recording(writer.path())[1].jpeg, HasSubstr("a face"));
}

}  // namespace
}  // namespace vedette
