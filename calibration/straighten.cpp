#include "calibration/straighten.h"

#include <opencv2/imgproc.hpp>

#include "vision/fit/warp.h"

namespace vedette {
namespace {

constexpr int kStepPx = 8;  // Between points that are projected; a lens bends too little to show in between.

/// For each pixel of the straightened picture: the camera's pixel, and how many it has to the millimetre.
cv::Mat sources(const Camera& camera, const Table& table, cv::Size size) {
  const double mm_per_px = table.width_mm / size.width;
  cv::Mat_<cv::Vec3f> coarse(size.height / kStepPx + 3, size.width / kStepPx + 3, cv::Vec3f(-1, -1, -1e6));
  for (int row = 0; row < coarse.rows; ++row) {
    for (int column = 0; column < coarse.cols; ++column) {
      const Vec2 point_mm{(column - 0.5) * kStepPx * mm_per_px,
                          table.depth_mm - (row - 0.5) * kStepPx * mm_per_px};
      if (!camera.project_if_in_view(at_height(point_mm, 0))) continue;
      const Warp warp = warp_of(camera, {point_mm, 90}, 0, 1);
      coarse(row, column) = cv::Vec3d(warp.centre_px.x, warp.centre_px.y, warp.cell_px());
    }
  }
  cv::Mat fine;
  cv::resize(coarse, fine, {}, kStepPx, kStepPx, cv::INTER_LINEAR);
  return fine(cv::Rect({kStepPx, kStepPx}, size));
}

}  // namespace

cv::Mat CameraPicture::colour() const {
  cv::Mat picture = colour_of(frame);
  if (!calibration || !calibration->mirrored) return picture;
  cv::Mat flipped;
  cv::flip(picture, flipped, 1);
  return flipped;
}

cv::Mat straightened(std::span<const CameraPicture> pictures, const Table& table, int width_px) {
  const cv::Size size(width_px, std::max(1, cvRound(width_px * table.depth_mm / table.width_mm)));
  cv::Mat result = cv::Mat::zeros(size, CV_8UC3);
  cv::Mat best_px_per_mm = cv::Mat::zeros(size, CV_32F);
  for (const CameraPicture& picture : pictures) {
    if (!picture.calibration) continue;
    const Lens& lens = picture.calibration->camera.lens;
    if (picture.frame.grey.size() != cv::Size(lens.width, lens.height)) continue;
    std::vector<cv::Mat> maps;
    cv::split(sources(picture.calibration->camera, table, size), maps);
    double most_px_per_mm = 0;
    cv::minMaxLoc(maps[2], nullptr, &most_px_per_mm);
    cv::Mat colour = picture.colour();
    const double shrinking = most_px_per_mm * table.width_mm / width_px;
    if (shrinking > 1.5) cv::GaussianBlur(colour, colour, {}, 0.35 * shrinking);
    cv::Mat warped;
    cv::remap(colour, warped, maps[0], maps[1], cv::INTER_LINEAR);
    warped.copyTo(result, maps[2] > best_px_per_mm);
    best_px_per_mm = cv::max(best_px_per_mm, maps[2]);
  }
  return result;
}

}  // namespace vedette
