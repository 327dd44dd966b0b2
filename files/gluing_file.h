#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/game.h"

namespace vedette {

/// A game file or an army file with the "marker_turn_deg" and "marker_offset_mm" of those of `stands` that
/// are in it. All else stays as it was typed, comments included. Throws InputError.
std::string with_gluing(std::string_view bytes, const std::string& source, std::span<const Stand> stands);

}  // namespace vedette
