#include "vision/fit/pyramid.h"

#include <algorithm>

#include "vision/fit/parallel.h"

namespace vedette {

void FramePyramid::resize(int width, int height) {
  for (int index = 1; index <= halvings(); ++index) {
    storage_[index - 1].resize(static_cast<std::size_t>(width >> index) * (height >> index));
    levels_[index] = {storage_[index - 1].data(), width >> index, height >> index, width >> index};
  }
}

void FramePyramid::build(const cv::Mat& picture) {
  resize(picture.cols, picture.rows);
  levels_[0] = {picture.data, picture.cols, picture.rows, static_cast<int>(picture.step)};
  // A band goes through every level while it is still in the cache.
  constexpr int kRowsWorthAThread = 512;
  const int band_rows = 1 << halvings();
  const int bands = (picture.rows + band_rows - 1) / band_rows;
  for_each_in_parallel(bands, std::max(1, kRowsWorthAThread / band_rows), [&](int band) {
    for (int index = 1; index <= halvings(); ++index) {
      const Plane& halved = levels_[index];
      const int rows = band_rows >> index;
      for (int y = band * rows; y < std::min((band + 1) * rows, halved.height); ++y) {
        halve_row(levels_[index - 1], y, &storage_[index - 1][static_cast<std::size_t>(y) * halved.width]);
      }
    }
  });
}

int FramePyramid::level_for(double spacing_px, double widest_px) {
  int level = 0;
  while (level < kTopLevel && spacing_px > widest_px * (1 << level)) ++level;
  return level;
}

}  // namespace vedette
