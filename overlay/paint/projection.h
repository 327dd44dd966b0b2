#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>

#include "model/geometry.h"

namespace vedette {

struct Projector;

/// The pixel that lights a point of the table frame. Everything on the overlay goes through one of these, so
/// four dragged corners, a solved projector and a camera can stand in for each other.
using PixelFromTable = std::function<Vec2(Vec3 point_mm)>;

/// Where the table's corners are in the picture: near left, near right, far right, far left. Each is a share
/// of the picture's width and height, so that they outlast a change of resolution.
using Corners = std::array<Vec2, 4>;

/// The whole table, as large as fits, with its near edge at the bottom.
Corners fitted_corners(Vec2 table_mm, Vec2 picture_px);

/// Whether the corners could be a rectangle seen in perspective: the outline neither crosses nor dents.
bool could_be_a_rectangle(const Corners& corners);

/// The homography that takes the table's corners to `corners`, which must be convex. It knows nothing of
/// height, so on a hill the picture lands a little nearer to the projector.
PixelFromTable projection_through(const Corners& corners, Vec2 table_mm, Vec2 picture_px);

/// Through a calibrated projector, hills included, for a picture that may have another resolution.
PixelFromTable projection_of(const Projector& projector, Vec2 picture_px);

/// Nothing if there is no such file. Throws InputError if there is one and it cannot be used.
std::optional<Corners> load_corners(const std::filesystem::path& path);
void save_corners(const std::filesystem::path& path, const Corners& corners);

}  // namespace vedette
