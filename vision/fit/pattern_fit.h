#pragma once

#include "model/dictionary.h"
#include "vision/fit/patch.h"
#include "vision/fit/pyramid.h"

namespace vedette {

/// A marker's pattern fitted to a picture.
struct MarkerFit {
  Warp warp;
  Appearance look;
  float noise = 0.2F;  ///< The spread of the residuals that count, as a share of the contrast.
  float in_view = 0;   ///< The share of the patch that looks as the pattern should.
  float mean_light = 0;
  /// Standard deviations: of the centre along u and v in cells, of the angle, and of the relative size.
  Vec2 sigma_cells;
  double sigma_rad = 0;
  double sigma_scale = 0;

  /// The same fit, with the top edge taken to be this many quarter turns clockwise.
  MarkerFit turned(int quarter_turns) const;
};

struct FitOptions {
  /// Lets the square stretch and shear, and its size change freely: for a camera not yet calibrated. It costs
  /// accuracy on a partly hidden marker.
  bool free_shape = false;
  /// Along the patch's side, a multiple of 8. More is slower, and more exact on a marker of that many pixels.
  int most_samples = 24;
  /// A fainter square is given up at once. That saves time on clutter, and loses a marker in deep shadow.
  float least_contrast = 0;
};

/// Fits position, angle, size and Appearance to the pixels by reweighted Gauss-Newton steps, in linear light.
/// Samples that the pattern cannot explain, as under a musket or a hat, lose their weight.
///
/// It works in a buffer of its thread's, so a thread uses one fitter at a time.
class PatternFitter {
 public:
  /// `start` must be within about half a cell and ten degrees of the marker.
  PatternFitter(const FramePyramid& pyramid, int side, const MarkerFit& start, const FitOptions& options);

  /// Guesses black and white from the border and the rim; false if these are plainly not there.
  bool guess_levels();

  /// Fits the border while the cells inside it take any shade; false if there is no marker here.
  bool fit_any_code();
  /// Fits a known pattern until a step is under `settled_sigmas` of its own doubt; false if the fit fell
  /// apart.
  bool fit_code(Code code, double settled_sigmas = 1);
  /// Fits only the pose and the levels, for a `start` that was fitted to this code a moment ago.
  bool follow_code(Code code);

  /// Brings the patch's samples and residuals up to date with the last step.
  Patch& current_patch();

  /// As of the last step.
  const Patch& patch() const { return patch_; }
  const MarkerFit& fit() const { return fit_; }
  const CellValues& ink() const { return ink_; }

 private:
  void sample();
  void render(int count);
  bool settle(int terms, int most_steps, double settled_sigmas);
  /// Solves for the first `count` terms. Returns how far the marker's edge moved, in cells; infinity if the
  /// fit has failed.
  double step(int count);

  int side_;
  FitOptions options_;
  MarkerFit fit_;
  double start_cell_px_;
  int level_ = 0;
  const Plane* plane_ = nullptr;
  Patch& patch_;
  CellValues ink_{};
  bool sampled_ = false;
};

}  // namespace vedette
