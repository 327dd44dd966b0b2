#pragma once

#include "model/projector.h"
#include "overlay/paint/canvas.h"

namespace vedette {

/// Fills the canvas with a calibration pattern, and nothing else.
void draw_pattern(Canvas& canvas, const DotPattern& pattern);

}  // namespace vedette
