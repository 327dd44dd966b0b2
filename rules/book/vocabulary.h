#pragma once

// The words that a rule file may use in its conditions and sums. docs/reference/house-rules.md says what each
// means.

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace vedette {

/// What is known of every unit, whatever the rule set. Its marks, traits and counts follow these.
enum class UnitFact {
  kType,
  kClass,
  kWeapon,
  kFormation,
  kQuality,
  kTroops,
  kMorale,
  kStatus,
  kFigures,
  kFullFigures,
  kHits,
  kJustLost,
  kHidden,
  kStands,
  kBaseWidth,
  kFrontage,
  kOnHill,
  kInWoods,
  kInBuilding,
  kInBadGoing,
  kInCover,
  kAtObstacle,
  kOnRoad,
  kEdgeDistance,
  kBehindCover,
  kMustMove,
  kMoveLeft,
  kTouchesLeader,
  kTurnsKept,
  kFiring,
  kHeading,
  kRanks,
  kWidestGap,
  // From here on they need a survey of the whole table.
  kTurn,
  kFullMove,
  kArmyUnits,
  kArmyUnitsLost,
  kArmyFigures,
  kArmyFiguresLost,
  kCount,
};

/// What is known of one shot, charge, melee, move or roll.
enum class ActionFact {
  kBand,
  kFire,
  kRange,
  kGap,
  kGapBeyond,
  kWheel,
  kInArc,
  kEnfilade,
  kCover,
  kFortified,
  kObstacle,
  kDefendingCover,
  kDefendingObstacle,
  kFlank,
  kRear,
  kCharging,
  kCharged,
  kByRoad,
  kBadGoing,
  kWon,
  kBeaten,
  kTied,
  kScore,
  kAgainst,
  kNearsEnemy,
  kRefacing,
  kInSight,
  kBearing,
  kTargetBearing,
  kUnderTemplate,
  kHeight,
  kTargetHeight,
  kHeightBetween,
  kTroopsBetween,
  kUphill,
  kTargetUphill,
  kHeightAbove,
  kCount,
};

/// Numbers by slot. Yes is 1 and no is 0; a kind, such as a type, is its place in the rule set's list.
struct UnitFacts {
  std::vector<double> values;

  double& operator[](UnitFact fact) { return values[static_cast<std::size_t>(fact)]; }
  double operator[](UnitFact fact) const { return values[static_cast<std::size_t>(fact)]; }
};

struct ActionFacts {
  /// It starts with no band, and no kind of fire.
  std::array<double, static_cast<std::size_t>(ActionFact::kCount)> values{-1, -1};

  double& operator[](ActionFact fact) { return values[static_cast<std::size_t>(fact)]; }
  double operator[](ActionFact fact) const { return values[static_cast<std::size_t>(fact)]; }
};

struct Word {
  std::string name;
  std::size_t slot = 0;
  bool of_action = false;
  bool needs_survey = false;
  bool gives_way = false;  ///< Rule files were written before it was built in, so one may take its name.
  bool is_kind = false;    ///< It is written with a value: "type:militia".
  std::vector<std::string> kinds;  ///< Those values.
  std::vector<int> like;           ///< For each of them, another that it also counts as, or -1.

  /// The place of a value in `kinds`, or -1.
  int place_of(std::string_view kind) const;
  /// The place of a value, which is added if it is new.
  int add_kind(const std::string& kind);
};

class Vocabulary {
 public:
  /// Starts with the facts above.
  Vocabulary();

  const Word* find(std::string_view name) const;
  Word& operator[](UnitFact fact) { return unit_words_[static_cast<std::size_t>(fact)]; }
  const Word& operator[](UnitFact fact) const { return unit_words_[static_cast<std::size_t>(fact)]; }
  Word& operator[](ActionFact fact) { return action_words_[static_cast<std::size_t>(fact)]; }
  const Word& operator[](ActionFact fact) const { return action_words_[static_cast<std::size_t>(fact)]; }
  Word& unit_word(std::size_t slot) { return unit_words_[slot]; }
  std::size_t unit_word_count() const { return unit_words_.size(); }
  std::vector<std::string> names() const;

  /// Adds a fact of units, and returns its slot.
  std::size_t add(const std::string& name, bool needs_survey);

  /// Words such as "formation:square" that a supplement uses, and that are never true if the set lacks them.
  std::vector<std::string> optional_words;

 private:
  std::vector<Word> unit_words_;
  std::vector<Word> action_words_;
};

}  // namespace vedette
