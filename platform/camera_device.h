#pragma once

// What an operating system has to provide for cameras to work on it.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vedette {

/// How a frame's brightness lies in memory.
enum class PixelFormat { kJpeg, kLumaPlane, kLumaInEvenBytes, kLumaInOddBytes, kOther };

/// How the colour of a frame that is not a JPEG lies among its brightness, or after it.
enum class ChromaLayout { kNone, kInterleaved, kPlanes };

struct CameraMode {
  PixelFormat format = PixelFormat::kOther;
  std::uint32_t native_format = 0;  ///< The system's own code for it.
  int width = 0;
  int height = 0;
  int row_bytes = 0;  ///< Known only for the mode that was granted.
  ChromaLayout chroma = ChromaLayout::kNone;
  bool red_comes_first = false;  ///< V before U.
};

enum class CameraControl { kFocus, kExposure };

/// An open camera. What it cannot do at all, it reports with InputError.
class CameraDevice {
 public:
  virtual ~CameraDevice() = default;

  virtual std::vector<CameraMode> modes() = 0;
  /// Starts the frames, and returns the mode that was granted.
  virtual CameraMode start(const CameraMode& wanted) = 0;
  /// The newest frame's bytes, valid until the next call; empty if none comes in time. Throws InputError if
  /// the camera has been unplugged.
  virtual std::span<const std::uint8_t> newest_frame(std::chrono::milliseconds longest_wait) = 0;
  /// Holds an automatic control at its present value. False if there is no such control, or it is manual
  /// already.
  virtual bool lock(CameraControl control) = 0;
  /// Makes a control that was locked automatic again. Closing the camera does so too.
  virtual void unlock(CameraControl control) = 0;
};

struct PluggedCamera {
  std::string path;  ///< As `lasting_camera_path` gives it.
  std::string name;  ///< The maker's.
};

std::vector<PluggedCamera> plugged_cameras();

/// Whether a source's name means a camera: an index, or a device's path.
bool names_camera(const std::string& name);

/// A path for the camera that stays the same when it is plugged in again, if the system has one.
std::string lasting_camera_path(const std::string& name);

std::unique_ptr<CameraDevice> open_camera_device(const std::string& path);

}  // namespace vedette
