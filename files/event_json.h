#pragma once

#include "files/json_node.h"
#include "files/json_value.h"
#include "model/event.h"

namespace vedette {

/// A line of `vedette replay --json`: "time_s", "event", "unit", then the details and the rest.
Json event_json(const Event& event);

/// The reverse. It passes over details of a shape that no event has. Throws InputError.
Event read_event(const JsonNode& node);

}  // namespace vedette
