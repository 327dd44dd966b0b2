#pragma once

#include "model/game.h"

namespace vedette {

/// How much likelier two stands are to lie like this if they belong to one unit than if they do not, as a
/// natural logarithm: most when they are in rank or in file, less when merely near and facing alike, else 0.
float log_in_formation(const Stand& stand, const Pose& pose, const Stand& mate, const Pose& mate_pose);

}  // namespace vedette
