#include "app/commands/hand_held.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "app/terminal/console.h"
#include "app/terminal/photograph_files.h"
#include "calibration/calibration_file.h"
#include "calibration/straighten.h"
#include "calibration/table/marker_map.h"
#include "model/error.h"
#include "report/photos/photographs.h"
#include "server/game/players_photograph.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

/// How crisp its crispest edges are, so that a close-up with a soft background counts as sharp.
double sharpness_of(const cv::Mat& grey) {
  cv::Mat small;
  const double scale = std::min(1.0, 1000.0 / std::max(grey.cols, grey.rows));
  cv::resize(grey, small, {std::max(1, cvRound(grey.cols * scale)), std::max(1, cvRound(grey.rows * scale))},
             0, 0, cv::INTER_AREA);
  cv::Mat curvature;
  cv::Laplacian(small, curvature, CV_32F);
  std::vector<float> edges = cv::Mat(cv::abs(curvature)).reshape(1, 1);
  const auto crispest = edges.end() - std::ssize(edges) / 500 - 1;
  std::ranges::nth_element(edges, crispest);
  return *crispest;
}

bool has_whole_table(const Camera& camera, const Table& table) {
  constexpr double kInsetMm = 80;
  const auto is_in_view = [&](double x_mm, double y_mm) {
    return camera.project_if_in_view({x_mm, y_mm, 0}).has_value();
  };
  return std::ranges::all_of(std::array{kInsetMm, table.width_mm - kInsetMm}, [&](double x_mm) {
    return is_in_view(x_mm, kInsetMm) && is_in_view(x_mm, table.depth_mm - kInsetMm);
  });
}

/// Table markers that have no position in `game` are given the first that is found, so that all photographs
/// agree.
HandHeld look_at(const std::filesystem::path& path, Game& game, TrackerOptions options) {
  Frame frame;
  load_photograph_into(path, frame);
  HandHeld photograph{.name = path.filename().string(),
                      .taken_utc_s = taken_utc_s(frame),
                      .sharpness = sharpness_of(frame.grey)};
  // A lens file is for the phone held one way up.
  if (options.lens && (options.lens->width > options.lens->height) != (frame.grey.cols > frame.grey.rows))
    options.lens.reset();
  Tracker tracker(game, std::move(options));
  const Tracked& tracked = tracker.update(frame);
  const std::optional<TableCalibration>& calibration = tracker.calibration();
  if (calibration && tracked.problem.empty() && !tracked.poses.stands.empty()) {
    photograph.is_straightened = has_whole_table(calibration->camera, game.table);
    photograph.view = PhotographView{tracked.poses, photograph.is_straightened};
    photograph.calibration = calibration_text(*calibration);
    game.table = with_surveyed(game.table, calibration->table_markers);
  } else {
    photograph.problem = tracked.problem.empty()
                             ? "No stand's marker can be read; stand nearer, or use more light."
                             : tracked.problem;
  }
  if (photograph.is_straightened) {
    const CameraPicture picture{frame, std::make_shared<TableCalibration>(*calibration)};
    photograph.jpeg = jpeg_of(
        straightened({&picture, 1}, game.table,
                     cvRound(kPhotographPx * std::min(1.0, game.table.width_mm / game.table.depth_mm))));
  } else {
    photograph.jpeg = jpeg_of(colour_of(frame));
  }
  return photograph;
}

/// Blur is judged against the photographs that could be read.
void weed(std::vector<HandHeld>& photographs) {
  constexpr double kBlurred = 0.3;
  std::vector<double> sharpnesses;
  for (const HandHeld& each : photographs) {
    if (each.view) sharpnesses.push_back(each.sharpness);
  }
  std::ranges::sort(sharpnesses);
  for (HandHeld& each : photographs) {
    if (each.sharpness < kBlurred * sharpnesses[sharpnesses.size() / 2]) {
      warn(fmt::format("{} is blurred, so it is left out of the report.", each.name));
      each.jpeg.clear();
      each.view.reset();
    } else if (!each.view) {
      tell(fmt::format(
          "{} does not show the table's markers and a stand's, so it goes in the report only as a picture.",
          each.name));
    }
  }
}

}  // namespace

std::vector<HandHeld> read_hand_held(const std::filesystem::path& folder, Game game,
                                     const TrackerOptions& options) {
  const std::vector<std::filesystem::path> paths = photographs_in(folder);
  std::vector<HandHeld> photographs;
  std::string problem;
  for (const std::filesystem::path& path : paths) {
    tell(fmt::format("Reading {} ({} of {})", path.filename().string(), &path - paths.data() + 1,
                     paths.size()));
    try {
      problem = photographs.emplace_back(look_at(path, game, options)).problem;
    } catch (const InputError& error) {
      warn(fmt::format("Left out: {}", problem = error.what()));
    }
  }
  if (std::ranges::none_of(photographs, [](const HandHeld& each) { return each.view.has_value(); })) {
    throw InputError(fmt::format("No photograph in {} shows the game. {}", folder.string(), problem));
  }
  weed(photographs);
  if (std::ranges::all_of(photographs, [](const HandHeld& each) { return each.taken_utc_s || !each.view; })) {
    std::ranges::stable_sort(photographs, {},
                             [](const HandHeld& each) { return each.taken_utc_s.value_or(1e18); });
  } else {
    warn("Not every photograph says when it was taken, so they go in the order of their names.");
    for (HandHeld& each : photographs) each.taken_utc_s.reset();
  }
  return photographs;
}

}  // namespace vedette
