// What the tracker's report of a move comes to: casualties, a swap of models, or a move.

#include <fmt/format.h>

#include "model/error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/drawn_up_moves.h"
#include "rules/play/command_run.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

const Stand& stand_marked(const CommandRun& game, const Unit& unit, int marker, std::size_t index) {
  const auto found = std::find_if(unit.stands.begin(), unit.stands.end(),
                                  [&](const Stand& stand) { return stand.marker == marker; });
  if (found != unit.stands.end()) return *found;
  throw InputError(
      fmt::format("Marker {} is on no stand of {}; take it out of the move.", marker, game.name(index)));
}

/// The move without the stands of a spare model, or of one that is being taken off to be swapped.
Move move_of_model_in_use(CommandRun& game, std::size_t index) {
  const Unit& listed = game.scenario().game().units[index];
  const Move& whole = game.command().move;
  const int model = game.unit(index).model;
  const std::vector<CountedStand>& counted = game.field().unit(index).stands;
  const bool taken_off = std::none_of(counted.begin(), counted.end(),
                                      [&](const CountedStand& each) { return each.stand.model == model; });
  Move move{.unit = whole.unit, .start_s = whole.start_s};
  for (std::size_t i = 0; i < whole.to.size(); ++i) {
    const Stand& stand = stand_marked(game, listed, whole.to[i].marker, index);
    const bool is_casualty = whole.to[i].state == StandState::kLost;
    if (stand.model >= 0 && (stand.model != model || (taken_off && !is_casualty))) continue;
    move.from.push_back(whole.from[i]);
    move.to.push_back(whole.to[i]);
    move.distance_mm = std::max(move.distance_mm, travel_mm(stand, whole.from[i].pose, whole.to[i].pose));
  }
  return move.to.size() == whole.to.size() ? whole : move;
}

/// How many of the figures that fell with a marker come back with it. If the unit is still short of a stand,
/// the marker has only been put on the one that now ends it.
int figures_back(CommandRun& game, std::size_t index, int fallen) {
  const Unit& listed = game.scenario().game().units[index];
  const UnitState& state = game.unit(index);
  if (!is_partly_marked(listed)) return fallen;
  int absent = 0;
  for (const Stand& stand : stands_in_use(listed, state, state.model)) absent += stand.counts_as();
  const int in_use = absent;
  for (const CountedStand& each : game.field().unit(index).stands) absent -= each.stand.counts_as();
  if (absent <= 0) return fallen;
  const double share = share_standing(listed, state) * (in_use - absent) / in_use;
  return std::min(fallen,
                  static_cast<int>(std::lround(listed.full_figures.value_or(0) * share)) - state.figures);
}

/// Measures a move again with the stands that are drawn up. Returns false if the unit has only closed up.
bool measure_drawn_up(Move& move, const Unit& listed, const UnitState& state) {
  if (!is_partly_marked(listed)) return true;
  const UnitSteps steps = steps_of(listed, state, move.from, move.to);
  move.distance_mm = std::max(steps.has_changed_length ? 0 : move.distance_mm, steps.distance_mm());
  for (const StandStep& step : steps.steps) {
    if (step.stand.marker >= 0) put_stands(move.from, {&step.from, 1});
  }
  return !steps.has_only_closed_up();
}

/// Stands put in a casualty zone, or moved to "lost", take their share of the figures with them, and bring it
/// back if they return. Says whether that is all that the move was.
bool count_fallen_stands(CommandRun& game, std::size_t index, const Move& move) {
  const Unit& listed = game.scenario().game().units[index];
  UnitState& state = game.unit(index);
  bool any_changed = false;
  bool others_moved = false;
  int lost = 0;
  for (std::size_t i = 0; i < move.to.size(); ++i) {
    const int marker = move.to[i].marker;
    const bool fallen =
        move.to[i].state == StandState::kLost || zone_at(game.scenario().game(), ZoneKind::kCasualty,
                                                         listed.side, move.to[i].pose.position_mm) != nullptr;
    if (fallen == state.fallen_stands.contains(marker)) {
      others_moved =
          others_moved || (!fallen && distance(move.from[i].pose.position_mm, move.to[i].pose.position_mm) >
                                          game.rules().touch_mm);
      continue;
    }
    any_changed = true;
    if (!fallen) {
      if (state.status == UnitStatus::kLost && share_standing(listed, state) == 0)
        state.status = UnitStatus::kInPlay;
      state.strays.erase(marker);
      const int figures = figures_back(game, index, state.fallen_stands.extract(marker).mapped());
      if (figures > 0) wound(game, index, {}, -figures);
      continue;
    }
    int& figures = state.fallen_stands[marker];
    // Figures that the players have already entered as casualties are not lost twice.
    figures = figures_without_stands(game.scenario(), index, state);
    if (figures > 0) game.inflict(index, figures);
    lost += figures;
    if (share_standing(listed, state) == 0) game.lose(index);
  }
  if (lost > 0 && game.is_present()) {
    state.just_lost = lost;
    follow_losses(game, index, {});
  }
  return any_changed && !others_moved;
}

