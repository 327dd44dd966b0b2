#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/collection/marker_bearers.h"

namespace vedette {

/// A marker that something of the player's has had.
struct IssuedMarker {
  std::string owner;
  std::string dictionary;
  int id = 0;
  std::string holder;
  int place = 0;
  std::vector<std::string> printed_as;  ///< The looks; none if it has not been printed.
  bool is_given_up = false;             ///< It made way for another owner's.
  std::optional<int> replaces;          ///< A printed marker, until the player says that he has swapped them.
};

/// Which markers are on paper. No undo takes that back, so it is kept apart from games and armies. A marker
/// that it does not know was chosen elsewhere, and counts as printed.
class PrintRecord {
 public:
  /// An empty one if the folder has none. Throws InputError.
  static PrintRecord load(const std::filesystem::path& folder);
  /// Writes nothing if nothing has changed. Throws InputError.
  void save(const std::filesystem::path& folder);

  const std::vector<IssuedMarker>& markers() const { return markers_; }
  const IssuedMarker* find(const MarkerBearer& bearer) const;
  /// Whether it has been printed at all, even at another size.
  bool was_printed(const MarkerBearer& bearer) const;
  bool needs_printing(const MarkerBearer& bearer) const;

  /// Notes a bearer's marker, unless it is known.
  void note(const MarkerBearer& bearer);
  /// Changes a bearer's id. If that is no spare of its holder's, it is yet to be printed.
  void issue(MarkerBearer& bearer, int id, const std::string& dictionary);
  /// Of those whose ids are among `only`; of all, if it is empty.
  void note_printed(std::span<const MarkerBearer> bearers, std::span<const int> only);
  void note_swapped(std::span<const MarkerBearer> bearers);

 private:
  IssuedMarker& entry_of(const MarkerBearer& bearer);
  std::string text() const;

  std::vector<IssuedMarker> markers_;
  std::string saved_ = text();
};

/// Notes that markers of a game's or an army's file have been printed, if its folder keeps a record.
void note_printed_from(const std::filesystem::path& game_or_army, std::span<const int> only);

}  // namespace vedette
