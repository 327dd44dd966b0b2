#pragma once

#include <filesystem>

#include "files/json_node.h"
#include "model/camera.h"

namespace vedette {

Json lens_json(const Lens& lens);
Lens read_lens(const JsonNode& node);
Lens load_lens(const std::filesystem::path& path);

}  // namespace vedette
