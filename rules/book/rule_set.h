#pragma once

// A rule set as its files give it. docs/reference/house-rules.md describes each part under the same name.
// Lengths are in the set's own measure unless their name says otherwise.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/game.h"
#include "rules/book/attack_rules.h"

namespace vedette {

struct RuleSet;

enum class TroopClass { kFoot, kHorse, kGun, kWagon, kLeader };

/// A weapon that a unit has beside its usual one.
struct Arm {
  std::string id;
  std::string weapon;
  int figures = 0;         ///< Who carry it in place of the usual one; none if it is mounted.
  double bearing_deg = 0;  ///< Which way it points, to the right of straight ahead.
  std::optional<double> half_arc_deg;
  std::map<std::string, double> stats;

  /// The mark that a mounted one leaves, since each may fire by itself.
  std::string fired_mark() const { return "fired_" + id; }
};

struct UnitType {
  std::string id;
  TroopClass troop_class = TroopClass::kFoot;
  std::string weapon;
  bool fixed_weapon = false;
  std::string formation;
  int figures = 1;
  std::map<std::string, double> stats;
  std::vector<Arm> arms;
};

/// A number that a type, a weapon or a unit may give, such as its move: "stat_" and its id in expressions. Or
/// one of the whole game, such as the wind: "game_" and its id.
struct Stat {
  std::string id;
  std::string name;
  std::size_t slot = 0;
  bool is_length = false;
  bool is_heading = false;
  double usual = 0;
  /// What a roster or a game file may call it: its id, its name, and then its earlier names.
  std::vector<std::string> keys;
};

struct Weapon {
  struct Band {
    int kind = 0;  ///< Its place among the kinds of "band".
    Expression range;
  };
  /// One way to fire it, such as canister.
  struct Fire {
    int kind = -1;  ///< Its place among the kinds of "fire"; -1 if the weapon has only the one.
    std::vector<Band> bands;
  };

  std::string id;
  std::string formation;
  std::vector<Fire> fires;
  std::map<std::string, double> stats;
  std::optional<Expression> template_width;
};

/// A flag or a counter that commands and effects set.
struct Mark {
  std::string id;
  std::string means;
  std::size_t slot = 0;
  bool lasts_one_turn = false;
  std::optional<Expression> never;
  bool is_quiet = false;  ///< The lists of units do not show it.
};

/// A name for a condition or a sum.
struct Trait {
  std::size_t slot = 0;
  Expression value;
  bool needs_survey = false;
};

enum class Whom { kFriends, kEnemies, kOwnLeaders, kLostFriends };

/// Where another unit must be, to be counted.
enum class Where { kAnywhere, kAhead, kFacing, kOnFlank, kBehind, kOverlapping };

/// A count of the other units round a unit.
struct Nearby {
  std::size_t slot = 0;
  Whom whom = Whom::kFriends;
  Where where = Where::kAnywhere;
  std::optional<Expression> within;
  bool in_sight = false;
  Expression count;               ///< What each of them adds.
  bool has_consequences = false;  ///< A consequence, or an army's breaking, rests on it.
};

struct TerrainRule {
  Going going = Going::kOpen;
  bool cover = false;
  bool blocks_sight = false;
  bool makes_gaps = false;
  bool fortified = false;
  double height = 0;
};

/// Where sight runs over the ground, and hills do not block by their outlines.
enum class TrueSight { kNever, kWhereMeasured, kAlways };

struct GroundRules {
  TrueSight true_sight = TrueSight::kNever;
  double figure_height_mm = 0;
  Formula eye, top;  ///< Above the ground, in figures' heights.
  double hill_from_mm = 0;
  double uphill_from_mm = 0;
};

/// What a going costs a unit.
struct GoingCost {
  double speed = 1;       ///< While in it.
  double cost_mm = 0;     ///< For each piece met.
  double whole_move = 1;  ///< The share of the move that is left, once, if any is met.
  bool closed = false;
};

struct GoingRule : Clause {
  std::vector<Going> on;
  GoingCost cost;

