#include "tests/benchmarks/planning/graded_faults.h"

#include <functional>

#include <fmt/format.h>

#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "tracker/checkup.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

struct GradedFault {
  const char* name;
  std::vector<double> grades;
  std::function<void(Scene&, double)> cause;
};

/// A quarter of a 6x4 ft table under a quarter of a 1080p camera.
Scene graded_scene(unsigned seed, double marker_mm) {
  return random_scene({.seed = seed,
                       .stands = 20,
                       .marker_mm = marker_mm,
                       .width_px = 960,
                       .table_width_mm = 914,
                       .table_depth_mm = 610});
}

}  // namespace

void try_doctor() {
  constexpr unsigned kFirstSeed = 311;
  const std::vector<GradedFault> faults{
      {"blur_px", {0.6, 1, 1.2, 1.4, 2}, [](Scene& scene, double px) { scene.sensor.blur_px = px; }},
      {"exposure",
       {0.02, 0.05, 0.2, 0.6, 2, 3, 5},
       [](Scene& scene, double times) { scene.sensor.exposure = times; }},
      {"noise", {0.06, 0.15, 0.3}, [](Scene& scene, double noise) { scene.sensor.noise = noise; }},
      {"glare", {0.15, 0.4, 0.8}, [](Scene& scene, double glare) { scene.light.glare = glare; }},
      {"marker_mm", {12, 10, 8}, [](Scene& scene, double mm) { scene = graded_scene(scene.look.seed, mm); }}};
  const Dictionary dictionary = load_dictionary("4X4_100");
  std::array renderers{Renderer(dictionary), Renderer(dictionary), Renderer(dictionary),
                       Renderer(dictionary)};
  fmt::print(
      "For each of four scenes: the share of stands found, and the verdict (- none, w warning, P problem)\n");
  for (const GradedFault& fault : faults) {
    for (const double grade : fault.grades) {
      fmt::print("{:10} {:5g}", fault.name, grade);
      for (unsigned i = 0; i < renderers.size(); ++i) {
        Scene scene = graded_scene(kFirstSeed + i, 16);
        fault.cause(scene, grade);
        const Shot shot = renderers[i].shoot(scene);
        Score score;
        score.add(shot.truth,
                  Tracker(scene.game, {.lens = scene.camera.lens}).update({shot.picture}).poses.stands);
        // The doctor also counts the stands that were missed, which would be no forecast.
        std::vector<Diagnosis> diagnoses =
            check_picture(shot.picture, scene.game, scene.camera.lens).diagnoses;
        std::erase_if(diagnoses, [](const Diagnosis& diagnosis) { return diagnosis.topic == "stands"; });
        const Severity worst = std::ranges::max(diagnoses, {}, &Diagnosis::severity).severity;
        fmt::print("  {:3.0f}% {}", 100 * score.found.share(), "--wP"[static_cast<int>(worst)]);
      }
      fmt::print("\n");
    }
  }
}

}  // namespace vedette
