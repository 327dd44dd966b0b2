#include <csignal>
#include <random>
#include <set>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>
#include <sys/resource.h>
#include <sys/stat.h>

#include "files/game_file.h"
#include "model/whole_file.h"
#include "report/atlas/map_scene.h"
#include "report/story/story.h"
#include "report/story/tallies.h"
#include "sim/renderer.h"
#include "store/wall_clock.h"
#include "tests/support/waiting.h"
#include "tests/vision/encoded_picture.h"
#include "vision/opencv_aruco.h"
#include "wire/broadcast.h"
#include "wire/command_socket.h"

namespace vedette::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kGameFile = R"({"name": "The lane", "rules": "one-brain-cell",
  "table": {"width_mm": 700, "depth_mm": 500, "markers": [
    {"id": 90, "x_mm": 40, "y_mm": 40}, {"id": 91, "x_mm": 660, "y_mm": 40}, {"id": 92, "x_mm": 660, "y_mm": 460},
    {"id": 93, "x_mm": 40, "y_mm": 460}, {"id": 94, "x_mm": 40, "y_mm": 250}, {"id": 95, "x_mm": 660, "y_mm": 250}]},
  "units": [
    {"id": "red", "name": "Redcoats", "side": "British", "type": "regulars", "figures": 12, "stands": [
      {"marker": 1, "marker_mm": 22}, {"marker": 2, "marker_mm": 22}]},
    {"id": "white", "name": "Béarn", "side": "French", "type": "regulars", "figures": 12, "stands": [
      {"marker": 3, "marker_mm": 22}, {"marker": 4, "marker_mm": 22}]},
    {"id": "ambush", "name": "Abenaki", "side": "French", "type": "natives", "formation": "skirmish", "hidden": true,
     "stands": [{"marker": 5, "marker_mm": 22}]}]})";

/// A small game, photographed by hand from anywhere round its table.
class Recorded : public testing::Test {
 protected:
  cv::Mat photograph(Vec3 from_mm, double red_y_mm, double white_y_mm) const {
    Scene scene{.game = load_game(game),
                .camera = camera_looking_at({800, 600, 800, 800, 400, 300}, from_mm, {350, 240, 0}),
                .stands = {{1, {{300, red_y_mm}, 90}},
                           {2, {{362, red_y_mm}, 90}},
                           {3, {{300, white_y_mm}, 270}},
                           {4, {{362, white_y_mm}, 270}},
                           {5, {{540, 400}, 270}}},
                .look = {.figure_height_mm = 0},
                .sensor = {.colour = true}};
    return shoot(scene, load_dictionary("4X4_100")).picture;
  }

  std::vector<std::string> run_words() const {
    if (!fs::exists(folder / "table.jpg"))
      folder.write("table.jpg", encoded(photograph({350, 150, 850}, 80, 420)));
    return vedette_with({"run", folder / "table.jpg", "--game", game, "--headless", "--hold", "--publish",
                         kAnyPort, "--commands", commands, "--record", recording});
  }

  JsonNode send(const std::string& request) const {
    return JsonNode::parse(send_request(commands, request, 300).value(), "reply");
  }
  Story story() const { return tell_story(load_recording(recording)); }

  ScratchFolder folder;
  fs::path game = folder.write("game.json", kGameFile);
  fs::path recording = folder / "report.vedette";
  fs::path report = folder / "report.html";
  std::string commands = "ipc://" + (folder / "commands").string();
};

