#pragma once

#include <optional>
#include <span>
#include <vector>

#include "calibration/projector/calibrate_projector.h"

namespace vedette {

/// A place in the projector's picture, and where on the table it was seen to land.
struct Landing {
  Vec2 share;
  Vec3 point_mm;
};

/// The level step on the table from where a dot was seen to where `projector` would put it.
Vec2 miss_of(const Projector& projector, const Landing& landing);
/// The length of that step for each landing.
std::vector<double> misses_mm(const Projector& projector, std::span<const Landing> landings);

/// The distance to the picture over its width, along the lens's axis.
double throw_ratio_of(const Projector& projector);

struct ProjectorFit {
  Projector projector;
  /// The projector as it would be if it were wrong in each independent way, by a small share of a sigma.
  std::vector<Projector> others;

  /// The root mean square of how far from a point its light may land.
  double doubt_mm(Vec3 point_mm) const;
};

/// A start for `fit_projector`, from the dots on the cloth; empty if too few of them agree.
std::optional<Projector> first_projector(std::span<const Landing> landings, Vec2 picture_px,
                                         const ProjectorHints& hints);

/// Least squares under a robust loss. The cloth gives all but the lens's position, which comes from the dots
/// on hills, or failing those from the hints and from what projectors are usually like.
std::optional<ProjectorFit> fit_projector(const Projector& start, std::span<const Landing> landings,
                                          const ProjectorHints& hints);

}  // namespace vedette
