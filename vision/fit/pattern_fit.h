#pragma once

#include "model/dictionary.h"
#include "vision/fit/patch.h"
#include "vision/fit/pyramid.h"
#include "vision/fit/shadow_edge.h"

namespace vedette {

/// The terms of a fit that say where the square is. Each is a share of the black square's side, or an angle.
enum ShapeTerm { kCentreU, kCentreV, kAngle, kSize, kOblong, kSkew, kShapeTerms };
using ShapeCovariance = cv::Matx<double, kShapeTerms, kShapeTerms>;

/// A marker's pattern fitted to a picture.
struct MarkerFit {
  Warp warp;
  Appearance look;  ///< In the light, if there is a `shadow`.
  std::optional<ShadowEdge> shadow;
  float noise = 0.2F;  ///< The spread of the residuals that count, as a share of the contrast.
  float in_view = 0;   ///< The share of the patch that looks as the pattern should.
  float mean_light = 0;
  ShapeCovariance covariance;
  /// Only general detection could read it, and the warp is through the corners that that gave.
  bool by_outline = false;

  double sigma(ShapeTerm term) const { return std::sqrt(covariance(term, term)); }
  /// Of the centre's distance from the truth, as a share of the black square's side.
  double centre_sigma() const { return std::hypot(sigma(kCentreU), sigma(kCentreV)); }
  /// The same fit, with the top edge taken to be this many quarter turns clockwise.
  MarkerFit turned(int quarter_turns) const;
};

struct FitOptions {
  /// Lets the square's size and shape change freely, and not only as a slope would change them: for a camera
  /// not yet calibrated. It costs accuracy on a partly hidden marker.
  bool free_shape = false;
  /// Along the patch's side, a multiple of 8. More is slower, and more exact on a marker of that many pixels.
  int most_samples = 24;
  /// A fainter square is given up at once. That saves time on clutter, and loses a marker in deep shadow.
  float least_contrast = 0;
  /// The start's look is that of markers like this one, and the fit keeps near it. That is slower, and holds
  /// a marker that is half hidden or leans steeply.
  bool look_is_known = false;
};

/// Fits position, angle, size, shape and Appearance to the pixels by reweighted Gauss-Newton steps, in linear
/// light. Samples that the pattern cannot explain, as under a musket or a hat, lose their weight.
///
/// It works in a buffer of its thread's, so a thread uses one fitter at a time.
class PatternFitter {
 public:
  /// `start` must be within about half a cell and ten degrees of the marker.
  PatternFitter(const FramePyramid& pyramid, int side, const MarkerFit& start, const FitOptions& options);

  /// Guesses black and white from the border and the rim; false if these are plainly not there.
  bool guess_levels();

  /// Scales the start's black and white to the light that there is here; false if there is next to none.
  bool match_light();
  void expect_code(Code code);
  /// Looks for a shadow's edge across the pattern as last fitted or expected, and allows for it from now on.
  /// False if there is none.
  bool match_shadow();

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
  Appearance start_look_;
  Vec2 strain_;  ///< The stretch and the shear since the start.
  int level_ = 0;
  const Plane* plane_ = nullptr;
  Patch& patch_;
  CellValues ink_{};
  bool sampled_ = false;
};

}  // namespace vedette