TEST_F(Recorded, AFolderOfHandHeldPhotographsGivesARecordingAndAReport) {
  fs::create_directory(folder / "phone");
  const cv::Mat first = photograph({350, 0, 850}, 80, 420);
  cv::Mat sideways, blurred;
  cv::rotate(photograph({200, 50, 900}, 160, 420), sideways, cv::ROTATE_90_COUNTERCLOCKWISE);
  cv::GaussianBlur(first, blurred, {}, 7);
  // The names are in no order.
  folder.write("phone/f.jpg", with_exif(encoded(first), 1, "19:00:00", "+01:00"));
  folder.write("phone/e.jpg", with_exif(encoded(sideways), 6, "19:06:00", "+01:00"));
  folder.write("phone/d.jpg", with_exif(encoded(blurred), 1, "19:11:50", "+01:00"));
  folder.write("phone/c.jpg",
               with_exif(encoded(photograph({480, 80, 880}, 160, 350)), 1, "19:12:00", "+01:00"));
  folder.write("phone/b.jpg",
               with_exif(encoded(first(cv::Rect(300, 100, 200, 150))), 1, "19:12:30", "+01:00"));
  folder.write("phone/a.jpg",
               with_exif(encoded(photograph({350, 380, 880}, 210, 350)), 1, "19:20:00", "+01:00"));
  const std::vector<std::string> words{"photographs", folder / "phone", "--game", game, "-o", report};
  const Finished made = run_vedette(words);
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(
      made.out,
      "f.jpg: deployment, 0 moves\ne.jpg: turn 1, 1 move\nc.jpg: turn 1, 1 move\na.jpg: turn 2, 1 move\n");
  EXPECT_THAT(made.err, AllOf(HasSubstr("d.jpg is blurred"), HasSubstr("b.jpg does not show")));
  const Story told = story();
  ASSERT_EQ(told.turns.size(), 3U);
  EXPECT_NEAR(scene_of(told, 1, 1).marches.at(0).distance_mm, 80, 2);
  EXPECT_NEAR(scene_of(told, 1, 1).marches.at(1).distance_mm, 70, 2);
  EXPECT_NEAR(scene_of(told, 2, 2).marches.at(0).distance_mm, 50, 2);
  EXPECT_EQ(told.turns[1].photographs.size(), 2U) << "the close-up, and the table";
  EXPECT_THAT(read_file(report, "report"), AllOf(HasSubstr("June 2024"), HasSubstr("data:image/jpeg")));
  EXPECT_TRUE(refused(run_vedette(words), "never overwritten"));

  // A friend's phone is still on the time of another country.
  const fs::path late = folder.write("late.jpg", with_exif(plain_jpeg(90), 1, "14:18:00", "+01:00"));
  const Finished added = run_vedette({"amend", recording, "--add", late, "--text", "The colours"});
  EXPECT_THAT(added.err, HasSubstr("300 minutes behind"));
  EXPECT_EQ(story().turns[2].photographs.at(0).caption, "The colours");
}

