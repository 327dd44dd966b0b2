#include "sim/demo_battle.h"

#include <algorithm>
#include <map>

#include "files/game_file.h"

namespace vedette {
namespace {

/// Where the middle of each unit is set up.
const std::map<std::string, Pose>& deployment() {
  static const std::map<std::string, Pose> poses{
      {"44th", {{1030, 380}, 90}},     {"grenadiers", {{1420, 560}, 120}}, {"rangers", {{230, 400}, 82}},
      {"gun", {{710, 290}, 72}},       {"bearn", {{1000, 800}, 270}},      {"marines", {{680, 1000}, 275}},
      {"militia", {{1560, 950}, 258}}, {"abenaki", {{250, 750}, 272}}};
  return poses;
}

/// One unit's move.
struct Order {
  std::string unit;
  Pose to;
  double start_s;
  double end_s;
  bool stand_by_stand;  ///< Or else it is slid as one.
  double hand_deg;      ///< The way that the player's fingers point.
};

/// The 44th close to charge reach of Béarn, the grenadiers come down on its flank, and the marines advance.
const std::vector<Order>& orders() {
  static const std::vector<Order> list{{"44th", {{1020, 560}, 92}, 1.4, 2.4, false, 98},
                                       {"grenadiers", {{1320, 785}, 180}, 3.2, 6.2, true, 115},
                                       {"marines", {{700, 830}, 282}, 8.9, 9.7, false, 280}};
  return list;
}

/// Something that is taken from one pose to another.
struct ScriptedMove {
  Pose from;
  Pose to;
  double start_s;
  double end_s;
  double lift_mm = 0;  ///< At half way.

