#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vision/frame.h"

namespace vedette {

/// The files that a command line names, with each folder replaced by the photographs in it.
std::vector<std::filesystem::path> photographs_named(const std::vector<std::string>& names);

/// When a photograph was taken. A camera that gives no time zone is taken to be in this computer's.
std::optional<double> taken_utc_s(const Frame& frame);

}  // namespace vedette
