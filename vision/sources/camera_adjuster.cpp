#include "vision/sources/camera_adjuster.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vedette {
namespace {

constexpr double kDarkLevel = 12;
constexpr double kVisibleFlicker = 0.015;
constexpr double kAsSharp = 0.93;

bool is_within(double share, double first, double second) {
  return std::abs(first - second) <= share * second;
}

bool flickers_more(const MeterReading& now, const MeterReading& before) {
  return now.flicker > std::max(kVisibleFlicker, 2 * before.flicker);
}

/// The exposure that should turn one grey into another.
int exposure_for(const ControlSetting& exposure, double level, double wanted_level, int mains_hz) {
  constexpr double kGamma = 2.2;
  constexpr double kLongest = kExposuresPerSecond / 30;  // Any longer slows the frames and smears the hands.
  const double ideal =
      std::min(std::max(exposure.value, 1) * std::pow(wanted_level / std::max(level, 1.0), kGamma), kLongest);
  // A whole number of a lamp's flashes leaves no bands, and is worth a slightly darker picture.
  const double flash = kExposuresPerSecond / (2 * mains_hz);
  const double whole = std::floor(1.2 * ideal / flash) * flash;
  return exposure.nearest(whole > 0 ? std::min(whole, std::floor(kLongest / flash + 0.01) * flash) : ideal);
}

}  // namespace

CameraAdjuster::CameraAdjuster(CameraControls& controls, int mains_hz,
                               std::function<void(const std::string&)> warn)
    : controls_(controls), mains_hz_(mains_hz), warn_(std::move(warn)) {
  controls_.filter_mains(mains_hz_);
}

void CameraAdjuster::see(const cv::Mat& grey, double now_s) {
  now_s_ = now_s;
  if (!step_since_s_) go_to(step_);
  const std::optional<MeterReading> reading = meter_.see(grey, now_s);
  if (!reading) return;
  ++readings_;
  (this->*step_)(*reading);
}

void CameraAdjuster::go_to(Step step) {
  step_ = step;
  step_since_s_ = now_s_;
  readings_ = run_ = 0;
  meter_.wait_for_change(now_s_);
}

void CameraAdjuster::start_settling() {
  controls_.unlock(CameraControl::kExposure);
  if (needs_focus_) controls_.unlock(CameraControl::kFocus);
  has_tried_mains_ = false;
  go_to(&CameraAdjuster::settle);
}

/// Waits until the picture has stopped changing, or plainly will not.
void CameraAdjuster::settle(const MeterReading& reading) {
  constexpr int kSteadyReadings = 4;
  constexpr int kMostReadings = 25;
  constexpr double kLongestS = 5;
  const bool is_steady = readings_ > 1 &&
                         is_within(0.03 + reading.flicker / 2, reading.level, wanted_.level) &&
                         is_within(0.05, reading.sharpness, wanted_.sharpness);
  run_ = is_steady ? run_ + 1 : 0;
  if (!is_steady) wanted_ = reading;
  if (run_ < kSteadyReadings && readings_ < kMostReadings && now_s_ - *step_since_s_ < kLongestS) return;

  wanted_ = reading;
  if (reading.level < kDarkLevel) {
    flicker_before_trial_.reset();
    warn_once(has_told_of_darkness_, "The camera sees only darkness: check its cover and the lights.");
    return start_watching(reading);
  }
  has_told_of_darkness_ = false;
  if (try_other_mains(reading.flicker)) return go_to(&CameraAdjuster::settle);
  if (reading.flicker > 3 * kVisibleFlicker) {
    warn_once(
        has_told_of_flicker_,
        "The lights flicker in the camera's picture: if stands are missed, turn any dimmer fully up, or "
        "use other lamps.");
  }
  lock_focus();
}

bool CameraAdjuster::try_other_mains(double flicker) {
  const std::optional<double> before = std::exchange(flicker_before_trial_, std::nullopt);
  const bool is_no_better = before && flicker > 0.7 * *before;
  if (!is_no_better && (has_tried_mains_ || flicker <= kVisibleFlicker)) return false;
  const int other_hz = mains_hz_ == 50 ? 60 : 50;
  if (!controls_.filter_mains(other_hz)) return false;
  mains_hz_ = other_hz;
  if (!std::exchange(has_tried_mains_, true)) flicker_before_trial_ = flicker;
  return true;
}

