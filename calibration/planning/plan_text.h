#pragma once

#include <string>

#include "calibration/planning/rig_plan.h"

namespace vedette {

/// What to buy and where to hang it, in lines for people.
std::string plan_text(const RigIdea& idea, const RigPlan& plan);

/// The same for programs, on one line.
std::string plan_json(const RigIdea& idea, const RigPlan& plan);

}  // namespace vedette
