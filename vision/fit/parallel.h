#pragma once

#include <opencv2/core/utility.hpp>

namespace vedette {

/// Calls `work(i)` for every i below `count` on OpenCV's threads, `grain` or more to a thread at a time.
template <typename Work>
void for_each_in_parallel(int count, int grain, const Work& work) {
  const auto run = [&work](const cv::Range& range) {
    for (int i = range.start; i < range.end; ++i) work(i);
  };
  if (count < 2 * grain) {
    run(cv::Range(0, count));
  } else {
    cv::parallel_for_(cv::Range(0, count), run, static_cast<double>(count) / grain);
  }
}

}  // namespace vedette
