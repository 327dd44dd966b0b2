#include <future>

#include <fcntl.h>
#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/json_build.h"
#include "files/projector_file.h"
#include "model/whole_file.h"
#include "overlay/paint/picture.h"
#include "sim/random_scene.h"
#include "sim/simulated_projector.h"
#include "tests/end_to_end/virtual_desktop.h"
#include "tests/support/waiting.h"
#include "vision/opencv_aruco.h"
#include "wire/broadcast.h"
#include "wire/drawing_json.h"

namespace vedette {
namespace {

using test::eventually;
using test::Finished;
using test::Process;
using test::refused;
using testing::HasSubstr;

constexpr int kWidthPx = 640;
constexpr int kHeightPx = 360;

cv::Mat green_of(const cv::Mat& colours) {
  cv::Mat green;
  cv::extractChannel(colours, green, 1);
  return green;
}

/// The table and its hills. The calibrator is told nothing of the trees and the figures.
std::string game_text(const Game& game) {
  const auto marker_json = [](const TableMarker& marker) {
    return json_object("id", marker.id, "x_mm", marker.pose.position_mm.x, "y_mm", marker.pose.position_mm.y);
  };
  Json hills = Json::array();
  for (const Terrain& piece : game.terrain) {
    if (piece.kind != TerrainKind::kHill) continue;
    const Json outline = json_array(piece.points_mm, [](Vec2 point) { return Json{point.x, point.y}; });
    hills.push_back(
        json_object("name", piece.name, "kind", "hill", "height_mm", piece.height_mm, "outline_mm", outline));
  }
  const Json table = json_object("width_mm", game.table.width_mm, "depth_mm", game.table.depth_mm, "markers",
                                 json_array(game.table.markers, marker_json));
  return json_line(json_object("rules", "one-brain-cell", "terrain", hills, "table", table));
}

/// A computer with a virtual display, that the real overlay fills.
class ProjectorComputer {
 public:
  ProjectorComputer(std::string name, std::string following)
      : name_(std::move(name)), following_(std::move(following)) {
    start_overlay();
  }

  void start_overlay() {
    overlay_.emplace(desktop_.vedette_with({"overlay", "--connect", following_, "--name", name_}));
    EXPECT_TRUE(test::says(*overlay_, "Following") && eventually([&] { return is_lit(); }));
  }

  cv::Mat screen() const { return green_of(desktop_.screenshot()); }
  bool is_lit() const { return cv::countNonZero(screen()) > 0; }
  std::filesystem::path remembered() const { return desktop_.settings() / "projector-display-0.json"; }

