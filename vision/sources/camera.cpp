#include "vision/sources/camera.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/error.h"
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

/// What automatic exposure and focus change.
struct Impression {
  double brightness = 0;
  double sharpness = 0;
};

Impression impression_of(const cv::Mat& grey) {
  return {cv::mean(grey)[0],
          cv::norm(grey.rowRange(1, grey.rows), grey.rowRange(0, grey.rows - 1), cv::NORM_L1) / grey.total()};
}

bool is_within(double share, double first, double second) {
  return std::abs(first - second) <= share * second;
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
  }

  bool read(Frame& frame) override {
    if (!std::exchange(has_settled_, true) && !(settle(frame.grey) && lock(frame.grey))) return false;
    if (!capture(frame.grey)) return false;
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

  /// Waits until the picture has stopped changing, or plainly will not.
  bool settle(cv::Mat& grey) {
    constexpr int kSteadyFrames = 30;
    constexpr double kLongestS = 5;
    const double start_s = steady_now_s();
    Impression steady;
    for (int frames = 0; frames < kSteadyFrames && seconds_since(start_s) < kLongestS; ++frames) {
      if (!capture(grey)) return false;
      const Impression latest = impression_of(grey);
      if (is_within(0.03, latest.brightness, steady.brightness) &&
          is_within(0.05, latest.sharpness, steady.sharpness))
        continue;
      steady = latest;
      frames = 0;
    }
    return true;
  }

  bool lock(cv::Mat& grey) {
    constexpr double kDarkLevel = 12;
    constexpr int kFramesToTakeEffect = 6;
    const double brightness = cv::mean(grey)[0];
    if (brightness < kDarkLevel) {
      options_.on_warning(
          "The camera sees only darkness, so focus and exposure stay automatic: check its cover and the "
          "lights.");
      return true;
    }
    device_->lock(CameraControl::kFocus);
    if (!device_->lock(CameraControl::kExposure)) return true;
    for (int frames = 0; frames < kFramesToTakeEffect; ++frames) {
      if (!capture(grey)) return false;
    }
    // Some cameras do not say what exposure they chose, and jump to another when it is locked.
    if (!is_within(0.25, cv::mean(grey)[0], brightness)) device_->unlock(CameraControl::kExposure);
    return true;
  }

  std::unique_ptr<CameraDevice> device_;
  SourceOptions options_;
  CameraMode mode_;
  std::span<const std::uint8_t> bytes_;  ///< Of the last frame, in the driver's buffer.
  bool has_settled_ = false;
  std::int64_t damaged_frames_ = 0;
};

}  // namespace

std::unique_ptr<Reader> read_camera(std::unique_ptr<CameraDevice> device, const SourceOptions& options) {
  return std::make_unique<CameraReader>(std::move(device), options);
}

}  // namespace vedette
