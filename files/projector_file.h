#pragma once

#include <filesystem>
#include <string>

#include "files/json_node.h"
#include "model/projector.h"

namespace vedette {

Json projector_json(const Projector& projector);
/// The text of a "vedette-projector/1" file.
std::string projector_text(const Projector& projector);
/// These throw InputError.
Projector read_projector(const JsonNode& root);
Projector load_projector(const std::filesystem::path& path);

}  // namespace vedette
