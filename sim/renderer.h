#pragma once

#include <memory>

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"
#include "sim/scene.h"
#include "sim/truth.h"

namespace vedette {

struct Shot {
  cv::Mat picture;  ///< 8 bits; grey unless the scene's sensor is in colour.
  Truth truth;      ///< In the order of the scene's stands.
};

/// Casts rays into scenes. It traces again only what has changed since the last scene, so keep one for a
/// whole film; a new camera, cloth or lamp costs a whole picture.
class Renderer {
 public:
  explicit Renderer(Dictionary dictionary);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// The next frame, with fresh noise. The same scenes in the same order give the same pictures.
  Shot shoot(const Scene& scene);

 private:
  class Canvas;
  Dictionary dictionary_;
  std::unique_ptr<Canvas> canvas_;
  unsigned shots_ = 0;
};

/// A single photograph.
inline Shot shoot(const Scene& scene, const Dictionary& dictionary) {
  return Renderer(dictionary).shoot(scene);
}

}  // namespace vedette
