#pragma once

// The pieces of paper on a sheet of markers. Points are in millimetres from the marker's centre, with x to
// the right and y down the page, so the front is at the top.

#include <optional>
#include <string>
#include <vector>

#include "model/dictionary.h"
#include "model/game.h"

namespace vedette {

inline constexpr double kCutLineMm = 0.12;
/// How much of a tab goes under its base.
inline constexpr double kTongueMm = 18;

/// One marker to cut out, and the words on it and around it.
struct Cutout {
  int id = 0;
  double size_mm = 0;
  std::vector<Vec2> outline;
  std::string name;
  std::string detail;
  std::string arrow_to;  ///< Empty if it may lie any way round.
  bool mark_centre = false;
  std::optional<Stand> stand;
  std::vector<Vec2> under_base;  ///< Of a tab.
  std::vector<Vec2> tip;         ///< Of a pointer.
  std::string label;             ///< On the paper that is kept.
  Vec2 label_at;
  /// Its name and detail are on the part that goes under the base, so that a loose tab says whose it is.
  bool bears_its_caption = false;

  Vec2 least_mm() const;
  Vec2 most_mm() const;
};

/// The white rim to leave around a stand's marker: one cell of the pattern, or as much as the base has room
/// for, but never under a tenth of the marker.
double marker_rim_mm(const Stand& stand, const Dictionary& dictionary);

/// The stands', then the tokens', then the table's.
std::vector<Cutout> cutouts_of(const Game& game, const Dictionary& dictionary);

}  // namespace vedette
