#pragma once

#include <filesystem>

#include "platform/camera_device.h"

namespace vedette {

/// The system calls on an open Video4Linux device, so that tests can stand in for the kernel.
class V4l2File {
 public:
  virtual ~V4l2File() = default;

  /// An ioctl. Returns 0 or the error number.
  virtual int control(unsigned long request, void* argument) = 0;
  /// One of the driver's buffers, until the file is closed; empty on failure.
  virtual std::span<const std::uint8_t> map(std::size_t offset, std::size_t size) = 0;
  /// Returns when a frame is ready, something is wrong, or the time is up.
  virtual void wait(std::chrono::milliseconds longest) = 0;
};

/// Throws InputError if the file is not a camera's. `path` is for messages. While any of its controls is
/// changed, a note of that is kept in `notes_folder`.
std::unique_ptr<CameraDevice> v4l2_device(std::unique_ptr<V4l2File> file, const std::string& path,
                                          const std::filesystem::path& notes_folder);

}  // namespace vedette
