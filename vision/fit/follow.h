#pragma once

#include <optional>

#include "vision/fit/code_reader.h"

namespace vedette {

/// A marker whose identity is settled, watched from frame to frame.
class FollowedMarker {
 public:
  FollowedMarker(int id, const MarkerFit& fit, Vec2 lean_px);

  /// Looks for the marker where it last was, and updates the fit; false if it is not there, or not enough of
  /// it. While it looks as it did, one step of the fit is all that this costs. `reread` weighs every code
  /// anew.
  bool follow(const FramePyramid& pyramid, const CodeReader& reader, bool reread);

  /// Says where to look from now on, as after the camera has moved. Its code is read again.
  void expect_at(const Warp& warp, Vec2 lean_px);
  /// The same for a camera that has only crept.
  void shift(Vec2 step_px);

  /// The last good fit.
  const MarkerFit& fit() const { return fit_; }

 private:
  bool looks_as_before(const MarkerFit& fit) const;
  bool follow_pattern(const FramePyramid& pyramid, const CodeReader& reader);
  bool read_pattern(const FramePyramid& pyramid, const CodeReader& reader, bool closely);
  bool read_outline(const FramePyramid& pyramid, const CodeReader& reader);
  void settle(const MarkerFit& fit);

  int id_;
  MarkerFit fit_;
  Vec2 lean_px_;
  Vec2 shaped_at_px_;  ///< Where it was when its shape was last fitted.
  bool missed_ = false;
  // How the marker looked when its code was last read.
  float usual_noise_ = 0;
  float usual_in_view_ = 0;  ///< 0 if it has been missed since.
};

}  // namespace vedette
