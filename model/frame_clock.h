#pragma once

#include <optional>

namespace vedette {

/// Time as it has been watched. It is the frames' own until that jumps, runs backwards or sticks, and then
/// goes on evenly. A stand that was left alone for three seconds must have been seen to be.
class FrameClock {
 public:
  /// Takes the next frame's time, and returns it by this clock.
  double tick(double frame_s);

  /// A moment of this clock, by the frames' clock as that now runs.
  double to_frame_time(double watched_s) const { return watched_s + ahead_s_; }
  /// Whether the last frame's time was out by so much that the players should know.
  bool jumped() const { return jumped_; }

 private:
  std::optional<double> frame_s_;
  double step_s_ = 0;   ///< From the frame before the last, by the frames' clock.
  double ahead_s_ = 0;  ///< The frames' clock less this one.
  int repeats_ = 0;
  bool jumped_ = false;
};

}  // namespace vedette
