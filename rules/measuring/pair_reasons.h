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

/// A chance as players read it: never 0% or 100% unless it is so.
std::string percent_text(double chance);
/// "4 dice hitting on 5", or "no shot".
std::string shot_text(const Answers& answers);

}  // namespace vedette
