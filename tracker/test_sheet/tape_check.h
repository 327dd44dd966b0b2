#pragma once

// What a few taped distances between the test cards show of a rig.

#include <vector>

#include "tracker/test_sheet/card_reader.h"

namespace vedette {

/// How far out a tape may be, as a player lays and reads it.
inline constexpr double kTapeErrorMm = 2;
/// Of the six. With fewer, a card may rest on a single distance.
inline constexpr int kFewestTapedPairs = 5;

inline constexpr double kShortestTapedMm = 10;
inline constexpr double kLongestTapedMm = 100000;  ///< Long enough for a figure in the wrong unit.

/// The straight line between the crosses of two cards, which are numbered from 0.
struct TapedPair {
  int from = 0;
  int to = 0;
  double taped_mm = 0;
};

struct CheckedPair : TapedPair {
  double measured_mm = 0;
  double stated_mm = 0;  ///< Vedette's own doubt of that: the two sigmas within which it calls a range close.

  double error_mm() const { return measured_mm - taped_mm; }
  bool is_as_stated() const { return std::abs(error_mm()) <= stated_mm + kTapeErrorMm; }
};

enum class TapeGrade {
  kUnfinished,  ///< It shows nothing yet: there is too little to go by, or the taping is in doubt.
  kGood,
  kRough,  ///< The errors are plain, and Vedette allows for them.
  kOut,    ///< They are more than it allows for.
};

enum class TapeCause {
  kNone,
  // These leave the check unfinished.
  kUnseenCards,
  kFewPairs,
  kBunchedCards,
  kWrongUnit,  ///< Of some pairs, or of all.
  kOnePair,
  kTapeStart,  ///< Every pair is out by one length.
  kMuddle,     ///< There is no pattern, and the errors are too large to be a camera's.
  // These are the rig's.
  kScale,
  kHill,
  kOneCard,
  kNoPattern,
};

struct TapeFinding {
  TapeCause cause = TapeCause::kNone;
  int pair = -1;  ///< The first at fault, by its place among those checked; -1 if none or all are.
  int card = -1;  ///< The one at fault. Of kOnePair: one on a hill, which would explain it too.
  /// Of kScale, measured over taped. Of kWrongUnit, the millimetres in the unit that was meant over those in
  /// the one typed. Of kTapeStart, the error in millimetres.
  double amount = 0;
};

struct TapeCheck {
  SeenCards cards;
  std::vector<CheckedPair> pairs;  ///< Those that were taped, and whose cards were both seen.
  TapeGrade grade = TapeGrade::kUnfinished;
  TapeFinding finding;

  /// The largest error of any pair, long or short.
  double worst_mm() const;
};

/// Whether a card seems to be on a hill, or the game has one there.
bool is_on_a_hill(const SeenCard& card, const Game& game);

/// Throws InputError if a pair is given twice, or is not of two different cards.
TapeCheck check_against_tape(const Game& game, const SeenCards& cards, std::span<const TapedPair> taped);

}  // namespace vedette
