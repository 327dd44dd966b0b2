#pragma once

// What an operating system has to provide for cameras to work on it.

#include <algorithm>
#include <chrono>
#include <cmath>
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

/// The unit of an exposure's setting. That of the focus is the camera's own.
inline constexpr double kExposuresPerSecond = 10000;

/// Where a control says that it is, and where it can go.
struct ControlSetting {
  int value = 0;
  int least = 0;
  int most = 0;
  int step = 1;

  int nearest(double wanted) const {
    const double most_steps = std::floor((static_cast<double>(most) - least) / step);
    return static_cast<int>(least + step * std::clamp(std::round((wanted - least) / step), 0.0, most_steps));
  }
};

/// What can be adjusted on a camera. It is all put back when the camera is closed, or if the program crashes,
/// when the camera is next started.
class CameraControls {
 public:
  virtual ~CameraControls() = default;

  /// Holds an automatic control where it says that it is. False if there is no such control, or it is manual
  /// already.
  virtual bool lock(CameraControl control) = 0;
  /// Makes a control that was locked automatic again.
  virtual void unlock(CameraControl control) = 0;
  /// Empty if the control cannot be moved by hand.
  virtual std::optional<ControlSetting> setting(CameraControl control) = 0;
  /// For a control that is locked.
  virtual void move_to(CameraControl control, int value) = 0;
  /// Has automatic exposure avoid the flicker of lamps on mains of 50 or 60 Hz. False if it cannot.
  virtual bool filter_mains(int frequency_hz) = 0;
};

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
  /// Only once it has started.
  virtual CameraControls& controls() = 0;
};

struct PluggedCamera {
  std::string path;  ///< As `lasting_camera_path` gives it.
  std::string name;  ///< The maker's.
};

std::vector<PluggedCamera> plugged_cameras();

inline bool is_camera_index(const std::string& name) {
  return !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
}

/// Whether a source's name means a camera: an index, or a device's path.
bool names_camera(const std::string& name);

/// A path for the camera that stays the same when it is plugged in again, if the system has one.
std::string lasting_camera_path(const std::string& name);

std::unique_ptr<CameraDevice> open_camera_device(const std::string& path);

}  // namespace vedette
