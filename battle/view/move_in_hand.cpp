#include "battle/view/move_in_hand.h"

#include <fmt/format.h>

#include "battle/view/prospect.h"
#include "model/outlines.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/counted_stands.h"
#include "rules/drawn_up_moves.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/reach.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

/// What a unit has left of this turn's move.
class MoveLeft {
 public:
  MoveLeft(const Field& field, std::size_t unit, MoveCircumstances circumstances)
      : allowance_(allowance_of(field.scenario(), field.state(), unit, field.unit(unit).profile.facts,
                                circumstances)),
        rolled_mm_(field.state().units[unit].allowance_mm) {
    // Where nobody keeps the turns, a second move may well be the next turn's.
    if (field.state().turns_kept) spent_mm_ = move_spent_mm(field.state(), unit);
  }

  bool is_known() const { return rolled_mm_ || allowance_.totals.least() == allowance_.totals.most(); }
  double most_mm() const { return std::max(0.0, rolled_mm_.value_or(allowance_.most_mm()) - spent_mm_); }
  double chance_of(double cost_mm) const { return allowance_.chance_of(cost_mm + spent_mm_); }

 private:
  Allowance allowance_;
  std::optional<double> rolled_mm_;
  double spent_mm_ = 0;
};

std::vector<Limit> rings_to(const Scenario& scenario, double most_mm) {
  constexpr int kMostRings = 40;
  const bool inches = scenario.shows_inches();
  const double step_mm = inches ? kMmPerInch : 20;
  std::vector<Limit> rings;
  for (int ring = 1; ring <= kMostRings && within(ring * step_mm, most_mm); ++ring) {
    rings.push_back({ring * step_mm, std::to_string(inches ? ring : 2 * ring)});
  }
  return rings;
}

Segment farthest_corner(const Stand& stand, const Pose& from, const Pose& to) {
  const std::array<Vec2, 4> before = corners_mm(stand, from);
  const std::array<Vec2, 4> after = corners_mm(stand, to);
  // A tie goes to the first, so that the tape of a straight move does not jump from corner to corner.
  constexpr double kTieMm = 0.2;
  Segment farthest{before[0], after[0]};
  for (const std::size_t corner : {3, 1, 2}) {
    if (distance(before[corner], after[corner]) > length(farthest) + kTieMm) {
      farthest = {before[corner], after[corner]};
    }
  }
  return farthest;
}

/// The rigid step that the stand which has gone farthest has made, for the whole unit to follow.
struct RigidStep {
  double length_mm = 0;
  Segment corner;
  Pose from;
  Pose to;
  double sigma_mm = 0;  ///< Of the length.

  Vec2 carry(Vec2 point) const {
    return to.to_table(as_faced(point - from.position_mm, direction(from.heading_deg)));
  }
};

std::optional<RigidStep> longest_stride(const UnitSteps& steps, const UnitInHand& hand) {
  std::optional<RigidStep> longest;
  for (const auto& [stand, from, to] : steps.steps) {
    const double length_mm = travel_mm(stand, from.pose, to.pose);
    if (longest && length_mm <= longest->length_mm) continue;
    const Segment centres{from.pose.position_mm, to.pose.position_mm};
    // A stand in the air has a sigma far above that of the place where it will be put down.
    const double end_sigma_mm = own_corner_sigma_mm(stand, hand.put_down ? to : from);
    longest = {
        length_mm, stand.round ? centres : farthest_corner(stand, from.pose, to.pose), from.pose, to.pose,
        combined(combined(own_corner_sigma_mm(stand, from), end_sigma_mm), from.sigma_scale * length_mm)};
  }
  return longest;
}

/// Says how far the unit has gone, and how that stands with what it may.
void judge(DrawnMove& move, const Field& field, std::size_t unit, const RigidStep& stride, Vec2 centre,
           bool by_road) {
  const Scenario& scenario = field.scenario();
  const double length_mm = stride.length_mm;
  const GroundCost ground = by_road ? GroundCost()
                                    : ground_cost(field, field.terrain_bodies(), field.unit(unit).profile,
                                                  Ray({centre, stride.carry(centre)}), nullptr);
  const double cost_mm = ground.move_needed_mm(length_mm);
  move.tape = {stride.corner.from, stride.corner.to, field.measured_text(length_mm)};
  std::string& label = move.tape.label;
  if (by_road) label += " by road";
  if (cost_mm > length_mm + 1) label += ", costs " + field.measured_text(cost_mm);

  // No hand puts a stand down more exactly than this.
  const double least_mm = cost_mm - 1;
  const double doubt_mm = kSigmas * stride.sigma_mm;
  const MoveLeft left(field, unit, {.by_road = by_road});
  if (!field.rules().movement.is_binding) {
    if (left.most_mm() > 0) label += " of " + scenario.length_text(left.most_mm());
  } else if (within(least_mm, left.most_mm())) {
    label += left.is_known() ? " of " + scenario.length_text(left.most_mm())
                             : fmt::format("\n{} to roll it", percent_text(left.chance_of(least_mm)));
  } else if (within(cost_mm - doubt_mm, left.most_mm())) {
    label += " of " + scenario.length_text(left.most_mm()) + "\ntoo close to call";
  } else if (field.unit(unit).profile.longest_charge_mm >= 0 &&
             within(std::min(least_mm, cost_mm - doubt_mm),
                    MoveLeft(field, unit, {.charging = true}).most_mm())) {
    label += "\nonly as a charge";
  } else {
    label += "\n✗ too far by " + field.measured_text(cost_mm - left.most_mm());
    move.too_far = true;
  }
  if (ground.closed) label += "\nclosed ground on the way";
}

}  // namespace

