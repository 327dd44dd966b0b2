#pragma once

// A check against the tape, in a player's words and the units of his tape.

#include "tracker/test_sheet/tape_check.h"

namespace vedette {

enum class TapeUnit { kInch, kCm };

/// No finer than a tape is read: 60 3/8″, or 153.4 cm.
std::string tape_text(double length_mm, TapeUnit unit);

struct PairWords {
  std::string name;  ///< "A to B".
  std::string taped;
  std::string measured;
  std::string difference;  ///< With its sign.
};

PairWords words_of(const CheckedPair& pair, TapeUnit unit);

/// How far to trust the ranges, and whether that is within what Vedette states.
std::string tape_verdict(const TapeCheck& check, TapeUnit unit);
/// The likely cause and its cure, and what the check has not shown.
std::vector<std::string> tape_advice(const TapeCheck& check, const Game& game, TapeUnit unit);

}  // namespace vedette
