#include "calibration/projector/aim_watch.h"

#include <algorithm>
#include <utility>

#include <opencv2/core.hpp>

#include "calibration/table/marker_map.h"
#include "model/outlines.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

/// Less than the dark that is left round a marker.
constexpr double kKnockMm = 5;
constexpr int kFewestWitnesses = 4;
constexpr double kBetweenLooksS = 1;

bool is_open_ground(const Game& game, Vec2 point_mm) {
  return std::ranges::none_of(game.terrain, [&](const Terrain& piece) {
    const bool is_tall = piece.kind == TerrainKind::kWoods || piece.kind == TerrainKind::kBuilding ||
                         piece.kind == TerrainKind::kTown;
    return is_tall && encloses(piece.points_mm, point_mm);
  });
}

/// A camera's calibration follows a knock only after a while, and until then everything seems to have moved.
bool has_markers_in_place(const TableCalibration& camera, const Table& table, const cv::Mat& grey,
                          const std::string& dictionary) {
  constexpr double kSteadyMm = kKnockMm / 2;
  cv::Mat flipped;
  if (camera.mirrored) cv::flip(grey, flipped, 1);
  const MarkerMap markers = markers_as_found(table, camera.table_markers);
  int steady = 0;
  int moved = 0;
  for (const DetectedMarker& seen : detect_markers(camera.mirrored ? flipped : grey,
                                                   load_dictionary(dictionary), {.smallest_side_px = 10})) {
    const TableMarker* known = find_marker(markers, seen.id);
    if (known == nullptr) continue;
    const std::optional<Vec2> at_mm = camera.camera.on_plane(centre_of(seen.corners_px), known->height_mm);
    ++(at_mm && distance(*at_mm, known->pose.position_mm) < kSteadyMm ? steady : moved);
  }
  return steady >= 2 && steady > moved;
}

/// The time for a change to reach the camera. If nothing was seen, a lagging stream may be why.
double blink_s(int blind_tries) { return 0.8 * (1 << (blind_tries % 4)); }

}  // namespace

std::vector<Vec3> witness_places(const Game& game, const std::function<bool(Vec3)>& lights) {
  constexpr int kColumns = 6;
  constexpr int kRows = 5;
  constexpr double kInsetMm = 25;
  const auto place = [&](int column, int row) {
    const Vec2 point{kInsetMm + (game.table.width_mm - 2 * kInsetMm) * column / (kColumns - 1),
                     kInsetMm + (game.table.depth_mm - 2 * kInsetMm) * row / (kRows - 1)};
    return at_height(point, ground_height_mm(game, point));
  };
  const auto is_lit = [&](int column, int row) {
    return column >= 0 && row >= 0 && column < kColumns && row < kRows && lights(place(column, row));
  };
  std::vector<Vec3> places;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const bool is_inside = is_lit(column - 1, row) && is_lit(column + 1, row) && is_lit(column, row - 1) &&
                             is_lit(column, row + 1);
      const Vec3 point = place(column, row);
      if (is_lit(column, row) && !is_inside && is_open_ground(game, in_plan(point))) places.push_back(point);
    }
  }
  return places;
}

AimWatch::AimWatch(const Game& game, std::span<const Vec3> places_mm, double tolerance_mm)
    : table_(game.table), dictionary_(game.dictionary) {
  for (const Vec3 place : places_mm) witnesses_.push_back({place, tolerance_mm});
}

void AimWatch::take(const CameraPicture& picture) {
  constexpr std::size_t kFrames = 3;  // A rolling band may hide a dot in any one.
  const Frame& frame = picture.frame;
  if (is_knocked_) return;
  const TableCalibration* camera = picture.calibration.get();
  if (camera == nullptr ||
      frame.grey.size() != cv::Size(camera->camera.lens.width, camera->camera.lens.height))
    return start_again();
  if (std::exchange(frame_size_, frame.grey.size()) != frame.grey.size() || frame.time_s < begun_s_)
    start_again();
  if (!begun_s_) begun_s_ = frame.time_s;
  if (frame.time_s < *begun_s_ + wait_s_) return;
  frames_.push_back(frame.grey);
  if (frames_.size() == kFrames) finish_stage(*camera);
}

