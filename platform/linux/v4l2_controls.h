#pragma once

#include <filesystem>

#include "platform/changed_controls.h"
#include "platform/linux/v4l2_device.h"

namespace vedette {

class V4l2Controls : public CameraControls {
 public:
  /// `file` must outlive this, and be streaming.
  V4l2Controls(V4l2File& file, std::filesystem::path note);

  bool lock(CameraControl control) override;
  void unlock(CameraControl control) override;
  std::optional<ControlSetting> setting(CameraControl control) override;
  void move_to(CameraControl control, int value) override;
  bool filter_mains(int frequency_hz) override;

 private:
  std::optional<int> get(std::uint32_t id);
  bool set(std::uint32_t id, int value);
  /// As `set`, for what must be put back.
  bool change(std::uint32_t id, int value);

  V4l2File& file_;
  ChangedControls changed_;
};

}  // namespace vedette