TEST_F(Recorded, StagesAndPhotographsAreTakenOnceAndOutliveKillsAtRandomMoments) {
  std::mt19937 random(2);
  const auto photograph_request = [](int number) {
    return fmt::format(R"({{"id": "p{}", "command": "photograph", "jpeg_base64": "{}"}})", number,
                       to_base64(plain_jpeg(number, {320, 240})));
  };
  int sent = 0;
  for (int sitting = 0; sitting < 4; ++sitting) {
    Process run(run_words());
    ASSERT_TRUE(says(run, "The source has ended"));
    EXPECT_EQ(send(R"({"id": "tea", "command": "stage", "stage": "paused"})").at("repeated").boolean(),
              sitting > 0);
    EXPECT_EQ(send(R"({"command": "stage"})").at("stage").text(), "paused");
    EXPECT_TRUE(send(photograph_request(sent)).at("ok").boolean());
    std::thread killer([&, delay_ms = random() % 120] {
      std::this_thread::sleep_for(std::chrono::milliseconds(delay_ms));
      run.signal(SIGKILL);
    });
    while (send_request(commands, photograph_request(++sent), 0.3)) {
    }
    killer.join();
    run.wait();
    const std::vector<RecordedPhotograph> kept = photographs_of(load_recording(recording));
    const auto own = std::ranges::count(kept, false, &RecordedPhotograph::overhead);
    EXPECT_TRUE(own == sent || own == sent + 1) << own << " of " << sent;
    EXPECT_EQ(std::ranges::count(kept, "", &RecordedPhotograph::jpeg), 0);
  }
  EXPECT_EQ(Database(recording, Database::Access::kRead)
                .integer("SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
            1);
}

TEST_F(Recorded, ReplayKeepsAHiddenUnitHidden) {
  {
    Process run(run_words());
    ASSERT_TRUE(says(run, "The source has ended"));
    send(R"({"id": "1", "command": "casualties", "unit": "ambush", "hits": 1})");
    send(R"({"id": "2", "command": "note", "text": "All quiet."})");
    EXPECT_THAT(send(R"({"id": "3", "command": "stand_lost", "marker": 1})").at("error").text(),
                HasSubstr("still on the table"));
  }
  Process replay(vedette_with({"replay", recording, "--publish", kAnyPort, "--speed", "1000", "--hold"}));
  StateSubscriber subscriber(said_after(replay, "Publishing on "));
  std::string states;
  EXPECT_TRUE(eventually(
      [&] { return (states += subscriber.newest(1).value_or("")).find("All quiet.") != std::string::npos; }));
  replay.signal(SIGINT);
  const Finished stopped = replay.wait();
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(states + stopped.out, AllOf(HasSubstr("Redcoats"), Not(HasSubstr("Abenaki")),
                                          Not(HasSubstr("ambush")), Not(HasSubstr("\"marker\":5"))));
}

/// Empty if it is not installed.
fs::path faketime_library() {
  for (const fs::directory_entry& architecture : fs::directory_iterator("/usr/lib")) {
    const fs::path library = architecture.path() / "faketime/libfaketimeMT.so.1";
    if (std::error_code ignored; fs::exists(library, ignored)) return library;
  }
  return {};
}

TEST_F(Recorded, PlayGoesOnWithAMessageWhenTheClockJumps) {
  if (read_file("/proc/self/maps", "list of mappings").find("san.so") != std::string::npos)
    GTEST_SKIP() << "A sanitizer must be the first library to be loaded, and so must libfaketime.";
  if (faketime_library().empty()) GTEST_SKIP() << "libfaketime is not installed.";
  const fs::path offset = folder / "offset";
  write_file(offset, "-400d");
  std::vector<std::string> words = run_words();
  words.insert(words.begin(),
               {"env", "LD_PRELOAD=" + faketime_library().string(), "FAKETIME_NO_CACHE=1",
                "FAKETIME_TIMESTAMP_FILE=" + offset.string(), "FAKETIME_DONT_FAKE_MONOTONIC=1"});
  const double start_utc_s = utc_now_s();
  Process run(words);
  StateSubscriber subscriber(said_after(run, "Publishing on "));
  ASSERT_TRUE(says(run, "The source has ended"));
  const auto play_turn = [&](int turn) {
    send(fmt::format(R"({{"id": "c{}", "command": "casualties", "unit": "red", "hits": 1}})", turn));
    send(fmt::format(R"({{"id": "t{}", "command": "next_turn"}})", turn));
  };
  const auto overlay_says = [&](const std::string& notice) {
    return eventually([&] { return subscriber.newest(1).value_or("").find(notice) != std::string::npos; });
  };
  play_turn(1);
  write_file(offset, "+2h");
  EXPECT_TRUE(overlay_says("clock was put forward by 400 days"));
  play_turn(2);
  write_file(offset, "+0");
  EXPECT_TRUE(overlay_says("clock was put back by 2 hours"));
  play_turn(3);
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 0);

  const Story told = story();
  EXPECT_EQ(told.turns.back().number, 3);
  EXPECT_LE(told.duration_s, utc_now_s() - start_utc_s);
  const auto is_in_the_test = [&](double utc_s) {
    return utc_s > start_utc_s - 5 && utc_s < utc_now_s() + 5;
  };
  EXPECT_PRED1(is_in_the_test, told.began_utc_s);
  for (const ToldEvent& event : told.log) EXPECT_PRED1(is_in_the_test, event.utc_s) << event.text;
  const std::vector<RecordedPhotograph> photographs = photographs_of(load_recording(recording));
  EXPECT_FALSE(photographs.empty());
  for (const RecordedPhotograph& photograph : photographs)
    EXPECT_PRED1(is_in_the_test, photograph.taken_utc_s);
}

TEST_F(Recorded, PlayGoesOnWhileTheDiskIsFullAndNothingIsLost) {
  // A limit on the size of files stands for the disk. Its signal is ignored, so that writing only fails.
  std::vector<std::string> words = run_words();
  words.insert(words.begin(), {"sh", "-c", R"(trap '' XFSZ; echo "Process $$" >&2; exec "$0" "$@")"});
  Process run(words);
  const pid_t pid = std::stoi(said_after(run, "Process "));
  StateSubscriber subscriber(said_after(run, "Publishing on "));
  ASSERT_TRUE(says(run, "The source has ended"));
  const auto overlay_warns = [&](bool should) {
    return eventually([&] {
      const std::optional<std::string> state = subscriber.newest(1);
      return state && (state->find("not being saved") != std::string::npos) == should;
    });
  };
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit full{4000, usual.rlim_max};  // Room for its messages, but not for a page of the recording.
  ASSERT_EQ(prlimit(pid, RLIMIT_FSIZE, &full, nullptr), 0);
  for (const char* id : {"a", "b", "c"}) {
    EXPECT_TRUE(send(fmt::format(R"({{"id": "{}", "command": "casualties", "unit": "red", "hits": 1}})", id))
                    .at("ok")
                    .boolean());
  }
  EXPECT_TRUE(overlay_warns(true));
  EXPECT_EQ(story().end().state.units[0].figures, 12);

  ASSERT_EQ(prlimit(pid, RLIMIT_FSIZE, &usual, nullptr), 0);
  EXPECT_TRUE(says(run, "being saved again"));
  EXPECT_TRUE(overlay_warns(false));
  EXPECT_EQ(story().end().state.units[0].figures, 9);
}

