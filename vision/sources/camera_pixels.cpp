#include "vision/sources/camera_pixels.h"

#include <opencv2/imgproc.hpp>

#include "vision/sources/jpeg.h"

namespace vedette {
namespace {

int pixel_bytes(const CameraMode& mode) { return mode.format == PixelFormat::kLumaPlane ? 1 : 2; }
int row_bytes(const CameraMode& mode) { return std::max(mode.row_bytes, mode.width * pixel_bytes(mode)); }

/// The first `rows` rows, with their padding, or nothing if there are fewer.
cv::Mat rows_of(std::span<const std::uint8_t> bytes, const CameraMode& mode, int rows) {
  if (bytes.size() < static_cast<std::size_t>(row_bytes(mode)) * rows) return {};
  return {rows, row_bytes(mode) / pixel_bytes(mode), CV_8UC(pixel_bytes(mode)),
          const_cast<std::uint8_t*>(bytes.data()), static_cast<std::size_t>(row_bytes(mode))};
}

cv::Mat colour_of_planes(const cv::Mat& planes, const CameraMode& mode) {
  const int interleaved = mode.red_comes_first ? cv::COLOR_YUV2BGR_NV21 : cv::COLOR_YUV2BGR_NV12;
  const int apart = mode.red_comes_first ? cv::COLOR_YUV2BGR_YV12 : cv::COLOR_YUV2BGR_I420;
  cv::Mat colour;
  cv::cvtColor(planes, colour, mode.chroma == ChromaLayout::kPlanes ? apart : interleaved);
  return colour;
}

cv::Mat colour_of_pairs(cv::Mat pairs, const CameraMode& mode) {
  if (mode.format == PixelFormat::kLumaInOddBytes) {
    cv::Mat swapped(pairs.size(), pairs.type());
    cv::mixChannels(pairs, swapped, {0, 1, 1, 0});
    pairs = swapped;
  }
  cv::Mat colour;
  cv::cvtColor(pairs, colour, mode.red_comes_first ? cv::COLOR_YUV2BGR_YVYU : cv::COLOR_YUV2BGR_YUYV);
  return colour;
}

}  // namespace

bool decode_camera_grey(std::span<const std::uint8_t> bytes, const CameraMode& mode, cv::Mat& grey) {
  if (mode.format == PixelFormat::kJpeg) return decode_jpeg(bytes, grey) == JpegResult::kWhole;
  const cv::Mat rows = rows_of(bytes, mode, mode.height);
  if (rows.empty()) return false;
  cv::extractChannel(rows.colRange(0, mode.width), grey, mode.format == PixelFormat::kLumaInOddBytes ? 1 : 0);
  return true;
}

void CameraOriginal::keep(std::span<const std::uint8_t> bytes, const CameraMode& mode) {
  // A JPEG's size wanders from frame to frame.
  if (bytes.size() > bytes_.capacity()) bytes_.reserve(bytes.size() * 3 / 2);
  bytes_.assign(bytes.begin(), bytes.end());
  mode_ = mode;
}

cv::Mat CameraOriginal::colour() const {
  if (mode_.format == PixelFormat::kJpeg) return decode_colour_jpeg(bytes_);
  const bool is_planar = mode_.format == PixelFormat::kLumaPlane;
  const cv::Mat rows = rows_of(bytes_, mode_, is_planar ? mode_.height * 3 / 2 : mode_.height);
  const bool is_even = rows.cols % 2 == 0 && (!is_planar || mode_.height % 2 == 0);
  if (mode_.chroma == ChromaLayout::kNone || rows.empty() || !is_even) return {};
  return (is_planar ? colour_of_planes(rows, mode_) : colour_of_pairs(rows, mode_))
      .colRange(0, mode_.width)
      .clone();
}

}  // namespace vedette
