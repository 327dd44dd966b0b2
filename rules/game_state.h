#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/strays.h"
#include "rules/geometry/aspect.h"
#include "rules/scenario.h"

namespace vedette {

struct Stat;

enum class UnitStatus { kInPlay, kReserve, kExited, kLost };

/// As commands and the state spell them, in the order of UnitStatus.
const std::vector<std::string>& unit_status_names();

/// A move made this turn.
struct MoveMade {
  MoveKind kind = MoveKind::kMove;
  double distance_mm = 0;
  double cost_mm = 0;  ///< The distance with what the ground cost.
  bool by_road = false;
  Vec2 start_mm;  ///< Where the unit's centre was, or its leader point if the rules have one.
  friend bool operator==(const MoveMade&, const MoveMade&) = default;
};

/// A stand whose position a player gave.
struct PlacedStand {
  int marker = 0;
  Pose pose;
  friend bool operator==(const PlacedStand&, const PlacedStand&) = default;
};

/// Where a unit was when its models were swapped, or a player placed it. The tracker measures a move from
/// where it last saw the markers, so one that began before this is measured from here instead.
struct Handover {
  double time_s = 0;
  Vec2 centre_mm;
  friend bool operator==(const Handover&, const Handover&) = default;
};

/// What one line of the rules did to a unit because of some losses, so that it can go back with them. Each
/// array is what was, and what it became.
struct Aftermath {
  std::string rule;    ///< Empty if the unit simply lost its last figure.
  std::string victim;  ///< The unit whose losses they were.
  int turn = 0;
  std::array<int, 2> strength{};  ///< The victim's figures less its hits.
  bool is_of_witness = false;     ///< The line is for those who see the victim lost.
  bool lost = false;
  bool must_move = false;
  std::array<std::string, 2> morale;
  std::array<std::string, 2> formation;
  std::map<std::string, std::array<int, 2>> marks;
  std::array<std::vector<std::string>, 2> rolls_due;
  friend bool operator==(const Aftermath&, const Aftermath&) = default;
};

/// What a camera cannot see of a unit.
struct UnitState {
  UnitStatus status = UnitStatus::kInPlay;
  bool hidden = false;
  /// This state is for someone who may not know of the unit, and says nothing of it.
  bool is_unknown = false;
  std::string type;
  std::string weapon;
  std::string formation;
  std::string morale;
  int figures = 0;
  int hits = 0;                      ///< Taken so far, where the rule set counts hits and not figures.
  int just_lost = 0;                 ///< To the last volley or melee of this turn.
  std::map<std::string, int> marks;  ///< "moved", "has_fired", "chips" and so on. Those at 0 are left out.
  std::vector<MoveMade> moves;
  std::optional<double> allowance_mm;  ///< What its movement dice gave this turn.
  bool must_move = false;              ///< It owes a compulsory move.
  std::vector<std::string> rolls_due;  ///< Tests that the rules now call for.
  std::string declared_target;         ///< The unit that it said it would shoot at or charge this turn.
  std::string charge_target;           ///< The unit that it charges this turn, whether declared or seen to.
  int untested_losses = 0;             ///< Those that its `rolls_due` have been called for.
  std::string card;                    ///< Dealt to it this turn.
  bool activated = false;              ///< This turn; its card is then face up.
  std::map<int, int> fallen_stands;    ///< Figures lost with each marker that is a casualty.
  Strays strays;
  bool counts_strays = false;  ///< The last command was of an edition before strays.
  int model = -1;              ///< Which of the unit's `models` is in use; -1 until one is seen.
  std::vector<PlacedStand> placed;
  std::optional<Handover> handover;
  std::vector<Aftermath> aftermath;  ///< The oldest first.
  friend bool operator==(const UnitState&, const UnitState&) = default;

