#include "platform/linux/v4l2_controls.h"

#include <algorithm>
#include <cerrno>

#include <linux/videodev2.h>

namespace vedette {
namespace {

/// V4L2's names for a `CameraControl`.
struct ControlIds {
  std::uint32_t automatic = 0;
  int manual = 0;  ///< The value of `automatic` that turns it off.
  std::uint32_t setting = 0;
};

ControlIds ids_of(CameraControl control) {
  if (control == CameraControl::kFocus) return {V4L2_CID_FOCUS_AUTO, 0, V4L2_CID_FOCUS_ABSOLUTE};
  return {V4L2_CID_EXPOSURE_AUTO, V4L2_EXPOSURE_MANUAL, V4L2_CID_EXPOSURE_ABSOLUTE};
}

}  // namespace

V4l2Controls::V4l2Controls(V4l2File& file, std::filesystem::path note)
    : file_(file), changed_(std::move(note), [&file](std::uint32_t id, int value) {
        v4l2_control control{id, value};
        return file.control(VIDIOC_S_CTRL, &control) != ENODEV;
      }) {}

bool V4l2Controls::lock(CameraControl control) {
  const ControlIds ids = ids_of(control);
  const std::optional<int> automatic = get(ids.automatic);
  const std::optional<int> value = get(ids.setting);
  if (!automatic || *automatic == ids.manual || !change(ids.automatic, ids.manual)) return false;
  if (value) set(ids.setting, *value);  // Or the camera goes back to its last manual setting.
  return true;
}

void V4l2Controls::unlock(CameraControl control) { changed_.put_back(ids_of(control).automatic); }

std::optional<ControlSetting> V4l2Controls::setting(CameraControl control) {
  v4l2_queryctrl range{.id = ids_of(control).setting};
  const std::optional<int> value = get(range.id);
  if (!value || file_.control(VIDIOC_QUERYCTRL, &range) != 0 || range.minimum >= range.maximum)
    return std::nullopt;
  return ControlSetting{*value, range.minimum, range.maximum, std::max(range.step, 1)};
}

void V4l2Controls::move_to(CameraControl control, int value) { set(ids_of(control).setting, value); }

bool V4l2Controls::filter_mains(int frequency_hz) {
  return change(V4L2_CID_POWER_LINE_FREQUENCY,
                frequency_hz == 60 ? V4L2_CID_POWER_LINE_FREQUENCY_60HZ : V4L2_CID_POWER_LINE_FREQUENCY_50HZ);
}

std::optional<int> V4l2Controls::get(std::uint32_t id) {
  v4l2_control control{id, 0};
  return file_.control(VIDIOC_G_CTRL, &control) == 0 ? std::optional(control.value) : std::nullopt;
}

bool V4l2Controls::set(std::uint32_t id, int value) {
  v4l2_control control{id, value};
  return file_.control(VIDIOC_S_CTRL, &control) == 0;
}

bool V4l2Controls::change(std::uint32_t id, int value) {
  const std::optional<int> before = get(id);
  if (!before || *before == value) return before.has_value();
  changed_.remember(id, *before);
  return set(id, value);
}

}  // namespace vedette
