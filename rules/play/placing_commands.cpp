// Units that are placed by hand, and models that are swapped.

#include <fmt/format.h>

#include "model/error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/play/command_run.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

/// Where each of these stands last was, by hand or by the tracker, though it be lost since.
std::vector<CountedStand> last_known(CommandRun& game, std::size_t index, const std::vector<Stand>& stands) {
  std::vector<CountedStand> known;
  for (const Stand& stand : stands) {
    const PlacedStand* by_hand = game.unit(index).placing_of(stand.marker);
    const StandPose* tracked = find_stand(game.table(), stand.marker);
    if (by_hand != nullptr) {
      known.push_back({stand, {stand.marker, by_hand->pose}});
    } else if (tracked != nullptr && !game.unit(index).strays.contains(stand.marker) &&
               is_in_play(game.scenario().game(), tracked->pose.position_mm)) {
      known.push_back({stand, {stand.marker, tracked->pose}});
    }
  }
  return with_drawn_up(game.scenario().game().units[index], game.unit(index), game.unit(index).model,
                       std::move(known));
}

/// Whether a stand takes its place from the marked ones among `stands`, and so is given none of its own.
bool follows_markers(const Stand& stand, const std::vector<Stand>& stands) {
  return stand.marker < 0 && std::ranges::any_of(stands, [](const Stand& each) { return each.marker >= 0; });
}

/// The stands edge to edge about a centre, abreast or one behind another. A loose unit's tokens go at its
/// ends.
std::vector<CountedStand> drawn_up(const Unit& unit, const std::vector<Stand>& stands, bool in_column,
                                   const Pose& centre) {
  const auto size_mm = [&](const Stand& stand) { return in_column ? stand.depth_mm : stand.width_mm; };
  double whole_mm = 0;
  for (const Stand& stand : stands) whole_mm += size_mm(stand);
  const double gap_mm = unit.loose_mm && stands.size() == 2 ? std::max(0.0, unit.loose_mm->x - whole_mm) : 0;
  double along_mm = -(whole_mm + gap_mm) / 2;
  std::vector<CountedStand> row;
  for (const Stand& stand : stands) {
    const double middle_mm = along_mm + size_mm(stand) / 2;
    const Vec2 offset_mm = in_column ? Vec2{0, -middle_mm} : Vec2{middle_mm, 0};
    row.push_back({stand, {stand.marker, {centre.to_table(offset_mm), centre.heading_deg}}});
    along_mm += size_mm(stand) + gap_mm;
  }
  return row;
}

/// The stands as they lay, carried as one to a new centre and facing.
std::vector<CountedStand> carried(std::vector<CountedStand> stands, const Footprint& from, const Pose& to) {
  for (CountedStand& stand : stands) {
    Pose& pose = stand.at.pose;
    const Vec2 step = pose.position_mm - from.centre;
    pose = {to.to_table({dot(step, right_of(from.forward)), dot(step, from.forward)}),
            wrap_heading_deg(pose.heading_deg + to.heading_deg - heading_of(from.forward))};
  }
  return stands;
}

/// Stands that were last seen one by one, on their way into hiding, are in no formation worth keeping.
bool lies_together(const Unit& unit, const Footprint& footprint) {
  double room_mm = unit.loose_mm ? unit.loose_mm->x : 0;
  for (const Base& base : footprint.bases) room_mm += 2 * base.radius_mm;
  return footprint.bounds.radius <= room_mm;
}

/// Whichever of its models comes out of hiding will end the placing, so each is given a place.
void hide_spare_models(CommandRun& game, std::size_t index, const Pose& centre) {
  UnitState& state = game.unit(index);
  const std::vector<Stand> stands = all_stands(game.scenario().game().units[index]);
  for (const Stand& stand : stands) {
    if (!stand.goes_with(state.model) && !follows_markers(stand, stands) &&
        !is_read(game.scenario().game(), stand.marker, game.table()))
      state.placed.push_back({stand.marker, centre});
  }
}

void check_placing(CommandRun& game, std::size_t index, const std::vector<Stand>& stands) {
  const Game& listed = game.scenario().game();
  if (!is_in_play(listed, game.command().place_mm)) {
    throw InputError(fmt::format("That place is out of play; put {} on the table, which is {:g} by {:g} mm.",
                                 game.name(index), listed.table.width_mm, listed.table.depth_mm));
  }
  if (stands.empty())
    throw InputError(
        fmt::format("{} has no stand left to place; bring one back from the casualties.", game.name(index)));
  if (std::all_of(stands.begin(), stands.end(), [&](const Stand& stand) {
        return is_read(listed, stand.marker, game.table()) || follows_markers(stand, stands);
      })) {
    throw InputError(
        fmt::format("The camera sees {}; move its stands, or take them off the table and place it again.",
                    game.name(index)));
  }
}

