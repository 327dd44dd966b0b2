#pragma once

#include "platform/camera_device.h"
#include "vision/sources/reader.h"

namespace vedette {

/// Reads a camera in MJPEG at its largest size, or as near to that as it grants. The first frame comes once
/// focus and exposure have settled and been locked, since a lens that refocuses moves every stand. Throws
/// InputError.
std::unique_ptr<Reader> read_camera(std::unique_ptr<CameraDevice> device, const SourceOptions& options);

}  // namespace vedette
