#include "platform/windows/media_foundation.h"

#include <cstdint>
#include <optional>

#include <fmt/format.h>

namespace vedette {
namespace {

std::optional<MediaFoundation> start_media_foundation() {
  const auto start = system_function<decltype(MFStartup)>(L"mfplat.dll", "MFStartup");
  const MediaFoundation found{
      system_function<decltype(MFCreateAttributes)>(L"mfplat.dll", "MFCreateAttributes"),
      system_function<decltype(MFEnumDeviceSources)>(L"mf.dll", "MFEnumDeviceSources"),
      system_function<decltype(MFCreateSourceReaderFromMediaSource)>(L"mfreadwrite.dll",
                                                                     "MFCreateSourceReaderFromMediaSource")};
  if (start == nullptr || found.create_attributes == nullptr || found.list_devices == nullptr ||
      found.create_reader == nullptr)
    return std::nullopt;
  start_com();
  if (FAILED(start(MF_VERSION, MFSTARTUP_NOSOCKET))) return std::nullopt;
  return found;
}

const std::optional<MediaFoundation>& started_media_foundation() {
  static const std::optional<MediaFoundation> started = start_media_foundation();
  return started;
}

bool means_in_use(HRESULT result) {
  return result == MF_E_HW_MFT_FAILED_START_STREAMING || result == MF_E_VIDEO_RECORDING_DEVICE_PREEMPTED ||
         result == MF_E_VIDEO_DEVICE_LOCKED || result == HRESULT_FROM_WIN32(ERROR_SHARING_VIOLATION) ||
         result == HRESULT_FROM_WIN32(ERROR_NO_SYSTEM_RESOURCES);
}

std::string webcam_sentence(const std::string& camera, HRESULT result) {
  if (means_unplugged(result))
    return fmt::format("The camera {} has been unplugged: plug it in again.", camera);
  if (result == E_ACCESSDENIED) {
    return fmt::format(
        "Windows does not let Vedette use the camera {}: search Settings for \"Camera privacy settings\", "
        "and turn on camera access, for desktop apps too.",
        camera);
  }
  // Windows says the same when the USB port has no room for another camera's pictures.
  if (means_in_use(result)) {
    return fmt::format(
        "The camera {} is in use: close the other program that has it, such as Camera, Teams or Zoom, "
        "or give it a USB port of its own.",
        camera);
  }
  return fmt::format(
      "The camera {} failed (Windows' error 0x{:08X}): plug it in again, into a USB port of its own.", camera,
      static_cast<std::uint32_t>(result));
}

}  // namespace

bool has_media_foundation() { return started_media_foundation().has_value(); }

const MediaFoundation& media_foundation() {
  if (!has_media_foundation()) {
    throw InputError(
        "This edition of Windows cannot use webcams yet: search Settings for \"Optional features\", add the "
        "Media Feature Pack, and restart the computer.");
  }
  return *started_media_foundation();
}

bool means_unplugged(HRESULT result) {
  return result == MF_E_VIDEO_RECORDING_DEVICE_INVALIDATED || result == MF_E_SHUTDOWN ||
         result == HRESULT_FROM_WIN32(ERROR_DEVICE_NOT_CONNECTED) ||
         result == HRESULT_FROM_WIN32(ERROR_DEVICE_REMOVED) ||
         result == HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND);
}

InputError webcam_error(const std::string& camera, HRESULT result) {
  return InputError{webcam_sentence(camera, result)};
}

}  // namespace vedette
