#pragma once

#include <string>

#include "model/camera.h"
#include "model/game.h"

namespace vedette {

/// Tells a knock, which the players should hear of, from the sagging and swaying that is merely followed.
class KnockJudge {
 public:
  /// One sentence on what has just happened to the camera. It is empty unless this step is sudden, and far
  /// larger than those of the last few seconds.
  std::string judge(const Camera& before, const Camera& after, const Table& table, double time_s);

 private:
  double unrest_mm_ = 0;  ///< The largest recent step, fading with time.
  double time_s_ = 0;
};

}  // namespace vedette
