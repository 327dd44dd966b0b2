#pragma once

#include "platform/camera_device.h"
#include "vision/frame.h"

namespace vedette {

/// The brightness of a camera's frame. False if the frame is damaged.
bool decode_camera_grey(std::span<const std::uint8_t> bytes, const CameraMode& mode, cv::Mat& grey);

/// A frame as the camera sent it.
class CameraOriginal : public FrameOriginal {
 public:
  /// Copies the bytes, into the memory of the last, since the driver needs its buffer back.
  void keep(std::span<const std::uint8_t> bytes, const CameraMode& mode);
  cv::Mat colour() const override;

 private:
  std::vector<std::uint8_t> bytes_;
  CameraMode mode_;
};

}  // namespace vedette
