#pragma once

// A measured ground in few bytes, for messages and recordings. docs/reference/protocol.md gives the form.

#include "files/json_node.h"
#include "model/height_map.h"

namespace vedette {

/// All of it, as exactly as a ground file has it.
Json packed_ground_json(const HeightMap& ground);

/// The height to draw at: 0 where what was measured could well be the cloth, and is low.
double plain_height_mm(const HeightMap& ground, Vec2 point_mm);

/// Enough to draw on: plain heights to the millimetre on a coarser grid, without their sigmas.
Json rough_ground_json(const HeightMap& ground);

/// Reads either. Throws InputError.
HeightMap read_packed_ground(const JsonNode& node);

}  // namespace vedette
