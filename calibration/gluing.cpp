#include "calibration/gluing.h"

#include <algorithm>

#include "calibration/handiwork_error.h"
#include "model/stand_list.h"

namespace vedette {
namespace {

// How well people glue, as one standard deviation.
constexpr double kGluingMm = 0.7;
constexpr double kGluingDeg = 2;

struct Member {
  Stand stand;
  StandPose seen;

  Pose marker() const { return stand.marker_pose(seen.pose); }
  /// The centre of its front if it faces `heading_deg`, and its marker is where the game file says.
  Vec2 front_mm(double heading_deg) const {
    return Pose{marker().position_mm, heading_deg}.to_table(Vec2{0, stand.depth_mm / 2} -
                                                            stand.marker_offset_mm);
  }
};

using Row = std::vector<Member>;

bool are_neighbours(const Member& a, const Member& b) {
  constexpr double kMostTurnDeg = 20;
  constexpr double kWidestGapMm = 60;
  const double between_deg = turn_deg(a.seen.pose.heading_deg, b.seen.pose.heading_deg);
  const double heading_deg = a.seen.pose.heading_deg + between_deg / 2;
  const Vec2 step_mm = b.front_mm(heading_deg) - a.front_mm(heading_deg);
  return std::abs(between_deg) < kMostTurnDeg &&
         std::abs(dot(step_mm, direction(heading_deg))) < 4 + 0.1 * length(step_mm) &&
         length(step_mm) < (a.stand.width_mm + b.stand.width_mm) / 2 + kWidestGapMm;
}

std::vector<Row> find_rows(Row loose) {
  std::vector<Row> rows;
  while (!loose.empty()) {
    Row row{loose.back()};
    loose.pop_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto joining = std::partition(
          loose.begin(), loose.end(), [&](const Member& other) { return !are_neighbours(row[i], other); });
      row.insert(row.end(), joining, loose.end());
      loose.erase(joining, loose.end());
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

/// A point of the straight edge, and the way that the stands against it face.
struct Edge {
  Pose pose;
  double sigma_deg = 0;

  /// [right, forward] from the point to a member's front.
  Vec2 to_front_mm(const Member& member) const {
    return as_faced(member.front_mm(pose.heading_deg) - pose.position_mm, direction(pose.heading_deg));
  }
};

/// Weighs a miss less the farther out it is, so that one badly glued marker does not tilt the edge.
double weight_of(double miss, double sigma) { return 1 / (sigma * sigma + miss * miss / 2); }

Edge fit_edge(const Row& row) {
  constexpr int kRounds = 30;
  Edge edge{{row[0].front_mm(row[0].seen.pose.heading_deg), row[0].seen.pose.heading_deg}};
  for (int round = 0; round < kRounds; ++round) {
    const double leniency = std::max(1.0, 16.0 - 3 * round);
    double weights = 0;
    Vec2 mean_mm;
    for (const Member& member : row) {
      const double weight = weight_of(edge.to_front_mm(member).y, leniency * kGluingMm);
      weights += weight;
      mean_mm = mean_mm + (edge.to_front_mm(member) - mean_mm) * (weight / weights);
    }
    edge.pose.position_mm = edge.pose.to_table(mean_mm);

    double pull = 0;
    double information = 0;
    for (const Member& member : row) {
      const Vec2 front_mm = edge.to_front_mm(member);
      const double mm_per_deg = radians(front_mm.x);
      const double miss_deg = turn_deg(edge.pose.heading_deg, member.seen.pose.heading_deg);
      const double by_place = weight_of(front_mm.y, leniency * kGluingMm);
      const double by_heading = weight_of(miss_deg, leniency * kGluingDeg);
      pull += by_place * mm_per_deg * front_mm.y + by_heading * miss_deg;
      information += by_place * mm_per_deg * mm_per_deg + by_heading;
    }
    edge.pose.heading_deg += pull / information;
    edge.sigma_deg = 1 / std::sqrt(information);
  }
  return edge;
}

/// How far to the right of its place each member of a row, sorted from the left, seems; zeros unless they all
/// touch. Bases that are all a little too wide, or gaps that are all alike, do no harm.
std::vector<double> sideways_misses_mm(const Row& row, const Edge& edge) {
  constexpr double kTouchingMm = 5;
  std::vector<Vec2> places;  // Where each should be, and how far off it is.
  Vec2 mean;
  double left_mm = 0;
  for (const Member& member : row) {
    const double place_mm = left_mm + member.stand.width_mm / 2;
    left_mm += member.stand.width_mm;
    const double off_mm = edge.to_front_mm(member).x - place_mm;
    if (!places.empty() && std::abs(off_mm - places.back().y) > kTouchingMm)
      return std::vector<double>(row.size());
    places.push_back({place_mm, off_mm});
    mean = mean + places.back() / static_cast<double>(row.size());
  }
  Vec2 moments;
  for (const Vec2 place : places) moments = moments + (place - mean) * (place.x - mean.x);
  std::vector<double> misses_mm;
  misses_mm.reserve(places.size());
  for (const Vec2 place : places)
    misses_mm.push_back(place.y - mean.y - (place.x - mean.x) * moments.y / moments.x);
  return misses_mm;
}

/// Its pose's sigma, less the gluing's part in that.
double marker_sigma_deg(const Member& member) {
  return std::sqrt(
      std::max(0.0, std::pow(member.seen.sigma_deg, 2) - std::pow(gluing_error(member.stand).deg, 2)));
}

void learn_row(Row row, std::vector<Gluing>& gluings) {
  constexpr double kMostEdgeSigmaDeg = 0.35;
  constexpr double kOffTheEdgeMm = 5;
  const Edge edge = fit_edge(row);
  const std::size_t off_the_edge = std::erase_if(
      row, [&](const Member& member) { return std::abs(edge.to_front_mm(member).y) > kOffTheEdgeMm; });
  if (row.size() < 3 + 4 * off_the_edge || edge.sigma_deg > kMostEdgeSigmaDeg) return;
  std::sort(row.begin(), row.end(),
            [&](const Member& a, const Member& b) { return edge.to_front_mm(a).x < edge.to_front_mm(b).x; });
  const std::vector<double> sideways_mm = sideways_misses_mm(row, edge);
  for (std::size_t i = 0; i < row.size(); ++i) {
    Stand stand = row[i].stand;
    stand.marker_turn_deg = turn_deg(edge.pose.heading_deg, row[i].marker().heading_deg);
    stand.marker_offset_mm = stand.marker_offset_mm + Vec2{sideways_mm[i], edge.to_front_mm(row[i]).y};
    gluings.push_back({stand, std::hypot(edge.sigma_deg, marker_sigma_deg(row[i]))});
  }
}

}  // namespace

std::vector<Gluing> learn_gluing(const Game& game, std::span<const StandPose> poses) {
  Row members;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      const StandPose* seen = find_stand(poses, stand.marker);
      if (seen != nullptr && seen->state == StandState::kSeen && !stand.round)
        members.push_back({stand, *seen});
    }
  }
  std::vector<Gluing> gluings;
  for (Row& row : find_rows(std::move(members))) learn_row(std::move(row), gluings);
  return gluings;
}

}  // namespace vedette
