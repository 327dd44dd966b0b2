#pragma once

// Surveying table markers whose positions the game file leaves out.

#include <complex>
#include <span>
#include <string>
#include <vector>

#include "model/camera.h"
#include "model/game.h"

namespace vedette {

/// Where some table markers lie from each other, in any frame that is level with the cloth.
using MarkerMap = std::vector<TableMarker>;

const TableMarker* find_marker(std::span<const TableMarker> markers, int id);

/// A turn, a scaling and a shift of the cloth's plane: `factor * (x + iy) + shift_mm`.
struct Similarity {
  std::complex<double> factor = 1;
  std::complex<double> shift_mm = 0;

  Pose operator*(const Pose& pose) const;
  /// The camera that sees the changed plane as `camera` saw the old one.
  Camera operator*(const Camera& camera) const;
};

/// Puts a map on the table. Two placed markers settle that. Otherwise the scale is the known length's, or the
/// map's own; the markers' outline is centred on the table and squared to it; and the first marker of the
/// game file goes towards the near left corner.
Similarity table_from_map(const MarkerMap& map, const Table& table);

struct JoinedMaps {
  MarkerMap markers;    ///< On the table. Empty unless every marker with no position is among them,
  std::string problem;  ///< and then why, with the cure.
};

/// Joins the maps of cameras that each see part of the table, by the markers that they share.
JoinedMaps join_maps(std::span<const MarkerMap> maps, const Table& table);

MarkerMap placed_markers(const Table& table);
bool needs_survey(const Table& table);
/// Whether enough of the table markers have positions for those to say how large the table is.
bool positions_give_scale(const Table& table);
/// Whether only the markers' printed size says that, and nobody has checked the printer.
bool has_unmeasured_scale(const Table& table);
/// How large the table markers were printed, by the ruler that was printed with them; 1 if it was not
/// measured.
double printed_scale(const Table& table);
/// How well that is known.
double printed_scale_sigma(const Table& table);
/// What a survey of this table would leave in doubt of its scale: nothing, if a tape has measured a length.
double survey_scale_sigma(const Table& table);
/// `table` with the markers that had no position placed where `surveyed` has them.
Table with_surveyed(Table table, std::span<const TableMarker> surveyed);

}  // namespace vedette
