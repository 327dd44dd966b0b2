#include "rules/counted_stands.h"

#include <algorithm>

#include "model/pose_error.h"
#include "model/stand_list.h"
#include "rules/book/rule_set.h"
#include "rules/drawing_up.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

bool agrees(const SwappedModel& model, const UnitState& state) {
  return (model.type.empty() || model.type == state.type) &&
         (model.formation.empty() || model.formation == state.formation);
}

std::vector<CountedStand> stands_of_model(const Game& game, const Unit& unit, int model,
                                          const UnitState& state, std::span<const StandPose> tracked) {
  std::vector<CountedStand> stands;
  for (const Stand& stand : unit.stands) {
    const StandPose* at = stand.model == model ? find_stand(tracked, stand.marker) : nullptr;
    if (at != nullptr && at->state != StandState::kLost && is_in_play(game, at->pose.position_mm) &&
        !state.fallen_stands.contains(stand.marker))
      stands.push_back({stand, *at});
  }
  return stands;
}

/// The tracker holds a stand for as long as its place is hidden, which it is when its successor stands there.
bool stands_in_place_of(const CountedStand& successor, const CountedStand& old) {
  constexpr double kOverhangMm = 10;
  const Pose& pose = successor.at.pose;
  const Vec2 step = old.stand.marker_pose(old.at.pose).position_mm - pose.position_mm;
  const Vec2 forward = direction(pose.heading_deg);
  const double slack_mm = old.stand.marker_mm / 2 + kOverhangMm;
  return !successor.doubtful() && old.doubtful() &&
         std::abs(dot(step, forward)) <= successor.stand.depth_mm / 2 + slack_mm &&
         std::abs(cross(step, forward)) <= successor.stand.width_mm / 2 + slack_mm;
}

std::vector<CountedStand> seen_among(std::vector<CountedStand> stands) {
  std::erase_if(stands, [](const CountedStand& stand) { return stand.doubtful(); });
  return stands;
}

bool has_replaced(const std::vector<CountedStand>& successors, const std::vector<CountedStand>& old) {
  if (seen_among(successors).empty() || !seen_among(old).empty()) return false;
  return old.empty() || std::any_of(old.begin(), old.end(), [&](const CountedStand& gone) {
           return std::any_of(successors.begin(), successors.end(), [&](const CountedStand& successor) {
             return stands_in_place_of(successor, gone);
           });
         });
}

/// With nothing to go by but the table: the model that is seen, then the one that the game file gave the
/// unit.
int first_model(const Game& game, const Unit& unit, const UnitState& state,
                std::span<const StandPose> tracked) {
  int best = -1;
  int best_rank = 0;
  for (int model = 0; model < std::ssize(unit.models); ++model) {
    const bool as_listed = agrees(unit.models[model], state);
    for (const CountedStand& stand : stands_of_model(game, unit, model, state, tracked)) {
      const int rank = (stand.doubtful() ? 1 : 3) + (as_listed ? 1 : 0);
      if (rank <= best_rank) continue;
      best = model;
      best_rank = rank;
    }
  }
  return best;
}

/// One token marks the centre of a loose unit; two mark its ends, and it faces square to the line between
/// them.
CountedStand ground_covered(Vec2 size_mm, const std::vector<CountedStand>& tokens) {
  CountedStand patch = tokens.front();
  patch.stand = {.marker = patch.at.marker, .width_mm = size_mm.x, .depth_mm = size_mm.y};
  if (tokens.size() < 2) return patch;
  const StandPose& one = tokens.front().at;
  const StandPose& other = tokens.back().at;
  const Vec2 along = other.pose.position_mm - one.pose.position_mm;
  const Vec2 facing = direction(one.pose.heading_deg) + direction(other.pose.heading_deg);
  patch.at.pose.position_mm = one.pose.position_mm + along / 2;
  if (length(along) > 1)
    patch.at.pose.heading_deg = heading_of(right_of(along) * (dot(right_of(along), facing) < 0 ? -1 : 1));
  patch.stand.width_mm = length(along) + (tokens.front().stand.width_mm + tokens.back().stand.width_mm) / 2;
  patch.at.sigma_shared_mm = std::max(one.sigma_shared_mm, other.sigma_shared_mm);
  patch.at.sigma_mm = std::hypot(std::max(own_sigma_mm(one), own_sigma_mm(other)), patch.at.sigma_shared_mm);
  patch.at.sigma_deg = degrees(std::atan2(std::hypot(own_sigma_mm(one), own_sigma_mm(other)), length(along)));
  patch.at.sigma_z_mm = std::max(one.sigma_z_mm, other.sigma_z_mm);
  patch.at.sigma_scale = std::max(one.sigma_scale, other.sigma_scale);
  if (other.state != StandState::kSeen) patch.at.state = StandState::kHeld;
  patch.by_hand = patch.by_hand || tokens.back().by_hand;
  return patch;
}

