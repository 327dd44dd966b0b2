#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// Where a stand really is in one frame, and how much of its marker the camera can see.
struct TrueStand {
  int marker = 0;
  Pose pose;           ///< Seen from above, even if the stand leans.
  double z_mm = 0;     ///< Of the ground under its centre, unless it is lifted.
  double in_view = 1;  ///< The share of its black square.
  bool under_hand = false;
  bool moving = false;   ///< It is not scored.
  bool knocked = false;  ///< The camera has just been knocked, so it need not be seen.
};

using Truth = std::vector<TrueStand>;

/// Reads a truth.jsonl. The result is indexed by frame. Throws InputError.
std::vector<Truth> load_truth(const std::filesystem::path& path);

/// One line of a truth.jsonl, with its line end.
std::string truth_line(int frame, double time_s, const Truth& truth);

}  // namespace vedette