  /// "half speed", "closed".
  std::string effect_text(const RuleSet& rules) const;
};

struct MovementRules {
  DiceFormula dice;
  Formula distance;
  std::vector<GoingRule> going;
  std::vector<MoveKind> counts_as_moved;
  bool is_binding = true;  ///< Otherwise no move is too long.
};

struct ChargeRules {
  Formula cannot, needs_arc, through_friends, reach, wheel, least_move;
  bool reads_sight = false;
};

/// What an outcome does to a unit.
struct Effects {
  std::string formation;
  std::string morale;
  std::vector<std::pair<std::string, Expression>> marks;
  std::vector<std::pair<std::string, Expression>> values;
  std::optional<Expression> hits, recover, retire, orders, lost;
  std::optional<Dice> retire_dice;
  std::vector<std::string> rolls_due;
};

struct Outcome : Clause {
  bool passes = false;
  bool warns = false;
  bool is_quiet = false;  ///< It only keeps a count, which is worth no event.
  Effects unit;
  Effects target;
};

enum class Partner { kNobody, kLeader, kEnemy };

/// Who may make a roll only once in a turn.
enum class OnceATurn { kNo, kEach, kAll };

/// A test or a roll of the set's own: morale, orders, evading.
struct RollRules {
  std::string id;
  std::string name;
  Partner with = Partner::kNobody;
  bool for_side = false;
  Formula cannot, modifiers, against;
  DiceFormula dice;
  std::vector<Outcome> outcomes;  ///< The last that applies is the result.
  Effects on_failure;             ///< Beside those of any outcome that does not pass.
  OnceATurn once_a_turn = OnceATurn::kNo;
};

/// What `vedette odds` can be asked under any rule set, beside the set's own rolls.
const std::vector<std::string>& built_in_questions();

/// When the rules look for consequences.
enum class Occasion {
  kMoved,
  kCameNear,
  kDeclaredCharge,
  kFired,
  kShotAt,
  kHit,
  kFought,
  kSawFriendLost,
  kTurnEnds,
  kCardsTurned,
  kCount
};

/// As rule files spell them, in the order of Occasion.
const std::vector<std::string>& occasion_names();

enum class Initiative { kNone, kRoll, kDeal, kDraw };
enum class Actor { kBoth, kFirst, kSecond, kDrawn };

struct Phase {
  std::string id;
  std::string name;
  Actor actor = Actor::kBoth;
};

struct ArmyRules {
  Formula breaks;              ///< When a side can fight no more.
  Formula points;              ///< What a unit's losses are worth to the enemy.
  bool points_decide = false;  ///< A break ends the game on points, and not by concession.
};

enum class Losses {
  kFigures,
  kHits,    ///< Units take hits, and keep their figures.
  kEither,  ///< Hits for a unit whose figures neither the game nor its type gives.
};

struct RuleSet {
  std::string name;
  std::vector<std::string> credits;
  std::vector<std::string> reminders;
  std::vector<std::string> warnings;  ///< Sentences about what is allowed, but looks like a slip.
  double unit_mm = kMmPerInch;
  std::string unit_suffix;
  double base_width_mm = 0;  ///< 0: each unit's own first stand.
  double touch_mm = 0;
  double least_agreement = 0;
  double gaps_within_mm = -1;          ///< Enemies as near as this are measured, whatever can reach them.
  bool quarters_from_corners = false;  ///< Front, flank and rear part at 45 degrees from the corners.
  bool has_leader_point = false;       ///< A unit is in the quarter that its centre front is in.
  bool reads_bearings = false;         ///< In shooting or in charges.
  bool reads_elevation = false;        ///< Likewise.
  Losses losses = Losses::kFigures;
  bool takes_any_word = false;  ///< A game may bring types, weapons, formations and qualities of its own.

  Vocabulary vocabulary;
  std::vector<UnitType> types;
  std::vector<Weapon> weapons;
  std::vector<Stat> stats;
  std::vector<Stat> values;
  std::vector<Mark> marks;
  std::vector<Trait> traits;  ///< Each after those that it uses.
  std::vector<Nearby> nearby;
  std::vector<TerrainRule> terrain;  ///< By TerrainKind.
  GroundRules ground;
  Formula roster_warnings, strength, sight_range, in_command;

  MovementRules movement;
  ChargeRules charge;
  ShootingRules shooting;
  MeleeRules melee;
  std::vector<RollRules> rolls;
  std::array<std::vector<Outcome>, static_cast<std::size_t>(Occasion::kCount)> consequences;
  Initiative initiative = Initiative::kNone;
  std::vector<Phase> phases;
  ArmyRules army;

  const UnitType& type(const std::string& id) const {
    return types.at(vocabulary[UnitFact::kType].place_of(id));
  }
  const Weapon& weapon(const std::string& id) const {
    return weapons.at(vocabulary[UnitFact::kWeapon].place_of(id));
  }
  /// Null if there is none.
  const Mark* mark(const std::string& id) const;
  std::vector<std::string> mark_ids() const;
  /// Throws InputError if there is none.
  const Stat& value(const std::string& id) const;
  /// Likewise.
  const RollRules& roll(const std::string& id) const;
  /// That of a unit which names none.
  const UnitType& usual_type() const;
  /// Learns a word, if it `takes_any_word`. A new type or weapon is like the usual one.
  void learn(UnitFact kind, const std::string& word);
  /// The formation of such a unit if the game file gives none.
  const std::string& usual_formation(const UnitType& unit_type, const Weapon& unit_weapon) const;
};

}  // namespace vedette
