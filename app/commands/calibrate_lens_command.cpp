#include <charconv>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "app/terminal/photograph_files.h"
#include "calibration/lens/lens_calibration.h"
#include "files/lens_file.h"
#include "model/error.h"
#include "model/text.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct LensArguments {
  std::vector<std::string> images;
  std::string chessboard;
  std::string charuco;
  std::string dictionary;
  std::optional<double> marker_ratio;
  fs::path output;
  bool json = false;
};

/// Reads "9x6".
cv::Size board_count(std::string_view flag, const std::string& typed) {
  const std::string text = lower_case(typed);
  const auto number = [](std::string_view digits) {
    int value = 0;
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
  };
  const std::size_t times = text.find('x');
  const cv::Size count(number(trimmed(text.substr(0, times))),
                       times == std::string::npos ? 0 : number(trimmed(text.substr(times + 1))));
  if (std::min(count.width, count.height) < 3 || std::max(count.width, count.height) > 100) {
    throw InputError(fmt::format("{} {} is not a board's size: write two numbers from 3 to 100, such as 9x6.",
                                 flag, typed));
  }
  return count;
}

LensBoard board_of(const LensArguments& arguments) {
  if (arguments.chessboard.empty() == arguments.charuco.empty()) {
    throw InputError(
        "Say which board was photographed: give either --chessboard 9x6 (inner corners) or --charuco 5x7 "
        "(squares).");
  }
  if (arguments.marker_ratio && !(*arguments.marker_ratio > 0 && *arguments.marker_ratio < 1)) {
    throw InputError("--marker-ratio must be between 0 and 1: divide a marker's side by a square's.");
  }
  if (arguments.charuco.empty())
    return {LensBoard::Kind::kChessboard, board_count("--chessboard", arguments.chessboard)};
  return {LensBoard::Kind::kCharuco, board_count("--charuco", arguments.charuco), arguments.dictionary,
          arguments.marker_ratio};
}

void calibrate(const LensArguments& arguments) {
  // `-o *.jpg` would otherwise write over the first photograph.
  if (is_photograph(arguments.output)) {
    throw InputError(fmt::format("{} is a photograph's name: write a name such as lens.json after -o.",
                                 arguments.output.string()));
  }
  check_export(arguments.output);
  const LensBoard board = board_of(arguments);
  const LensCalibration calibration =
      calibrate_lens(find_board_views(photographs_named(arguments.images), board));
  const Lens& lens = calibration.lens;
  Json json = lens_json(lens);
  json["sigma_px"] = {{"fx", calibration.focal_sigma_px.x},
                      {"fy", calibration.focal_sigma_px.y},
                      {"cx", calibration.centre_sigma_px.x},
                      {"cy", calibration.centre_sigma_px.y}};
  json["views"] = calibration.views;
  write_output(arguments.output, json.dump(2) + '\n', "lens");

  for (const std::string& warning : calibration.warnings) warn(warning);
  print_line(arguments.json ? json_line(json)
                            : fmt::format("Wrote {}: focal length {:.1f} ± {:.1f} pixels at {}x{}, from {} "
                                          "views that fit to {:.2f} pixels.",
                                          arguments.output.string(), lens.fx, calibration.focal_sigma_px.x,
                                          lens.width, lens.height, calibration.views, lens.rms_px));
}

}  // namespace

void add_calibrate_lens_command(CommandLine calibrating) {
  const auto arguments = std::make_shared<LensArguments>();
  calibrating.command("lens", "Measure a lens from photographs of a chessboard or ChArUco board")
      .required("IMAGES", &arguments->images, "Ten or more photographs, or a folder of them")
      .optional("--chessboard", &arguments->chessboard, "A chessboard's inner corners, such as 9x6")
      .optional("--charuco", &arguments->charuco, "A ChArUco board's squares, such as 5x7")
      .optional("--dictionary", &arguments->dictionary, "Its markers' dictionary; found if left out")
      .optional("--marker-ratio", &arguments->marker_ratio,
                "A marker's side over a square's; measured if left out")
      .required("-o,--output", &arguments->output, "The lens file to write")
      .flag("--json", &arguments->json, "Print the lens as JSON too")
      .on_run([arguments] { calibrate(*arguments); });
}

}  // namespace vedette
