#include <algorithm>
#include <cctype>
#include <filesystem>

#include <fmt/format.h>

#include "platform/system.h"
#include "platform/windows/webcam_device.h"

namespace vedette {
namespace {

struct ListedWebcam {
  PluggedCamera names;  ///< The path is the device's symbolic link.
  ComPtr<IMFActivate> opener;
};

std::string text_attribute(IMFAttributes& attributes, const GUID& key) {
  wchar_t* text = nullptr;
  UINT32 length = 0;
  attributes.GetAllocatedString(key, &text, &length);
  return from_utf16(take_com_text(text));
}

std::vector<ListedWebcam> list_webcams() {
  std::vector<ListedWebcam> webcams;
  ComPtr<IMFAttributes> kind;
  IMFActivate** devices = nullptr;
  UINT32 count = 0;
  if (FAILED(media_foundation().create_attributes(kind.GetAddressOf(), 1)) ||
      FAILED(kind->SetGUID(MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE,
                           MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_GUID)) ||
      FAILED(media_foundation().list_devices(kind.Get(), &devices, &count))) {
    return webcams;
  }
  for (IMFActivate* device : std::span(devices, count)) {
    webcams.push_back({{text_attribute(*device, MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_SYMBOLIC_LINK),
                        text_attribute(*device, MF_DEVSOURCE_ATTRIBUTE_FRIENDLY_NAME)},
                       device});
    device->Release();
  }
  CoTaskMemFree(static_cast<void*>(devices));
  return webcams;
}

std::optional<ListedWebcam> find_webcam(const std::string& name) {
  const std::vector<ListedWebcam> webcams = list_webcams();
  for (std::size_t index = 0; index < webcams.size(); ++index) {
    if (name == std::to_string(index) ||
        is_same_but_for_case(to_utf16(name), to_utf16(webcams[index].names.path)))
      return webcams[index];
  }
  return std::nullopt;
}

std::filesystem::path controls_note_of(std::string link) {
  std::ranges::replace_if(
      link, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return settings_folder() / "changed-controls" / link;
}

}  // namespace

std::vector<PluggedCamera> plugged_cameras() {
  // Whoever chooses it is told what to install.
  if (!has_media_foundation()) return {{"0", "Webcam (needs Windows' Media Feature Pack)"}};
  std::vector<PluggedCamera> cameras;
  for (const ListedWebcam& webcam : list_webcams()) cameras.push_back(webcam.names);
  return cameras;
}

bool names_camera(const std::string& name) {
  // A device's link has its class in braces:
  // \\?\usb#vid_046d&pid_085e&mi_00#7&1f2e&0&0000#{e5323777-...}\global
  if (name.starts_with(R"(\\?\)") && name.find("#{") != std::string::npos) return true;
  std::error_code ignored;
  return is_camera_index(name) && !std::filesystem::exists(name, ignored);
}

std::string lasting_camera_path(const std::string& name) {
  const std::optional<ListedWebcam> webcam = has_media_foundation() ? find_webcam(name) : std::nullopt;
  return webcam ? webcam->names.path : name;
}

std::unique_ptr<CameraDevice> open_camera_device(const std::string& path) {
  const std::optional<ListedWebcam> webcam = find_webcam(path);
  if (!webcam) {
    throw InputError(
        is_camera_index(path)
            ? fmt::format("There is no camera {}: plug it in, or try another number; the first is 0.", path)
            : "There is no camera where this one was: plug it into the same USB port, or choose it again.");
  }
  ComPtr<IMFMediaSource> source;
  require_of_webcam(webcam->names.name, webcam->opener->ActivateObject(IID_PPV_ARGS(source.GetAddressOf())));
  return webcam_device(*source.Get(), webcam->names.name, controls_note_of(webcam->names.path));
}

}  // namespace vedette