void CameraAdjuster::lock_focus() {
  search_.reset();
  if (!std::exchange(needs_focus_, false) || !controls_.lock(CameraControl::kFocus)) return lock_exposure();
  // It was the scene that changed and not the distance, or it is now too dim for the camera to focus.
  if (gone_soft_ && gone_soft_->sharpness >= kAsSharp * wanted_.sharpness) {
    controls_.move_to(CameraControl::kFocus, gone_soft_->position);
    wanted_.sharpness = gone_soft_->sharpness;
  }
  gone_soft_.reset();
  go_to(&CameraAdjuster::check_focus);
}

void CameraAdjuster::check_focus(const MeterReading& reading) {
  const std::optional<ControlSetting> focus = controls_.setting(CameraControl::kFocus);
  if (reading.sharpness >= kAsSharp * wanted_.sharpness) {
    locked_sharpness_ = reading.sharpness;
    return lock_exposure();
  }
  if (focus && !search_) {
    search_.emplace(*focus);
    focus_position_ = focus->value;
    return search_focus(reading);
  }
  controls_.unlock(CameraControl::kFocus);
  warn_once(has_told_of_focus_,
            "The camera blurs when its focus is locked, so it stays automatic: keep hands well below the "
            "camera, or stands will waver as it refocuses.");
  lock_exposure();
}

void CameraAdjuster::search_focus(const MeterReading& reading) {
  search_->note(focus_position_, reading.sharpness);
  const std::optional<int> next = search_->next();
  focus_position_ = next.value_or(search_->best());
  controls_.move_to(CameraControl::kFocus, focus_position_);
  go_to(next ? &CameraAdjuster::search_focus : &CameraAdjuster::check_focus);
}

void CameraAdjuster::lock_exposure() {
  if (!controls_.lock(CameraControl::kExposure)) return start_watching(wanted_);
  go_to(&CameraAdjuster::check_exposure);
}

void CameraAdjuster::check_exposure(const MeterReading& reading) {
  constexpr int kMostTries = 6;
  const bool is_as_good = !flickers_more(reading, wanted_) && is_within(0.06, reading.level, wanted_.level);
  if (is_as_good) return start_watching(reading);
  const std::optional<ControlSetting> exposure = controls_.setting(CameraControl::kExposure);
  if (exposure && readings_ < kMostTries) {
    const int better = exposure_for(*exposure, reading.level, wanted_.level, mains_hz_);
    if (better != exposure->value) {
      controls_.move_to(CameraControl::kExposure, better);
      return meter_.wait_for_change(now_s_);
    }
  }
  // A little too dark is better than a little too bright, which burns the markers out.
  const bool will_do = !flickers_more(reading, wanted_) && reading.level > 0.8 * wanted_.level &&
                       reading.level < 1.1 * wanted_.level;
  if (will_do) return start_watching(reading);
  controls_.unlock(CameraControl::kExposure);
  start_watching(wanted_);
}

void CameraAdjuster::start_watching(const MeterReading& reading) {
  wanted_ = reading;
  go_to(&CameraAdjuster::watch);
}

void CameraAdjuster::watch(const MeterReading& reading) {
  // Longer than a player's shadow or a projector's pattern lasts; and for the focus, than a head is in the
  // way.
  constexpr int kReadingsOfOtherLight = 8;
  constexpr int kReadingsOfBlur = 25;
  constexpr double kNoiseLevels = 3;
  const bool is_other_light = reading.level > 1.15 * wanted_.level + kNoiseLevels ||
                              reading.level < 0.78 * wanted_.level - kNoiseLevels ||
                              (reading.level >= kDarkLevel && flickers_more(reading, wanted_));
  const bool is_soft =
      locked_sharpness_ && reading.level >= kDarkLevel && reading.sharpness < 0.65 * *locked_sharpness_;
  run_ = is_other_light || is_soft ? run_ + 1 : 0;
  if (run_ < (is_other_light ? kReadingsOfOtherLight : kReadingsOfBlur)) return;
  if (!is_other_light) {
    if (const std::optional<ControlSetting> focus = controls_.setting(CameraControl::kFocus))
      gone_soft_ = {focus->value, reading.sharpness};
    locked_sharpness_.reset();
    needs_focus_ = true;
  }
  start_settling();
}

void CameraAdjuster::warn_once(bool& has_warned, const char* warning) {
  if (!std::exchange(has_warned, true)) warn_(warning);
}

}  // namespace vedette
