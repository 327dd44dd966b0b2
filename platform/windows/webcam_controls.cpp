#include "platform/windows/webcam_controls.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vedette {
namespace {

LONG property_of(CameraControl control) {
  return control == CameraControl::kFocus ? CameraControl_Focus : CameraControl_Exposure;
}

/// Windows gives an exposure as a power of two seconds.
int exposure_of(int log2_seconds) {
  constexpr double kLongest = 1e9;
  return static_cast<int>(
      std::clamp(std::round(std::exp2(log2_seconds) * kExposuresPerSecond), 1.0, kLongest));
}

}  // namespace

WebcamControls::WebcamControls(IMFMediaSource& source, std::filesystem::path note)
    : lens_(interface_of<IAMCameraControl>(source)),
      picture_(interface_of<IAMVideoProcAmp>(source)),
      changed_(std::move(note), [this](std::uint32_t property, int noted) {
        return !means_unplugged(restore(static_cast<LONG>(property), noted));
      }) {}

bool WebcamControls::lock(CameraControl control) {
  const LONG property = property_of(control);
  LONG value = 0;
  LONG flags = 0;
  if (!lens_ || FAILED(lens_->Get(property, &value, &flags)) || (flags & CameraControl_Flags_Auto) == 0)
    return false;
  changed_.remember(property, CameraControl_Flags_Auto);
  return SUCCEEDED(lens_->Set(property, value, CameraControl_Flags_Manual));
}

void WebcamControls::unlock(CameraControl control) { changed_.put_back(property_of(control)); }

std::optional<ControlSetting> WebcamControls::setting(CameraControl control) {
  const std::optional<ControlSetting> native = native_setting(control);
  if (!native || control == CameraControl::kFocus) return native;
  return ControlSetting{exposure_of(native->value), exposure_of(native->least), exposure_of(native->most)};
}

void WebcamControls::move_to(CameraControl control, int value) {
  const std::optional<ControlSetting> native = native_setting(control);
  if (!native) return;
  const double wanted =
      control == CameraControl::kFocus ? value : std::log2(std::max(value, 1) / kExposuresPerSecond);
  lens_->Set(property_of(control), native->nearest(wanted), CameraControl_Flags_Manual);
}

bool WebcamControls::filter_mains(int frequency_hz) {
  const LONG wanted = frequency_hz == 60 ? 2 : 1;
  LONG before = 0;
  LONG flags = 0;
  if (!picture_ || FAILED(picture_->Get(kPowerLineProperty, &before, &flags))) return false;
  if (before == wanted) return true;
  changed_.remember(kPowerLineProperty, before);
  return SUCCEEDED(picture_->Set(kPowerLineProperty, wanted, VideoProcAmp_Flags_Manual));
}

std::optional<ControlSetting> WebcamControls::native_setting(CameraControl control) const {
  LONG value = 0;
  LONG flags = 0;
  LONG least = 0;
  LONG most = 0;
  LONG step = 0;
  LONG usual = 0;
  if (!lens_ || FAILED(lens_->Get(property_of(control), &value, &flags)) ||
      FAILED(lens_->GetRange(property_of(control), &least, &most, &step, &usual, &flags)) || least >= most ||
      (flags & CameraControl_Flags_Manual) == 0) {
    return std::nullopt;
  }
  return ControlSetting{value, least, most, std::max<int>(step, 1)};
}

HRESULT WebcamControls::restore(LONG property, LONG noted) const {
  if (property == kPowerLineProperty)
    return picture_ ? picture_->Set(property, noted, VideoProcAmp_Flags_Manual) : S_OK;
  if (!lens_) return S_OK;
  // A driver may refuse a value that is out of range, even with the flag that has it ignored.
  LONG value = 0;
  LONG flags = 0;
  lens_->Get(property, &value, &flags);
  return lens_->Set(property, value, noted);
}

}  // namespace vedette
