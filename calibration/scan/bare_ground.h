#pragma once

// Telling the ground from what stands on it, and how sure that is.

#include "calibration/scan/scan_grid.h"

namespace vedette {

/// 255 where the tops are too high for their width to be ground: dice, troops, hedges, houses and trees.
cv::Mat things_among(const SeenHeights& tops, const ScanGrid& grid);

/// Drops the heights that are not part of a patch of like ones, as chance agreements are not.
void drop_specks(SeenHeights& heights, int fewest_points);

/// Drops the raised heights that are no part of anything as broad as a hill. On plain cloth, where nothing
/// shows the ground about it, a die or a hedge among troops would otherwise hold up a hill.
void drop_lone_rises(SeenHeights& heights, const ScanGrid& grid);

/// A smooth sheet rounds off the edges of a hill that is cut from layers. Where it strays from the
/// `terraces`, which are broad patches of ground, each point takes the height of the nearest of those.
GridValues with_sharp_steps(const GridValues& smooth_mm, const SeenHeights& terraces, const ScanGrid& grid);

/// The sigma of each height of the ground that was fitted to `seen`.
GridValues ground_sigmas_mm(const GridValues& ground_mm, const SeenHeights& seen, const ScanGrid& grid);

}  // namespace vedette
