// The log, quitting, and a report of a problem from the guide or a game to its replay.

#include <csignal>
#include <regex>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/zip_writer.h"
#include "model/whole_file.h"
#include "server/problem/problem_file.h"
#include "tests/end_to_end/still_game.h"
#include "tests/server/raw_phone.h"

namespace vedette::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// `vedette setup`, for a user called zoe, with the demo's game and a photograph of it.
class ReportedProblem : public testing::Test {
 protected:
  ReportedProblem() {
    std::filesystem::create_directories(home / "games");
    write_file(home / "games/ford.json", DemoBattle::game_file());
    start();
  }

  void start() {
    std::vector<std::string> words = vedette_with(
        {"setup", home / "games", "--no-browser", "--http", "127.0.0.1:0", "--publish", kAnyPort});
    words.insert(words.begin(), {"env", "HOME=" + home.string(), "XDG_CONFIG_HOME=" + home.string()});
    port = std::stoi(said_after(setup.emplace(words), "The page is at http://127.0.0.1:"));
  }

  /// The reply's body. With a body, it is a POST.
  std::string ask(const std::string& path, const std::string& body = "", const std::string& key = "") const {
    const std::string reply =
        RawPhone(
            port,
            fmt::format("{} {} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", body.empty() ? "GET" : "POST",
                        path, key.empty() ? "" : "Authorization: Bearer " + key + "\r\n", body.size(), body))
            .hear();
    return reply.substr(std::min(reply.size(), reply.find("\r\n\r\n") + 4));
  }

  void choose_camera(const std::string& source) const {
    ASSERT_THAT(ask("/api/setup/camera?file=ford.json", json_line(json_object("source", source))),
                Not(HasSubstr(R"("error")")));
  }

  /// Returns once the guide has searched it.
  void show_guide(const cv::Mat& picture) const {
    cv::imwrite(home / "table.png", picture);
    choose_camera(home / "table.png");
    ASSERT_TRUE(eventually([&] { return Json::parse(ask("/api/setup/sight?file=ford.json"))["looks"] > 0; }));
  }

  std::filesystem::path save_report(
      const std::string& choices = R"({"words": "It jumps.", "cropped": true})") const {
    const std::string draft = Json::parse(ask("/api/problem", "{}"))["draft"];
    return folder.write("report.zip", ask("/api/problem/file?draft=" + draft, choices));
  }

  static OpenedProblem opened(const std::filesystem::path& zip) {
    return open_problem(read_file(zip, "zip"), "it");
  }

  /// How far each stand of a replay is from where it was then.
  static std::vector<double> shifts_mm(const std::string& printed) {
    const std::regex apart(R"(seen .* seen .* ([\d.]+) mm)");
    std::vector<double> shifts;
    for (std::sregex_iterator line(printed.begin(), printed.end(), apart); line != std::sregex_iterator();
         ++line)
      shifts.push_back(std::stod((*line)[1]));
    return shifts;
  }

  static void expect_same_again(const std::filesystem::path& zip, double within_mm) {
    std::size_t stands = 0;
    for (const TableMoment& moment : opened(zip).account.moments)
      stands += std::ranges::count(moment.stands, StandState::kSeen, &StandPose::state);
    EXPECT_GT(stands, 10U);
    const Finished replay = run_vedette({"problem", zip});
    EXPECT_THAT(shifts_mm(replay.out),
                testing::AllOf(testing::SizeIs(stands), testing::Each(testing::Le(within_mm))))
        << replay.out << replay.err;
  }

  /// The demo's last position, with a white patch in the room at its top left.
  static cv::Mat table_in_room() {
    static const cv::Mat picture = [] {
      cv::Mat shot = DemoBattle(load_dictionary("4X4_100")).frame(DemoBattle::kFrameCount - 1).clone();
      shot(kFace).setTo(255);
      return shot;
    }();
    return picture;
  }

  static inline const cv::Rect kFace{0, 0, 60, 200};
  ScratchFolder folder;
  std::filesystem::path home = folder / "zoe";
  std::optional<Process> setup;
  int port = 0;
};

