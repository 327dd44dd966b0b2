#pragma once

// Pictures of markers in any pose, with exact corners, made by OpenCV's warp and not by the code under test.

#include <array>

#include <opencv2/imgproc.hpp>

#include "model/dictionary.h"
#include "model/geometry.h"
#include "vision/opencv_modules.h"

namespace vedette::test {

using Corners = std::array<Vec2, 4>;

/// The corners of a square that is turned clockwise, and then squashed from top to bottom.
inline Corners square_at(Vec2 centre_px, double side_px, double turn_deg = 0, double squash = 1) {
  Corners corners;
  for (int corner = 0; corner < 4; ++corner) {
    const Vec2 offset = direction(turn_deg - 135 + 90 * corner) * (side_px / std::sqrt(2.0));
    corners[corner] = centre_px + Vec2{offset.x, offset.y * squash};
  }
  return corners;
}

/// A marker's black square, with a pixel for each cell.
inline cv::Mat1b marker_cells(const Dictionary& dictionary, int id) {
  cv::Mat1b cells(dictionary.side + 2, dictionary.side + 2, uchar{0});
  for (int row = 0; row < dictionary.side; ++row) {
    for (int column = 0; column < dictionary.side; ++column) {
      cells(row + 1, column + 1) = dictionary.is_white(id, row, column) ? 255 : 0;
    }
  }
  return cells;
}

/// Pastes `print` into `picture` with its corners at `corners_px`, and a white rim of `rim` of its pixels.
inline void paste(cv::Mat1b& picture, const cv::Mat1b& print, const Corners& corners_px, double rim = 1) {
  constexpr int kFineness = 8;
  const int enlargement = std::max(1, 480 / print.cols);
  const int rim_px = static_cast<int>(rim * enlargement);
  cv::Mat1b paper;
  cv::resize(print, paper, {}, enlargement, enlargement, cv::INTER_NEAREST);
  cv::copyMakeBorder(paper, paper, rim_px, rim_px, rim_px, rim_px, cv::BORDER_CONSTANT, 255);
  paper.convertTo(paper, CV_8U, 0.8, 20);

  std::vector<cv::Point2f> to;
  for (const Vec2 corner : corners_px) to.emplace_back(corner.x, corner.y);
  cv::Rect box = cv::boundingRect(to);
  const int margin = 2 + static_cast<int>(2 * rim * std::max(box.width, box.height) / print.cols);
  box = (box + cv::Size(2 * margin, 2 * margin) - cv::Point(margin, margin)) & cv::Rect({}, picture.size());
  const cv::Point2f half(0.5, 0.5);
  const int fineness = box.area() > 200 * 200 ? kFineness / 4 : kFineness;
  for (cv::Point2f& corner : to) corner = (corner - cv::Point2f(box.tl()) + half) * fineness - half;
  const float near = rim_px - 0.5F, right = paper.cols - rim_px - 0.5F, bottom = paper.rows - rim_px - 0.5F;
  const std::vector<cv::Point2f> from{{near, near}, {right, near}, {right, bottom}, {near, bottom}};

  cv::Mat1b fine;
  cv::resize(picture(box), fine, {}, fineness, fineness, cv::INTER_NEAREST);
  cv::warpPerspective(paper, fine, cv::getPerspectiveTransform(from, to), fine.size(), cv::INTER_LINEAR,
                      cv::BORDER_TRANSPARENT);
  cv::Mat1b place = picture(box);
  cv::resize(fine, place, place.size(), 0, 0, cv::INTER_AREA);
}

/// What a camera makes of a scene: blur in linear light, exposure, gamma, then seeded noise.
inline cv::Mat1b photographed(const cv::Mat1b& scene, double blur_px, double noise_levels,
                              double exposure = 1) {
  cv::Mat1f light;
  scene.convertTo(light, CV_32F, 1.0 / 255);
  cv::pow(light, 2, light);
  cv::GaussianBlur(light, light, {}, blur_px);
  cv::sqrt(light * exposure, light);
  cv::Mat1f noise(light.size());
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, noise_levels);
  cv::Mat1b picture;
  cv::Mat1f(light * 255 + noise).convertTo(picture, CV_8U);
  return picture;
}

}  // namespace vedette::test
