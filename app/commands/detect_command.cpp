#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "files/json_build.h"
#include "model/rounding.h"
#include "model/words.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct DetectArguments {
  fs::path image;
  std::string dictionary = "4X4_100";
  bool json = false;
};

Json marker_json(const DetectedMarker& marker) {
  const auto corner_json = [](Vec2 px) { return Json{to_thousandths(px.x), to_thousandths(px.y)}; };
  return json_object("id", marker.id, "corners", json_array(marker.corners_px, corner_json));
}

void print_in_words(const std::vector<DetectedMarker>& markers, const Dictionary& dictionary) {
  for (const DetectedMarker& marker : markers) {
    const std::array<Vec2, 4>& corners = marker.corners_px;
    const Vec2 centre = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
    print_line(fmt::format("Marker {} at ({:.1f}, {:.1f}), {:.0f} by {:.0f} pixels", marker.id, centre.x,
                           centre.y, distance(corners[0], corners[1]), distance(corners[1], corners[2])));
  }
  print_line(fmt::format("Found {} of {}.", counted(std::ssize(markers), "marker"), dictionary.name));
}

void detect(const DetectArguments& arguments) {
  const Dictionary dictionary = load_dictionary(arguments.dictionary);
  const cv::Mat grey = load_grey(arguments.image);
  const std::vector<DetectedMarker> markers = detect_markers(grey, dictionary);
  if (arguments.json) {
    print_line(json_line(json_object("markers", json_array(markers, marker_json))));
  } else {
    print_in_words(markers, dictionary);
  }
  if (!markers.empty()) return;
  const std::optional<std::string> in_view = dictionary_in_view(grey);
  if (in_view && *in_view != dictionary.name) {
    tell(fmt::format("The markers in view seem to be from {0}: try --dictionary {0}.", *in_view));
  }
}

}  // namespace

void add_detect_command(CommandLine program) {
  const auto arguments = std::make_shared<DetectArguments>();
  program.command("detect", "Find the markers in any photograph")
      .required("IMAGE", &arguments->image, "The photograph")
      .optional("--dictionary", &arguments->dictionary, "The markers' dictionary, by OpenCV's name")
      .flag("--json", &arguments->json, "Print ids and corners as JSON")
      .on_run([arguments] { detect(*arguments); });
}

}  // namespace vedette