TEST_F(ReportedProblem, InAGameHasNoKeyNameOrRoomAndReplaysAsItWas) {
  show_guide(table_in_room());
  expect_same_again(save_report(), 0.1);
  ASSERT_EQ(ask("/api/setup/start?file=ford.json", "{}"), R"({"ok":true})");
  ASSERT_TRUE(says(*setup, "Found the table"));
  ASSERT_THAT(ask("/api/commands", R"({"id": "1", "command": "save_position", "name": "tea"})"),
              HasSubstr("zoe"));
  std::vector<std::string> secrets{"zoe", "sesame", "bushwhackers", "Exif"};
  const Json codes = Json::parse(ask("/api/codes"))["codes"];
  for (const Json& code : codes) {
    const std::string link = code["link"];
    const std::string key = secrets.emplace_back(link.substr(link.find("#key=") + 5));
    ask("/api/log", json_line(json_object("error", "Cannot open " + link)));
    if (code["kind"] != "table") ask("/api/log", R"({"error": "The bushwhackers cannot fire."})", key);
    EXPECT_EQ(Json::parse(ask("/api/problem", "{}", key)).contains("draft"), code["kind"] == "umpire");
    EXPECT_THAT(ask("/api/quit", "{}", key), HasSubstr("computer that runs Vedette"));
  }
  ask("/api/log", R"({"error": "rtsp://admin:sesame@camera is silent."})");

  const std::filesystem::path zip = save_report();
  const OpenedProblem problem = opened(zip);
  for (const auto& [name, bytes] : problem.parts) {
    for (const std::string& secret : secrets) {
      // Three letters are found by chance in any large picture.
      if (!name.ends_with(".png") || secret.size() > 4) {
        EXPECT_EQ(bytes.find(secret), std::string::npos) << secret << " is in " << name;
      }
    }
  }
  EXPECT_THAT(problem.parts.at(kLogPart), HasSubstr("A page showed: Cannot open http://127.0.0.1"));
  const cv::Mat kept = problem.account.moments.back().pictures.at(0).frame.grey;
  EXPECT_EQ(cv::countNonZero(kept(kFace) == 255), 0);
  const cv::Rect middle(kept.size() / 4, kept.size() / 2);
  EXPECT_EQ(cv::countNonZero(kept(middle) != table_in_room()(middle)), 0);
  expect_same_again(zip, 0.1);

  EXPECT_THAT(run_vedette({"problem", zip, "--unpack", folder / "out"}).out,
              HasSubstr("What went wrong: It jumps."));
  EXPECT_TRUE(std::filesystem::exists(folder / "out/stages/moment-1-camera-1"));
  EXPECT_EQ(run_vedette({"report", folder / "out/recording.vedette", "-o", folder / "report.html"}).status,
            0);
  EXPECT_TRUE(refused(run_vedette({"problem", zip, "--unpack", folder / "out"}), "name a new folder"));

  ask("/api/quit", "{}");
  EXPECT_EQ(setup->wait().status, 0);
  EXPECT_FALSE(std::filesystem::exists(home / "games/ford.vedette-wal"));
  EXPECT_THAT(
      read_file(home / "vedette/vedette.log", "log"),
      testing::ContainsRegex("Opened .*1920x1080.*has started.*Quit was pressed.*Vedette has stopped"));
}

TEST_F(ReportedProblem, OfAFilmIsTrackedAgainFromItsCalibration) {
  std::vector<uchar> jpeg;
  cv::imencode(".jpg", table_in_room(), jpeg);
  std::string film;
  for (int frame = 0; frame < 5; ++frame) film.append(jpeg.begin(), jpeg.end());
  choose_camera(folder.write("film.mjpeg", film));
  ASSERT_EQ(ask("/api/setup/start?file=ford.json", "{}"), R"({"ok":true})");
  ASSERT_TRUE(says(*setup, "Found the table"));
  const std::filesystem::path zip = save_report();
  EXPECT_FALSE(opened(zip).account.moments.at(0).pictures.at(0).frame.is_photograph);
  expect_same_again(zip, 0.5);
}

TEST_F(ReportedProblem, OfATableNotFoundHasItsPictureOnlyIfAskedAndOutlastsACrash) {
  show_guide(cv::Mat(480, 640, CV_8U, cv::Scalar(120)));
  EXPECT_THAT(run_vedette({"problem", save_report()}).out, HasSubstr("Now:  Its pictures were left out."));
  const std::filesystem::path zip = save_report(R"({"doubtful": true})");
  const std::string problem = opened(zip).account.moments.at(0).problem;
  ASSERT_NE(problem, "");
  EXPECT_THAT(run_vedette({"problem", zip}).out, HasSubstr("Then: " + problem + "\n  Now:  " + problem));

  setup->signal(SIGKILL);
  setup->wait();
  start();
  EXPECT_THAT(opened(save_report()).parts.at(kPreviousLogPart),
              HasSubstr("does not see the table. " + problem));
}

TEST_F(ReportedProblem, OfHandHeldPhotographsHasTheRefusedOneToo) {
  choose_camera("phone");
  ASSERT_EQ(ask("/api/setup/start?file=ford.json", "{}"), R"({"ok":true})");
  for (const cv::Mat& picture : {table_in_room(), cv::Mat(480, 640, CV_8U, cv::Scalar(120))}) {
    std::vector<uchar> jpeg;
    cv::imencode(".jpg", picture, jpeg);
    ask("/api/frames", {jpeg.begin(), jpeg.end()});
  }
  const std::filesystem::path zip = save_report();
  const std::vector<TableMoment> moments = opened(zip).account.moments;
  ASSERT_EQ(moments.size(), 2U);
  EXPECT_EQ(cv::countNonZero(moments[0].pictures[0].frame.grey(kFace) > 250), 0);
  EXPECT_TRUE(moments[1].pictures[0].frame.grey.empty());
  EXPECT_NE(moments[1].problem, "");
  expect_same_again(zip, 0.1);
}

TEST(ProblemCommand, WritesOnlyItsOwnPartsAndObeysNothingInThem) {
  const ScratchFolder folder;
  const std::vector<ZippedFile> files{
      {kAccountPart, R"({"format": "vedette-problem/1", "watching": "guide", "words": "a\u001b[2Jb"})"},
      {"../beside.txt", "x"},
      {"stages/../../beside.txt", "x"}};
  const Finished replay =
      run_vedette({"problem", folder.write("it.zip", zip_of(files)), "--unpack", folder / "out"});
  EXPECT_THAT(replay.out, testing::AllOf(HasSubstr("a [2Jb"), HasSubstr("no part of a report: 2 files")));
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 3);
  EXPECT_TRUE(refused(run_vedette({"problem", folder.write("other.zip", zip_of(std::span(files).last(1)))}),
                      "has no problem.json"));
}

}  // namespace
}  // namespace vedette::test
