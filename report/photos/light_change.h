#pragma once

// A camera exposes one line after another, so a lamp that flickers gives each line a brightness of its own.

#include <opencv2/core/mat.hpp>

namespace vedette {

/// The mean greys of a few stretches of every line of a picture, a line to a row. The sensor's lines are the
/// picture's columns if it has been turned upright.
struct LineGreys {
  cv::Mat rows;
  cv::Mat columns;
};

LineGreys line_greys(const cv::Mat& grey);

/// How many times as bright as `before` the light is `now`, at each of `pixels`, judged by what is inside
/// `region_px`. A change to the whole picture counts as light, and so does one along nearly all of a line.
/// `pixels` has two floats for each, and the result one.
cv::Mat light_change(const LineGreys& now, const LineGreys& before, cv::Rect region_px,
                     const cv::Mat& pixels);

}  // namespace vedette
