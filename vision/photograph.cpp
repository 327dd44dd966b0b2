#include "vision/photograph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <fstream>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "model/error.h"
#include "model/files.h"
#include "model/text.h"
#include "platform/system.h"
#include "vision/sources/exif.h"
#include "vision/sources/jpeg.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;
using Bytes = std::span<const std::uint8_t>;

InputError too_large(const fs::path& path) {
  return InputError{
      fmt::format("{} has over {} million pixels: scale it down.", path.string(), kMostPixels / 1'000'000)};
}

InputError damaged(const fs::path& path) {
  return InputError{fmt::format("{} is cut short or damaged: copy it from the camera again.", path.string())};
}

double pixels_in_png(Bytes bytes) {
  if (bytes.size() < 24) return 0;
  const auto number_at = [&](int at) {
    return ((bytes[at] * 256.0 + bytes[at + 1]) * 256 + bytes[at + 2]) * 256 + bytes[at + 3];
  };
  return number_at(16) * number_at(20);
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
  if (shown.channels() == 3) cv::cvtColor(plane, plane, cv::COLOR_GRAY2BGR);
  cv::bitwise_not(shown, shown);
  cv::multiply(shown, plane, shown, 1.0 / 255);
  cv::bitwise_not(shown, shown);
}

cv::Mat decode_with_opencv(Bytes bytes) {
  // OpenCV's decoders print their complaints, and have no switch.
  const auto muted = mute_standard_error();
  try {
    return cv::imdecode(cv::_InputArray(bytes.data(), static_cast<int>(bytes.size())), cv::IMREAD_UNCHANGED);
  } catch (const cv::Exception&) {
    return {};
  }
}

Bytes bytes_of(std::string_view file) {
  return {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

/// A file that has been decoded once already, and so is sound.
class PictureFile : public FrameOriginal {
 public:
  PictureFile(std::string file, Orientation orientation)
      : file_(std::move(file)), orientation_(orientation) {}

  cv::Mat colour() const override {
    cv::Mat stored = decode_colour_jpeg(bytes_of(file_));
    if (stored.empty()) convert_to_bytes(decode_with_opencv(bytes_of(file_)), true, stored);
    return stored.channels() == 3 ? upright(stored, orientation_) : cv::Mat();
  }

 private:
  std::string file_;
  Orientation orientation_;
};

void decode(const fs::path& path, std::string_view file, cv::Mat& grey) {
  const Bytes bytes = bytes_of(file);
  if (file.starts_with("\xFF\xD8")) {
    const JpegResult result = decode_jpeg(bytes, grey);
    if (result == JpegResult::kWhole) return;
    if (result == JpegResult::kDamaged) throw damaged(path);
    if (result == JpegResult::kTooLarge) throw too_large(path);
  }
  const bool is_png = file.starts_with("\x89PNG");
  if (is_png && pixels_in_png(bytes) > kMostPixels) throw too_large(path);
  const cv::Mat picture = decode_with_opencv(bytes);
  if (picture.empty() && is_png) throw damaged(path);
  if (picture.empty()) {
    throw InputError(
        fmt::format("{} is not a picture that can be read: save it as a JPEG or PNG image.", path.string()));
  }
  if (picture.total() > kMostPixels) throw too_large(path);
  convert_to_bytes(picture, false, grey);
}

/// A name with its letters in lower case and its numbers padded, so that it sorts as people expect.
std::string natural_key(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  constexpr std::string_view kDigits = "0123456789";
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of(kDigits, at), name.size()) - at;
    key += digits == 0 ? name.substr(at, 1) : fmt::format("{:0>24}", name.substr(at, digits));
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

}  // namespace

void load_photograph_into(const fs::path& path, Frame& frame) {
  read_photograph_into(read_file(path, "picture", std::size_t{512} << 20), path, frame);
}

void read_photograph_into(std::string file, const fs::path& name, Frame& frame) {
  const Exif exif = read_exif(file);
  if (exif.orientation == Orientation::kUpright) {
    decode(name, file, frame.grey);
  } else {
    cv::Mat stored;
    decode(name, file, stored);
    turn_upright(stored, exif.orientation, frame.grey);
  }
  frame.is_photograph = true;
  frame.taken = exif.taken;
  frame.original = std::make_shared<PictureFile>(std::move(file), exif.orientation);
}

cv::Mat load_grey(const fs::path& path) {
  Frame frame;
  load_photograph_into(path, frame);
  return frame.grey;
}

bool is_photograph(const fs::path& path) {
  constexpr std::array<std::string_view, 10> kExtensions{".jpg", ".jpeg", ".png", ".tif", ".tiff",
                                                         ".bmp", ".webp", ".pgm", ".ppm", ".heic"};
  const std::string extension = lower_case(path.extension().string());
  if (std::ranges::count(kExtensions, extension) != 0) return true;
  if (extension == ".mjpg" || extension == ".mjpeg") return false;  // Such a video begins as a JPEG does.
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && std::ifstream(path) && cv::haveImageReader(path.string());
}

std::vector<fs::path> photographs_in(const fs::path& folder) {
  std::vector<std::pair<std::string, fs::path>> named;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code ignored;
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (!is_hidden && entry.is_regular_file(ignored) && is_photograph(entry)) {
      named.emplace_back(natural_key(entry), entry);
    }
  }
  if (error) {
    throw InputError(fmt::format("Cannot read the folder {} ({}): check its name and permissions.",
                                 folder.string(), error.message()));
  }
  if (named.empty()) {
    throw InputError(
        fmt::format("The folder {} holds no photographs: put JPEG or PNG files in it.", folder.string()));
  }
  std::ranges::sort(named);
  std::vector<fs::path> paths;
  paths.reserve(named.size());
  for (const auto& [key, path] : named) paths.push_back(path);
  return paths;
}

}  // namespace vedette
