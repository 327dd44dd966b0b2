#pragma once

#include <array>

#include "model/poses.h"
#include "tracker/table_view.h"

namespace vedette {

/// Remembers how a stand's place looked, to tell a stand that is hidden from one that has gone.
class PlaceWatch {
 public:
  /// The stand is there in this frame. `has_moved` if that is not quite where it was.
  void see(const TableView& view, const Stand& stand, const StandPose& pose, bool has_moved);
  /// Something is going on there.
  void disturb(double time_s) { disturbed_s_ = time_s; }
  /// For each frame that does not show the stand.
  bool is_bare(const TableView& view, const Stand& stand, const StandPose& pose);

  /// When the stand was last seen, or something last stirred at its place.
  double disturbed_s() const { return disturbed_s_; }

  using Ring = std::array<float, 12>;

 private:
  Ring surroundings_{};
  Ring base_{};
  float mean_grey_ = 0;
  double looked_s_ = 0;
  double disturbed_s_ = 0;
};

}  // namespace vedette
