#include "tests/benchmarks/soak/cameras.h"

#include <algorithm>
#include <utility>

#include "calibration/calibration_file.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr Vec2 kFilmedMm{720, 600};
constexpr double kLiftedByMm = 30;
// About what one camera's tracker gives for a stand at rest.
constexpr double kSightingSigmaMm = 0.15;
constexpr double kSightingSigmaDeg = 0.3;

Scene corner_scene(const Game& game) {
  return {.game = game,
          .camera = camera_looking_at({800, 600, 800, 800, 400, 300}, {380, 300, 920}, {390, 345, 0}),
          .look = {.figure_height_mm = 20}};
}

}  // namespace

SoakCameras::SoakCameras(const Game& game)
    : game_(game),
      scene_(corner_scene(game)),
      renderer_(load_dictionary(game.dictionary)),
      remote_{{{0, 0.55 * game.table.width_mm, {}, {.camera = "left"}},
               {0.45 * game.table.width_mm, game.table.width_mm, {}, {.camera = "right"}}}},
      rig_(game, {TrackerOptions{.lens = scene_.camera.lens}}, true) {
  frame_.index = -1;
}

void SoakCameras::expose(const SoakPlayers& players, double time_s) {
  for (std::size_t unit = filmed_.size(); unit < game_.units.size(); ++unit) {
    const Vec2 end_mm = players.poses_of(unit).back().position_mm;
    filmed_.push_back(end_mm.x < kFilmedMm.x - 60 && end_mm.y < kFilmedMm.y);
  }
  ++frame_.index;
  frame_.time_s = time_s;
  film(players);
  const bool is_carrying = players.carried().has_value();
  const bool has_put_down = std::exchange(was_carrying_, is_carrying) && !is_carrying;
  for (RemoteCamera& camera : remote_) sight(camera, players, has_put_down);
}

void SoakCameras::film(const SoakPlayers& players) {
  constexpr std::size_t kTakes = 3;
  const std::optional<CarriedUnit>& carried = players.carried();
  const bool had_hand = std::exchange(scene_.hand, std::nullopt).has_value();
  scene_.stands.clear();
  for (std::size_t unit = 0; unit < game_.units.size(); ++unit) {
    if (!filmed_[unit]) continue;
    const bool is_lifted = carried && carried->unit == unit;
    const std::vector<Pose>& poses = is_lifted ? carried->poses : players.poses_of(unit);
    for (std::size_t stand = 0; stand < poses.size(); ++stand)
      scene_.stands.push_back(
          {game_.units[unit].stands[stand].marker, poses[stand], is_lifted ? kLiftedByMm : 0});
    if (is_lifted) scene_.hand = Hand{{poses[1].to_table({0, -60}), poses[1].heading_deg}, 85};
  }
  if (had_hand || scene_.hand) takes_.clear();
  if (takes_.size() < kTakes) takes_.push_back(renderer_.shoot(scene_).picture);
  frame_.grey = takes_[frame_.index % takes_.size()];
}

void SoakCameras::sight(RemoteCamera& camera, const SoakPlayers& players, bool has_put_down) {
  CameraSightings& sightings = camera.sightings;
  sightings.frame = frame_.index;
  sightings.captured_s = frame_.time_s;
  sightings.stands.clear();
  sightings.lifted.clear();
  std::normal_distribution<double> normal;
  for (std::size_t unit = 0; unit < game_.units.size(); ++unit) {
    const bool is_lifted = players.carried() && players.carried()->unit == unit;
    for (std::size_t stand = 0; !filmed_[unit] && stand < game_.units[unit].stands.size(); ++stand) {
      const int marker = game_.units[unit].stands[stand].marker;
      const Pose& truth = players.poses_of(unit)[stand];
      if (truth.position_mm.x < camera.least_x_mm || truth.position_mm.x > camera.most_x_mm) continue;
      // In the reference video, a twelfth of the stands are measured afresh between one move and the next.
      if (!camera.errors.contains(marker) || (has_put_down && random_() % 12 == 0)) {
        camera.errors[marker] = {Vec2{normal(random_), normal(random_)} * kSightingSigmaMm,
                                 normal(random_) * kSightingSigmaDeg};
      }
      const Pose& error = camera.errors[marker];
      const StandPose seen{marker,
                           {truth.position_mm + error.position_mm, truth.heading_deg + error.heading_deg},
                           0,
                           is_lifted ? StandState::kHeld : StandState::kSeen,
                           kSightingSigmaMm,
                           kSightingSigmaDeg};
      const double variance_mm2 = kSightingSigmaMm * kSightingSigmaMm;
      sightings.stands.push_back(
          {seen, {variance_mm2, 0, 0, 0, variance_mm2, 0, 0, 0, kSightingSigmaDeg * kSightingSigmaDeg}});
      if (is_lifted) sightings.lifted.push_back({marker, players.carried()->poses[stand], kLiftedByMm});
    }
  }
}

CameraReport SoakCameras::track() {
  rig_.look({&frame_, 1}, frame_.time_s);
  for (const RemoteCamera& camera : remote_) rig_.hear(camera.sightings);
  CameraReport report{
      .frame = rig_.fuse(frame_.time_s), .pictures = rig_.pictures(), .table_markers = rig_.table_markers()};
  const std::shared_ptr<const TableCalibration>& calibration = report.pictures.front().calibration;
  if (std::exchange(calibration_, calibration) != calibration)
    report.calibration = calibration_text(*calibration);
  return report;
}

}  // namespace vedette
