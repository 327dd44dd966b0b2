#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/poses.h"
#include "model/seat.h"

namespace vedette {

enum class CommandKind {
  kMove,         ///< The tracker measured a move.
  kCorrectMove,  ///< A unit's last move was of another kind.
  kSet,
  kCasualties,
  kDeclare,
  kFire,
  kMelee,
  kRoll,
  kInitiative,
  kActivate,
  kNextPhase,
  kNextTurn,
  kOverride,
  kModifier,
  kNote,
  kUndo,
  kPlace,   ///< A player says where a unit is whose markers cannot be read.
  kNotice,  ///< The tracker shows that a unit's models were swapped, or that its markers are read again.
  kSettle,  ///< The players say what came of a turn's fighting.
};

enum class MoveKind { kMove, kCharge, kReface, kCompulsory, kTidy };

/// As commands, events and rule files spell them, in the order of MoveKind.
const std::vector<std::string>& move_kind_names();

/// The ways in which commands have been judged. One that was recorded is judged as it was then.
enum class Edition {
  kBeforeStrays,   ///< Every stand counted in its unit, wherever it lay.
  kBeforeSecrets,  ///< Hidden units counted in others' tests, and an undo judged all later commands afresh.
  kPresent,
};

/// When something happened that the players tell of afterwards.
struct Hindsight {
  int turn = 1;
  double time_s = 0;
};

/// Something that a player, a token or the tracker tells the rules. docs/reference/game-commands.md says
/// which members each kind uses.
struct Command {
  std::string id;  ///< Chosen by the sender. A repeated id is applied once.
  CommandKind kind = CommandKind::kNote;
  double time_s = 0;
  std::string unit;
  std::string target;
  std::string side;
  std::string name;     ///< Of the roll to make or to modify, or of the kind of fire.
  std::string text;     ///< A note, or the umpire's reason.
  std::string of;       ///< The id of the command to undo; empty for the sender's last.
  bool agreed = false;  ///< That what rests on that command goes with it, or that what is settled changes.

  // What the dice did: the faces rolled, or the result, or a seed for Vedette to roll from.
  std::vector<int> rolls;
  std::vector<int> target_rolls;
  std::optional<int> hits;
  std::optional<int> target_hits;
  std::vector<int> hits_by_throw;  ///< The parts of `hits` in a melee, if the players gave them.
  std::vector<int> target_hits_by_throw;
  std::optional<int> total;
  std::string outcome;
  std::optional<int> seed;

  std::map<std::string, std::string> values;  ///< What to set or override; each side's or unit's card.
  double add = 0;
  bool halve = false;

  Move move;
  std::optional<MoveKind> move_kind;

  Vec2 place_mm;                      ///< Where a unit's centre is put.
  std::optional<double> heading_deg;  ///< Which way it then faces; as before, if not given.

  /// With this the command is a fact: it has no dice, and leaves no test or fall back owed.
  std::optional<Hindsight> hindsight;
  std::vector<Command> facts;     ///< Those that settle a turn.
  std::vector<int> markers_lost;  ///< The stands that went with their losses.

  // The battle fills in the rest.

  /// The stands that had shifted since the command before, so that the log alone says where everything stood.
  std::vector<StandPose> stands;
  Seat seat = umpire_seat();
  Edition edition = Edition::kPresent;
  bool keeps_gaps_secret = false;   ///< Ranges are off, so no event may give one away.
  std::optional<bool> begins_turn;  ///< Whether a move does, if that is not left to be inferred.
};

/// The command that reports a move. `id` must be new to this game, resumed or not.
Command move_command(const Move& move, std::string id);

}  // namespace vedette
