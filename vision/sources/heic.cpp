#include "vision/sources/heic.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include <fmt/format.h>
#include <libheif/heif.h>
#include <opencv2/imgproc.hpp>

#include "vision/fit/parallel.h"
#include "vision/sources/heic_boxes.h"
#include "vision/sources/picture_file.h"
#include "vision/sources/picture_size.h"
#include "vision/sources/tone_map.h"

namespace vedette {
namespace {

struct HeifFree {
  void operator()(heif_context* context) const { heif_context_free(context); }
  void operator()(heif_image_handle* handle) const { heif_image_handle_release(handle); }
  void operator()(heif_image* image) const { heif_image_release(image); }
  void operator()(heif_decoding_options* options) const { heif_decoding_options_free(options); }
  void operator()(heif_color_profile_nclx* profile) const { heif_nclx_color_profile_free(profile); }
};
template <typename T>
using HeifOwned = std::unique_ptr<T, HeifFree>;

void check_heif(heif_error error, const std::string& name) {
  if (error.code == heif_error_Ok) return;
  if (error.subcode == heif_suberror_Security_limit_exceeded &&
      error.code == heif_error_Memory_allocation_error) {
    throw too_many_pixels(name);
  }
  if (error.subcode != heif_suberror_Unsupported_codec) throw damaged_picture(name);
  throw InputError(
      fmt::format("{} is a kind of HEIC that cannot be read here: save it as a JPEG image.", name));
}

/// Red, green and blue as libheif has decoded them, which it shows a band of rows at a time to save memory.
class HeicPlanes {
 public:
  HeicPlanes(const heif_image& image, std::optional<HdrCurve> curve)
      : planes_{plane_of(image, heif_channel_B), plane_of(image, heif_channel_G),
                plane_of(image, heif_channel_R)},
        alpha_(plane_of(image, heif_channel_Alpha)),
        peak_(peak_of(image, heif_channel_G)),
        alpha_peak_(peak_of(image, heif_channel_Alpha)),
        curve_(curve) {}

  bool is_whole() const {
    return std::ranges::all_of(planes_, [this](const cv::Mat& plane) {
      return !plane.empty() && plane.size() == planes_[0].size() && plane.type() == planes_[0].type();
    });
  }

  /// In 8 bits, with white behind what is transparent.
  cv::Mat shown(bool in_colour) const {
    constexpr int kBandRows = 64;
    cv::Mat picture(planes_[0].size(), in_colour ? CV_8UC3 : CV_8UC1);
    for_each_in_parallel((picture.rows + kBandRows - 1) / kBandRows, 4, [&](int band) {
      const cv::Range rows(band * kBandRows, std::min((band + 1) * kBandRows, picture.rows));
      cv::Mat part = picture.rowRange(rows);
      show_band(rows, part);
      if (alpha_.size() == picture.size()) whiten_behind(alpha_.rowRange(rows), alpha_peak_, part);
    });
    return picture;
  }

 private:
  static int peak_of(const heif_image& image, heif_channel channel) {
    return (1 << std::clamp(heif_image_get_bits_per_pixel_range(&image, channel), 1, 16)) - 1;
  }

  static cv::Mat plane_of(const heif_image& image, heif_channel channel) {
    int stride = 0;
    const std::uint8_t* pixels = heif_image_get_plane_readonly(&image, channel, &stride);
    if (pixels == nullptr) return {};
    return {heif_image_get_height(&image, channel), heif_image_get_width(&image, channel),
            peak_of(image, channel) > 255 ? CV_16UC1 : CV_8UC1, const_cast<std::uint8_t*>(pixels),
            static_cast<std::size_t>(stride)};
  }

  void show_band(cv::Range rows, cv::Mat& part) const {
    cv::Mat signal;
    cv::merge(std::vector{planes_[0].rowRange(rows), planes_[1].rowRange(rows), planes_[2].rowRange(rows)},
              signal);
    if (part.channels() == 1) cv::cvtColor(signal, signal, cv::COLOR_BGR2GRAY);
    if (!curve_) {
      signal.convertTo(part, CV_8U, 255.0 / peak_);
    } else if (part.channels() == 1) {
      tone_map_grey(signal, *curve_, {0, peak_}, part);
    } else {
      tone_map_colour(signal, *curve_, peak_).copyTo(part);
    }
  }

