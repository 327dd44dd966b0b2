#pragma once

#include <string>

#include "model/error_map.h"

namespace vedette {

/// A PNG of the table, shaded by its error, with a key and the worst place ringed.
std::string error_picture_png(const ErrorMap& map);

}  // namespace vedette