std::optional<Footprint> start_of_move(CommandRun& game, std::size_t index, const Move& move) {
  std::vector<StandPose> poses = game.field().unit(index).poses;
  for (StandPose& pose : poses) {
    if (const StandPose* before = find_stand(move.from, pose.marker)) pose = *before;
  }
  const std::vector<CountedStand> stands =
      counted_stands(game.scenario().game(), index, game.unit(index), poses);
  return stands.empty() ? std::nullopt : std::optional(make_footprint(stands, game.rules().least_agreement));
}

/// The tracker gives no move a kind. So one that has a kind, and is of strays alone, is a player's word that
/// they are the unit, and that the rest were left behind. Says whether this is such a move.
bool follow_strays(CommandRun& game, std::size_t index) {
  const std::vector<StandPose>& moved = game.command().move.to;
  UnitState& state = game.unit(index);
  const auto is_stray = [&](const StandPose& stand) { return state.strays.contains(stand.marker); };
  if (!game.command().move_kind || moved.empty() || !std::ranges::all_of(moved, is_stray)) return false;
  for (const Stand& stand : game.scenario().game().units[index].stands) {
    const StandPose* at = find_stand(game.table(), stand.marker);
    if (find_stand(moved, stand.marker) != nullptr) {
      state.strays.erase(stand.marker);
    } else if (at != nullptr && at->state != StandState::kLost && stand.goes_with(state.model) &&
               !state.fallen_stands.contains(stand.marker)) {
      state.strays[stand.marker] = {game.command().time_s, true};
    }
  }
  return true;
}

}  // namespace

void move_from_handover(CommandRun& game, std::size_t index) {
  const FieldUnit& unit = game.field().unit(index);
  if (!unit.position) return;
  // Another model, or a unit that comes out of hiding, is never put down quite where it was said to be.
  double leeway_mm = 30;
  for (const Stand& stand : all_stands(game.scenario().game().units[index])) {
    if (stand.model >= 0 && stand.model == game.unit(index).model)
      leeway_mm += std::max(stand.width_mm, stand.depth_mm) / 2;
  }
  const Vec2 centre = unit.footprint().centre;
  const Vec2 back = std::exchange(game.unit(index).handover->centre_mm, centre) - centre;
  if (length(back) <= leeway_mm) return;
  std::vector<CountedStand> before = unit.stands;
  for (CountedStand& stand : before) stand.at.pose.position_mm = stand.at.pose.position_mm + back;
  enter_move(game, index, make_footprint(before, game.rules().least_agreement), length(back));
}

void make_move(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  if (follow_strays(game, index) && game.command().move.distance_mm <= game.rules().touch_mm) {
    game.report("placed", index, fmt::format("{} was placed by hand.", game.name(index)));
    return;
  }
  Move move = move_of_model_in_use(game, index);
  const bool only_spares =
      move.to.size() < game.command().move.to.size() && move.distance_mm <= game.rules().touch_mm;
  if (only_spares || count_fallen_stands(game, index, move)) return;
  const Game& listed = game.scenario().game();
  if (!strike_from_move(move, listed, strays_of(listed, index, game.unit(index), game.table()).out)) return;
  for (const StandPose& stand : move.to) game.unit(index).strays.erase(stand.marker);
  const std::optional<Handover>& handover = game.unit(index).handover;
  if (handover && move.start_s < handover->time_s) return move_from_handover(game, index);
  if (!measure_drawn_up(move, listed.units[index], game.unit(index))) return;
  enter_move(game, index, start_of_move(game, index, move), move.distance_mm);
}

}  // namespace vedette
