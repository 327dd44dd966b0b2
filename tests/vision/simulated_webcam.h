#pragma once

#include <deque>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "platform/camera_device.h"

namespace vedette::test {

/// A webcam in a hall, with a rolling shutter, automatic exposure and focus that take their time, and
/// controls that show some frames late.
class SimulatedWebcam : public CameraControls {
 public:
  /// `picture` is what it gives when all is well.
  explicit SimulatedWebcam(const cv::Mat& picture) {
    picture.convertTo(scene_, CV_32F, 1 / 255.0);
    cv::pow(scene_, 2.2, scene_);
  }

  cv::Mat film() {
    time_s += 1 / frames_per_s;
    if (!exposure.is_locked) adapt_exposure();
    if (!focus.is_locked) focus.actual += (sharp_focus - focus.actual) / 6;
    coming_.push_back(expose());
    cv::Mat frame = coming_.front();
    if (coming_.size() > kFramesLate) coming_.pop_front();
    return frame;
  }

  bool lock(CameraControl which) override {
    Control& control = of(which);
    if (control.is_locked) return false;
    control.actual = setting_of(control).value;
    control.is_locked = control.is_ours = true;
    ++control.locks;
    if (which == CameraControl::kExposure && loses_gain_when_locked) gain_ = 1;
    return true;
  }
  void unlock(CameraControl which) override {
    if (of(which).is_ours) of(which).is_locked = false;
  }
  std::optional<ControlSetting> setting(CameraControl which) override {
    return of(which).can_move ? std::optional(setting_of(of(which))) : std::nullopt;
  }
  void move_to(CameraControl which, int value) override {
    if (of(which).is_locked && of(which).can_move) of(which).actual = of(which).range.nearest(value);
  }
  bool filter_mains(int frequency_hz) override {
    filter_hz = frequency_hz;
    return true;
  }

  double blur_px() const { return std::abs(focus.actual - sharp_focus) / 20; }

  struct Control {
    ControlSetting range;  ///< Its value is the default.
    double actual = 0;
    bool reports_default = false;  ///< While it is automatic.
    bool can_move = true;
    bool is_locked = false;
    bool is_ours = false;
    int locks = 0;
  };
  Control focus{{0, 0, 250, 5}, 120};
  Control exposure{{250, 3, 2047, 1}, 100};
  bool loses_gain_when_locked = false;
  int filter_hz = 0;
  double frames_per_s = 30;

  double sharp_focus = 40;
  double light = 1;  ///< At 1, the right exposure is 20 ms.
  double mains_hz = 50;
  double ripple = 0;  ///< The share by which the lamps' light swings.
  double time_s = 0;

 private:
  static constexpr std::size_t kFramesLate = 3;
  static constexpr double kRightExposure = 200;

  Control& of(CameraControl which) { return which == CameraControl::kFocus ? focus : exposure; }

  static ControlSetting setting_of(const Control& control) {
    ControlSetting setting = control.range;
    if (control.is_locked || !control.reports_default) setting.value = setting.nearest(control.actual);
    return setting;
  }

  /// It keeps to whole flashes of the lamps that it has been told of, and makes up the rest by gain.
  void adapt_exposure() {
    const double present = exposure.actual * gain_;
    const double next = present * std::pow(kRightExposure / std::max(light, 1e-6) / present, 0.15);
    const double flash = filter_hz > 0 ? kExposuresPerSecond / (2 * filter_hz) : 1;
    exposure.actual = next < 0.98 * flash ? next : std::floor(std::min(next, 334.0) / flash + 0.02) * flash;
    gain_ = std::min(next / exposure.actual, 8.0);
  }

  cv::Mat expose() {
    cv::Mat lit = scene_ * (light * exposure.actual * gain_ / kRightExposure);
    if (blur_px() > 0.2) cv::GaussianBlur(lit, lit, {}, blur_px());
    const double half_turn = 2 * std::numbers::pi * mains_hz * exposure.actual / kExposuresPerSecond;
    for (int row = 0; row < lit.rows && ripple > 0; ++row) {
      const double row_s = time_s + 0.03 * row / lit.rows;
      lit.row(row) *=
          1 + ripple * std::sin(half_turn) / half_turn * std::sin(4 * std::numbers::pi * mains_hz * row_s);
    }
    cv::pow(lit, 1 / 2.2, lit);
    cv::Mat noise(lit.size(), CV_32F);
    random_.fill(noise, cv::RNG::NORMAL, 0, 1.5 / 255);
    cv::Mat grey;
    cv::Mat(lit + noise).convertTo(grey, CV_8U, 255);
    return grey;
  }

  cv::Mat scene_;
  double gain_ = 1;
  std::deque<cv::Mat> coming_;
  cv::RNG random_{7};
};

}  // namespace vedette::test
