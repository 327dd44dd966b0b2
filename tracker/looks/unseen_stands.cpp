#include "tracker/looks/unseen_stands.h"

#include <algorithm>

#include "calibration/planning/expected_error.h"
#include "model/stand_move.h"
#include "model/strays.h"

namespace vedette {
namespace {

Pose old_pose_of(const StandRecord& record, const std::map<int, Pose>& were) {
  const auto was = were.find(record.stand.marker);
  return was != were.end() ? was->second : record.pose->pose;
}

/// The nearest stand of its unit that has been read, unless that has gone where casualties are put.
const StandRecord* guide_of(const StandRecord& unseen, const Game& game, const std::map<int, Pose>& were,
                            std::span<const StandRecord> records) {
  const Unit& unit = game.units[unseen.unit];
  double nearest_mm =
      2 * std::max(unseen.stand.width_mm, unseen.stand.depth_mm) * static_cast<double>(unit.stands.size());
  const StandRecord* guide = nullptr;
  for (const StandRecord& mate : records) {
    if (mate.unit != unseen.unit || !mate.is_seen() || mate.stand.model != unseen.stand.model) continue;
    const Pose& now = mate.pose->pose;
    const double apart_mm = distance(old_pose_of(mate, were).position_mm, unseen.pose->pose.position_mm);
    if (apart_mm >= nearest_mm || is_by_the_edge(game, unit, mate.stand, now) ||
        is_in_casualty_zone(game, unit, now.position_mm))
      continue;
    nearest_mm = apart_mm;
    guide = &mate;
  }
  return guide;
}

Vec3 towards_eye(const Camera& camera, const StandPose& pose) {
  const Vec3 step_mm = camera.position_mm() - at_height(pose.pose.position_mm, pose.z_mm);
  return at_height(as_faced(in_plan(step_mm), direction(pose.pose.heading_deg)), step_mm.z) *
         (1 / length(step_mm));
}

bool should_show(const Camera& camera, const StandRecord& record, double alike_deg) {
  const StandPose& pose = *record.pose;
  const auto is_in_view = [&](Vec2 corner_mm) {
    return camera.project_if_in_view(at_height(corner_mm, pose.z_mm)).has_value();
  };
  const Vec3 eye = towards_eye(camera, pose);
  const auto is_alike = [&](Vec3 clear) {
    return dot(clear, eye) > std::cos(radians(alike_deg)) && eye.z > clear.z - 0.05;
  };
  return std::ranges::any_of(record.clear_from, is_alike) &&
         std::ranges::all_of(corners_mm(record.stand, pose.pose), is_in_view) &&
         px_per_mm_at(camera, at_height(pose.pose.position_mm, pose.z_mm)) * record.stand.marker_mm >
             kAmpleMarkerPx;
}

}  // namespace

void carry_unseen(const Game& game, const std::map<int, Pose>& were, std::span<StandRecord> records) {
  // Stands that are moved by hand do not quite keep their places.
  constexpr double kDressingMm = 5;
  constexpr double kDressingDeg = 3;
  for (StandRecord& record : records) {
    if (!record.pose || record.pose->state != StandState::kHeld) continue;
    const StandRecord* guide = guide_of(record, game, were, records);
    if (guide == nullptr || !were.contains(guide->stand.marker)) continue;
    const Pose& before = were.at(guide->stand.marker);
    const StandPose& now = *guide->pose;
    const Vec2 offset_mm =
        as_faced(record.pose->pose.position_mm - before.position_mm, direction(before.heading_deg));
    const double turn = turn_deg(before.heading_deg, now.pose.heading_deg);
    StandPose carried = now;
    carried.marker = record.stand.marker;
    carried.state = StandState::kHeld;
    carried.pose = {now.pose.to_table(offset_mm), wrap_heading_deg(record.pose->pose.heading_deg + turn)};
    carried.sigma_deg = std::hypot(now.sigma_deg, kDressingDeg);
    carried.sigma_mm = std::hypot(now.sigma_mm, kDressingMm, radians(carried.sigma_deg) * length(offset_mm));
    carried.sigma_z_mm = std::hypot(now.sigma_z_mm, kDressingMm);
    record.pose = carried;
    record.point.reset();
    record.misses = 0;
  }
}

void note_reading(const Camera& camera, const MarkerFit& fit, StandRecord& record) {
  constexpr float kInFullView = 0.82F;
  constexpr std::size_t kMostKept = 12;
  record.misses = 0;
  if (fit.in_view < kInFullView) return;
  if (record.clear_from.size() == kMostKept) record.clear_from.erase(record.clear_from.begin());
  record.clear_from.push_back(towards_eye(camera, *record.pose));
}

bool is_plainly_missing(const Camera& camera, const StandRecord& record) {
  constexpr double kSameViewDeg = 6;
  return record.is_seen() && should_show(camera, record, kSameViewDeg);
}

void note_misses(const Camera& camera, std::span<StandRecord> records) {
  constexpr int kMissesOfALoss = 2;
  constexpr double kAlikeDeg = 15;
  for (StandRecord& record : records) {
    if (!record.pose || record.pose->state != StandState::kHeld) continue;
    record.misses += should_show(camera, record, kAlikeDeg) ? 1 : 0;
    const auto is_in_its_place = [&](const StandRecord& other) {
      return other.is_seen() && distance(other.pose->pose.position_mm, record.pose->pose.position_mm) <
                                    std::min(record.stand.width_mm, record.stand.depth_mm) / 2;
    };
    // A whole unit that is not where it was has more likely moved than fallen, and is still to be looked for.
    const auto is_mate = [&](const StandRecord& other) {
      return other.unit == record.unit && &other != &record;
    };
    const auto is_seen_mate = [&](const StandRecord& other) { return is_mate(other) && other.is_seen(); };
    const bool has_unit_stayed = std::ranges::any_of(records, is_seen_mate);
    const bool is_gone = record.misses >= kMissesOfALoss * (has_unit_stayed ? 1 : 2);
    if (is_gone || (has_unit_stayed && std::ranges::any_of(records, is_in_its_place)))
      record.pose->state = StandState::kLost;
  }
}

}  // namespace vedette
