#include "app/commands/doctor_computer.h"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"
#include "overlay/screen/window.h"
#include "platform/system.h"
#include "server/http/server.h"
#include "wire/broadcast.h"
#include "wire/command_socket.h"

namespace vedette {
namespace {

std::string pixel_format_name(PixelFormat format) {
  return format == PixelFormat::kJpeg ? "MJPEG" : format == PixelFormat::kOther ? "unusable" : "YUV";
}

/// The largest first, and each once.
std::vector<CameraMode> sorted_modes(std::vector<CameraMode> modes) {
  const auto key = [](const CameraMode& mode) {
    return std::tuple(-mode.width * mode.height, mode.width, pixel_format_name(mode.format));
  };
  std::ranges::sort(modes, {}, key);
  const auto are_alike = [&](const CameraMode& a, const CameraMode& b) { return key(a) == key(b); };
  modes.erase(std::unique(modes.begin(), modes.end(), are_alike), modes.end());
  return modes;
}

std::optional<std::string> examine_cameras(DoctorReport& report) {
  std::optional<std::string> first;
  Json listed = Json::array();
  for (const PluggedCamera& camera : plugged_cameras()) {
    Json modes_listed = Json::array();
    try {
      const std::vector<CameraMode> modes = sorted_modes(open_camera_device(camera.path)->modes());
      for (const CameraMode& mode : modes)
        modes_listed.push_back(json_object("format", pixel_format_name(mode.format), "width", mode.width,
                                           "height", mode.height));
      report.diagnoses.push_back(diagnose_camera(fmt::format("{} ({})", camera.name, camera.path), modes));
      if (!first && report.diagnoses.back().severity != Severity::kWarning) first = camera.path;
    } catch (const InputError& error) {
      report.diagnoses.push_back({"camera", Severity::kProblem, error.what()});
    }
    listed.push_back(json_object("name", camera.name, "path", camera.path, "modes", modes_listed));
  }
  if (listed.empty()) {
    report.diagnoses.push_back({"camera", Severity::kProblem,
                                "No camera is plugged in: plug in a USB webcam, or give `vedette doctor` a "
                                "phone's stream or a photograph."});
  }
  report.facts["cameras"] = listed;
  return first;
}

void examine_displays(DoctorReport& report) {
  Json listed = Json::array();
  for (const DesktopDisplay& display : list_displays()) {
    report.diagnoses.push_back({"display", Severity::kGood,
                                fmt::format("--display {} is {}, of {:.0f}x{:.0f}.", listed.size(),
                                            display.name, display.size_px.x, display.size_px.y)});
    listed.push_back(json_object("name", display.name, "width", std::lround(display.size_px.x), "height",
                                 std::lround(display.size_px.y)));
  }
  if (listed.empty()) {
    report.diagnoses.push_back({"display", Severity::kWarning,
                                "There is no desktop to open a window on: start Vedette from the desktop, or "
                                "play with --headless and a browser."});
  } else if (listed.size() == 1) {
    report.diagnoses.push_back({"display", Severity::kNote,
                                "There is no second display: if you have a projector, plug it in and set the "
                                "desktop to extend, not mirror."});
  }
  report.facts["displays"] = listed;
}

/// Each port is bound as a game would bind it, and let go.
void examine_ports(const GamePorts& ports, DoctorReport& report) {
  Json listed = Json::array();
  const auto attempt = [&](const char* use, const std::string& address, const std::function<void()>& listen) {
    Diagnosis diagnosis{"port", Severity::kGood, fmt::format("{} is free, for {}.", address, use)};
    try {
      listen();
    } catch (const InputError& error) {
      diagnosis = {"port", Severity::kWarning, error.what()};
    }
    listed.push_back(
        json_object("use", use, "address", address, "free", diagnosis.severity == Severity::kGood));
    report.diagnoses.push_back(std::move(diagnosis));
  };
  attempt("the overlay", ports.publish, [&] { const Publisher bound(ports.publish); });
  attempt("commands", ports.commands, [&] { const CommandListener bound(ports.commands); });
  attempt("the pages", ports.http, [&] { WebServer().listen(read_http_address(ports.http)); });
  report.facts["ports"] = listed;
}

void examine_network(DoctorReport& report) {
  const std::string address = machine_address();
  report.facts["phone_address"] = address.empty() ? Json() : Json(address);
  if (address.empty()) {
    report.diagnoses.push_back(
        {"phones", Severity::kNote,
         "This computer is on no network: to play from phones, join their Wi-Fi or a phone's hotspot."});
  } else {
    report.diagnoses.push_back(
        {"phones", Severity::kGood,
         fmt::format("Phones on the same Wi-Fi will find this computer at {}, once a game lets them in.",
                     address)});
  }
}

}  // namespace

Diagnosis diagnose_camera(const std::string& name, std::vector<CameraMode> modes) {
  constexpr int kFewestPixels = 1920 * 1080;
  modes = sorted_modes(std::move(modes));
  std::erase_if(modes, [](const CameraMode& mode) { return mode.format == PixelFormat::kOther; });
  if (modes.empty())
    return {"camera", Severity::kWarning,
            name + " offers neither MJPEG nor YUV: use an ordinary USB webcam."};
  std::map<std::string, std::vector<std::string>> sizes_of_format;
  for (const CameraMode& mode : modes)
    sizes_of_format[pixel_format_name(mode.format)].push_back(fmt::format("{}x{}", mode.width, mode.height));
  std::string text = name + " offers";
  for (const auto& [format, sizes] : sizes_of_format)
    text += fmt::format("{} {} at {}", format == sizes_of_format.begin()->first ? "" : ", and", format,
                        fmt::join(sizes, ", "));
  if (modes.front().width * modes.front().height >= kFewestPixels)
    return {"camera", Severity::kGood, text + "."};
  return {"camera", Severity::kNote,
          text + ". That is few pixels for a 6x4 ft table: use a 1080p camera, or larger markers."};
}

std::optional<std::string> examine_computer(const GamePorts& ports, DoctorReport& report) {
  std::optional<std::string> camera = examine_cameras(report);
  examine_displays(report);
  examine_ports(ports, report);
  examine_network(report);
  return camera;
}

}  // namespace vedette
