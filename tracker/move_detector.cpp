#include "tracker/move_detector.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr double kLargestNudgeMm = 6;
constexpr double kStillWithinMm = 1.5;
constexpr double kPutDownS = 1;
// How long a unit must be left alone for its move to be over: once every stand has moved, and while some have
// not.
constexpr double kAllMovedS = 1.5;
constexpr double kSomeMovedS = 15;

double farthest_corner_mm(const Stand& stand, const Pose& from, const Pose& to) {
  if (from == to) return 0;
  const std::array<Vec2, 4> before = corners_mm(stand, from);
  const std::array<Vec2, 4> after = corners_mm(stand, to);
  double farthest_mm = 0;
  for (std::size_t i = 0; i < before.size(); ++i)
    farthest_mm = std::max(farthest_mm, distance(before[i], after[i]));
  return farthest_mm;
}

}  // namespace

void MoveDetector::StandWatch::see(const StandPose& pose, double time_s, bool at_once) {
  state = pose.state;
  if (state != StandState::kSeen) return;
  const bool stirred = !last || farthest_corner_mm(stand, last->pose, pose.pose) > kStillWithinMm;
  const bool put_down = !stirred && time_s - arrived_s >= kPutDownS;
  if (stirred) arrived_s = time_s;
  if (stirred || put_down) last = pose;
  // A stand that is still being carried on to the table has no place to move from.
  if (!rest && (at_once || put_down)) rest = pose;
  if (displacement_mm() > kLargestNudgeMm) return;
  if (put_down) rest = pose;
  if (put_down || at_once || in_place_s == 0) in_place_s = time_s;
}

double MoveDetector::StandWatch::displacement_mm() const {
  return rest && state != StandState::kLost ? farthest_corner_mm(stand, rest->pose, last->pose) : 0;
}

bool MoveDetector::UnitWatch::is_over(double time_s) const {
  bool all_moved = true;
  double last_s = 0;
  for (const StandWatch& stand : stands) {
    if (!stand.rest) continue;
    all_moved = all_moved && stand.state == StandState::kSeen && stand.displacement_mm() > kLargestNudgeMm;
    last_s = std::max(last_s, stand.arrived_s);
  }
  return time_s - last_s >= (all_moved ? kAllMovedS : kSomeMovedS);
}

std::optional<Move> MoveDetector::UnitWatch::close() {
  const auto has_moved = [](const StandWatch& stand) { return stand.displacement_mm() > kLargestNudgeMm; };
  const auto first = std::find_if(stands.begin(), stands.end(), has_moved);
  if (first == stands.end()) return std::nullopt;
  Move move{.unit = id, .start_s = first->in_place_s};
  for (StandWatch& stand : stands) {
    if (!stand.rest || stand.state == StandState::kLost) continue;
    if (has_moved(stand)) {
      move.start_s = std::min(move.start_s, stand.in_place_s);
      move.end_s = std::max(move.end_s, stand.arrived_s);
      move.distance_mm = std::max(move.distance_mm, stand.displacement_mm());
    }
    move.from.push_back(*stand.rest);
    move.to.push_back(*stand.last);
    stand.rest = stand.last;
  }
  return move;
}

MoveDetector::MoveDetector(const Game& game) {
  for (const Unit& unit : game.units) {
    UnitWatch& watch = units_.emplace_back(UnitWatch{unit.id, {}});
    for (const Stand& stand : unit.stands) {
      place_of_marker_[stand.marker] = {units_.size() - 1, watch.stands.size()};
      watch.stands.push_back({stand});
    }
  }
}

std::vector<Move> MoveDetector::update(const PoseFrame& poses) {
  for (const StandPose& pose : poses.stands) {
    const auto place = place_of_marker_.find(pose.marker);
    if (place == place_of_marker_.end()) continue;
    units_[place->second.first].stands[place->second.second].see(pose, poses.time_s,
                                                                 !started_ || poses.is_photograph);
  }
  started_ = started_ || !poses.stands.empty();
  if (poses.is_photograph) return finish();

  std::vector<Move> moves;
  for (UnitWatch& unit : units_) {
    std::optional<Move> move = unit.is_over(poses.time_s) ? unit.close() : std::nullopt;
    if (move) moves.push_back(std::move(*move));
  }
  return moves;
}

std::vector<Move> MoveDetector::finish() {
  std::vector<Move> moves;
  for (UnitWatch& unit : units_) {
    if (std::optional<Move> move = unit.close()) moves.push_back(std::move(*move));
  }
  std::stable_sort(moves.begin(), moves.end(),
                   [](const Move& a, const Move& b) { return a.end_s < b.end_s; });
  return moves;
}

}  // namespace vedette
