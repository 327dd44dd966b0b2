#pragma once

#include <array>

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"
#include "vision/detection/blurred_marker.h"
#include "vision/detection/quad.h"
#include "vision/detection/scaled_picture.h"

namespace vedette {

/// Fits a picture of a whole marker, in any pose, to the grey levels around an outline, by Gauss-Newton steps
/// under a robust loss. The picture is sampled on a grid in the marker's own frame, and modelled as
///
///     black + contrast * (glare + whiteness * (shade + bloom * (1 - whiteness)))
///
/// where the whiteness is that of a `BlurredMarker`, and glare and shade slope evenly across it.
class Alignment {
 public:
  /// Starts with the code's cells as the picture shows them. `side` is the dictionary's.
  Alignment(const FramePyramid& pyramid, const Quad& outline, int side);

  /// Takes the code's cells from the picture again.
  void guess_code();
  void assume_code(Code code);
  /// Samples the picture more finely from now on, for exact corners.
  void look_closely();
  /// Takes up to `steps` steps. False if the fit has left what a marker can look like; it is then of no use.
  bool improve(int steps);

  const Quad& corners() const { return corners_; }
  /// The whiteness of each of the code's cells, with the blur undone.
  cv::Mat1f seen_code() const;
  /// The root mean square of what the model does not explain, in whiteness.
  double misfit() const { return misfit_; }
  /// The same for what is left after smoothing over most of a cell, which removes noise and sharpening.
  double coarse_misfit() const;
  /// The standard deviation of the model's whiteness inside the black square: what there is to explain.
  double signal() const { return signal_; }
  /// About how many samples inside the black square are independent, given the pixels and the blur.
  double independent_samples() const;
  Vec2 blur_cells() const { return {values_[kBlurAcross], values_[kBlurDown]}; }

  /// The unknowns. Those up to kFirstBow move the corners.
  enum Unknown {
    kFirstBow = 8,  ///< Four bows, in cells, bend the square as a wide lens or curled paper does.
    kBlurAcross = kFirstBow + 4,
    kBlurDown,
    kBlurSlant,
    kBlack,
    kContrast,
    kShadeAcross,
    kShadeDown,
    kGlareAcross,
    kGlareDown,
    kBloom,  ///< How far gamma, glare and spread ink shift an edge towards its black side.
    kRim,
    kUnknowns
  };

 private:
  using Vector = cv::Vec<double, kUnknowns>;

  int cells() const { return whiteness_.rows; }
  cv::Rect code_area() const { return {1, 1, cells() - 2, cells() - 2}; }
  void choose_grid(int samples_per_cell, double pixels_per_cell);
  void sample_picture();
  BlurredMarker marker() const;
  /// Where a sample is; the black square runs from -1 to 1.
  Vec2 place_of(std::size_t sample) const;
  double shade_at(Vec2 place) const;
  /// Renders the marker, and sets the residuals, the misfit and the signal.
  void compare();
  cv::Mat1f residual_grid() const;
  /// Weighted derivatives: a row for each unknown and then one of residuals, a column for each sample.
  cv::Mat1f equations() const;
  Vector solve() const;
  double apply(const Vector& change);

  const FramePyramid* pyramid_;
  ScaledPicture picture_;
  Quad corners_;
  Vector values_;
  cv::Mat1f whiteness_;
  int samples_per_cell_ = 0;
  std::vector<float> grid_cells_;  ///< Where the samples are along either axis, from the square's edge.
  std::vector<float> levels_;
  std::vector<float> residuals_;
  std::vector<MarkerPoint> points_;
  double misfit_ = 0;
  double signal_ = 0;
};

}  // namespace vedette
