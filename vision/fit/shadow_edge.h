#pragma once

#include <optional>

#include "vision/fit/patch.h"

namespace vedette {

/// The straight edge of a shadow, or of a patch of sun, across a marker.
struct ShadowEdge {
  Vec2 to_light;  ///< A unit vector, in cells.
  double offset_cells = 0;
  double width_cells = 1;  ///< From full shade to full light.
  double depth = 1;        ///< The light in the shade, over that beside it.

  /// Raises the patch's samples in the shade to what they would be in the light.
  void undo(Patch& patch) const;
};

/// The edge that best explains why the paper is not all equally light; empty if it nearly is. The patch must
/// have its terms rendered, and no shadow undone. `lighter` is set to the light on the light side, over
/// what `look` expects.
std::optional<ShadowEdge> find_shadow_edge(const Patch& patch, const Appearance& look, float& lighter);

}  // namespace vedette
