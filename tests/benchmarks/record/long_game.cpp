#include "tests/benchmarks/record/long_game.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "files/game_file.h"
#include "files/json_build.h"
#include "model/error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "report/photos/photographs.h"
#include "report/story/unit_shape.h"
#include "sim/demo_battle.h"
#include "store/game_recorder.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

/// Its grain makes a JPEG of about 400 kB, three times that of the rendered footage.
std::string grainy_photograph() {
  cv::Mat picture(kPhotographPx * 2 / 3, kPhotographPx, CV_8UC3);
  cv::randn(picture, cv::Scalar(60, 120, 90), cv::Scalar::all(26));
  cv::GaussianBlur(picture, picture, {}, 0.7);
  return jpeg_of(picture);
}

class Players {
 public:
  Players(const std::filesystem::path& path, const Scenario& scenario, bool is_even)
      : recorder_(path, scenario, {.is_under_way = true}),
        game_(recorder_.take_battle()),
        units_(scenario.game().units),
        is_even_(is_even) {
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const auto is_friend = [&](const Unit& unit) { return unit.side == units_[index].side; };
      const int place = static_cast<int>(
          std::count_if(units_.begin(), units_.begin() + static_cast<std::ptrdiff_t>(index), is_friend));
      const int abreast = std::min(5, static_cast<int>(std::ranges::count_if(units_, is_friend)));
      const int rank = place / abreast;
      const double from_edge_mm = 270 - 105 * rank;
      const bool is_near = is_friend(units_.front());
      put_stands(stands_, in_line(index, {{1828.8 * (place % abreast + 0.5 + 0.1 * rank) / abreast,
                                           is_near ? from_edge_mm : 1219.2 - from_edge_mm},
                                          is_near ? 90.0 : 270.0}));
    }
    wait(1);
    photograph(0, true);
  }

  void play_turn(int turn, double length_s) {
    const double end_s = time_s_ + length_s;
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      if (!shape(unit).empty()) manoeuvre(unit, 0.5 * length_s / static_cast<double>(units_.size()));
    }
    for (std::size_t unit = 0; unit < units_.size(); ++unit) fight(unit);
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      for (const std::string& roll : std::vector(game_.state().units[unit].rolls_due))
        enter({.kind = CommandKind::kRoll, .unit = units_[unit].id, .name = roll});
    }
    for (const bool overhead : {false, false, true}) photograph(turn, overhead);
    wait(std::max(1.0, end_s - time_s_));
    enter({.kind = CommandKind::kNextTurn});
  }

 private:
  UnitShape shape(std::size_t unit) const {
    const UnitState& state = game_.state().units[unit];
    return state.status == UnitStatus::kInPlay ? shape_of(game_.scenario(), unit, state, stands_)
                                               : UnitShape{unit};
  }

  std::vector<StandPose> in_line(std::size_t unit, const Pose& middle) const {
    std::vector<StandPose> line;
    for (const Stand& stand : units_[unit].stands) {
      const double right_mm =
          (stand.width_mm + 1) *
          (static_cast<double>(line.size()) - static_cast<double>(units_[unit].stands.size() - 1) / 2);
      line.push_back({stand.marker,
                      {middle.to_table({right_mm, 0}), wrap_heading_deg(middle.heading_deg)},
                      0,
                      StandState::kSeen,
                      0.213,
                      0.347});
    }
    return line;
  }

  UnitShape nearest(std::size_t unit, const UnitShape& from, bool only_enemies) const {
    UnitShape found;
    for (std::size_t other = 0; other < units_.size(); ++other) {
      UnitShape each = shape(other);
      if (other == unit || each.empty() || (only_enemies && units_[other].side == units_[unit].side))
        continue;
      if (found.empty() || gap_mm(from, each) < gap_mm(from, found)) found = std::move(each);
    }
    return found;
  }

  void manoeuvre(std::size_t unit, double length_s) {
    const UnitShape own = shape(unit);
    const UnitShape enemy = nearest(unit, own, true);
    if (enemy.empty()) return;
    const UnitState& state = game_.state().units[unit];
    const double gap = gap_mm(own, enemy);
    const double heading_deg =
        own.heading_deg +
        std::clamp(turn_deg(own.heading_deg, heading_of(enemy.centre_mm - own.centre_mm)), -14.0, 14.0);
    const double wanted_mm = state.must_move || own.is_shaken  ? -110
                             : gap < 190 && random_() % 4 == 0 ? gap - 2
                                                               : std::min(gap - 130, 90.0 + random_() % 80);
    // A unit that has nowhere to go shuffles to one side, so that every unit moves in every turn.
    Pose to{own.centre_mm + right_of(direction(own.heading_deg)) * (random_() % 2 == 0 ? 9 : -9),
            own.heading_deg};
    for (const double share : {0.3, 0.6, 1.0}) {
      const Pose farther{own.centre_mm + direction(heading_deg) * (wanted_mm * share),
                         wanted_mm > 0 && gap > 190 ? heading_deg : own.heading_deg};
      const UnitShape there = shape_of(game_.scenario(), unit, state, in_line(unit, farther));
      const bool is_free = gap_mm(there, nearest(unit, there, false)) > 1 &&
                           distance(there.centre_mm, nearest(unit, there, false).centre_mm) > 46;
      if (!is_free || std::abs(farther.position_mm.y - 610) > 570 || (wanted_mm < 25 && wanted_mm > -100))
        break;
      to = farther;
    }
    carry(unit, in_line(unit, to), length_s);
  }

  void carry(std::size_t unit, const std::vector<StandPose>& to, double length_s) {
    constexpr int kSightings = 6;
    Move move{.unit = units_[unit].id, .start_s = time_s_, .from = to, .to = to};
    restart_move(move, game_.scenario().game(), stands_);
    for (std::size_t index = 0; index < to.size(); ++index) {
      for (int step = 1; step <= kSightings; ++step) {
        StandPose on_the_way = to[index];
        on_the_way.pose.position_mm =
            to[index].pose.position_mm +
            (move.from[index].pose.position_mm - to[index].pose.position_mm) * (1 - 1.0 * step / kSightings);
        put_stands(stands_, {&on_the_way, 1});
        wait(std::max(0.5, length_s / kSightings / static_cast<double>(to.size())));
      }
    }
    move.end_s = time_s_;
    enter(move_command(move, ""));
  }

  void fight(std::size_t unit) {
    const UnitShape own = shape(unit);
    const UnitShape enemy = own.empty() ? own : nearest(unit, own, true);
    if (enemy.empty() || own.is_shaken) return;
    const bool touches = gap_mm(own, enemy) < 8;
    if (touches && game_.state().units[unit].mark("fought") != 0) return;
    Command command{.kind = touches ? CommandKind::kMelee : CommandKind::kFire,
                    .unit = units_[unit].id,
                    .target = units_[enemy.unit].id};
    if (is_even_ && touches) return;
    if (is_even_) command.hits = 0;
    enter(command);
  }

  void wait(double seconds) {
    time_s_ += seconds;
    recorder_.set_clock(start_utc_s_ + time_s_);
    game_.place(stands_);
    game_.set_time(time_s_);
    const PoseFrame frame{.time_s = time_s_, .stands = stands_};
    recorder_.note_actions({}, &frame, time_s_);
  }

  /// In the shared video about a twelfth of the stands shift enough between two commands to be logged again.
  void jitter() {
    for (StandPose& stand : stands_) {
      if (random_() % 12 == 0) stand.pose.position_mm.x += std::uniform_real_distribution(-0.2, 0.2)(random_);
    }
  }

  void enter(Command command) {
    jitter();
    wait(1);
    if (command.kind != CommandKind::kMove && command.kind != CommandKind::kNextTurn && !command.hits)
      command.seed = 7;
    // A unit that has no shot is refused, and then there is nothing to note.
    game_.submit({std::move(command), fmt::format("command-{}", game_.log().size())}, {Role::kPlayers});
    recorder_.note_actions(game_.take_actions(), nullptr, time_s_);
    recorder_.flush();
  }

  void photograph(int turn, bool overhead) {
    if (!is_even_)
      recorder_.note(photograph_entry({.overhead = overhead, .turn = turn, .jpeg = jpeg_}, time_s_));
  }

  GameRecorder recorder_;
  Battle game_;
  std::vector<Unit> units_;
  bool is_even_;
  std::vector<StandPose> stands_;
  std::mt19937 random_{5};
  std::string jpeg_ = grainy_photograph();
  double start_utc_s_ = utc_now_s();
  double time_s_ = 0;
};

}  // namespace

