// Full-sized trials of the projector's calibration, and of what `plan`, `calibrate table` and `doctor`
// foretell.

#include <fmt/format.h>

#include "calibration/planning/expected_error.h"
#include "calibration/table/calibrate_table.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "tests/benchmarks/planning/graded_faults.h"
#include "tests/calibration/planned_scene.h"
#include "tests/calibration/projector_trial.h"
#include "tracker/tracker.h"

namespace vedette {
namespace {

void try_projector(std::string_view name, const RandomSceneOptions& options, const Beam& beam) {
  test::ProjectorTrial trial{random_scene(options), beam};
  trial.frames_per_s = 30;
  trial.lag_frames = 4;
  const Dictionary dictionary = load_dictionary(trial.game.dictionary);
  trial.camera = calibrate_table(shoot(trial.scene, dictionary).picture, trial.game, dictionary,
                                 {.camera_height_mm = trial.scene.camera.position_mm().z})
                     .calibration.value();
  const test::ProjectorTrial::Outcome outcome = trial.run();
  fmt::print("{}: at worst {:.2f} mm on the cloth and {:.2f} mm on hills, in {:.1f} s of film\n  {}{} {}\n",
             name, outcome.error.cloth_mm, outcome.error.hills_mm, outcome.took_s, outcome.summary.problem,
             outcome.summary.verdict, fmt::join(outcome.summary.warnings, " "));
}

void try_projectors() {
  constexpr Vec2 kMiddleMm{914, 610};
  try_projector("Straight down", {.seed = 11}, {projector_optics(1920, kMiddleMm, 2250, 2300)});
  try_projector(
      "Tilted, keystoned, mirrored; camera at the side", {.seed = 12, .view = CameraMount::kOblique},
      {.optics = projector_optics(1280, kMiddleMm, 2100, 1600, 15), .mirrored = true, .keystone = 0.2});
  try_projector("Very short throw, dark room, bands; wide camera", {.seed = 13, .view = CameraMount::kWide},
                {.optics = projector_optics(1920, kMiddleMm, 2250, 800), .room_light = 0.05, .bands = 0.35});
  try_projector("Weak, in a bright flickering room", {.seed = 14},
                {.optics = projector_optics(1280, kMiddleMm, 2600, 2000),
                 .brightness = 0.15,
                 .room_light = 0.9,
                 .flicker = 0.1});
}

void try_plan(std::string_view name, const RigIdea& idea) {
  const RigPlan plan = plan_rig(idea);
  if (plan.cameras.size() > 1) throw std::logic_error("a trial has only one camera");
  Score score;
  Tally in_view;
  std::vector<double> foretold_mm;
  for (unsigned seed = 21; seed < 25; ++seed) {
    const test::PlannedScene planned(idea, plan, 60, seed);
    const Shot shot = shoot(planned.scene, load_dictionary(planned.game.dictionary));
    Tracker tracker(planned.game, {.camera_height_mm = plan.cameras[0].position_mm().z});
    score.add(shot.truth, tracker.update({.grey = shot.picture, .is_photograph = true}).poses.stands);
    for (const TrueStand& stand : shot.truth) in_view.add(stand.in_view >= 0.9);
    foretold_mm.push_back(expected_error(planned.game, {&tracker.calibration().value(), 1}).typical_mm);
  }
  fmt::print(
      "{}: {:g} mm, {:.1f} px, {:.0f} mm hidden\n  in view {:.1f}%, found {:.1f}%, 95% within {:.2f} mm and "
      "{:.2f} deg\n"
      "  calibrations said {:.2f} mm\n  {} {}\n",
      name, plan.marker_mm, plan.marker_px, plan.hidden_mm, 100 * in_view.share(), 100 * score.found.share(),
      score.position_mm.p95(), score.heading_deg.p95(), fmt::join(foretold_mm, ", "), plan.error.verdict,
      fmt::join(plan.advice, " "));
}

void try_plans() {
  try_plan("1080p overhead", {});
  try_plan("1080p overhead, small markers", {.marker_mm = 10});
  try_plan("1080p overhead, tiny markers", {.marker_mm = 8});
  try_plan("1080p at the side of 4x3 ft",
           {.table_mm = {1219, 914}, .camera_height_mm = 1100, .at_the_side = true});
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  const std::string_view only = argc > 1 ? argv[1] : "";
  if (only.empty() || only == "projectors") vedette::try_projectors();
  if (only.empty() || only == "plans") vedette::try_plans();
  if (only.empty() || only == "doctor") vedette::try_doctor();
}
