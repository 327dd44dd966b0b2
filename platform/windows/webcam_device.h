#pragma once

#include <filesystem>

#include "platform/camera_device.h"
#include "platform/windows/media_foundation.h"

namespace vedette {

/// The camera that `source` is, or that a test has made up. It shuts the source down at its end. `name` is
/// for messages. While any of its controls is changed, that is kept in the file `note`.
std::unique_ptr<CameraDevice> webcam_device(IMFMediaSource& source, const std::string& name,
                                            const std::filesystem::path& note);

}  // namespace vedette
