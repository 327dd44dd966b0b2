#pragma once

#include <string>
#include <vector>

#include "model/event.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"

namespace vedette {

/// What `vedette measure` prints for people: the events, then a table of the pairs.
std::string measure_text(const Scenario& scenario, const Measurer& measurer,
                         const std::vector<Event>& events);

/// What `vedette odds` prints for people.
std::string odds_text(const Odds& odds);

}  // namespace vedette
