#pragma once

// The `why` of a pair. It is put into words only when somebody asks, as that costs more than measuring.

#include "rules/measuring/pair_measure.h"

namespace vedette {

Reasons why_fire(const Field& field, const Gaps& gaps, const MeasuredPair& measured);
Reasons why_charge(const Field& field, const MeasuredPair& measured);
/// One sentence for each close call, with the other outcome.
Reasons why_close(const Pair& pair);
Reasons why_doubtful(const Field& field, const Pair& pair);
/// The cause and the cure, where the field has a rough scale.
std::string why_approximate(const Field& field);

/// Adds `more` to `why`, each after `prefix`.
void add_reasons(Reasons& why, const Reasons& more, const std::string& prefix = "");

/// The fields, under their names in `vedette measure`, in which two answers differ.
std::vector<std::string_view> differing_fields(const Answers& a, const Answers& b);

/// Some of a unit's mounts that are figures, as players can find them: "on markers 11 and 12".
std::string figures_text(const FieldUnit& unit, std::span<const int> mounts);
/// A chance as players read it: never 0% or 100% unless it is so.
std::string percent_text(double chance);
/// "4 dice hitting on 5", "12 dice for 1.8 hits", "a 58% chance to win", or "no shot".
std::string shot_text(const Answers& answers);
/// The same for a label: "4 dice, 5+".
std::string shot_label(const Answers& answers);
/// All that can be said of a pair without a rule book: "8.5\", on its flank, in range".
std::string bearing_text(const Field& field, const Pair& pair);
/// The same, as a sentence.
std::string how_they_stand(const Field& field, const Pair& pair);
/// What would be so on the other side of a close call: "in the long band, 4 dice hitting on 6".
std::string other_outcome(const Answers& measured, const Answers& other);
/// The same, for the one weapon or figure that is in doubt.
std::string other_outcome(const MeasuredPair& measured, const CloseCall& call);
/// What to lay the tape on to settle a close call, with the length that decides it.
std::string what_to_tape(const Field& field, const MeasuredPair& measured, const CloseCall& call);

}  // namespace vedette
