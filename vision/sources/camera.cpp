#include "vision/sources/camera.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "platform/mains.h"
#include "platform/system.h"
#include "vision/sources/camera_adjuster.h"
#include "vision/sources/camera_pixels.h"

namespace vedette {
namespace {

/// MJPEG comes first: uncompressed, USB carries only a few large frames a second.
CameraMode best_of(const std::vector<CameraMode>& modes) {
  const auto best = std::ranges::max_element(modes, {}, [](const CameraMode& mode) {
    return std::tuple(mode.format != PixelFormat::kOther, mode.format == PixelFormat::kJpeg,
                      mode.width * mode.height);
  });
  return best == modes.end() ? CameraMode{} : *best;
}

std::string mode_text(const CameraMode& mode) {
  return fmt::format("{}x{} {} (format {:#x})", mode.width, mode.height,
                     mode.format == PixelFormat::kJpeg ? "MJPEG" : "uncompressed", mode.native_format);
}

class CameraReader : public Reader {
 public:
  CameraReader(std::unique_ptr<CameraDevice> device, SourceOptions options)
      : device_(std::move(device)), options_(std::move(options)) {
    const CameraMode wanted = best_of(device_->modes());
    if (wanted.format != PixelFormat::kOther) mode_ = device_->start(wanted);
    if (mode_.format == PixelFormat::kOther) {
      throw InputError("The camera offers neither MJPEG nor YUV pictures: use an ordinary USB webcam.");
    }
    if (options_.on_mode)
      options_.on_mode(
          fmt::format("A camera was asked for {}, and gives {}.", mode_text(wanted), mode_text(mode_)));
    if (mode_.width != wanted.width || mode_.height != wanted.height) {
      options_.on_warning(
          fmt::format("The camera gives {}x{} pixels, not the {}x{} asked for: try a USB 3 port with no hub.",
                      mode_.width, mode_.height, wanted.width, wanted.height));
    }
    if (wanted.format == PixelFormat::kJpeg && mode_.format != PixelFormat::kJpeg) {
      options_.on_warning(
          "The camera gives uncompressed pictures, not the MJPEG asked for, so it may be slow: try a USB 3 "
          "port with no hub.");
    }
    adjuster_.emplace(device_->controls(), likely_mains_hz(time_zone_name()), options_.on_warning);
  }

  bool read(Frame& frame) override {
    // Once a game has begun, a poor picture serves it better than none.
    do {
      if (!capture(frame.grey)) return false;
      adjuster_->see(frame.grey, steady_now_s());
    } while (!has_settled_ && adjuster_->is_adjusting());
    has_settled_ = true;
    original_to_fill<CameraOriginal>(frame).keep(bytes_, mode_);
    return true;
  }

  bool is_live() const override { return true; }

 private:
  bool capture(cv::Mat& grey) {
    const double start_s = steady_now_s();
    while (!options_.should_stop() && seconds_since(start_s) < options_.stall_s) {
      bytes_ = device_->newest_frame(kStopCheckInterval);
      if (bytes_.empty()) continue;
      if (decode_camera_grey(bytes_, mode_, grey)) return true;
      // Many cameras begin with a broken frame or two, which is not worth a word.
      constexpr int kDamagedFramesToTellOf = 5;
      if (++damaged_frames_ == kDamagedFramesToTellOf) {
        options_.on_warning("The camera sends damaged frames, which are left out: try a shorter USB cable.");
      }
    }
    return false;
  }

  std::unique_ptr<CameraDevice> device_;
  SourceOptions options_;
  CameraMode mode_;
  std::optional<CameraAdjuster> adjuster_;
  std::span<const std::uint8_t> bytes_;  ///< Of the last frame, in the driver's buffer.
  bool has_settled_ = false;
  std::int64_t damaged_frames_ = 0;
};

}  // namespace

std::unique_ptr<Reader> read_camera(std::unique_ptr<CameraDevice> device, const SourceOptions& options) {
  return std::make_unique<CameraReader>(std::move(device), options);
}

}  // namespace vedette
