#pragma once

// Army files, and how their units join a game.

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"
#include "model/game.h"

namespace vedette {

inline constexpr std::string_view kArmyFormat = "vedette-army/1";
/// They are kept for table markers, so that any army can go on any table.
inline constexpr std::array kTableMarkerIds{92, 93, 94, 95, 96, 97, 98, 99};

/// Whether a file says that it is an army.
bool is_army(const JsonNode& root);

/// An army by itself, as a game with only its name, dictionary, units and brigades. Throws InputError.
Game read_army(const JsonNode& root);

/// An id made of a name: "44th-foot".
std::string id_from_name(std::string_view name);

/// Where a file of a game or an army gives a marker's id, or has yet to.
struct MarkerSlot {
  const JsonNode* entry = nullptr;  ///< Of the stand, table marker or token.
  std::string key;
  std::string owner;  ///< "44th Foot, stand 2".
  std::optional<int> id;
};

std::vector<MarkerSlot> marker_slots(const JsonNode& root);
/// The ids that a file gives.
std::vector<int> markers_used(const JsonNode& root);
/// The dictionary that a file names, or the usual one. Empty if it names none and has no markers.
std::string dictionary_used(const JsonNode& root);
/// The markers of an army that another file has too, or all of them if that one's dictionary is of another
/// family.
std::vector<MarkerSlot> clashing_markers(const JsonNode& army, std::span<const JsonNode> others);

/// The army files that a game file lists, from the folder that it is in.
std::vector<std::filesystem::path> army_paths(const JsonNode& game, const std::filesystem::path& folder);

/// The entries of a game's own units and brigades, and then of its armies'.
struct MergedArmies {
  explicit MergedArmies(const JsonNode& game);

  /// Adds an army's, on the army's own side if `side` is empty. An id that is taken gets the side added to
  /// it. `changes` are entries with the "id" of one of its units, and other keys to give that unit in this
  /// game. A mistake that is later found in the new entries is laid at the line of `listed_at`.
  void add(const JsonNode& army, const std::string& side, std::span<const JsonNode> changes,
           const JsonNode& listed_at);
  /// The game with all of them written in.
  Json game_json(const JsonNode& game, const std::string& dictionary) const;

  std::vector<JsonNode> units;
  std::vector<JsonNode> brigades;
  /// For each of `units`, the entry in its army's file, if that says all that the rules will check.
  std::map<std::size_t, JsonNode> originals;
};

}  // namespace vedette
