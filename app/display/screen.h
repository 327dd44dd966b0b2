#pragma once

#include <optional>

#include "overlay/screen/viewer.h"
#include "overlay/screen/window.h"

namespace vedette {

/// A window with the game in it: the projector's, or the preview.
class Screen {
 public:
  Screen(const WindowOptions& window, ViewerOptions viewer);

  /// Call it often, with the newest drawing if one has come. Returns false once the user has closed it.
  bool update(std::optional<Drawing> drawing);
  Viewer& viewer() { return viewer_; }

 private:
  Viewer viewer_;
  Window window_;
  bool full_screen_;
  double next_drawing_s_ = 0;
};

}  // namespace vedette