void play_long_game(const std::filesystem::path& path, const Scenario& scenario,
                    const LongGameOptions& options) {
  Players players(path, scenario, options.is_even);
  for (int turn = 1; turn <= options.turns; ++turn) players.play_turn(turn, 600);
}

Scenario large_battle() {
  Json units = Json::array();
  for (int unit = 0; unit < 30; ++unit) {
    Json stands = Json::array();
    for (int stand = 0; stand < 4; ++stand)
      stands.push_back(json_object("marker", 100 + 4 * unit + stand, "width_mm", 45, "depth_mm", 36));
    const bool is_horse = unit % 5 == 4;
    const std::string name =
        fmt::format("{}th {}", 4 + unit % 15 + unit / 15 * 100, is_horse ? "Dragoons" : "Foot");
    units.push_back(json_object("id", fmt::format("u{}", unit), "name", name, "side",
                                unit < 15 ? "British" : "French", "type", is_horse ? "horse" : "regulars",
                                "figures", 24, "stands", stands));
  }
  const Json demo = Json::parse(JsonNode::parse(DemoBattle::game_file(), "the demo's game file").dump());
  const Json file =
      json_object("name", "A long day at the ford", "rules", "one-brain-cell", "dictionary", "4X4_250",
                  "table", demo.at("table"), "terrain", demo.at("terrain"), "units", units);
  return Scenario::load(read_game(JsonNode::parse(json_line(file), "the large battle")));
}

}  // namespace vedette
