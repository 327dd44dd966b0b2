#pragma once

#include <string>
#include <vector>

#include "calibration/table/bundle.h"
#include "calibration/table/calibrate_table.h"

namespace vedette {

/// A picture the right way round, and the table markers that general detection found in it.
struct FirstLook {
  cv::Mat grey;
  bool mirrored = false;
  TableOptions options;  ///< With the lens mirrored too, if the picture was.
  std::vector<Landmark> detected;
  std::vector<Warning> warnings;
  std::string problem;  ///< If they are not enough, with the cure.
};

/// Throws as `calibrate_table`.
FirstLook look_for_table(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
                         const TableOptions& options);

}  // namespace vedette
