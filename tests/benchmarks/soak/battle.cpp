#include "tests/benchmarks/soak/battle.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/game_file.h"
#include "files/json_node.h"

namespace vedette {
namespace {

constexpr int kUnitsPerSide = 50;
constexpr int kUnitsAbreast = 17;
constexpr int kStandsPerUnit = 4;
constexpr Vec2 kSoakTableMm{3658, 1829};

// From the start of a turn.
constexpr double kFirstMoveS = 10;
constexpr double kFirstVolleyS = 1300;
constexpr double kBetweenActionsS = 12;
constexpr double kCarryingS = 3;

Pose home_of(int unit) {
  const int file = unit % kUnitsPerSide % kUnitsAbreast;
  const int rank = unit % kUnitsPerSide / kUnitsAbreast;
  const double from_edge_mm = 760 - 300 * rank;
  const bool is_near = unit < kUnitsPerSide;
  return {{140.0 + 205 * file, is_near ? from_edge_mm : kSoakTableMm.y - from_edge_mm},
          is_near ? 90.0 : 270.0};
}

std::vector<Pose> line_at(const Pose& middle) {
  std::vector<Pose> line;
  line.reserve(kStandsPerUnit);
  for (int stand = 0; stand < kStandsPerUnit; ++stand)
    line.push_back({middle.to_table({47 * (stand - (kStandsPerUnit - 1) / 2.0), 0}), middle.heading_deg});
  return line;
}

std::string unit_entry(int unit) {
  std::vector<std::string> stands;
  stands.reserve(kStandsPerUnit);
  for (int stand = 0; stand < kStandsPerUnit; ++stand) {
    stands.push_back(
        fmt::format(R"({{"marker":{},"width_mm":45,"depth_mm":44,"marker_mm":20,"marker_offset_mm":[0,-8]}})",
                    100 + kStandsPerUnit * unit + stand));
  }
  return fmt::format(
      R"({{"id":"u{0}","name":"Battalion {0}","side":"{1}","type":"regulars","figures":24,"stands":[{2}]}})",
      unit, unit < kUnitsPerSide ? "British" : "French", fmt::join(stands, ","));
}

double farthest_corner_mm(const Unit& unit, std::span<const Pose> from, std::span<const Pose> to) {
  double farthest_mm = 0;
  for (std::size_t stand = 0; stand < unit.stands.size(); ++stand) {
    const std::array<Vec2, 4> before = corners_mm(unit.stands[stand], from[stand]);
    const std::array<Vec2, 4> after = corners_mm(unit.stands[stand], to[stand]);
    for (std::size_t corner = 0; corner < before.size(); ++corner)
      farthest_mm = std::max(farthest_mm, distance(before[corner], after[corner]));
  }
  return farthest_mm;
}

}  // namespace

Game soak_game() {
  std::vector<std::string> units;
  units.reserve(std::size_t{2} * kUnitsPerSide);
  for (int unit = 0; unit < 2 * kUnitsPerSide; ++unit) units.push_back(unit_entry(unit));
  // Only the corner that is filmed needs table markers.
  std::vector<std::string> markers;
  for (const int y_mm : {60, 350, 630}) {
    for (const int x_mm : {60, 390, 720})
      markers.push_back(fmt::format(R"({{"id":{},"x_mm":{},"y_mm":{}}})", markers.size(), x_mm, y_mm));
  }
  const std::string_view terrain = R"([
      {"name": "Long wood", "kind": "woods", "outline_mm": [[1200, 300], [1700, 280], [1750, 620], [1180, 600]]},
      {"name": "Marsh", "kind": "rough", "outline_mm": [[2400, 1200], [2900, 1180], [2850, 1550], [2450, 1500]]},
      {"name": "Lane hedge", "kind": "hedge", "line_mm": [[1900, 905], [2700, 925]]},
      {"name": "Turnpike", "kind": "road", "line_mm": [[3000, 0], [3100, 900], [3050, 1829]]}])";
  const std::string file = fmt::format(
      R"({{"name": "Six hours", "rules": "one-brain-cell", "dictionary": "5X5_1000",
           "table": {{"width_mm": {}, "depth_mm": {}, "markers": [{}]}}, "units": [{}], "terrain": {}}})",
      kSoakTableMm.x, kSoakTableMm.y, fmt::join(markers, ","), fmt::join(units, ","), terrain);
  return read_game(JsonNode::parse(file, "the soak's game"));
}

SoakPlayers::SoakPlayers(const Game& game) : game_(game) {
  for (int unit = 0; unit < std::ssize(game.units); ++unit) poses_.push_back(line_at(home_of(unit)));
}

std::vector<std::string> SoakPlayers::play_until(double time_s) {
  move_units(time_s);
  const double in_turn_s = time_s - turns_over_ * kTurnS;
  if (volleys_this_turn_ < 2 * kUnitsAbreast &&
      in_turn_s >= kFirstVolleyS + kBetweenActionsS * volleys_this_turn_)
    return volley(volleys_this_turn_++);
  if (in_turn_s < kTurnS - kBetweenActionsS) return {};
  ++turns_over_;
  volleys_this_turn_ = 0;
  return {command(R"("command":"next_turn")")};
}

void SoakPlayers::move_units(double time_s) {
  if (!carried_) {
    const std::size_t unit = moves_.size() % poses_.size();
    const std::size_t turn = moves_.size() / poses_.size();
    if (time_s <
        kTurnS * static_cast<double>(turn) + kFirstMoveS + kBetweenActionsS * static_cast<double>(unit))
      return;
    const auto up_to = [&](double most) { return most * static_cast<double>(random_() % 1000) / 1000; };
    const Pose home = home_of(static_cast<int>(unit));
    destination_ = line_at(
        {home.to_table({0, turn % 2 == 0 ? 55 + up_to(30) : up_to(10)}), home.heading_deg - 3 + up_to(6)});
    moves_.push_back(
        {game_.units[unit].id, time_s, farthest_corner_mm(game_.units[unit], poses_[unit], destination_)});
    carried_ = {unit, poses_[unit]};
  }
  std::vector<Pose>& standing = poses_[carried_->unit];
  const double share = (time_s - moves_.back().start_s) / kCarryingS;
  if (share >= 1) {
    standing = destination_;
    return carried_.reset();
  }
  for (std::size_t stand = 0; stand < standing.size(); ++stand) {
    const Vec2 from_mm = standing[stand].position_mm;
    carried_->poses[stand].position_mm = from_mm + (destination_[stand].position_mm - from_mm) * share;
  }
}

std::vector<std::string> SoakPlayers::volley(int number) {
  const int shooter = number / 2 + number % 2 * kUnitsPerSide;
  const auto fire = [&](int hits) {
    return command(fmt::format(R"("command":"fire","unit":"u{}","target":"u{}","hits":{})", shooter,
                               (shooter + kUnitsPerSide) % (2 * kUnitsPerSide), hits));
  };
  // So few hits leave every unit on the table, and the work of a frame the same.
  const int hits = (number + turns_over_) % 3 == 0 ? 1 : 0;
  if (number % 5 != 0) return {fire(hits)};
  return {fire(4), command(R"("command":"undo")"), fire(hits)};
}

std::string SoakPlayers::command(const std::string& members) {
  return fmt::format(R"({{"id":"player-{}",{}}})", ++commands_, members);
}

}  // namespace vedette
