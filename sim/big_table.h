#pragma once

#include <vector>

#include "sim/random_scene.h"

namespace vedette {

/// One table under a grid of cameras.
struct BigTable {
  Scene scene;  ///< Its own camera is the first of `cameras`.
  std::vector<Camera> cameras;

  Scene through(std::size_t camera) const;
};

/// A random scene under `columns` by `rows` overhead cameras, whose views overlap by a fifth or so. Each sees
/// eight table markers around its own part of the table, and shares three with each neighbour.
BigTable big_table(const RandomSceneOptions& options, int columns, int rows);

}  // namespace vedette
