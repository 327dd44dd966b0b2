#pragma once

// The markers of one picture, as evidence for a bundle adjustment.

#include <vector>

#include <opencv2/core/mat.hpp>

#include "calibration/table/bundle.h"
#include "model/game.h"
#include "vision/fit/code_reader.h"

namespace vedette {

/// The table markers that general detection finds, with no camera to help. One found twice is left out.
std::vector<Landmark> detect_table_markers(const cv::Mat& grey, const Table& table,
                                           const Dictionary& dictionary);

/// Fits the pattern of each table marker: where it was `detected`, or else where `camera` expects it.
std::vector<Landmark> fit_table_markers(const FramePyramid& pyramid, const Table& table,
                                        const CodeReader& reader, const Camera& camera,
                                        std::span<const Landmark> detected);

/// Finds the stands in full view and fits their markers' shapes.
std::vector<Landmark> fit_stands(const FramePyramid& pyramid, const Game& game, const CodeReader& reader,
                                 const TableCalibration& calibration);

/// Whether points lie so near one line that a camera could swing about it.
bool in_a_line(std::span<const Vec2> points_mm);

/// A landmark's `seen` and its sigmas, from a fit.
Landmark with_fit(Landmark landmark, const MarkerFit& fit);

}  // namespace vedette