Outline drawn_outline(const Stand& stand, const Pose& pose) {
  constexpr double kToleranceMm = 0.15;
  return stand.round ? thinned(outline_mm(stand, pose), kToleranceMm) : outline_mm(stand, pose);
}

std::optional<UnitInHand> without_casualties(const Field& field, UnitInHand hand) {
  const Game& game = field.scenario().game();
  const Unit& unit = game.units[hand.unit];
  const UnitState& state = field.state().units[hand.unit];
  const StrayVerdict at_start = strays_of(game, hand.unit, state, hand.start);
  const std::vector<int> out_now = field.strays(hand.unit);
  const auto is_casualty = [&](const StandPose& now) {
    const Stand& stand = *std::ranges::find(unit.stands, now.marker, &Stand::marker);
    // In the open field it may be the first stand of a long move, which the tape is there to measure.
    return at_start.is_out(now.marker) || state.fallen_stands.contains(now.marker) ||
           (std::ranges::count(out_now, now.marker) > 0 && is_by_the_edge(game, unit, stand, now.pose));
  };
  if (std::erase_if(hand.now, is_casualty) > 0 && hand.now.empty()) return std::nullopt;
  if (is_partly_marked(unit)) {
    std::vector<StandPose> now = hand.start;
    put_stands(now, hand.now);
    if (steps_of(unit, state, hand.start, now).has_only_closed_up()) return std::nullopt;
  }
  return hand;
}

DrawnMove drawn_move(const Measurer& measurer, const UnitInHand& hand, bool with_rings) {
  const Field& field = measurer.field();
  const Scenario& scenario = field.scenario();
  const Unit& unit = scenario.game().units[hand.unit];
  DrawnMove move{.unit = unit.id, .side = side_index(scenario.sides(), unit.side), .put_down = hand.put_down};
  Outline corners;
  Outline centres;
  for (const CountedStand& counted :
       counted_stands(scenario.game(), hand.unit, field.state().units[hand.unit], hand.start)) {
    const Outline& outline = move.start.emplace_back(drawn_outline(counted.stand, counted.at.pose));
    corners.insert(corners.end(), outline.begin(), outline.end());
    centres.push_back(counted.at.pose.position_mm);
  }
  for (const Stand& stand : unit.stands) {
    const StandPose* now = find_stand(hand.now, stand.marker);
    if (now != nullptr) move.carried.push_back(drawn_outline(stand, now->pose));
  }
  const UnitSteps steps = steps_of(unit, field.state().units[hand.unit], hand.start, hand.now);
  for (const StandStep& step : steps.steps) {
    if (step.stand.marker < 0) move.carried.push_back(drawn_outline(step.stand, step.to.pose));
  }
  if (corners.empty()) return move;
  move.start_hull_mm = convex_hull(corners);
  const Vec2 centre = centre_of(centres);
  move.tape = {centre, centre};

  bool by_road = false;
  if (const std::optional<RigidStep> stride = longest_stride(steps, hand)) {
    Outline end_hull_mm = move.start_hull_mm;
    for (Vec2& corner : end_hull_mm) corner = stride->carry(corner);
    by_road = share_a_road(field, move.start_hull_mm, end_hull_mm);
    judge(move, field, hand.unit, *stride, centre, by_road);
  }
  if (!with_rings || hand.put_down) return move;

  const MoveLeft left(field, hand.unit, {.by_road = by_road});
  if (!field.rules().movement.is_binding && left.most_mm() == 0) {
    constexpr double kPlainRuleMm = 12 * kMmPerInch;
    move.rings = rings_to(scenario, kPlainRuleMm);
    return move;
  }
  if (!left.is_known()) move.rings = rings_to(scenario, left.most_mm());
  // A road is followed by the tape, and not by a line all round.
  const MoveLeft across(field, hand.unit, {});
  move.limits.push_back(
      {ground_in_move(field, hand.unit, move.start_hull_mm, centre, across.most_mm()),
       across.is_known() ? 1 : across.chance_of(across.most_mm()),
       (across.is_known() ? "may go " : "at most ") + scenario.length_text(across.most_mm())});
  return move;
}

}  // namespace vedette
