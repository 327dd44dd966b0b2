#pragma once

#include <optional>
#include <vector>

#include "model/game.h"
#include "vision/fit/candidates.h"
#include "vision/fit/pattern_fit.h"

namespace vedette {

/// Where one fit puts a stand. The sigmas are the fit's own, without the calibration's.
struct Sighting {
  Pose pose;
  double z_mm = 0;
  double sigma_mm = 0;
  double sigma_deg = 0;
  double scale = 1;  ///< The marker's size as it seems there, over the size in the game file.
  double sigma_scale = 0;
};

/// Meets the ray to a stand's marker with the cloth or a hill. Where both fit, as at a hill's edge, the
/// marker's apparent size decides; `print_scale` is how large markers usually seem. `fit` must be turned to
/// the marker's own top edge, and `cells` is the number along its black square.
std::optional<Sighting> sight_stand(const Camera& camera, const std::vector<Terrain>& terrain,
                                    const Stand& stand, const MarkerFit& fit, int cells, double print_scale);

/// What to search to find every stand of a game: one area for each group of like-sized markers.
std::vector<SearchArea> stand_search_areas(const Game& game, const Camera& camera, int cells);

}  // namespace vedette
