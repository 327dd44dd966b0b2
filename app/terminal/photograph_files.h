#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vedette {

/// The files that a command line names, with each folder replaced by the photographs in it.
std::vector<std::filesystem::path> photographs_named(const std::vector<std::string>& names);

}  // namespace vedette
