#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/poses.h"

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
};

enum class MoveKind { kMove, kCharge, kReface, kCompulsory, kTidy };

/// As commands, events and rule files spell them, in the order of MoveKind.
const std::vector<std::string>& move_kind_names();

/// Something that a player, a token or the tracker tells the game. docs/game-commands.md says which members
/// each kind uses.
struct Command {
  std::string id;  ///< Chosen by the sender. A repeated id is applied once.
  CommandKind kind = CommandKind::kNote;
  double time_s = 0;
  std::string unit;
  std::string target;
  std::string side;
  std::string name;  ///< Of the roll to make or to modify, or of the kind of fire.
  std::string text;  ///< A note, or the umpire's reason.
  std::string of;    ///< The id of the command to undo; empty for the players' last.

  // What the dice did: the faces rolled, or the result, or a seed for Vedette to roll from.
  std::vector<int> rolls;
  std::vector<int> target_rolls;
  std::optional<int> hits;
  std::optional<int> target_hits;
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

  /// The stands that had shifted since the command before. The referee fills it in, so that the log alone
  /// says where everything stood.
  std::vector<StandPose> stands;
  /// It was recorded when every stand counted in its unit wherever it lay, and is judged so again. The
  /// recording says this of a whole sitting, so it is no part of the command's JSON.
  bool predates_strays = false;
};

/// The command that reports a move. `id` must be new to this game, resumed or not.
Command move_command(const Move& move, std::string id);

}  // namespace vedette
