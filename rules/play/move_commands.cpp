// What a move does to the game.

#include <set>

#include <fmt/format.h>

#include "model/error.h"
#include "rules/measuring/ground.h"
#include "rules/play/command_run.h"
#include "rules/play/move_kind.h"

namespace vedette {
namespace {

bool counts_as_moved(const RuleSet& rules, MoveKind kind) {
  const std::vector<MoveKind>& kinds = rules.movement.counts_as_moved;
  return std::count(kinds.begin(), kinds.end(), kind) > 0;
}

const std::string& name_of(MoveKind kind) { return move_kind_names()[static_cast<std::size_t>(kind)]; }

bool keeps_to_a_road(const Position& start, const Position& end, double touch_mm) {
  return std::any_of(start.neighbours.begin(), start.neighbours.end(),
                     [&](const Position::Neighbour& neighbour) {
                       return neighbour.piece->going == Going::kRoad && within(neighbour.gap_mm, touch_mm) &&
                              end.touches(*neighbour.piece, touch_mm);
                     });
}

/// Until the players keep the turns themselves, a new one begins when a unit moves again after its enemy has.
void infer_turn(CommandRun& game, std::size_t index, MoveKind kind) {
  const GameState& state = game.state();
  const Game& listed = game.scenario().game();
  bool enemy_has_moved = false;
  for (std::size_t other = 0; other < listed.units.size(); ++other) {
    enemy_has_moved =
        enemy_has_moved || (!game.scenario().are_friends(index, other) && !state.units[other].moves.empty());
  }
  const bool moves_again = !state.turns_kept && state.units[index].mark("moved") != 0 && enemy_has_moved;
  const bool is_willing = !game.is_present() || (kind != MoveKind::kCompulsory && kind != MoveKind::kTidy);
  if (!game.command().begins_turn.value_or(moves_again && is_willing)) return;
  // A charge that it has declared since its last move was meant for this one.
  const std::string target = is_about_to_charge(state.units[index]) ? state.units[index].charge_target : "";
  next_turn(game);
  game.unit(index).charge_target = target;
}

void check_length(CommandRun& game, std::size_t index) {
  const UnitState& state = game.unit(index);
  const MoveMade& last = state.moves.back();
  if (!game.rules().movement.is_binding || (last.kind != MoveKind::kMove && last.kind != MoveKind::kCharge))
    return;
  const double cost_mm = move_spent_mm(game.state(), index);
  const FieldUnit& unit = game.field().unit(index);
  const Allowance allowance = allowance_of(game.scenario(), game.state(), index, unit.profile.facts,
                                           {last.kind == MoveKind::kCharge, last.by_road});
  const double allowed_mm = state.allowance_mm.value_or(allowance.most_mm());
  const double sigma_mm = unit.position ? sigma_of_move_mm(unit.footprint(), cost_mm) : 0;
  if (within(cost_mm - kSigmas * sigma_mm, allowed_mm)) return;
  const Scenario& scenario = game.scenario();
  game.report("warning", index,
              fmt::format("{} used {} of movement, and had {}.", game.name(index),
                          game.field().measured_text(cost_mm), scenario.length_text(allowed_mm)))
      .with("rule", std::string("over-long"))
      .with("cost_mm", tenths(cost_mm))
      .with("allowance_mm", tenths(allowed_mm));
}

void check_turn_and_orders(CommandRun& game, std::size_t index) {
  const Game& listed = game.scenario().game();
  const std::string& side = listed.units[index].side;
  const std::string active = active_side(game.scenario(), game.state());
  if (!active.empty() && !are_friends(listed, active, side))
    game.warn(index, fmt::format("moved while it was the turn of {}", active));
  const auto orders = game.state().orders.find(side);
  if (orders == game.state().orders.end()) return;
  std::set<std::pair<std::string, std::string>> ordered;
  for (std::size_t i = 0; i < listed.units.size(); ++i) {
    const Unit& unit = listed.units[i];
    if (unit.side == side && game.unit(i).mark("moved") != 0 && !game.field().unit(i).profile.is_leader)
      ordered.emplace(unit.brigade, unit.brigade.empty() ? unit.id : "");
  }
  if (std::ssize(ordered) > orders->second)
    game.warn(index,
              fmt::format("took order {} of the {} that {} rolled", ordered.size(), orders->second, side));
}

void follow_move(CommandRun& game, std::size_t index, const MoveMade& made, const GroundCost& ground,
                 bool nears_enemy) {
  // With nobody keeping turns nobody would rally a unit either, so the rules' verdicts are only told.
  const bool only_tell = !game.state().turns_kept;
  const auto with_move = [&](std::optional<std::size_t> enemy) {
    Parties parties = game.parties(index, enemy);
    parties.action[ActionFact::kCharging] = fact(made.kind == MoveKind::kCharge);
    parties.action[ActionFact::kByRoad] = fact(made.by_road);
    parties.action[ActionFact::kBadGoing] = fact(ground.bad_going);
    parties.action[ActionFact::kNearsEnemy] = fact(nears_enemy);
    parties.action[ActionFact::kRefacing] = fact(made.kind == MoveKind::kReface);
    return parties;
  };
  if (ground.closed) game.warn(index, "went straight over ground that is closed to it, unless it went round");
  game.follow(Occasion::kMoved, with_move({}), only_tell);
  if (!game.has_consequences(Occasion::kCameNear) || !game.field().unit(index).fights()) return;
  constexpr double kNearMm = 300;
  const Circle bounds = game.field().unit(index).footprint().bounds;
  for (const std::size_t other : game.field().bodies_near({bounds.centre, bounds.radius + kNearMm})) {
    const Field& field = game.field();
    if (other >= field.unit_count() || !field.body(other).present ||
        game.scenario().are_friends(index, other))
      continue;
    game.follow(Occasion::kCameNear, with_move(other), only_tell);
  }
}

void look_round(CommandRun& game, std::size_t index) {
  const Game& listed = game.scenario().game();
  if (const FieldUnit& unit = game.field().unit(index); unit.position) {
    if (const Zone* exit =
            zone_at(listed, ZoneKind::kExit, listed.units[index].side, unit.footprint().centre)) {
      game.unit(index).status = UnitStatus::kExited;
      game.report("exit", index, fmt::format("{} left by {}.", game.name(index), exit->name))
          .with("zone", exit->name);
    }
  }
  for (std::size_t other = 0; other < listed.units.size(); ++other) {
    if (game.unit(other).hidden && game.field().unit(other).position && !seen_by(game.field(), other).empty())
      game.reveal(other);
  }
}

void set_moved(const RuleSet& rules, UnitState& state, bool had_moved) {
  const auto counts = [&](const MoveMade& made) { return counts_as_moved(rules, made.kind); };
  state.set_mark("moved", had_moved || std::any_of(state.moves.begin(), state.moves.end(), counts) ? 1 : 0);
}

}  // namespace

const Zone* zone_at(const Game& game, ZoneKind kind, const std::string& side, Vec2 point) {
  for (const Zone& zone : game.zones) {
    if (zone.kind == kind && is_open_to(game, zone, side) && covers(zone.outline_mm, point)) return &zone;
  }
  return nullptr;
}

void enter_move(CommandRun& game, std::size_t index, const std::optional<Footprint>& from,
                double distance_mm) {
  const auto read = [&] {
    return from && game.field().unit(index).position
               ? read_move_from(game.field(), index, *from, game.command().edition)
               : MoveReading();
  };
  const int turn = game.state().turn;
  MoveReading reading = read();
  infer_turn(game, index, game.command().move_kind.value_or(reading.kind));
  if (game.state().turn != turn) reading = read();
  const Field& field = game.field();
  const FieldUnit& unit = field.unit(index);
  MoveMade made{.distance_mm = distance_mm};
  GroundCost ground;
  if (unit.position && from) {
    const Position start = field.position_at(*from);
    made.kind = reading.kind;
    made.start_mm = quarter_point(game.rules(), start.footprint);
    made.by_road =
        made.kind != MoveKind::kCharge && keeps_to_a_road(start, *unit.position, game.rules().touch_mm);
    if (!made.by_road)
      ground = ground_cost(field, field.terrain_bodies(), unit.profile,
                           Ray({start.footprint.centre, unit.footprint().centre}), nullptr);
  }
  made.kind = game.command().move_kind.value_or(made.kind);
  made.cost_mm = ground.move_needed_mm(made.distance_mm);
  const char* verb = std::array{"moved", "charged", "changed facing, moving", "fell back",
                                "tidied up, moving"}[static_cast<std::size_t>(made.kind)];
  Event& event = game.report(
      "move", index, fmt::format("{} {} {}.", game.name(index), verb, field.measured_text(made.distance_mm)));
  event.with("distance_mm", tenths(made.distance_mm)).with("kind", name_of(made.kind));
  if (game.command().kind == CommandKind::kPlace) event.with("by_hand", true);

  UnitState& state = game.unit(index);
  if (state.status != UnitStatus::kInPlay) return;
  state.moves.push_back(made);
  state.must_move = state.must_move && made.kind != MoveKind::kCompulsory;
  if (made.kind == MoveKind::kCharge) state.charge_target = charged_enemy(field, index);
  set_moved(game.rules(), state, state.mark("moved") != 0);
  if (counts_as_moved(game.rules(), made.kind)) {
    check_length(game, index);
    check_turn_and_orders(game, index);
    follow_move(game, index, made, ground, reading.nears_enemy);
  }
  look_round(game, index);
}

void correct_move(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  UnitState& state = game.unit(index);
  if (state.moves.empty())
    throw InputError(
        fmt::format("{} made no move this turn; mark it as having moved instead.", game.name(index)));
  const MoveKind kind = game.command().move_kind.value_or(MoveKind::kMove);
  const bool was_charge = std::exchange(state.moves.back().kind, kind) == MoveKind::kCharge;
  if (was_charge) state.charge_target.clear();
  if (kind == MoveKind::kCharge) state.charge_target = charged_enemy(game.field(), index);
  set_moved(game.rules(), state, false);
  const char* what = std::array{"an ordinary one", "a charge", "a turn on the spot", "compulsory",
                                "only tidying"}[static_cast<std::size_t>(kind)];
  game.report("correction", index, fmt::format("The last move of {} was {}.", game.name(index), what))
      .with("kind", name_of(kind));
  check_length(game, index);
}

}  // namespace vedette
