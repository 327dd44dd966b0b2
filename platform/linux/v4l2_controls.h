#pragma once

#include <filesystem>
#include <map>

#include "platform/linux/v4l2_device.h"

namespace vedette {

/// A camera keeps its settings for the next program, so all that is changed here is put back at the end. It
/// is written in a note first, by which the next run puts it back after a crash.
class V4l2Controls : public CameraControls {
 public:
  /// `file` must outlive this, and be streaming, so that the note cannot be that of a running program.
  V4l2Controls(V4l2File& file, std::filesystem::path note);
  ~V4l2Controls() override;
  V4l2Controls(const V4l2Controls&) = delete;
  V4l2Controls& operator=(const V4l2Controls&) = delete;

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
  void read_note();
  void write_note() const;
  void put_back();

  V4l2File& file_;
  std::filesystem::path note_;
  std::map<std::uint32_t, int> as_found_;
};

}  // namespace vedette