  int mark(const std::string& name) const;
  void set_mark(const std::string& name, int value);
  /// Where a player put this stand; null if nobody did.
  const PlacedStand* placing_of(int marker) const;
};

/// The umpire's or the players' own answers for one pair, until the turn ends.
struct Override {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<double> range_mm, gap_mm, charge_chance;
  std::optional<std::string> band;
  std::optional<bool> in_arc, enfilade, blocked, cover, can_fire;
  std::optional<int> dice, hit_on, under_template;
  std::optional<double> bearing, target_bearing;
  std::optional<Aspect> aspect;
  std::string mount;  ///< The one weapon or figure that it is for; empty for all.
  std::string by = "the umpire";
  friend bool operator==(const Override&, const Override&) = default;
};

/// A modifier that the umpire or the players added, until the turn ends.
struct UmpireModifier {
  std::string applies_to;  ///< "fire", "melee", "move", or the name of a roll.
  std::string unit;        ///< With `side` empty too, it is for everyone.
  std::string side;
  double add = 0;
  bool halve = false;
  std::string why;
  std::string by = "the umpire";
  friend bool operator==(const UmpireModifier&, const UmpireModifier&) = default;

  /// As it stands in a `why`.
  std::string reason() const;
};

struct Victory {
  std::string side;  ///< Empty for a draw.
  std::string why;
  friend bool operator==(const Victory&, const Victory&) = default;
};

/// All that is known of a game but where the stands are.
struct GameState {
  int turn = 1;
  std::size_t phase = 0;
  bool turns_kept = false;  ///< The players have advanced a phase or turn, so turns are no longer inferred.
  std::string first_side;   ///< Who has the initiative; empty until that is settled.
  std::string drawn_side;   ///< Whose card is up, where cards activate units.
  bool are_cards_dealt = false;           ///< Vedette has dealt the units theirs this turn.
  std::vector<std::string> cards_out;     ///< Drawn since the deck was shuffled.
  std::map<std::string, int> orders;      ///< Rolled by each side this turn.
  std::map<std::string, double> values;   ///< Of the whole game, where they are not the usual.
  std::vector<UnitState> units;           ///< In the order of the game's units.
  std::vector<std::string> zone_holders;  ///< In the order of the game's zones; empty for nobody.
  std::vector<Override> overrides;
  std::vector<UmpireModifier> modifiers;
  std::optional<Victory> victory;
  /// The rolls that come once a turn and have been made, each with the number of moves that came before it.
  std::map<std::string, int> rolls_made;
  int settled_turn = 0;  ///< The latest whose fighting the players have confirmed.
  friend bool operator==(const GameState&, const GameState&) = default;
};

/// The morale of a unit that nothing has befallen.
const std::string& opening_morale(const Scenario& scenario);
/// The state that the game file describes.
GameState opening_state(const Scenario& scenario);

/// The strength of a side and its allies, leaders aside.
struct Army {
  int units = 0;  ///< With the objectives that count as units.
  int units_lost = 0;
  int figures = 0;
  int figures_lost = 0;
};

Army army_of(const Scenario& scenario, const GameState& state, const std::string& side);

/// What the umpire's modifiers come to for one unit.
struct Adjustment {
  double add = 0;
  int halvings = 0;
};

/// `applies_to` is as in UmpireModifier. Adds the umpire's reasons to `why`, unless it is null.
Adjustment umpire_adjustment(const Scenario& scenario, const GameState& state, std::size_t unit,
                             std::string_view applies_to, std::vector<std::string>* why);

/// A value of the whole game as it now is, and that as players say it: "towards the far edge".
double value_of(const GameState& state, const Stat& value);
std::string value_text(const Scenario& scenario, const GameState& state, const Stat& value);

/// The name of the present phase.
std::string phase_name(const Scenario& scenario, const GameState& state);
/// The side whose turn it is; empty when both act, or when the initiative is not settled.
std::string active_side(const Scenario& scenario, const GameState& state);

}  // namespace vedette
