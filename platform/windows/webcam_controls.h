#pragma once

#include <filesystem>

#include <strmif.h>

#include "platform/camera_device.h"
#include "platform/changed_controls.h"
#include "platform/windows/media_foundation.h"

namespace vedette {

/// KSPROPERTY_VIDEOPROCAMP_POWERLINE_FREQUENCY. IAMVideoProcAmp hands it to the driver like those that it
/// names.
inline constexpr LONG kPowerLineProperty = 13;

class WebcamControls : public CameraControls {
 public:
  /// `source` must be streaming.
  WebcamControls(IMFMediaSource& source, std::filesystem::path note);

  bool lock(CameraControl control) override;
  void unlock(CameraControl control) override;
  std::optional<ControlSetting> setting(CameraControl control) override;
  void move_to(CameraControl control, int value) override;
  bool filter_mains(int frequency_hz) override;

 private:
  /// In the driver's units.
  std::optional<ControlSetting> native_setting(CameraControl control) const;
  /// The note has the power-line filter's value, and the flags of the focus and the exposure.
  HRESULT restore(LONG property, LONG noted) const;

  ComPtr<IAMCameraControl> lens_;  ///< Either may be null.
  ComPtr<IAMVideoProcAmp> picture_;
  ChangedControls changed_;
};

}  // namespace vedette