  bool under_way(double time_s) const { return time_s > start_s && time_s < end_s; }
  double progress(double time_s) const {
    const double share = std::clamp((time_s - start_s) / (end_s - start_s), 0.0, 1.0);
    return share * share * (3 - 2 * share);
  }
  Pose pose(double time_s) const {
    return {from.position_mm + (to.position_mm - from.position_mm) * progress(time_s),
            from.heading_deg + turn_deg(from.heading_deg, to.heading_deg) * progress(time_s)};
  }
  double height_mm(double time_s) const {
    return under_way(time_s) ? lift_mm * std::sin(kPi * progress(time_s)) : 0;
  }
};

const Unit& unit_of(const Game& game, const Order& order) {
  return *std::ranges::find(game.units, order.unit, &Unit::id);
}

/// Where a stand is when its unit is drawn up in line. Stands count from the right.
Pose place_in_line(const Unit& unit, int index, const Pose& middle) {
  const double pitch_mm = unit.stands[index].width_mm + (unit.formation == "skirmish" ? 30 : 2);
  return {middle.to_table({pitch_mm * ((unit.stands.size() - 1) / 2.0 - index), 0}), middle.heading_deg};
}

ScriptedMove trip_of_stand(const Unit& unit, int index, const Order& order) {
  ScriptedMove trip{place_in_line(unit, index, deployment().at(unit.id)),
                    place_in_line(unit, index, order.to), order.start_s, order.end_s};
  if (order.stand_by_stand) {
    constexpr double kReachBackS = 0.45;
    const double each_s = (order.end_s - order.start_s + kReachBackS) / unit.stands.size();
    trip.start_s = order.start_s + each_s * index;
    trip.end_s = trip.start_s + each_s - kReachBackS;
    trip.lift_mm = 45;
  }
  return trip;
}

/// The times when the hand has hold of something, or rests, or is off the table; in order.
std::vector<ScriptedMove> tasks(const Game& game) {
  const auto pause = [](Pose pose, double start_s, double end_s) {
    return ScriptedMove{pose, pose, start_s, end_s};
  };
  const Pose near_side{{1200, -350}, 100};
  const Pose far_side{{850, 1550}, 275};
  std::vector<ScriptedMove> trips{pause(near_side, 0, 0.8), pause(near_side, 6.8, 6.9),
                                  pause(far_side, 6.9, 7), pause({{990, 822}, 285}, 7.5, 8.5),
                                  pause(far_side, 10.2, 12)};
  for (const Order& order : orders()) {
    const Unit& unit = unit_of(game, order);
    const auto hold = [&](ScriptedMove trip) {
      for (Pose* pose : {&trip.from, &trip.to}) {
        *pose = {pose->position_mm - direction(order.hand_deg) * 55, order.hand_deg};
      }
      trips.push_back(trip);
    };
    if (order.stand_by_stand) {
      for (int i = 0; i < std::ssize(unit.stands); ++i) hold(trip_of_stand(unit, i, order));
    } else {
      hold({deployment().at(unit.id), order.to, order.start_s, order.end_s});
    }
  }
  std::ranges::sort(trips, {}, &ScriptedMove::start_s);
  return trips;
}

Hand hand_at(const Game& game, double time_s) {
  const std::vector<ScriptedMove> trips = tasks(game);
  const auto next =
      std::ranges::find_if(trips, [&](const ScriptedMove& trip) { return time_s < trip.start_s; });
  ScriptedMove trip = *std::prev(next);
  if (time_s > trip.end_s && next != trips.end()) trip = {trip.to, next->from, trip.end_s, next->start_s, 40};
  return {trip.pose(time_s), 58 + trip.height_mm(time_s)};
}

std::vector<Placement> stands_at(const Game& game, double time_s) {
  std::vector<Placement> stands;
  for (const Unit& unit : game.units) {
    const auto order = std::ranges::find(orders(), unit.id, &Order::unit);
    for (int i = 0; i < std::ssize(unit.stands); ++i) {
      if (order == orders().end()) {
        stands.push_back({unit.stands[i].marker, place_in_line(unit, i, deployment().at(unit.id))});
      } else {
        const ScriptedMove trip = trip_of_stand(unit, i, *order);
        stands.push_back(
            {unit.stands[i].marker, trip.pose(time_s), trip.height_mm(time_s), trip.under_way(time_s)});
      }
    }
  }
  return stands;
}

Scene empty_table(bool colour) {
  const Lens lens{1920, 1080, 1215, 1215, 963, 536, {-0.07, 0.025, 0.0003, -0.0002, 0}};
  return {
      .game = read_game(JsonNode::parse(DemoBattle::game_file(), "the demo's game file")),
      .camera = camera_looking_at(lens, {890, 480, 1520}, {914, 600, 0}, 0.6),
      .strays = {{77, 20, {{1340, 130}, 25}, 0.25}},
      .dice = {{{1180, 150}, 20}, {{1215, 120}, 65}, {{1225, 170}, 5}, {{640, 1130}, 40}, {{675, 1150}, 12}},
      .sensor = {.colour = colour}};
}

}  // namespace

std::string_view DemoBattle::game_file() {
  return
#include "demo_game.inc"
      ;
}

DemoBattle::DemoBattle(Dictionary dictionary, bool colour)
    : scene_(empty_table(colour)), renderer_(std::move(dictionary)) {}

cv::Mat DemoBattle::frame(int index) { return shot(index).picture; }

Shot DemoBattle::shot(int index) {
  const double time_s = std::max(index, 0) / kFramesPerSecond;
  scene_.stands = stands_at(scene_.game, time_s);
  scene_.hand = hand_at(scene_.game, time_s);
  return renderer_.shoot(scene_);
}

std::vector<Move> DemoBattle::true_moves() const {
  std::vector<Move> moves;
  for (const Order& order : orders()) {
    const Unit& unit = unit_of(scene_.game, order);
    Move& move = moves.emplace_back(Move{order.unit, order.start_s, order.end_s});
    for (int i = 0; i < std::ssize(unit.stands); ++i) {
      const ScriptedMove trip = trip_of_stand(unit, i, order);
      move.from.push_back({unit.stands[i].marker, trip.from});
      move.to.push_back({unit.stands[i].marker, trip.to});
      const auto before = corners_mm(unit.stands[i], trip.from);
      const auto after = corners_mm(unit.stands[i], trip.to);
      for (int corner = 0; corner < 4; ++corner) {
        move.distance_mm = std::max(move.distance_mm, distance(before[corner], after[corner]));
      }
    }
  }
  return moves;
}

}  // namespace vedette
