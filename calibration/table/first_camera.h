#pragma once

#include <optional>
#include <span>

#include "calibration/table/bundle.h"

namespace vedette {

/// Square pixels about the picture's middle, and no distortion.
Lens plain_lens(int width_px, int height_px, double focal_px);

/// A camera good enough to start a bundle adjustment from, given three or more landmarks at known poses, most
/// of them rightly. Without a lens it tries a range of them. Empty if no camera above the table fits.
std::optional<Camera> first_camera(std::span<const Landmark> landmarks, const std::optional<Lens>& lens,
                                   int width_px, int height_px);

/// The same from the landmarks' shapes and sizes alone, in a frame of its own that is level with the cloth.
std::optional<Camera> first_camera_by_shapes(std::span<const Landmark> landmarks,
                                             const std::optional<Lens>& lens, int width_px, int height_px);

}  // namespace vedette
