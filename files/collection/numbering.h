#pragma once

#include <span>
#include <string>
#include <vector>

#include "files/collection/army_links.h"

namespace vedette {

/// Gives a marker to all that lacks one in a game and in the armies that it draws on. Where two things have
/// the same, the one that is less trouble to change gives way, or else the newcomer. Returns a sentence for
/// each printed marker that does.
std::vector<std::string> number_markers(Json& game, std::span<const UnitInGame> units,
                                        std::span<const Unit> listed, Collection& collection,
                                        const DictionaryLoader& load);

/// A sentence for each printed marker of a game whose stand has another in a later text of it.
std::vector<std::string> swaps_between(Json game, Json later, const PrintRecord& record);

/// "44th Foot, stand 2: marker 12 becomes 57."
std::string swap_sentence(const MarkerBearer& bearer, int old_id);

}  // namespace vedette
