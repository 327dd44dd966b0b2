#pragma once

#include "platform/camera_device.h"
#include "vision/sources/reader.h"

namespace vedette {

/// Reads a camera in MJPEG at its largest size, or as near to that as it grants. The first frame comes once a
/// `CameraAdjuster` has done its work, and frames go on whenever it does so again. Throws InputError.
std::unique_ptr<Reader> read_camera(std::unique_ptr<CameraDevice> device, const SourceOptions& options);

}  // namespace vedette