void follow_swap(CommandRun& game, std::size_t index, int model) {
  const Game& listed = game.scenario().game();
  UnitState& state = game.unit(index);
  const UnitState before = state;
  const std::vector<CountedStand> old =
      last_known(game, index, stands_in_use(listed.units[index], state, state.model));
  take_model(game.scenario(), index, model, state);
  state.placed.clear();
  const bool changed = state.type != before.type || state.formation != before.formation;
  if (before.model >= 0) {
    const std::vector<CountedStand> place =
        old.empty() ? counted_stands(listed, index, state, game.table()) : old;
    // The old stands may be off the table, and the new ones all strays.
    if (!place.empty()) state.handover = {game.command().time_s, make_footprint(place, 0).centre};
    if (changed) state.set_mark("changed_formation", 1);
  }
  if (!changed && state.weapon == before.weapon) return;
  const std::string& word = state.type != before.type             ? state.type
                            : state.formation != before.formation ? state.formation
                                                                  : state.weapon;
  game.report("swap", index, fmt::format("{}: now {}.", game.name(index), word))
      .with("type", state.type)
      .with("weapon", state.weapon)
      .with("formation", state.formation);
}

void end_placings(CommandRun& game, std::size_t index) {
  UnitState& state = game.unit(index);
  const auto is_read_again = [&](const PlacedStand& placed) {
    return is_read(game.scenario().game(), placed.marker, game.table());
  };
  if (std::erase_if(state.placed, is_read_again) == 0) return;
  state.handover->time_s = game.command().time_s;
  const std::vector<CountedStand>& stands = game.field().unit(index).stands;
  if (std::any_of(stands.begin(), stands.end(), [](const CountedStand& stand) { return stand.by_hand; }))
    return;
  state.placed.clear();
  game.report("found", index, fmt::format("The camera sees {} again.", game.name(index)));
}

void remember_strays(CommandRun& game) {
  const Game& listed = game.scenario().game();
  const std::vector<std::vector<StandPose>> now = poses_by_unit(listed, game.table());
  const std::vector<std::vector<StandPose>> before = poses_by_unit(listed, game.earlier_table());
  for (std::size_t index = 0; index < now.size(); ++index) {
    UnitState& state = game.unit(index);
    state.counts_strays = game.command().edition == Edition::kBeforeStrays;
    const EarlierStands earlier{before[index], game.command().time_s};
    state.strays = strays_of(listed, index, state, now[index], &earlier).strays;
  }
}

}  // namespace

void place_by_hand(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  const Unit& listed = game.scenario().game().units[index];
  UnitState& state = game.unit(index);
  if (!listed.models.empty() && state.model < 0)
    take_model(game.scenario(), index, std::max(0, model_as_listed(listed, state)), state);
  const std::vector<Stand> stands = stands_in_use(listed, state, state.model);
  check_placing(game, index, stands);

  const std::vector<CountedStand> before = last_known(game, index, stands);
  std::optional<Footprint> from;
  if (!before.empty()) from = make_footprint(before, game.rules().least_agreement);
  const Vec2 to_mm = game.command().place_mm;
  const double across_table_deg = to_mm.y < game.scenario().game().table.depth_mm / 2 ? 90 : 270;
  const Pose centre{to_mm,
                    game.command().heading_deg.value_or(from ? heading_of(from->forward) : across_table_deg)};
  const auto is_known = [&](const Stand& stand) {
    return follows_markers(stand, stands) ||
           std::ranges::count(before, stand.marker, [](const CountedStand& each) { return each.at.marker; }) >
               0;
  };
  const bool keeps_order = std::ranges::all_of(stands, is_known) && lies_together(listed, *from) &&
                           state.mark("changed_formation") == 0;
  const std::vector<CountedStand> after =
      keeps_order ? carried(before, *from, centre)
                  : drawn_up(listed, stands, state.formation == "column" && !listed.loose_mm, centre);

  double distance_mm = from ? distance(from->centre, to_mm) : 0;
  state.placed.clear();
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (is_read(game.scenario().game(), after[i].at.marker, game.table())) continue;
    if (!follows_markers(after[i].stand, stands))
      state.placed.push_back({after[i].at.marker, after[i].at.pose});
    if (keeps_order)
      distance_mm = std::max(distance_mm, travel_mm(after[i].stand, before[i].at.pose, after[i].at.pose));
  }
  hide_spare_models(game, index, centre);
  state.handover = {game.command().time_s, to_mm};
  // Saying that a unit is still where it was last seen does not move it.
  if (distance_mm > game.rules().touch_mm) return enter_move(game, index, from, distance_mm);
  game.report("placed", index, fmt::format("{} was placed by hand.", game.name(index)));
}

void take_notice(CommandRun& game) {
  remember_strays(game);
  for (std::size_t index = 0; index < game.state().units.size(); ++index) {
    const std::optional<Handover> before = game.unit(index).handover;
    const int model = model_on_table(game.scenario().game(), index, game.unit(index), game.table());
    if (model != game.unit(index).model) follow_swap(game, index, model);
    end_placings(game, index);
    // The tracker reports no move of markers that it had not seen before.
    const UnitState& state = game.unit(index);
    if (game.command().kind == CommandKind::kNotice && state.handover != before && state.placed.empty())
      move_from_handover(game, index);
  }
}

}  // namespace vedette