/// A marked stand that has been lifted out of its row still shows how the others stand, until they move off.
std::vector<CountedStand> with_lifted_guides(const Unit& unit, std::span<const Stand> roll,
                                             std::span<const CountedStand> guides,
                                             std::span<const StandPose> tracked) {
  std::vector<CountedStand> all;
  auto next = guides.begin();
  for (const Stand& stand : roll) {
    if (next != guides.end() && next->stand.marker == stand.marker) {
      all.push_back(*next++);
      continue;
    }
    const StandPose* last = find_stand(tracked, stand.marker);
    const auto is_in_row = [&](const CountedStand& guide) {
      return flank_unmarked_stands(unit, stand, last->pose, guide.stand, guide.at.pose);
    };
    if (last != nullptr && last->state == StandState::kLost && std::ranges::any_of(guides, is_in_row))
      all.push_back({stand, *last});
  }
  return all;
}

}  // namespace

std::vector<Stand> stands_in_use(const Unit& unit, const UnitState& state, int model) {
  std::vector<Stand> stands = all_stands(unit);
  std::erase_if(stands, [&](const Stand& stand) {
    return !stand.goes_with(model) || state.fallen_stands.contains(stand.marker);
  });
  return stands;
}

std::vector<CountedStand> with_drawn_up(const Unit& unit, const UnitState& state, int model,
                                        std::vector<CountedStand> guides) {
  if (!is_partly_marked(unit)) return guides;
  const int full = unit.full_figures.value_or(0);
  std::vector<CountedStand> stands = draw_up(stands_in_use(unit, state, model), guides, state.formation,
                                             full > state.figures ? 1.0 * state.figures / full : 1);
  // One marker that is left of several cannot tell line from column, nor how far the unit has closed up.
  const auto is_of_model = [&](const Stand& stand) { return stand.goes_with(model); };
  if (guides.size() == 1 && std::ranges::count_if(unit.stands, is_of_model) > 1) {
    for (CountedStand& stand : stands) stand.is_a_guess = stand.is_drawn_up;
  }
  return stands;
}

bool is_in_play(const Game& game, Vec2 point_mm) {
  const auto holds_it = [&](const Zone& zone) {
    return zone.kind == ZoneKind::kCasualty && encloses(zone.outline_mm, point_mm);
  };
  return point_mm.x >= 0 && point_mm.y >= 0 && point_mm.x <= game.table.width_mm &&
         point_mm.y <= game.table.depth_mm && std::none_of(game.zones.begin(), game.zones.end(), holds_it);
}

double share_standing(const Unit& listed, const UnitState& state) {
  double all = 0;
  double standing = 0;
  bool is_marked = false;
  for (const Stand& stand : all_stands(listed)) {
    if (!stand.goes_with(state.model)) continue;
    all += stand.counts_as();
    if (state.fallen_stands.contains(stand.marker)) continue;
    standing += stand.counts_as();
    is_marked = is_marked || stand.marker >= 0;
  }
  return all == 0 ? 1 : is_marked ? standing / all : 0;
}

int figures_without_stands(const Scenario& scenario, std::size_t unit, const UnitState& state) {
  const Unit& listed = scenario.game().units[unit];
  const auto room =
      static_cast<int>(std::lround(listed.full_figures.value_or(0) * share_standing(listed, state)));
  return scenario.counts_hits(unit) ? 0 : std::max(0, state.figures - room);
}

int model_as_listed(const Unit& unit, const UnitState& state) {
  const auto found = std::find_if(unit.models.begin(), unit.models.end(),
                                  [&](const SwappedModel& model) { return agrees(model, state); });
  return found == unit.models.end() ? -1 : static_cast<int>(found - unit.models.begin());
}

