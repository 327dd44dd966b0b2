#include "report/photos/hand_watch.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace vedette {
namespace {

constexpr double kCellMm = 8;

/// Whether two cameras give the same picture of the table, to within a pixel.
bool see_alike(const Camera& one, const Camera& other, const Table& table) {
  if (one.lens.width != other.lens.width || one.lens.height != other.lens.height) return false;
  return std::ranges::all_of(std::array<Vec2, 4>{{{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}}},
                             [&](Vec2 share) {
                               const Vec3 point_mm{share.x * table.width_mm, share.y * table.depth_mm, 0};
                               return distance(one.project(point_mm), other.project(point_mm)) < 0.5;
                             });
}

}  // namespace

void HandWatch::aim(const Camera& camera, bool mirrored) {
  if (!pixels_.empty() && mirrored == mirrored_ && see_alike(camera, camera_, table_)) return;
  camera_ = camera;
  mirrored_ = mirrored;
  table_px_ = {};
  cv::Mat_<cv::Vec2f> pixels(cvCeil(table_.depth_mm / kCellMm), cvCeil(table_.width_mm / kCellMm),
                             cv::Vec2f(-9, -9));
  cv::Mat_<uchar> in_view(pixels.size(), 0);
  for (int row = 0; row < pixels.rows; ++row) {
    for (int column = 0; column < pixels.cols; ++column) {
      const std::optional<Vec2> pixel = camera.project_if_in_view({column * kCellMm, row * kCellMm, 0});
      if (!pixel) continue;
      pixels(row, column) = cv::Vec2d(mirrored ? camera.lens.width - 1 - pixel->x : pixel->x, pixel->y);
      in_view(row, column) = 255;
      table_px_ |= cv::Rect(cvRound(pixels(row, column)[0]), cvRound(pixel->y), 1, 1);
    }
  }
  pixels_ = pixels;
  cv::erode(in_view, rim_, cv::Mat(), {-1, -1}, 3, cv::BORDER_CONSTANT, 0);
  rim_ = in_view & ~rim_;
}

bool HandWatch::is_clear(const cv::Mat& grey, const PoseFrame& poses) {
  constexpr double kStillS = 0.2;
  // Nobody keeps an arm so still for this long; it is a book or a dice tray.
  constexpr double kLeftLyingS = 30;
  const Look look = look_at(grey);
  if (last_look_.cells.empty() || !poses.lifted.empty() ||
      cv::countNonZero(differences(look, last_look_)) > 0) {
    stirred_s_ = poses.time_s;
    last_look_ = look;
  }
  const double still_s = poses.time_s - stirred_s_;
  if (still_s < kStillS) return false;
  const cv::Mat stands = stands_mask(poses);
  if (!clear_look_.cells.empty() && still_s < kLeftLyingS && shows_an_arm(look, stands)) return false;
  clear_look_ = look;
  clear_stands_ = stands;
  return true;
}

HandWatch::Look HandWatch::look_at(const cv::Mat& grey) const {
  Look look{.lines = line_greys(grey)};
  cv::remap(grey, look.cells, pixels_, cv::noArray(), cv::INTER_LINEAR);
  return look;
}

/// The cells that differ, but for specks, projected lines, and a change of the light or its flicker.
cv::Mat HandWatch::differences(const Look& look, const Look& earlier) const {
  constexpr double kLevels = 14;
  cv::Mat expected;
  cv::multiply(earlier.cells, light_change(look.lines, earlier.lines, table_px_, pixels_), expected, 1,
               CV_8U);
  cv::Mat changed;
  cv::absdiff(look.cells, expected, changed);
  cv::morphologyEx(changed > kLevels, changed, cv::MORPH_OPEN, cv::Mat());
  return changed;
}

/// The stands that are in plain view, with room for their figures to lean.
cv::Mat HandWatch::stands_mask(const PoseFrame& poses) const {
  constexpr double kReachMm = 50;
  cv::Mat mask = cv::Mat::zeros(pixels_.size(), CV_8U);
  for (const StandPose& stand : poses.stands) {
    const Vec2 cell = stand.pose.position_mm / kCellMm;
    if (stand.state == StandState::kSeen)
      cv::circle(mask, cv::Point2d(cell.x, cell.y), cvRound(kReachMm / kCellMm), 255, cv::FILLED);
  }
  return mask;
}

bool HandWatch::shows_an_arm(const Look& look, const cv::Mat& stands) const {
  constexpr double kFingersMm2 = 2500;
  cv::Mat labels, sizes, centres;
  const cv::Mat changed = differences(look, clear_look_) & ~stands & ~clear_stands_;
  const int count = cv::connectedComponentsWithStats(changed, labels, sizes, centres);
  for (int label = 1; label < count; ++label) {
    const bool is_large = sizes.at<int>(label, cv::CC_STAT_AREA) * kCellMm * kCellMm > kFingersMm2;
    if (is_large && cv::countNonZero((labels == label) & rim_) > 0) return true;
  }
  return false;
}

}  // namespace vedette
