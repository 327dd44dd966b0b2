#pragma once

#include <functional>
#include <optional>
#include <string>

#include "platform/camera_device.h"
#include "vision/sources/focus_search.h"
#include "vision/sources/picture_meter.h"

namespace vedette {

/// Keeps a camera's picture both steady and usable. It lets the camera settle, then locks focus and exposure,
/// since a lens that refocuses moves every stand. What a camera says of its settings is often untrue, so each
/// lock must give the picture that the camera had by itself: if not, the setting is searched for, or else the
/// control stays automatic. It all begins again when the light changes, flickers, or the picture goes soft.
class CameraAdjuster {
 public:
  /// `mains_hz` is a guess, which flicker may correct.
  CameraAdjuster(CameraControls& controls, int mains_hz, std::function<void(const std::string&)> warn);

  /// Call it for every frame.
  void see(const cv::Mat& grey, double now_s);
  /// True until the last change shows in the picture.
  bool is_adjusting() const { return step_ != &CameraAdjuster::watch || readings_ == 0; }

 private:
  using Step = void (CameraAdjuster::*)(const MeterReading&);
  struct LockedFocus {
    int position = 0;
    double sharpness = 0;
  };

  /// Has `step` take the readings, once what was just changed shows in the picture.
  void go_to(Step step);
  void start_settling();
  void settle(const MeterReading& reading);
  /// Returns whether it changed the filter.
  bool try_other_mains(double flicker);
  void lock_focus();
  void check_focus(const MeterReading& reading);
  void search_focus(const MeterReading& reading);
  void lock_exposure();
  void check_exposure(const MeterReading& reading);
  void start_watching(const MeterReading& reading);
  void watch(const MeterReading& reading);
  void warn_once(bool& has_warned, const char* warning);

  CameraControls& controls_;
  int mains_hz_;
  std::function<void(const std::string&)> warn_;
  PictureMeter meter_;
  double now_s_ = 0;

  Step step_ = &CameraAdjuster::settle;
  int readings_ = 0;  ///< In this step,
  std::optional<double> step_since_s_;
  int run_ = 0;          ///< and in a row that were steady, or amiss.
  MeterReading wanted_;  ///< What the camera made of the scene by itself.

  std::optional<double> flicker_before_trial_;
  bool has_tried_mains_ = false;
  bool needs_focus_ = true;
  std::optional<FocusSearch> search_;
  int focus_position_ = 0;
  std::optional<double> locked_sharpness_;  ///< Empty unless the focus is locked.
  std::optional<LockedFocus> gone_soft_;    ///< The lock that is in doubt.
  bool has_told_of_darkness_ = false;
  bool has_told_of_focus_ = false;
  bool has_told_of_flicker_ = false;
};

}  // namespace vedette
