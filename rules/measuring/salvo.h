#pragma once

// All that a unit throws at one target, from however many weapons and figures.

#include "rules/measuring/pair_measure.h"

namespace vedette {

struct Salvo {
  /// Dice that are thrown together.
  struct Part {
    std::string group;  ///< That of its mounts; empty if the unit shoots as one.
    Volley volley;
    std::vector<int> mounts;
  };

  std::vector<Part> parts;  ///< In the order in which a command lists their faces.

  int dice() const;
  double expected_hits() const;
  Distribution hits() const;
};

/// The shots that the rules allow. Each mount takes its best; or only those do that `name` picks, which is
/// a group of mounts or a kind of fire.
Salvo salvo_of(const Field& field, const MeasuredPair& measured, std::string_view name = "");

/// "rifle, 8 dice: to hit 4+, save 5+".
std::string part_text(const Salvo::Part& part);

/// Whether the rules allow a shot from weapons that are marked as having fired, and have not themselves said
/// that it is in order. `name` is as for `salvo_of`.
bool fires_again(const Field& field, const MeasuredPair& measured, std::string_view name = "");

/// Makes a pair's fire, and the close calls on it, those of its `mounts` together.
void join_mounts(const Field& field, MeasuredPair& measured);

}  // namespace vedette
