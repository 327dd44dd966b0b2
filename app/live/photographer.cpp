#include "app/live/photographer.h"

#include <algorithm>

#include "model/stand_list.h"
#include "model/stand_move.h"
#include "report/photos/photographs.h"

namespace vedette {
namespace {

std::ptrdiff_t seen_among(std::span<const StandPose> stands) {
  return std::ranges::count(stands, StandState::kSeen, &StandPose::state);
}

/// Whether a picture differs from an earlier one of the same position only in that more stands are hidden.
bool hides_more(std::span<const StandPose> before, std::span<const StandPose> now) {
  const auto lost_among = [](std::span<const StandPose> stands) {
    return std::ranges::count(stands, StandState::kLost, &StandPose::state);
  };
  return seen_among(now) < seen_among(before) && now.size() == before.size() &&
         lost_among(now) == lost_among(before);
}

bool has_any_moved(std::span<const StandPose> before, std::span<const StandPose> now) {
  return std::ranges::any_of(now, [&](const StandPose& stand) {
    const StandPose* old = find_stand(before, stand.marker);
    return old == nullptr || distance(old->pose.position_mm, stand.pose.position_mm) > kLargestNudgeMm;
  });
}

/// Each holds every camera's picture, so of several large ones fewer are kept.
std::size_t most_exposures_of(std::span<const CameraPicture> pictures) {
  constexpr std::size_t kManyPixels = 20'000'000;
  std::size_t pixels = 0;
  for (const CameraPicture& picture : pictures) pixels += picture.frame.grey.total();
  return pixels > kManyPixels ? 2 : 4;
}

}  // namespace

std::string straightened_jpeg(std::span<const CameraPicture> pictures, const Table& table, int longest_px) {
  return jpeg_of(
      straightened(pictures, table, cvRound(longest_px * std::min(1.0, table.width_mm / table.depth_mm))));
}

void Photographer::see(const CameraReport& report) {
  constexpr double kLookEveryS = 0.25;
  constexpr double kFreshS = 5;
  const PoseFrame& poses = report.frame->poses;
  if (!poses.is_photograph && poses.time_s < next_look_s_) return;
  next_look_s_ = poses.time_s + kLookEveryS;
  is_clear_ = is_clear(report);
  if (!is_clear_) return;

  const bool has_moved = exposures_.empty() || has_any_moved(exposures_.back().stands, poses.stands);
  // A hand-held picture may show only a part of the table.
  const bool is_worse =
      poses.is_photograph && !has_moved && hides_more(exposures_.back().stands, poses.stands);
  if (has_moved || (!is_worse && seen_among(poses.stands) != seen_among(exposures_.back().stands))) {
    // Stands that go one by one may be the start of packing up, so they must not crowd out the last full
    // table.
    if (!has_moved && !exposures_.back().follows_a_move) exposures_.pop_back();
    while (exposures_.size() >= most_exposures_of(report.pictures)) exposures_.pop_front();
    exposures_.push_back({poses.time_s, poses.time_s, has_moved, poses.stands, report.pictures});
  } else if (!is_worse && poses.time_s - exposures_.back().time_s > kFreshS) {
    exposures_.back().time_s = poses.time_s;
    exposures_.back().pictures = report.pictures;
  }
  if (waiting_turn_) develop(*std::exchange(waiting_turn_, std::nullopt), exposures_.back());
}

bool Photographer::is_clear(const CameraReport& report) {
  watches_.resize(report.pictures.size(), HandWatch(table_));
  bool any_sees = false;
  bool all_clear = true;
  for (std::size_t index = 0; index < watches_.size(); ++index) {
    const CameraPicture& picture = report.pictures[index];
    if (!picture.calibration || picture.frame.grey.empty()) continue;
    any_sees = true;
    if (picture.frame.is_photograph) continue;
    watches_[index].aim(picture.calibration->camera, picture.calibration->mirrored);
    all_clear = watches_[index].is_clear(picture.frame.grey, report.frame->poses) && all_clear;
  }
  return any_sees && all_clear;
}

void Photographer::follow(std::span<const Action> actions, const Battle& battle) {
  const double now_s = battle.time_s() - battle.start_s();
  std::optional<double> first_move_s;
  bool has_played = false;
  for (const Action& action : actions) {
    if (action.command && !action.is_secret) {
      const Move& move = action.command->move;
      has_played = has_played || belongs_to_play(*action.command);
      if (!first_move_s && move.distance_mm > 0) first_move_s = move.start_s - battle.start_s();
    }
    for (const Event& event : action.events) {
      const std::optional<StageChange> change = stage_change_in(event);
      if (change && change->stage == GameStage::kPackingUp)
        end_turn(turn_, change->since_s - battle.start_s(), false);
      has_played =
          has_played || (change && change->stage == GameStage::kPlaying && !change->inferred && turn_ == 0);
    }
  }
  const int turn = battle.state().turn;
  if (turn_ == turn || (turn_ == 0 && !has_played && !first_move_s)) return;
  const bool is_inferred = first_move_s && !has_played;
  if (turn_ < turn) end_turn(turn_, is_inferred ? *first_move_s : now_s, !is_inferred);
  turn_ = turn;
}

void Photographer::end_turn(int turn, double time_s, bool can_wait) {
  const auto last = std::find_if(exposures_.rbegin(), exposures_.rend(),
                                 [&](const Exposure& each) { return each.since_s <= time_s; });
  if (can_wait && !is_clear_) {
    if (waiting_turn_ && last != exposures_.rend()) develop(*waiting_turn_, *last);
    waiting_turn_ = turn;
  } else if (last != exposures_.rend()) {
    develop(turn, *last);
  } else if (turn > 0 && !exposures_.empty()) {
    develop(turn, exposures_.front());
  }
}

void Photographer::develop(int turn, const Exposure& exposure) {
  // A game of hundreds of turns gets smaller photographs, so that its file can still be sent to a friend.
  const std::size_t megabytes = recorder_.photograph_bytes() >> 20;
  const int longest_px = megabytes < 12 ? kPhotographPx : megabytes < 18 ? 1000 : 600;
  prints_.push_back(
      {turn, std::async(std::launch::async, straightened_jpeg, exposure.pictures, table_, longest_px)});
}

void Photographer::serve(double game_time_s, bool wait) {
  if (wait && waiting_turn_ && !exposures_.empty())
    develop(*std::exchange(waiting_turn_, std::nullopt), exposures_.back());
  while (!prints_.empty()) {
    if (!wait && prints_.front().jpeg.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    // It leaves the queue first, so that one which has failed does not block the rest.
    Print print = std::move(prints_.front());
    prints_.pop_front();
    recorder_.note(
        photograph_entry({.overhead = true, .turn = print.turn, .jpeg = print.jpeg.get()}, game_time_s));
  }
}

}  // namespace vedette
