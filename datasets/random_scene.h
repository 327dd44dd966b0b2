#pragma once

#include <string>

#include "datasets/scene.h"

namespace vedette {

enum class View {
  kOverhead,  ///< A few degrees off vertical; 1.5 m over a 6x4 ft table.
  kOblique,   ///< From the table's side, tilted by 25 to 45 degrees.
  kWide,      ///< Lower, through a lens with strong barrel distortion.
};

struct RandomSceneOptions {
  unsigned seed = 1;
  int stands = 60;  ///< Fewer are placed if the table or the dictionary runs out.
  double marker_mm = 16;
  int width_px = 1920;  ///< The picture is 16:9.
  View view = View::kOverhead;
  bool dim = false;  ///< Low and uneven light, shadows, glare, and projected lines across markers.
  /// The camera frames the table, so half the table at half the width in pixels shows markers at the same
  /// size for a quarter of the work.
  double table_width_mm = 1828.8;
  double table_depth_mm = 1219.2;
  bool terrain = true;  ///< Two hills, a wood, a road and a hedge.
  std::string dictionary = "4X4_100";
};

/// A One Brain Cell game with eight table markers, two strays and some dice. The seed chooses the roster, the
/// layout, the cloth, the figures, the light, the lens and the sensor.
Scene random_scene(const RandomSceneOptions& options);

}  // namespace vedette
