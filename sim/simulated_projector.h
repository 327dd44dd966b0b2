#pragma once

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"
#include "model/projector.h"
#include "sim/scene.h"

namespace vedette {

/// A made-up projector over a scene's table.
struct Beam {
  Camera optics;          ///< As if it were a camera. A lens shift is a principal point off the centre.
  bool mirrored = false;  ///< It is set to show the picture left for right.
  double keystone = 0;    ///< Its correction narrows the top of the picture by about this share.
  double gamma = 2.2;
  double brightness = 0.8;  ///< Of its white, as a share of the scene's full light.
  double room_light = 0.5;  ///< The share of the scene's own light that is left on.
  /// The share of the camera's rows that get none of its light, as under a colour wheel. The bands roll.
  double bands = 0;
  double flicker = 0;  ///< The share of the room's light that comes and goes, in bands too.
};

/// A projector `height_mm` up, that throws a picture `width_mm` wide with its centre at `centre_mm`. It
/// points straight down until tilted, with the whole picture on the far side of its axis, as most do.
Camera projector_optics(int width_px, Vec2 centre_mm, double width_mm, double height_mm, double tilt_deg = 0);

/// The farthest that a calibrated projector's light lands from where it is meant to.
struct LandingError {
  double cloth_mm = 0;
  double hills_mm = 0;
};

/// Films a projector's pictures on a scene, with the shadows and the parallax of all that stands there.
class SimulatedProjector {
 public:
  SimulatedProjector(const Scene& scene, const Dictionary& dictionary, const Beam& beam);

  /// The camera's next frame while this 8-bit grey picture, of the optics' size, is on show.
  cv::Mat film(const cv::Mat& picture);
  /// Where a place in the picture, as shares of its size, meets the level plane at `z_mm`.
  Vec2 landing_mm(Vec2 share, double z_mm) const;
  /// Over all of the table that `projector` claims to light.
  LandingError error_of(const Projector& projector) const;

 private:
  Game game_;
  Beam beam_;
  Sensor sensor_;
  cv::Matx33d panel_from_share_;
  cv::Mat1f surfaces_;  ///< The light that each of the camera's pixels gets with the room's lamps full on.
  cv::Mat2f sources_;   ///< The pixel of the picture that lights each; outside it if in shadow.
  unsigned frames_ = 0;
};

}  // namespace vedette
