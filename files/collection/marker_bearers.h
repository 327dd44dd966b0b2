#pragma once

// The things that carry markers in the files of a game and of armies.

#include <optional>
#include <string>
#include <vector>

#include "files/json_value.h"

namespace vedette {

/// The owners of markers that are no army's.
inline constexpr const char* kTablesOwner = "table";
inline constexpr const char* kTokensOwner = "tokens";

/// In the order of the trouble that it takes to replace a printed marker.
enum class BearerKind { kToken, kTab, kTable, kGlued };

/// A stand, a token or a table marker. It points into the file's JSON.
struct MarkerBearer {
  Json* entry = nullptr;
  BearerKind kind = BearerKind::kGlued;
  std::string owner;   ///< An army's file or one of the above; empty if the marker is not the player's.
  std::string holder;  ///< The unit's id in that army, or the token's kind.
  int place = 0;       ///< Among the holder's.
  std::string name;    ///< "44th Foot, stand 2".
  std::string look;    ///< The size and the shape of the paper, which a print must have to serve.
  std::string dictionary;

  /// Nothing if it has yet to be given one.
  std::optional<int> id() const;
  void set_id(int id) const;
};

/// The stands of a unit that have a marker or are to have one.
std::vector<MarkerBearer> stand_bearers(Json& unit, const std::string& owner, const std::string& holder,
                                        const std::string& dictionary);
/// A game's table markers and tokens. A table that has no "name" is not the player's, nor are its tokens.
std::vector<MarkerBearer> kit_bearers(Json& game);
/// All those of a game, or of the army that has this file.
std::vector<MarkerBearer> bearers_in(Json& game_or_army, const std::string& army_file = "");

/// The one that a game or an army names, or the usual one.
std::string dictionary_in(const Json& game_or_army);

}  // namespace vedette
