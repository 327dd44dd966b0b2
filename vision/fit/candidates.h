#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/camera.h"
#include "vision/fit/pyramid.h"

namespace vedette {

/// A place that may hold a marker, on the level that was searched.
struct Candidate {
  Pose pose;  ///< The heading is known only up to a quarter turn.
  double size_mm = 0;
  double z_mm = 0;
  float score = 0;  ///< From about 0.8 for a marker half hidden to 1.8 for a sharp one.
};

/// The part of the table to search, and for what.
struct SearchArea {
  Vec2 from_mm;
  Vec2 to_mm;
  double z_mm = 0;
  double marker_mm = 0;
  int cells = 6;  ///< Along the black square's side.
};

/// Finds squares of one known size by their white rim and black border, with no need of a closed outline.
///
/// The table is straightened tile by tile. A square frame at any angle is a round ring plus a ring that
/// swells four times a turn, so three filters give both how like a frame each place is and its angle.
class CandidateSearch {
 public:
  struct Tile {
    Vec2 centre_mm;
    Warp warp;     ///< In samples, at `level`.
    PixelBox box;  ///< What a marker centred in this tile may cover, at full size.
    int level = 0;
  };
  struct Found {
    int count = 0;
    std::array<Candidate, 6> candidates;
  };

  CandidateSearch(const Camera& camera, const SearchArea& area);

  /// Those that the camera sees.
  std::span<const Tile> tiles() const { return tiles_; }
  /// Whether a tile has enough edges to hold a marker. Far cheaper than searching it.
  static bool is_busy(const FramePyramid& pyramid, const Tile& tile);
  /// The best candidates centred in a tile. Safe to call from several threads.
  void search(const FramePyramid& pyramid, const Tile& tile, Found& found) const;

 private:
  SearchArea area_;
  double pitch_mm_;
  std::vector<RingTap> taps_;
  std::vector<Tile> tiles_;
};

}  // namespace vedette
