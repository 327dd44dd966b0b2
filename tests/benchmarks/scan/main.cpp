// How long a scan takes, how much memory, and how well it measures: `scan_benchmark [PICTURES [WIDTH_PX]]`.

#include <fstream>
#include <iostream>
#include <string>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "model/statistics.h"
#include "platform/clock.h"
#include "sim/true_ground.h"
#include "sim/walk.h"
#include "tests/benchmarks/memory.h"
#include "tracker/looks/table_scanner.h"
#include "vision/opencv_aruco.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

/// More than six are those six again, since rendering takes far longer than scanning.
void time_scan(int pictures, int width_px) {
  const Scene scene = walk_scene({.hills = {HillKind::kRounded, HillKind::kRidge}});
  std::vector<std::vector<uchar>> files;
  for (const WalkPicture& shot :
       shoot_walk(scene, load_dictionary(scene.game.dictionary), {.width_px = width_px}))
    cv::imencode(".jpg", shot.picture, files.emplace_back());
  std::ofstream("/proc/self/clear_refs") << 5;  // The peak of memory starts afresh.

  const double start_s = steady_now_s();
  TableScanner scanner(scene.game, {});
  for (int i = 0; i < pictures; ++i) {
    const std::vector<uchar>& file = files[i % files.size()];
    Frame frame;
    read_photograph_into({file.begin(), file.end()}, "The picture", frame);
    scanner.add(frame);
  }
  const HeightMap ground = scanner.measure([](double) {}).ground;
  const double taken_s = steady_now_s() - start_s;

  const TrueGround truth(scene);
  std::vector<double> hills_mm;
  std::vector<double> flat_mm;
  for (int i = 0; i < std::ssize(ground.z_mm); ++i) {
    const double true_mm = truth.height_mm(ground.point_mm(i % ground.columns, i / ground.columns));
    (true_mm > 0 ? hills_mm : flat_mm).push_back(std::abs(ground.z_mm[i] - true_mm));
  }
  std::cout << fmt::format(
      "{} pictures: {:.1f} s and {:.0f} MB; 95% within {:.1f} mm on hills, and {:.1f} on the flat\n",
      pictures, taken_s, memory_mb("VmHWM:"), quantile_of(0.95, hills_mm), quantile_of(0.95, flat_mm));
}

}  // namespace
}  // namespace vedette

int main(int count, char** words) try {
  vedette::time_scan(count > 1 ? std::stoi(words[1]) : 6, count > 2 ? std::stoi(words[2]) : 4032);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