TEST_F(Recorded, CtrlCLeavesAllOfAnExportOrNothing) {
  fs::copy_file(source_path("tests/store/format-2.vedette"), recording);
  const fs::path out = folder / "Бой 合戦";
  const auto written = [&] {
    std::set<std::string> names;
    for (const auto& file : fs::recursive_directory_iterator(out)) names.insert(file.path().filename());
    return names;
  };
  fs::create_directory(out);
  {
    Process filming(vedette_with({"report", recording, "-o", out / "a film.gif"}));
    filming.signal(SIGINT);
    const bool is_done = filming.wait().status == 0;
    EXPECT_EQ(written(), is_done ? std::set<std::string>{"a film.gif"} : std::set<std::string>());
    fs::remove(out / "a film.gif");
  }
  // A pipe in the place of the second picture holds the program up among its files.
  fs::create_directory(out / "a post-pictures");
  const fs::path pipe = out / "a post-pictures/turn-1.png";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  Process posting(vedette_with({"report", recording, "-o", out / "a post.md"}));
  ASSERT_TRUE(eventually([&] { return fs::exists(out / "a post-pictures/deployment.png"); }));
  EXPECT_FALSE(fs::exists(out / "a post.md")) << "its pictures come first";
  posting.signal(SIGINT);
  Process reader({"cat", pipe});
  ASSERT_EQ(posting.wait().status, 0);
  EXPECT_THAT(reader.wait().out, HasSubstr("IEND"));
  EXPECT_THAT(written(), AllOf(testing::Contains("a post.md"), testing::Each(Not(HasSubstr(".part")))));
}

TEST_F(Recorded, OneOfFormat2IsAmendedAndExportedInEveryForm) {
  fs::copy_file(source_path("tests/store/format-2.vedette"), recording);
  EXPECT_EQ(moves_made(story()), 3);
  EXPECT_EQ(scene_of(story(), 1, 1).marches.at(0).path_mm.size(), 2U);
  EXPECT_THAT(run_vedette({"amend", recording}).out,
              AllOf(HasSubstr("Turn 1: A correction in the file"), HasSubstr("The table after turn 1")));
  const fs::path saved = folder.write(
      "corrections.json",
      R"({"corrections": [{"part": "title", "text": "<Mine>"}, {"photograph": 1, "strike": true}]})");
  ASSERT_EQ(
      run_vedette({"amend", recording, "--from", saved, "--turn", "1", "--note", "Tea & buns", "-o", report})
          .status,
      0);
  EXPECT_THAT(read_file(report, "report"), AllOf(HasSubstr("&lt;Mine&gt;"), HasSubstr("Tea &amp; buns"),
                                                 Not(HasSubstr("before the first move"))));
  EXPECT_TRUE(refused(run_vedette({"amend", recording, "--from",
                                   folder.write("other.json", R"({"recording": "x", "corrections": []})")}),
                      "another game"));
  EXPECT_TRUE(refused(run_vedette({"report", recording, "-o", game}), "would destroy"));

  for (const char* name : {"post.md", "maps.svg", "film.mp4", "film.gif"})
    ASSERT_EQ(run_vedette({"report", recording, "-o", folder / name}).status, 0) << name;
  EXPECT_THAT(read_file(folder / "maps-01.svg", "map"),
              AllOf(HasSubstr("&lt;Mine&gt;</text>"), HasSubstr("Grenadiers")));
  EXPECT_EQ(load_grey(folder / "post-pictures/turn-1.png").cols, 1600);
  for (const char* name : {"film.mp4", "film.gif"}) {
    const auto film = open_source(folder / name);
    const Frame first = film->next().value();
    Frame last;
    while (const std::optional<Frame> frame = film->next()) last = *frame;
    EXPECT_NEAR(last.time_s, 7.15, 0.2) << name;
    EXPECT_GT(cv::countNonZero(cv::abs(first.grey - last.grey) > 60), 2000) << name;
  }
}

}  // namespace
}  // namespace vedette::test
