#include "report/photos/light_change.h"

#include <algorithm>
#include <vector>

#include <opencv2/imgproc.hpp>

namespace vedette {
namespace {

constexpr int kStretchesOfALine = 32;

float ratio_at_share(double share, std::vector<float>& ratios) {
  const auto place = ratios.begin() + cvRound(share * (ratios.size() - 1));
  std::ranges::nth_element(ratios, place);
  return *place;
}

/// The ratios of the stretches that lie between these shares of each line.
cv::Mat stretch_ratios(const cv::Mat& now, const cv::Mat& before, double from, double to) {
  const cv::Range stretches(cvFloor(from * now.cols), std::min(cvCeil(to * now.cols), now.cols));
  cv::Mat ratios;
  cv::divide(now.colRange(stretches) + 1, before.colRange(stretches) + 1, ratios, 1, CV_32F);
  return ratios;
}

/// A line's gain differs from the picture's only as far as three quarters of it agree, which an arm that lies
/// along it does not bring about.
cv::Mat line_gains(const cv::Mat& ratios, float overall) {
  cv::Mat_<float> gains(ratios.rows, 1);
  std::vector<float> line;
  for (int row = 0; row < ratios.rows; ++row) {
    line.assign(ratios.ptr<float>(row), ratios.ptr<float>(row) + ratios.cols);
    const float low = ratio_at_share(0.25, line);
    gains(row) = std::clamp(overall, low, ratio_at_share(0.75, line));
  }
  return gains;
}

cv::Mat gains_at(const cv::Mat& gains, const cv::Mat& pixels, int axis) {
  cv::Mat lines;
  cv::extractChannel(pixels, lines, axis);
  cv::Mat sampled;
  cv::remap(gains, sampled, cv::Mat::zeros(lines.size(), CV_32F), lines, cv::INTER_LINEAR,
            cv::BORDER_REPLICATE);
  return sampled;
}

}  // namespace

LineGreys line_greys(const cv::Mat& grey) {
  LineGreys lines;
  cv::resize(grey, lines.rows, {kStretchesOfALine, grey.rows}, 0, 0, cv::INTER_AREA);
  cv::resize(grey, lines.columns, {grey.cols, kStretchesOfALine}, 0, 0, cv::INTER_AREA);
  lines.columns = lines.columns.t();
  return lines;
}

cv::Mat light_change(const LineGreys& now, const LineGreys& before, cv::Rect region_px,
                     const cv::Mat& pixels) {
  const cv::Size size(now.columns.rows, now.rows.rows);
  region_px &= cv::Rect({}, size);
  if (region_px.empty() || size != cv::Size(before.columns.rows, before.rows.rows))
    return cv::Mat::ones(pixels.size(), CV_32F);
  const cv::Mat of_rows = stretch_ratios(now.rows, before.rows, 1.0 * region_px.x / size.width,
                                         1.0 * region_px.br().x / size.width);
  const cv::Mat of_columns = stretch_ratios(now.columns, before.columns, 1.0 * region_px.y / size.height,
                                            1.0 * region_px.br().y / size.height);
  std::vector<float> all = of_rows.rowRange(region_px.y, region_px.br().y).reshape(1, 1);
  const float overall = ratio_at_share(0.5, all);
  // Bands that lie one way look like a change of the whole picture the other way, by their mean.
  all = of_columns.rowRange(region_px.x, region_px.br().x).reshape(1, 1);
  const float overall_of_columns = ratio_at_share(0.5, all);
  const cv::Mat by_row = gains_at(line_gains(of_rows, overall), pixels, 1);
  const cv::Mat by_column = gains_at(line_gains(of_columns, overall_of_columns), pixels, 0);
  return by_row.mul(by_column, 1 / std::sqrt(overall * overall_of_columns));
}

}  // namespace vedette
