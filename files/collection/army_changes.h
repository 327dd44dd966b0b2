#pragma once

// How a unit differs in a new edition of its army, in sentences.

#include <set>
#include <string>

#include "files/collection/army_update.h"

namespace vedette {

bool has_marker(const Json& unit, const Json& marker);
/// Whether any marker is on a stand of both.
bool have_one_marker(const Json& unit, const Json& other);

/// "60x40 mm", and so on.
std::set<std::string> bases_of(const Json& unit);

/// Empty if nothing changes but its markers.
std::string unit_changes(const Json& old, const Json& now);
/// Tells of markers that go or get another look, and as swaps of printed ones whose stands get others.
void add_marker_changes(Json old, Json& now, const Json& old_army, const Json& army,
                        const Collection& collection, ArmyUpdate& update);

}  // namespace vedette
