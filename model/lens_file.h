#pragma once

#include <filesystem>

#include <nlohmann/json_fwd.hpp>

#include "model/camera.h"
#include "model/json_node.h"

namespace vedette {

nlohmann::ordered_json lens_json(const Lens& lens);
Lens read_lens(const JsonNode& node);
Lens load_lens(const std::filesystem::path& path);

}  // namespace vedette
