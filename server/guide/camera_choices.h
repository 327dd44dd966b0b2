#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "files/json_node.h"
#include "files/json_value.h"

namespace vedette {

/// The source that stands for the demo's made-up camera.
inline constexpr std::string_view kDemoSource = "demo";

struct CameraChoice {
  std::string source;  ///< Empty if none has been chosen.
  std::optional<double> height_mm;
  friend bool operator==(const CameraChoice&, const CameraChoice&) = default;

  Json json() const;
};

CameraChoice read_camera_choice(const JsonNode& node);

/// The webcams that are plugged in, as a list of "source" and "name".
Json webcams_json();

/// Each game's camera, kept in a file. A game that has none of its own gets the last live camera to be
/// chosen.
class CameraChoices {
 public:
  CameraChoices(std::filesystem::path file, const std::function<void(const std::string&)>& warn);

  CameraChoice of(const std::string& game_file) const;
  /// Throws InputError.
  void keep(const std::string& game_file, const CameraChoice& choice, bool is_live);

 private:
  std::filesystem::path file_;
  std::map<std::string, CameraChoice> choices_;
};

}  // namespace vedette
