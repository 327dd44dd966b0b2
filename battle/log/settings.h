#pragma once

#include <map>
#include <string>

#include "battle/log/action.h"

namespace vedette {

/// What the "setting" events of a log come to.
struct Settings {
  bool ranges = true;               ///< Measuring in advance is allowed.
  bool are_ranges_umpires = false;  ///< The umpire turned them off, so no side may turn them on.
  Measure measure = Measure::kRules;
  std::map<std::string, double> seats_deg;  ///< The way that a side's players look, if they have said.
  friend bool operator==(const Settings&, const Settings&) = default;

  void take_in(const Action& action);
};

}  // namespace vedette
