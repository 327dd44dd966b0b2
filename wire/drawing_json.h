#pragma once

#include <string_view>

#include "files/json_value.h"
#include "model/drawing.h"

namespace vedette {

/// The "draw" member of a state.
Json drawing_json(const Drawing& drawing);

/// The drawing in a state message. Throws InputError if the message is not one.
Drawing read_state_drawing(std::string_view message);

}  // namespace vedette
