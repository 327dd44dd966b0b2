#include "tracker/unit_path.h"

#include <opencv2/imgproc.hpp>

#include "vision/opencv_modules.h"

namespace vedette {
namespace {

/// The point that is this share of the way along.
Vec2 point_along(std::span<const Vec2> way, double share) {
  double left_mm = 0;
  for (std::size_t i = 1; i < way.size(); ++i) left_mm += distance(way[i - 1], way[i]) * share;
  for (std::size_t i = 1; i < way.size(); ++i) {
    const double leg_mm = distance(way[i - 1], way[i]);
    if (left_mm < leg_mm) return way[i - 1] + (way[i] - way[i - 1]) * (left_mm / leg_mm);
    left_mm -= leg_mm;
  }
  return way.back();
}

}  // namespace

std::vector<Vec2> path_of_centre(std::span<const std::vector<Vec2>> ways) {
  constexpr int kSteps = 100;
  constexpr double kWithinMm = 4;
  std::vector<cv::Point2f> centres;
  for (int step = 0; step <= kSteps; ++step) {
    Vec2 centre;
    for (const std::vector<Vec2>& way : ways) {
      centre = centre + point_along(way, 1.0 * step / kSteps) / static_cast<double>(ways.size());
    }
    centres.emplace_back(centre.x, centre.y);
  }
  std::vector<cv::Point2f> corners;
  if (cv::norm(centres.back() - centres.front()) > kWithinMm)
    cv::approxPolyDP(centres, corners, kWithinMm, false);
  if (corners.size() < 2) corners = {centres.front(), centres.back()};
  std::vector<Vec2> path;
  path.reserve(corners.size());
  for (const cv::Point2f corner : corners)
    path.push_back({std::round(corner.x * 10.0) / 10, std::round(corner.y * 10.0) / 10});
  return path;
}

}  // namespace vedette
