#pragma once

#include <array>
#include <vector>

#include "vision/fit/picture_kernels.h"

namespace vedette {

/// Finds square frames, white outside and black inside, of one size and any angle, in a straightened tile.
///
/// Such a frame is nearly a round ring plus a ring that swells four times a turn. So three filters give both
/// how like a frame each place is and its angle, with no need of a closed outline.
class FrameFilter {
 public:
  static constexpr int kMarkerSamples = 8;  ///< Along the black square's side.
  /// Along the side of the middle part, where a frame's centre may be.
  static constexpr int kTileSamples = 14;
  /// The samples that a tile needs: the middle part, and all that the filters reach from it.
  static constexpr SampleGrid kGrid{32, 28, -13.5F, 1};
  using Samples = std::array<float, std::size_t{kGrid.columns} * kGrid.rows>;

  struct Peak {
    Vec2 at;              ///< In the grid's (u, v).
    double turn_deg = 0;  ///< From u towards v, up to a quarter turn.
    float score = 0;      ///< From about 0.7 for a marker half hidden to 1.6 for a sharp one in full view.
  };
  /// The best few, in no order.
  struct Peaks {
    int count = 0;
    std::array<Peak, 6> list;
  };

  /// `cells` is the number along the black square's side.
  explicit FrameFilter(int cells);

  Peaks find(const Samples& grey) const;

 private:
  /// A frame is barely two samples thick, so it is looked for both on the samples and midway between four.
  std::array<std::vector<RingTap>, 2> taps_;
};

}  // namespace vedette