  std::array<cv::Mat, 3> planes_;
  cv::Mat alpha_;
  int peak_;
  int alpha_peak_;
  std::optional<HdrCurve> curve_;
};

HeifOwned<heif_image_handle> main_picture_of(const std::string& file, const std::string& name) {
  static std::once_flag started;
  std::call_once(started, heif_init, nullptr);
  const HeifOwned<heif_context> context(heif_context_alloc());
  check_heif(heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr),
             name);
  heif_image_handle* handle = nullptr;
  check_heif(heif_context_get_primary_image_handle(context.get(), &handle), name);
  HeifOwned<heif_image_handle> picture(handle);
  const std::int64_t width = heif_image_handle_get_ispe_width(handle);
  const std::int64_t height = heif_image_handle_get_ispe_height(handle);
  if (width * height > kMostPixels) throw too_many_pixels(name);
  // The grid and the tiles state their sizes again, and might say more. Tiles may overhang.
  constexpr int kOverhangPx = 1024;
  heif_context_set_maximum_image_size_limit(context.get(),
                                            static_cast<int>(std::max(width, height)) + kOverhangPx);
  return picture;
}

std::optional<HdrCurve> curve_of_heic(const heif_image_handle& picture, const heif_image& image) {
  heif_color_profile_nclx* found = nullptr;
  if (heif_image_handle_get_nclx_color_profile(&picture, &found).code != heif_error_Ok) {
    heif_image_get_nclx_color_profile(&image, &found);
  }
  const HeifOwned<heif_color_profile_nclx> profile(found);
  return profile ? hdr_curve_of(profile->transfer_characteristics) : std::nullopt;
}

cv::Mat decode_heic(const std::string& file, const std::string& name, bool in_colour) {
  const HeifOwned<heif_image_handle> picture = main_picture_of(file, name);
  const std::optional<Orientation> turn = sole_turn_of(file);
  const HeifOwned<heif_decoding_options> options(heif_decoding_options_alloc());
  options->ignore_transformations = static_cast<std::uint8_t>(turn.has_value());
  heif_image* decoded = nullptr;
  // It puts a grid together in RGB, whatever is asked for.
  check_heif(heif_decode_image(picture.get(), &decoded, heif_colorspace_RGB, heif_chroma_444, options.get()),
             name);
  HeifOwned<heif_image> image(decoded);
  const HeicPlanes planes(*image, curve_of_heic(*picture, *image));
  if (!planes.is_whole()) throw damaged_picture(name);
  const cv::Mat stored = planes.shown(in_colour);
  image.reset();
  return upright(stored, turn.value_or(Orientation::kUpright));
}

/// They are found by their start, since libheif loses those that two items share. That is the length of a
/// label, then the label or nothing, and then the header of a TIFF.
Exif tags_of_heic(std::string_view file) {
  using namespace std::string_view_literals;
  for (const std::string_view start :
       {"Exif\0\0MM\0*"sv, "Exif\0\0II*\0"sv, "\0\0\0\0MM\0*"sv, "\0\0\0\0II*\0"sv}) {
    const std::size_t at = file.find(start);
    if (at == std::string_view::npos) continue;
    return read_exif(std::string("Exif\0\0"sv).append(file.substr(at + start.size() - 4, 1 << 16)));
  }
  return {};
}

class HeicFile : public FrameOriginal {
 public:
  explicit HeicFile(std::string file) : file_(std::move(file)) {}

  cv::Mat colour() const override {
    try {
      return decode_heic(file_, "", true);
    } catch (const InputError&) {
      return {};
    }
  }

 private:
  std::string file_;
};

}  // namespace

bool begins_as_heic(std::string_view file) {
  constexpr std::array<std::string_view, 5> kStarts{"ftypheic", "ftypheix", "ftypheim", "ftypheis",
                                                    "ftypmif1"};
  return file.size() >= 12 && std::ranges::count(kStarts, file.substr(4, 8)) != 0;
}

Exif read_heic_into(std::string file, const std::string& name, Frame& frame) {
  hide_shared_references(file);
  frame.grey = decode_heic(file, name, false);
  const Exif exif = tags_of_heic(file);
  frame.original = std::make_shared<HeicFile>(std::move(file));
  return exif;
}

}  // namespace vedette
