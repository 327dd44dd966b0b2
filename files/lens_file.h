#pragma once

#include <filesystem>

#include <nlohmann/json_fwd.hpp>

#include "files/json_node.h"
#include "model/camera.h"

namespace vedette {

nlohmann::ordered_json lens_json(const Lens& lens);
Lens read_lens(const JsonNode& node);
Lens load_lens(const std::filesystem::path& path);

}  // namespace vedette
