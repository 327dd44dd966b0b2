#pragma once

#include "sim/scene.h"
#include "sim/shapes.h"

namespace vedette {

/// The terrain, stands, figures, markers, dice, hand, shadows and projected lines of a scene.
Models build_models(const Scene& scene, const Dictionary& dictionary);

}  // namespace vedette