void AimWatch::start_again() {
  in_place_ = 0;
  first_blink_px_.reset();
  begin(Stage::kResting, 0);
}

void AimWatch::begin(Stage stage, double wait_s) {
  stage_ = stage;
  wait_s_ = wait_s;
  begun_s_.reset();
  frames_.clear();
}

void AimWatch::finish_stage(const TableCalibration& camera) {
  constexpr double kMostShare = 0.6;
  if (stage_ == Stage::kResting) {
    const bool is_well = in_place_ > 0 && count_in_place(dots_px(), camera.camera) > kMostShare * in_place_;
    return is_well ? begin(Stage::kResting, kBetweenLooksS) : begin(Stage::kDark, blink_s(blind_tries_));
  }
  if (stage_ == Stage::kDark) {
    finder_.emplace(camera, table_).set_dark(frames_);
    return begin(Stage::kLit, wait_s_);
  }
  std::vector<Vec2> dots = dots_px();
  if (!first_blink_px_) {
    first_blink_px_ = std::move(dots);
    return begin(Stage::kDark, wait_s_);
  }
  const double same_px = std::max(1.0, frame_size_.width / 1000.0);
  std::erase_if(dots, [&](Vec2 dot) {
    return std::ranges::none_of(*first_blink_px_, [&](Vec2 first) { return distance(dot, first) < same_px; });
  });
  first_blink_px_.reset();
  judge(dots, camera);
}

std::vector<Vec2> AimWatch::dots_px() const {
  std::vector<Vec2> dots;
  for (const SeenDot& dot : finder_->dots_in(finder_->added_light(frames_))) dots.push_back(dot.centre_px);
  return dots;
}

std::optional<Vec2> AimWatch::sighting(const Witness& witness, std::span<const Vec2> dots_px,
                                       const Camera& camera) {
  for (const Vec2 dot : dots_px) {
    const std::optional<Vec2> at_mm = camera.on_plane(dot, witness.place_mm.z);
    if (at_mm && distance(*at_mm, in_plan(witness.place_mm)) <= witness.tolerance_mm) return at_mm;
  }
  return std::nullopt;
}

int AimWatch::count_in_place(std::span<const Vec2> dots_px, const Camera& camera) const {
  return static_cast<int>(std::ranges::count_if(
      witnesses_, [&](const Witness& each) { return sighting(each, dots_px, camera).has_value(); }));
}

void AimWatch::judge(std::span<const Vec2> dots_px, const TableCalibration& camera) {
  constexpr double kLongestRestS = 20;
  constexpr double kRoughMm = 15;
  const int in_place = count_in_place(dots_px, camera.camera);
  const int astray = static_cast<int>(dots_px.size()) - in_place;
  // More dots than it shows are something else that flickers.
  const bool can_tell = std::max(in_place, astray) >= kFewestWitnesses &&
                        dots_px.size() <= witnesses_.size() &&
                        has_markers_in_place(camera, table_, frames_.back(), dictionary_);
  is_knocked_ = can_tell && astray > in_place;
  in_place_ = can_tell ? in_place : 0;
  blind_tries_ = can_tell ? 0 : blind_tries_ + 1;
  begin(Stage::kResting, std::min(kBetweenLooksS * (1 + std::pow(blind_tries_, 2)), kLongestRestS));
  if (!can_tell || is_knocked_) return;
  for (Witness& witness : witnesses_) {
    if (witness.has_been_seen) continue;
    const std::optional<Vec2> at_mm = sighting(witness, dots_px, camera.camera);
    witness = at_mm ? Witness{at_height(*at_mm, witness.place_mm.z), kKnockMm, true}
                    : Witness{witness.place_mm, std::min(witness.tolerance_mm, kRoughMm)};
  }
}

}  // namespace vedette