std::vector<CountedStand> counted_stands(const Game& game, std::size_t unit, const UnitState& state,
                                         std::span<const StandPose> tracked) {
  const Unit& listed = game.units[unit];
  const int model = model_on_table(game, unit, state, tracked);
  std::vector<CountedStand> stands;
  const std::vector<Stand> roll = stands_in_use(listed, state, model);
  stands.reserve(roll.size());
  const StrayVerdict strays = strays_of(game, unit, state, tracked);
  for (const Stand& stand : roll) {
    const PlacedStand* placed = state.placing_of(stand.marker);
    if (placed != nullptr && !is_read(game, stand.marker, tracked)) {
      const double z_mm = ground_height_mm(game, placed->pose.position_mm);
      stands.push_back({stand, {stand.marker, placed->pose, z_mm, StandState::kHeld}, true});
    } else if (const StandPose* at = find_stand(tracked, stand.marker);
               at != nullptr && at->state != StandState::kLost && !strays.is_out(stand.marker) &&
               (stand.model < 0 || is_in_play(game, at->pose.position_mm))) {
      stands.push_back({stand, *at, false, strays.is_doubtful});
    }
  }
  if (is_partly_marked(listed)) {
    stands = with_drawn_up(listed, state, model, with_lifted_guides(listed, roll, stands, tracked));
    std::erase_if(stands, [](const CountedStand& stand) { return stand.at.state == StandState::kLost; });
  }
  if (!listed.loose_mm || stands.empty()) return stands;
  CountedStand patch = ground_covered(*listed.loose_mm, stands);
  // With one end missing, the other is taken for the centre, which is only a guess.
  if (stands.size() < roll.size()) patch.at.state = StandState::kHeld;
  return {patch};
}

int model_on_table(const Game& game, std::size_t unit, const UnitState& state,
                   std::span<const StandPose> tracked) {
  const Unit& listed = game.units[unit];
  if (listed.models.empty()) return -1;
  if (state.model < 0) return first_model(game, listed, state, tracked);
  const std::vector<CountedStand> in_use = stands_of_model(game, listed, state.model, state, tracked);
  for (int model = 0; model < std::ssize(listed.models); ++model) {
    if (model == state.model) continue;
    std::vector<CountedStand> successors = stands_of_model(game, listed, model, state, tracked);
    // A spare model that lay in view when the unit was placed by hand has not come out of hiding.
    std::erase_if(successors, [&](const CountedStand& stand) {
      return !state.placed.empty() && state.placing_of(stand.at.marker) == nullptr;
    });
    // The old markers may lie hidden under those of its stands that have none.
    successors = with_drawn_up(listed, state, model, std::move(successors));
    if (has_replaced(successors, state.placed.empty() ? in_use : seen_among(in_use))) return model;
  }
  return state.model;
}

void take_model(const Scenario& scenario, std::size_t unit, int model, UnitState& state) {
  const SwappedModel& words = scenario.game().units[unit].models[model];
  state.model = model;
  if (!words.type.empty()) state.type = words.type;
  if (!words.weapon.empty()) state.weapon = words.weapon;
  if (!words.formation.empty()) state.formation = words.formation;
  if (const UnitType& type = scenario.rules().type(state.type); type.fixed_weapon) state.weapon = type.weapon;
}

bool is_read(const Game& game, int marker, std::span<const StandPose> tracked) {
  const StandPose* at = find_stand(tracked, marker);
  return at != nullptr && at->state == StandState::kSeen && is_in_play(game, at->pose.position_mm);
}

std::vector<Command> notices_due(const Game& game, const GameState& state, std::span<const StandPose> tracked,
                                 std::span<const StandPose> earlier) {
  std::vector<Command> notices;
  const std::vector<std::vector<StandPose>> before = poses_by_unit(game, earlier);
  const std::vector<std::vector<StandPose>> poses = poses_by_unit(game, tracked);
  for (std::size_t unit = 0; unit < game.units.size(); ++unit) {
    const UnitState& own = state.units[unit];
    const auto is_read_again = [&](const PlacedStand& placed) {
      return is_read(game, placed.marker, tracked);
    };
    if (model_on_table(game, unit, own, tracked) != own.model ||
        std::any_of(own.placed.begin(), own.placed.end(), is_read_again) ||
        have_strays_changed(game, unit, own, poses[unit], before[unit]))
      notices.push_back({.kind = CommandKind::kNotice, .unit = game.units[unit].id});
  }
  return notices;
}

}  // namespace vedette
