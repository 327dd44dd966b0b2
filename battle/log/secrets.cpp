#include "battle/log/secrets.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"

namespace vedette {
namespace {

/// Judges one command once for each who knows of other units than the rest do.
class SecretJudge {
 public:
  SecretJudge(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
              const Command& command)
      : scenario_(scenario), before_(state), table_(table), command_(command) {
    for (const std::string& id : {command.unit, command.target}) {
      if (!id.empty()) parties_.push_back(scenario.unit_index(id));
    }
  }

  Judgement judge() const {
    std::optional<Judgement> secret = in_secret();
    Judgement judgement = secret ? std::move(*secret) : in_the_open();
    Step end = settle_victory(scenario_, judgement.state, table_, command_, !judgement.is_secret);
    judgement.state = std::move(end.state);
    std::ranges::move(end.events, std::back_inserter(judgement.events));
    return judgement;
  }

 private:
  const Unit& listed(std::size_t unit) const { return scenario_.game().units[unit]; }

  Step as_known_to(const Seat& seat, std::optional<bool> begins_turn) const {
    KnownUnits known = units_known_to(scenario_, before_, seat);
    for (const std::size_t party : parties_) known[party] = true;
    Command command = command_;
    command.begins_turn = begins_turn;
    command.stands = known_stands(scenario_.game(), known, std::move(command.stands));
    for (std::size_t unit = 0; unit < known.size() && command.kind == CommandKind::kInitiative; ++unit) {
      if (!known[unit] && is_on_side(scenario_.game(), command.seat, listed(unit).side))
        command.values.erase(listed(unit).id);
    }
    return carry_out(scenario_, known_state(scenario_, known, before_),
                     known_stands(scenario_.game(), known, {table_.begin(), table_.end()}), command);
  }

  /// Takes these units, and the events that befell them, from another's judgement.
  void take(const std::vector<std::size_t>& units, Step from, Step& into) const {
    for (const std::size_t unit : units) into.state.units[unit] = std::move(from.state.units[unit]);
    for (Event& event : from.events) {
      if (!event.unit.empty() && std::ranges::count(units, scenario_.unit_index(event.unit)) > 0)
        into.events.push_back(std::move(event));
    }
  }

  /// Nothing, unless a hidden unit acts and stays hidden. It then changes nothing that is open.
  std::optional<Judgement> in_secret() const {
    if (command_.unit.empty() || !before_.units[parties_.front()].hidden) return std::nullopt;
    Step own = as_known_to({Role::kSide, listed(parties_.front()).side}, false);
    if (!own.state.units[parties_.front()].hidden) return std::nullopt;
    Judgement judgement{{before_, {}}, true};
    judgement.state.overrides = own.state.overrides;
    judgement.state.modifiers = own.state.modifiers;
    std::vector<std::size_t> still_hidden;
    for (std::size_t unit = 0; unit < before_.units.size(); ++unit) {
      if (own.state.units[unit].hidden && !own.state.units[unit].is_unknown) still_hidden.push_back(unit);
    }
    take(still_hidden, std::move(own), judgement);
    return judgement;
  }

  Judgement in_the_open() const {
    Judgement judgement{as_known_to({}, command_.begins_turn)};
    std::vector<UnitState>& units = judgement.state.units;
    for (const std::string& side : scenario_.sides()) {
      std::vector<std::size_t> own;
      for (std::size_t unit = 0; unit < units.size(); ++unit) {
        if (units[unit].is_unknown && are_friends(scenario_.game(), side, listed(unit).side))
          own.push_back(unit);
      }
      if (own.empty()) continue;
      try {
        take(own, as_known_to({Role::kSide, side}, judgement.state.turn != before_.turn), judgement);
      } catch (const InputError&) {
        // With their help the command would have taken other dice, and to say so would give them away.
        take(own, {before_, {}}, judgement);
      }
    }
    return judgement;
  }

  const Scenario& scenario_;
  const GameState& before_;
  std::span<const StandPose> table_;
  const Command& command_;
  std::vector<std::size_t> parties_;  ///< The command's unit and target.
};

}  // namespace

bool is_on_side(const Game& game, const Seat& seat, const std::string& side) {
  return seat.is_umpire() || (seat.role == Role::kSide && are_friends(game, seat.side, side));
}

KnownUnits units_known_to(const Scenario& scenario, const GameState& state, const Seat& seat) {
  KnownUnits known(state.units.size());
  for (std::size_t unit = 0; unit < known.size(); ++unit)
    known[unit] =
        !state.units[unit].hidden || is_on_side(scenario.game(), seat, scenario.game().units[unit].side);
  return known;
}

std::size_t known_unit(const Scenario& scenario, const KnownUnits& known, const std::string& id) {
  std::vector<std::string> ids;
  for (std::size_t unit = 0; unit < known.size(); ++unit) {
    if (known[unit] && ids.emplace_back(scenario.game().units[unit].id) == id) return unit;
  }
  throw InputError(fmt::format("The game has no unit \"{}\"; {}.", id, suggest(id, ids)));
}

GameState known_state(const Scenario& scenario, const KnownUnits& known, GameState state) {
  for (std::size_t unit = 0; unit < known.size(); ++unit) {
    if (known[unit]) continue;
    const Unit& listed = scenario.game().units[unit];
    state.units[unit] = {.status = UnitStatus::kReserve,
                         .hidden = true,
                         .is_unknown = true,
                         .type = listed.type,
                         .weapon = listed.weapon,
                         .formation = listed.formation,
                         .morale = opening_morale(scenario),
                         .figures = listed.full_figures.value_or(0)};
  }
  return state;
}

std::set<int> unknown_markers(const Game& game, const KnownUnits& known) {
  std::set<int> unknown;
  for (std::size_t unit = 0; unit < known.size(); ++unit) {
    if (known[unit]) continue;
    for (const Stand& stand : game.units[unit].stands) unknown.insert(stand.marker);
  }
  return unknown;
}

std::vector<StandPose> known_stands(const Game& game, const KnownUnits& known,
                                    std::vector<StandPose> stands) {
  const std::set<int> unknown = unknown_markers(game, known);
  std::erase_if(stands, [&](const StandPose& stand) { return unknown.contains(stand.marker); });
  return stands;
}

bool may_hear(const Game& game, const Seat& seat, const Event& event) {
  return !event.secret || seat.is_umpire() ||
         (!event.known_to.empty() && is_on_side(game, seat, event.known_to));
}

void mark_secret(const Scenario& scenario, const GameState& before, const GameState& after, Event& event) {
  std::vector<std::size_t> hidden;
  for (const std::string& id : {event.unit, event.word("target")}) {
    if (id.empty()) continue;
    const std::size_t unit = scenario.unit_index(id);
    const bool counts_before = event.kind == "move" || event.secret;
    if (after.units[unit].hidden || (counts_before && before.units[unit].hidden)) hidden.push_back(unit);
  }
  if (hidden.empty()) return;
  event.secret = true;
  if (scenario.are_friends(hidden.front(), hidden.back()))
    event.known_to = scenario.game().units[hidden.front()].side;
}

Judgement judge(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                const Command& command) {
  const bool has_secrets =
      command.edition == Edition::kPresent && std::ranges::any_of(state.units, &UnitState::hidden);
  Judgement judgement = has_secrets ? SecretJudge(scenario, state, table, command).judge()
                                    : Judgement{apply_command(scenario, state, table, command)};
  for (Event& event : judgement.events) mark_secret(scenario, state, judgement.state, event);
  return judgement;
}

}  // namespace vedette
