#pragma once

// Who may know what. A hidden unit is kept secret by judging and showing the game without it.

#include <set>
#include <span>
#include <vector>

#include "model/seat.h"
#include "rules/play/apply_command.h"

namespace vedette {

/// For each of the game's units, whether someone may know of it.
using KnownUnits = std::vector<bool>;

/// Whether a seat is a side's own, an ally's or the umpire's.
bool is_on_side(const Game& game, const Seat& seat, const std::string& side);
KnownUnits units_known_to(const Scenario& scenario, const GameState& state, const Seat& seat);
/// The place of a unit. Throws InputError for one that is not known, just as for one that does not exist.
std::size_t known_unit(const Scenario& scenario, const KnownUnits& known, const std::string& id);

/// The state with nothing of the other units in it but that they are `is_unknown`.
GameState known_state(const Scenario& scenario, const KnownUnits& known, GameState state);
/// The markers of the other units' stands.
std::set<int> unknown_markers(const Game& game, const KnownUnits& known);
std::vector<StandPose> known_stands(const Game& game, const KnownUnits& known, std::vector<StandPose> stands);

bool may_hear(const Game& game, const Seat& seat, const Event& event);
/// Makes an event secret if it tells of a unit that is hidden `after` its action, or of where one came from.
void mark_secret(const Scenario& scenario, const GameState& before, const GameState& after, Event& event);

struct Judgement : Step {
  bool is_secret = false;  ///< As in Action.
};

/// As `apply_command`, but no secret has a say in what is open, nor in the enemy's secrets. The open part of
/// the game is judged without the hidden units, and each side's hidden units by what that side knows. Only
/// the victory is judged on everything.
Judgement judge(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                const Command& command);

}  // namespace vedette
