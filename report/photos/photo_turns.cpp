#include "report/photos/photo_turns.h"

#include <algorithm>

#include "model/stand_list.h"

namespace vedette {
namespace {

/// Where a stand would be if it had kept its place beside another.
Pose carried(const Pose& pose, const Pose& guide_before, const Pose& guide_now) {
  const Vec2 step = pose.position_mm - guide_before.position_mm;
  const Vec2 forward = direction(guide_before.heading_deg);
  return {guide_now.to_table({dot(step, right_of(forward)), dot(step, forward)}),
          wrap_heading_deg(pose.heading_deg + guide_now.heading_deg - guide_before.heading_deg)};
}

StandPose unseen_stand(const Unit& unit, StandPose stand, std::span<const StandPose> before,
                       std::span<const PhotographView> from_now) {
  const auto shows_it = [&](const PhotographView& view) {
    return find_stand(view.poses.stands, stand.marker) != nullptr;
  };
  const bool is_gone = std::ranges::none_of(from_now, shows_it) &&
                       (from_now.front().shows_all || stand.state == StandState::kLost);
  stand.state = is_gone ? StandState::kLost : StandState::kHeld;
  for (const Stand& guide : unit.stands) {
    const StandPose* was = find_stand(before, guide.marker);
    const StandPose* is = find_stand(from_now.front().poses.stands, guide.marker);
    if (is_gone || was == nullptr || is == nullptr) continue;
    stand.pose = carried(stand.pose, was->pose, is->pose);
    break;
  }
  return stand;
}

double usual_gap_s(std::span<const PhotographView> views) {
  std::vector<double> gaps_s{0};
  for (std::size_t index = 1; index < views.size(); ++index)
    gaps_s.push_back(views[index].poses.time_s - views[index - 1].poses.time_s);
  std::ranges::sort(gaps_s);
  // Half of them may be short, if each turn was photographed twice.
  return gaps_s[gaps_s.size() * 3 / 4];
}

bool completes(const Game& game, const PhotographView& first, const PhotographView& second, double usual_s) {
  const auto side_of = [&](const Move& move) {
    return std::ranges::find(game.units, move.unit, &Unit::id)->side;
  };
  std::size_t moved_twice = 0;
  std::size_t of_the_same_side = 0;
  for (const Move& move : second.moves) {
    moved_twice += std::ranges::count(first.moves, move.unit, &Move::unit);
    of_the_same_side +=
        std::ranges::any_of(
            first.moves, [&](const Move& other) { return are_friends(game, side_of(other), side_of(move)); })
            ? 1
            : 0;
  }
  const bool is_soon_after = second.poses.time_s - first.poses.time_s < usual_s / 4;
  // A unit or two may have been driven back in the other side's half.
  return (is_soon_after && 2 * moved_twice <= second.moves.size()) ||
         4 * of_the_same_side <= second.moves.size();
}

}  // namespace

void fill_in_unseen(const Game& game, std::span<PhotographView> views) {
  for (std::size_t index = 1; index < views.size(); ++index) {
    const std::vector<StandPose>& before = views[index - 1].poses.stands;
    std::vector<StandPose> unseen;
    for (const Unit& unit : game.units) {
      for (const Stand& stand : unit.stands) {
        const StandPose* was = find_stand(before, stand.marker);
        if (was == nullptr || find_stand(views[index].poses.stands, stand.marker) != nullptr) continue;
        unseen.push_back(unseen_stand(unit, *was, before, views.subspan(index)));
      }
    }
    put_stands(views[index].poses.stands, unseen);
  }
}

std::vector<int> turns_of_views(const Game& game, std::span<const PhotographView> views,
                                std::optional<int> per_turn) {
  const double usual_s = usual_gap_s(views);
  std::vector<int> turns;
  const PhotographView* first_half = nullptr;
  int turn = 0;
  for (const PhotographView& view : views) {
    if (per_turn) {
      turn = (static_cast<int>(turns.size()) + *per_turn - 1) / *per_turn;
    } else if (!view.moves.empty()) {
      const bool is_second_half = first_half != nullptr && completes(game, *first_half, view, usual_s);
      first_half = is_second_half ? nullptr : &view;
      turn += is_second_half ? 0 : 1;
    }
    turns.push_back(turn);
  }
  return turns;
}

}  // namespace vedette
