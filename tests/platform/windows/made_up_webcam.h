#pragma once

// A media source such as a webcam's driver gives, for the system's real source reader to read.

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include "platform/windows/webcam_controls.h"

namespace vedette::test {

/// What the camera offers and how it is set, which outlasts any one source.
struct WebcamHardware {
  struct Type {
    GUID subtype{};
    UINT32 width = 0;
    UINT32 height = 0;
    UINT32 rate_hz = 30;
    UINT32 stride = 0;
  };
  struct Control {
    LONG value = 0;
    LONG flags = CameraControl_Flags_Auto;
    LONG least = 0;
    LONG most = 0;
    LONG step = 1;
    bool operator==(const Control&) const = default;
  };

  std::vector<Type> types{{MFVideoFormat_YUY2, 4, 2},       {MFVideoFormat_MJPG, 64, 48, 5},
                          {MFVideoFormat_MJPG, 64, 48, 60}, {MFVideoFormat_MJPG, 64, 48, 25},
                          {MFVideoFormat_MJPG, 32, 24},     {MFVideoFormat_H264, 64, 48}};
  std::map<LONG, Control> controls{{CameraControl_Focus, {.value = 35, .most = 250, .step = 5}},
                                   {CameraControl_Exposure, {.value = -6, .least = -11, .most = -2}},
                                   {kPowerLineProperty, {.flags = VideoProcAmp_Flags_Manual, .most = 2}}};
  bool has_controls = true;
  bool is_unplugged = false;
  bool gives_frames = true;
  UINT32 started_rate_hz = 0;
  std::atomic<bool> is_shut_down = false;
};

/// The test says when a frame comes, but for the first.
class MadeUpWebcam {
 public:
  explicit MadeUpWebcam(WebcamHardware& hardware);
  ~MadeUpWebcam();
  MadeUpWebcam(const MadeUpWebcam&) = delete;
  MadeUpWebcam& operator=(const MadeUpWebcam&) = delete;

  IMFMediaSource& source();
  /// Returns when the frame has been taken, and the next asked for.
  void send(const std::string& bytes);
  void end_stream();

 private:
  class Source;
  ComPtr<Source> source_;
};

}  // namespace vedette::test
