#pragma once

// The part of `vedette doctor` that looks at the computer, and not at a picture.

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "files/json_value.h"
#include "platform/camera_device.h"
#include "tracker/checkup.h"

namespace vedette {

struct DoctorReport {
  std::vector<Diagnosis> diagnoses;
  Json facts;  ///< The lists and figures behind them.
};

/// Where a game would listen.
struct GamePorts {
  std::string publish;
  std::string commands;
  std::string http;
};

/// Lists the modes that Vedette can use, and says if they are too few pixels.
Diagnosis diagnose_camera(const std::string& name, std::vector<CameraMode> modes);

/// Adds this computer's cameras, displays, ports and address. Returns the first camera that can be used.
std::optional<std::string> examine_computer(const GamePorts& ports, DoctorReport& report);

}  // namespace vedette
