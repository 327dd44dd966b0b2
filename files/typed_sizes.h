#pragma once

// Sizes as people type them. Each throws InputError, which names `flag`.

#include <string_view>

#include "model/geometry.h"

namespace vedette {

/// 2.4m, 240 cm, 8ft, 7'6", 96in. With no unit it is millimetres.
double typed_length_mm(std::string_view text, std::string_view flag, double least_mm, double most_mm);
/// 6x4ft, 180 x 120 cm, 6'x4', 72x48in. With no unit, up to 30 is feet and the rest millimetres.
Vec2 typed_table_mm(std::string_view text, std::string_view flag);
/// 1920x1080, 1080p, 4k, WXGA.
Vec2 typed_resolution_px(std::string_view text, std::string_view flag);
/// 1.2, or 1.2:1.
double typed_throw_ratio(std::string_view text);

}  // namespace vedette
