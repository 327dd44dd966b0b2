#pragma once

#include <cstdint>

#include "platform/camera_device.h"

namespace vedette {

/// `four_letters` is a FourCC such as MJPG, with its first letter in the lowest byte.
CameraMode camera_mode_of(std::uint32_t four_letters, std::uint32_t width, std::uint32_t height);

}  // namespace vedette
