#pragma once

#include <string>

#include "model/drawing.h"
#include "overlay/paint/canvas.h"
#include "overlay/paint/projection.h"

namespace vedette {

struct PictureOptions {
  /// The id of the unit to show in full, in place of the drawing's own focus.
  std::string unit;
  /// Every unit's arc, bands and charge reach, and not only the one unit's. It is busy in a large game.
  bool all = false;
  /// For a screen: the terrain and the stands too. The projector needs only light on black.
  bool map = false;
  /// For the table during play: nothing but the turn until the players ask.
  bool quiet = false;
  /// For a screen, as `map` is too: all labels read from the near edge, and not from their owners' seats.
  bool upright = false;
  /// With `upright` or `map`, for a picture that is turned round: they read from the far edge.
  bool from_far_edge = false;
  /// For a small screen: lettering and lines are this many times their size.
  double magnify = 1;
};

/// The overlay: one unit's arc, bands, charge reach and targets, the moves being made, the tape, and a
/// position being laid out. Unless it is quiet, also each other unit's best shot and every enfilade. With a
/// problem, all that is dimmed under a banner. Throws InputError if there is too much to draw.
void draw_picture(Canvas& canvas, const PixelFromTable& pixel_from_table, const Drawing& drawing,
                  const PictureOptions& options);

}  // namespace vedette
