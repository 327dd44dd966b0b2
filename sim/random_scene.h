#pragma once

#include <string>

#include "sim/scene.h"

namespace vedette {

enum class CameraMount {
  kOverhead,  ///< A few degrees off vertical; 1.5 m over a 6x4 ft table.
  kOblique,   ///< From the table's side, tilted by 25 to 45 degrees.
  kWide,      ///< Lower, through a lens with strong barrel distortion.
  kTripod,    ///< From the table's side, tilted by 38 to 46 degrees.
};

/// Two rounded hills under the cloth, with a third of the stands on them. Drawn or not, the picture is the
/// same.
enum class Slopes {
  kNone,
  kDrawn,    ///< The game file has their feet and their summits' heights, a little wrong.
  kLeftOut,  ///< The game file does not have them.
};

struct RandomSceneOptions {
  unsigned seed = 1;
  int stands = 60;  ///< Fewer are placed if the table or the dictionary runs out.
  double marker_mm = 16;
  int width_px = 1920;  ///< The picture is 16:9.
  CameraMount view = CameraMount::kOverhead;
  bool dim = false;  ///< Low and uneven light, shadows, glare, and projected lines across markers.
  /// The camera frames the table, so half the table at half the width in pixels shows markers at the same
  /// size for a quarter of the work.
  double table_width_mm = 1828.8;
  double table_depth_mm = 1219.2;
  bool terrain = true;  ///< Two hills, a wood, a road and a hedge.
  std::string dictionary = "4X4_100";

  Slopes slopes =
      Slopes::kNone;         ///< They replace the terrain's two hills, and it gains a small flat-topped one.
  int strays = 2;            ///< Loose markers that are in no roster.
  bool spare_sheet = false;  ///< A page with up to 15 of the roster's own markers, if there is room for it.
  bool printed_mat = false;  ///< Cobblestones, in place of a cloth.
  // These five are described in club_faults.h. None of them moves a stand.
  bool homemade = false;
  bool phone = false;
  bool sun = false;
  bool hard_shadows = false;
  bool glare = false;
};

/// A One Brain Cell game with eight table markers, strays and some dice. The seed chooses the roster, the
/// layout, the cloth, the figures, the light, the lens and the sensor.
Scene random_scene(const RandomSceneOptions& options);

}  // namespace vedette
