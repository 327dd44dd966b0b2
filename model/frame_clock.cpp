#include "model/frame_clock.h"

#include <algorithm>
#include <cmath>

namespace vedette {

double FrameClock::tick(double frame_s) {
  constexpr double kUsualStepS = 0.1;
  constexpr double kLongestStepS = 2;  // Unless the last was long too, as in a time-lapse film.
  constexpr double kLongestPauseS = 60;
  constexpr int kMostRepeats = 32;  // Each of a table's cameras may report the same moment.
  if (!std::isfinite(frame_s)) frame_s = frame_s_.value_or(0);
  const double step_s = frame_s - frame_s_.value_or(frame_s);
  repeats_ = step_s == 0 ? std::min(repeats_, kMostRepeats) + 1 : 0;
  const bool is_wrong = step_s < 0 || repeats_ > kMostRepeats;
  const double watched_s = is_wrong ? kUsualStepS : std::min(step_s, std::max(kLongestStepS, 2 * step_s_));
  jumped_ = is_wrong || step_s - watched_s > kLongestPauseS;
  ahead_s_ += step_s - watched_s;
  step_s_ = step_s;
  frame_s_ = frame_s;
  return frame_s - ahead_s_;
}

}  // namespace vedette
