#include "vision/sources/picture_file.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "platform/system.h"
#include "vision/sources/heic.h"
#include "vision/sources/jpeg.h"
#include "vision/sources/picture_size.h"

namespace vedette {
namespace {

bool is_jpeg_file(std::string_view file) { return file.starts_with("\xFF\xD8"); }

std::span<const std::uint8_t> bytes_of(std::string_view file) {
  return {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

/// What to multiply a plane by for 8 bits. A 16-bit file often holds only 10 or 12.
double scale_to_bytes(const cv::Mat& plane) {
  if (plane.depth() == CV_8U) return 1;
  double brightest = 0;
  cv::minMaxLoc(plane, nullptr, &brightest);
  if (plane.depth() != CV_16U) return 255 / std::max(brightest, 1.0);
  return 255.0 / (std::bit_ceil(std::max(256U, static_cast<unsigned>(brightest) + 1)) - 1);
}

/// `shown` is in BGR if `in_colour` and the picture has colours, and otherwise grey.
void convert_to_bytes(cv::Mat picture, bool in_colour, cv::Mat& shown) {
  if (picture.depth() != CV_8U && picture.depth() != CV_16U) picture.convertTo(picture, CV_32F);
  cv::Mat plane;
  if (picture.channels() >= 3 && in_colour) {
    cv::cvtColor(picture, plane, cv::COLOR_BGRA2BGR);
  } else if (picture.channels() >= 3) {
    cv::cvtColor(picture, plane, picture.channels() == 3 ? cv::COLOR_BGR2GRAY : cv::COLOR_BGRA2GRAY);
  } else {
    cv::extractChannel(picture, plane, 0);
  }
  plane.convertTo(shown, CV_8U, scale_to_bytes(plane.reshape(1)));

  if (picture.channels() % 2 != 0) return;
  cv::extractChannel(picture, plane, picture.channels() - 1);
  if (cv::countNonZero(plane) == 0) return;  // The fourth channel is only padding.
  plane.convertTo(plane, CV_8U, scale_to_bytes(plane));
  whiten_behind(plane, 255, shown);
}

cv::Mat decode_with_opencv(std::string_view file) {
  // OpenCV's decoders print their complaints, and have no switch.
  const auto muted = mute_standard_error();
  try {
    return cv::imdecode(cv::_InputArray(bytes_of(file).data(), static_cast<int>(file.size())),
                        cv::IMREAD_UNCHANGED);
  } catch (const cv::Exception&) {
    return {};
  }
}

}  // namespace

void whiten_behind(cv::Mat alpha, int opaque, cv::Mat& picture) {
  if (picture.channels() == 3) cv::cvtColor(alpha, alpha, cv::COLOR_GRAY2BGR);
  cv::bitwise_not(picture, picture);
  cv::multiply(picture, alpha, picture, 1.0 / opaque, CV_8U);
  cv::bitwise_not(picture, picture);
}

bool begins_as_picture(std::string_view file) {
  return is_jpeg_file(file) || begins_as_heic(file) || picture_kind(file) != nullptr;
}

void decode_grey_picture(std::string_view file, const std::string& name, cv::Mat& grey) {
  if (is_jpeg_file(file)) {
    const JpegResult result = decode_jpeg(bytes_of(file), grey);
    if (result == JpegResult::kWhole) return;
    if (result == JpegResult::kDamaged) throw damaged_picture(name);
    if (result == JpegResult::kTooLarge) throw too_many_pixels(name);
  } else if (picture_kind(file) == nullptr) {
    throw InputError(
        fmt::format("{} is not a picture that can be read: save it as a JPEG or PNG image.", name));
  } else if (const std::optional<double> pixels = claimed_pixels(file, picture_kind(file)); !pixels) {
    throw damaged_picture(name);
  } else if (*pixels > kMostPixels) {
    throw too_many_pixels(name);
  }
  const cv::Mat picture = decode_with_opencv(file);
  if (picture.empty()) throw damaged_picture(name);
  convert_to_bytes(picture, false, grey);
}

cv::Mat decode_colour_picture(std::string_view file) {
  cv::Mat colour = decode_colour_jpeg(bytes_of(file));
  if (colour.empty()) convert_to_bytes(decode_with_opencv(file), true, colour);
  return colour.channels() == 3 ? colour : cv::Mat();
}

}  // namespace vedette
