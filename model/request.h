#pragma once

// Whatever anyone can ask of a running game. docs/reference/game-commands.md says what each does.

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "model/command.h"
#include "model/game_stage.h"

namespace vedette {

struct SetStage {
  std::optional<GameStage> stage;  ///< Without one, it only asks.
};

struct LoseStand {
  int marker = 0;
};

/// Says that a stand which is missing, or out of sight, is not a casualty.
struct KeepStand {
  int marker = 0;
};

/// Says that a unit is where this stand lies, apart from the rest.
struct FollowStand {
  int marker = 0;
};

struct SelectUnit {
  std::string unit;      ///< Empty makes the overlay quiet.
  bool in_full = false;  ///< All that it can do, and not only its best.
};

struct LayTape {
  std::optional<std::pair<Vec2, Vec2>> ends_mm;  ///< Without them, it is put away.
};

struct ShowTerrain {
  bool on = true;
};

struct ShowRanges {
  bool on = true;
};

struct ShowLengthsIn {
  bool inches = true;
};

/// Says at which of the `edge_names` a side's players sit.
struct SetEdge {
  std::string side;
  std::size_t edge = 0;
};

struct SavePosition {
  std::string name;
};

struct ListPositions {};

struct LayOut {
  bool on = true;
  std::string name;
  std::filesystem::path file;  ///< In place of the name.
};

struct AddPhotograph {
  std::string jpeg_base64;
  std::string caption;
  std::string taken_at;
  std::optional<int> turn;  ///< Without one, it goes by its time.
};

/// A correction to the report.
struct Amend {
  // What is corrected: one of these seven.
  std::optional<int> event;
  std::optional<std::string> of;  ///< A command's id; `kind` and `says` choose among its events.
  std::optional<int> photograph;
  std::optional<int> turn;
  std::optional<std::string> part;
  std::optional<int> note;           ///< One that `add_note` added.
  std::optional<std::string> guess;  ///< The name that the report gives to one of its guesses.

  std::optional<std::string> kind, says;
  std::optional<int> last_turn;  ///< If the text or heading of `turn` stands for several.
  /// The players' words that the new text or heading was written over; empty for Vedette's. If they are
  /// others by now, it is refused.
  std::optional<std::string> was;
  bool secret = false;  ///< The text or heading is for the umpire's report alone.

  // The changes.
  bool restore = false;  ///< Takes back all earlier ones.
  std::optional<std::string> text, heading, add_note;
  std::optional<bool> strike;
  std::optional<int> to_turn, hits, target_hits, total, target_total;
  std::optional<std::string> outcome;

  friend bool operator==(const Amend&, const Amend&) = default;
};

struct Request {
  std::variant<Command, SetStage, LoseStand, KeepStand, FollowStand, SelectUnit, LayTape, ShowTerrain,
               ShowRanges, ShowLengthsIn, SetEdge, SavePosition, ListPositions, LayOut, AddPhotograph, Amend>
      what;
  std::string id;  ///< Chosen by the sender. A repeated id is applied once.
  /// The `version` of the state that it answers. Without one, it is never stale.
  std::optional<std::string> after;
};

/// The table's edges. The players at each look along 90 degrees times its place in the list.
const std::vector<std::string>& edge_names();

}  // namespace vedette
