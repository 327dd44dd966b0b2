#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/event.h"

namespace vedette {

/// A line of `vedette replay --json`: "time_s", "event", "unit", then the details and the rest.
nlohmann::ordered_json event_json(const Event& event);

}  // namespace vedette