 private:
  std::string name_;
  std::string following_;
  test::VirtualDesktop desktop_{{kWidthPx, kHeightPx}};
  std::optional<Process> overlay_;
};

/// Runs `vedette` while a camera films into a pipe, for as long as it is read.
Finished run_with_camera(const std::vector<std::string>& words, const std::filesystem::path& pipe,
                         const std::function<cv::Mat()>& film) {
  std::filesystem::remove(pipe);
  mkfifo(pipe.c_str(), 0600);
  pollfd end{open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), POLLOUT};
  std::future<Finished> finished = std::async(std::launch::async, test::run_vedette, words);
  std::string bytes = fmt::format("YUV4MPEG2 W{} H{} F10:1 Cmono XCOLORRANGE=FULL\n", kWidthPx, kHeightPx);
  while (finished.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (bytes.empty()) {
      const cv::Mat grey = film();
      bytes = "FRAME\n" + std::string(grey.ptr<char>(), grey.total());
    }
    if (poll(&end, 1, 50) > 0)
      bytes.erase(0, std::max<ssize_t>(0, write(end.fd, bytes.data(), bytes.size())));
  }
  close(end.fd);
  return finished.get();
}

class CalibrateProjector : public testing::Test {
 protected:
  std::vector<std::string> words(const std::vector<std::string>& more) const {
    std::vector<std::string> all{"calibrate", "projector", pipe, "--game", game, "--publish", endpoint};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  test::ScratchFolder folder;
  Scene scene = random_scene({.seed = 6,
                              .stands = 14,
                              .marker_mm = 24,
                              .width_px = kWidthPx,
                              .table_width_mm = 914,
                              .table_depth_mm = 610});
  std::filesystem::path game = folder.write("game.json", game_text(scene.game));
  std::filesystem::path pipe = folder / "camera.y4m";
  std::string endpoint = Publisher(test::kAnyPort).endpoint();
};

TEST_F(CalibrateProjector, TheNamedOverlayLearnsWhereItsPixelsLandWhileTheOtherIsDark) {
  ProjectorComputer left("left", endpoint);
  const ProjectorComputer right("right", endpoint);
  SimulatedProjector projector(scene, load_dictionary(scene.game.dictionary),
                               {.optics = projector_optics(kWidthPx, {457, 305}, 1200, 1100, 5),
                                .keystone = 0.06,
                                .gamma = 2.6,
                                .bands = 0.25,
                                .flicker = 0.1});
  int frames = 0;
  int frames_with_both_lit = 0;
  const auto film = [&] {
    cv::Mat picture = left.screen();
    ++frames;
    if (frames > 50 && frames < 100 && right.is_lit()) ++frames_with_both_lit;
    // Wrong sightings: the dots in two places always land somewhere else.
    for (const cv::Rect patch : {cv::Rect(200, 150, 25, 20), cv::Rect(400, 220, 25, 20)})
      cv::flip(picture(patch), picture(patch), -1);
    return projector.film(picture);
  };
  EXPECT_TRUE(eventually(
      [&] { return refused(run_with_camera(words({}), pipe, film), "--name one of left, right"); }));

  frames = frames_with_both_lit = 0;
  const std::string height_mm = std::to_string(scene.camera.position_mm().z);
  const Finished finished = run_with_camera(words({"--name", "left", "--camera-height", height_mm, "-o",
                                                   folder / "projector.json", "--wait", "300"}),
                                            pipe, film);
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("lights 100% of the table"));
  EXPECT_EQ(frames_with_both_lit, 0);
  EXPECT_TRUE(eventually([&] { return right.is_lit(); }));
  EXPECT_FALSE(exists(right.remembered()));

  const Projector solved = load_projector(folder / "projector.json");
  const LandingError error = projector.error_of(solved);
  EXPECT_LT(error.cloth_mm, 2);
  EXPECT_GT(error.hills_mm, 0);
  EXPECT_LT(error.hills_mm, 2);

  // Started again with nothing more typed, it draws a game through that calibration.
  left.start_overlay();
  const Drawing drawing{.table_mm = {914, 610}, .terrain = scene.game.terrain, .problem = "Lifted"};
  Canvas canvas = Canvas::image(kWidthPx, kHeightPx);
  draw_picture(canvas, projection_of(solved, canvas.size()), drawing, {.quiet = true});
  Publisher publisher(endpoint);
  EXPECT_TRUE(eventually([&] {
    Json state = json_object("draw", drawing_json(drawing));
    publisher.publish_state(state);
    return cv::norm(left.screen(), green_of(cv::Mat(kHeightPx, kWidthPx, CV_8UC4, canvas.pixels().data())),
                    cv::NORM_INF) < 32;
  }));
}

TEST_F(CalibrateProjector, SaysWhyItCannotBegin) {
  const auto film = [] { return cv::Mat(kHeightPx, kWidthPx, CV_8U, cv::Scalar(90)); };
  EXPECT_TRUE(refused(run_with_camera(words({"--wait", "0"}), pipe, film), "start `vedette overlay"));
  EXPECT_TRUE(refused(test::run_vedette(words({"-o", game})), "would destroy"));
  EXPECT_TRUE(refused(test::run_vedette(words({"--projector-height", "2"})), "with its unit"));
  pipe = folder.write("film.mp4", "");
  EXPECT_TRUE(refused(test::run_vedette(words({})), "give a camera or a stream"));
}

}  // namespace
}  // namespace vedette
