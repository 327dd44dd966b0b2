#include "vision/detection/alignment.h"

#include <opencv2/imgproc.hpp>

#include "vision/detection/outlines.h"

namespace vedette {
namespace {

constexpr double kMostBlurCells = 0.8;
constexpr float kOutlierWhiteness = 0.3F;

/// How a point of the square moves, across and down, with each unknown that moves it. `x` and `y` run from -1
/// to 1. The first eight make up a small change of perspective; the bows leave the corners where they are.
std::array<Vec2, Alignment::kBlurAcross> motions_at(double x, double y) {
  return {{{1, 0},
           {x, 0},
           {y, 0},
           {0, 1},
           {0, x},
           {0, y},
           {x * x - 1, x * y},
           {x * y, y * y - 1},
           {1 - x * x, 0},
           {1 - y * y, 0},
           {0, 1 - x * x},
           {0, 1 - y * y}}};
}

/// The distance in pixels between opposite sides, across and down.
Vec2 extent_px(const Quad& quad) {
  const double area = area_of(quad);
  return {2 * area / length(quad[3] + quad[2] - quad[0] - quad[1]),
          2 * area / length(quad[1] + quad[2] - quad[0] - quad[3])};
}

/// The rim counts for less: it may be thin, tinted or crowded.
double trust_at(Vec2 place) { return std::max(std::abs(place.x), std::abs(place.y)) < 1 ? 1 : 0.25; }

/// What is believed of an unknown before the picture is seen.
struct Prior {
  int unknown = 0;
  double mean = 0;
  double sigma = 0;
};

constexpr std::array<Prior, 11> kPriors{{{Alignment::kFirstBow, 0, 0.05},
                                         {Alignment::kFirstBow + 1, 0, 0.05},
                                         {Alignment::kFirstBow + 2, 0, 0.05},
                                         {Alignment::kFirstBow + 3, 0, 0.05},
                                         {Alignment::kBlurSlant, 0, 0.05},
                                         {Alignment::kShadeAcross, 0, 0.12},
                                         {Alignment::kShadeDown, 0, 0.12},
                                         {Alignment::kGlareAcross, 0, 0.12},
                                         {Alignment::kGlareDown, 0, 0.12},
                                         {Alignment::kBloom, 0.2, 0.4},
                                         {Alignment::kRim, 1, 0.15}}};

}  // namespace

Alignment::Alignment(const FramePyramid& pyramid, const Quad& outline, int side)
    : pyramid_(&pyramid), corners_(outline), whiteness_(side + 2, side + 2, 0.0F) {
  choose_grid(4, 2.5);
  const Vec2 extent = extent_px(corners_);
  values_[kBlurAcross] = std::clamp(0.6 * picture_.pixel_size * cells() / extent.x, 0.2, 0.55);
  values_[kBlurDown] = std::clamp(0.6 * picture_.pixel_size * cells() / extent.y, 0.2, 0.55);
  values_[kRim] = 1;

  sample_picture();
  std::vector<float> sorted = levels_;
  const auto percentile = [&sorted](int percent) {
    const auto place = sorted.begin() + sorted.size() * percent / 100;
    std::ranges::nth_element(sorted, place);
    return *place;
  };
  values_[kBlack] = percentile(15);
  values_[kContrast] = std::max(1.0, percentile(93) - values_[kBlack]);
  whiteness_(code_area()) = 0.5F;
  compare();
  guess_code();
}

void Alignment::choose_grid(int samples_per_cell, double pixels_per_cell) {
  samples_per_cell_ = samples_per_cell;
  picture_ = with_pixels_up_to(*pyramid_, breadth_of(corners_) / cells() / pixels_per_cell);
  // Half a cell of the rim is all that can be counted on.
  grid_cells_.resize((cells() + 1) * samples_per_cell);
  for (std::size_t index = 0; index < grid_cells_.size(); ++index) {
    grid_cells_[index] = (index + 0.5F) / samples_per_cell - 0.5F;
  }
}

void Alignment::look_closely() {
  constexpr int kMostSamplesAcross = 180;
  const int most_per_cell = kMostSamplesAcross / (cells() + 1);
  const int pixels_per_cell = static_cast<int>(longest_side(corners_) / cells());
  choose_grid(std::clamp(pixels_per_cell + 1, 4, most_per_cell), most_per_cell / 2.0);
  sample_picture();
  compare();
}

void Alignment::guess_code() {
  // Pushed towards black or white, or grey cells would explain away a wrong blur or contrast.
  const cv::Mat1f pushed = cv::min(cv::max(2 * seen_code() - 0.5, 0.0), 1.0);
  whiteness_ = whiteness_.clone();  // Copies of this object share it.
  pushed.copyTo(whiteness_(code_area()));
  compare();
}

void Alignment::assume_code(Code code) {
  whiteness_ = whiteness_.clone();
  for (float& cell : cv::Mat1f(whiteness_(code_area()))) {
    cell = code & 1U;
    code >>= 1U;
  }
  compare();
}

bool Alignment::improve(int steps) {
  for (int step = 0; step < steps; ++step) {
    const double moved_cells = apply(solve());
    if (!could_be_square(corners_, pyramid_->size()) || !(values_[kContrast] > 1)) return false;
    sample_picture();
    compare();
    if (moved_cells < 0.04 / samples_per_cell_) break;
  }
  return true;
}

void Alignment::sample_picture() {
  const SquareView view(corners_);
  const Vec2 bow_by_x{values_[kFirstBow], values_[kFirstBow + 2]};
  const Vec2 bow_by_y{values_[kFirstBow + 1], values_[kFirstBow + 3]};
  const double cell = 1.0 / cells();
  levels_.clear();
  for (const float down : grid_cells_) {
    for (const float across : grid_cells_) {
      const Vec2 point = Vec2{across, down} * cell;
      const Vec2 bow = bow_by_x * (4 * point.x * (1 - point.x)) + bow_by_y * (4 * point.y * (1 - point.y));
      levels_.push_back(picture_.level_at(view.at(point + bow * cell)));
    }
  }
}

BlurredMarker Alignment::marker() const {
  return {whiteness_, values_[kRim], blur_cells(), values_[kBlurSlant]};
}

Vec2 Alignment::place_of(std::size_t sample) const {
  const std::size_t count = grid_cells_.size();
  return Vec2{grid_cells_[sample % count], grid_cells_[sample / count]} * (2.0 / cells()) - Vec2{1, 1};
}

double Alignment::shade_at(Vec2 place) const {
  return 1 + values_[kShadeAcross] * place.x + values_[kShadeDown] * place.y;
}

void Alignment::compare() {
  points_ = render(marker(), grid_cells_);
  residuals_.resize(points_.size());
  double squares = 0, trusts = 0, inside = 0, model_sum = 0, model_squares = 0;
  for (std::size_t sample = 0; sample < points_.size(); ++sample) {
    const Vec2 place = place_of(sample);
    const double white = points_[sample].whiteness;
    const double model = white * (shade_at(place) + values_[kBloom] * (1 - white));
    const double glare = values_[kGlareAcross] * place.x + values_[kGlareDown] * place.y;
    const double residual = (levels_[sample] - values_[kBlack]) / values_[kContrast] - model - glare;
    residuals_[sample] = residual;
    squares += trust_at(place) * residual * residual;
    trusts += trust_at(place);
    if (trust_at(place) < 1) continue;
    inside += 1;
    model_sum += model;
    model_squares += model * model;
  }
  misfit_ = std::sqrt(squares / trusts);
  signal_ = std::sqrt(std::max(1e-9, model_squares / inside - std::pow(model_sum / inside, 2)));
}

double Alignment::coarse_misfit() const {
  cv::Mat1f smoothed;
  cv::blur(residual_grid(), smoothed, {samples_per_cell_ - 1, samples_per_cell_ - 1});
  double squares = 0, trusts = 0;
  for (std::size_t sample = 0; sample < residuals_.size(); ++sample) {
    const double trust = trust_at(place_of(sample));
    squares += trust * std::pow(smoothed(static_cast<int>(sample)), 2);
    trusts += trust;
  }
  return std::sqrt(squares / trusts);
}

cv::Mat1f Alignment::residual_grid() const {
  const int side = static_cast<int>(grid_cells_.size());
  return {side, side, const_cast<float*>(residuals_.data())};
}

cv::Mat1f Alignment::equations() const {
  cv::Mat1f equations(kUnknowns + 1, static_cast<int>(points_.size()));
  for (int sample = 0; sample < equations.cols; ++sample) {
    const MarkerPoint& point = points_[sample];
    const Vec2 place = place_of(sample);
    const double white = point.whiteness;
    const double residual = residuals_[sample];
    const double weight = std::sqrt(trust_at(place) / (1 + std::pow(residual / kOutlierWhiteness, 2)));
    const double by_white = weight * (shade_at(place) + values_[kBloom] * (1 - 2 * white));
    const auto set = [&](int unknown, double value) { equations(unknown, sample) = value; };

    const Vec2 gradient = Vec2{point.by_across, point.by_down} * by_white;
    const auto motions = motions_at(place.x, place.y);
    for (int unknown = 0; unknown < kBlurAcross; ++unknown) set(unknown, -dot(gradient, motions[unknown]));
    set(kBlurAcross, by_white * point.by_blur_across);
    set(kBlurDown, by_white * point.by_blur_down);
    set(kBlurSlant, by_white * point.by_slant);
    set(kRim, by_white * point.by_rim);
    set(kBlack, weight);
    set(kContrast, weight * white * (shade_at(place) + values_[kBloom] * (1 - white)));
    set(kShadeAcross, weight * white * place.x);
    set(kShadeDown, weight * white * place.y);
    set(kGlareAcross, weight * place.x);
    set(kGlareDown, weight * place.y);
    set(kBloom, weight * white * (1 - white));
    set(kUnknowns, weight * residual);
  }
  return equations;
}

double Alignment::independent_samples() const {
  const Vec2 extent = extent_px(corners_);
  const auto along = [this](double extent_px, double blur_cells) {
    return std::min({extent_px, cells() / (1.5 * blur_cells), 4.0 * cells()});
  };
  return along(extent.x, values_[kBlurAcross]) * along(extent.y, values_[kBlurDown]);
}

Alignment::Vector Alignment::solve() const {
  const cv::Mat1f all = equations();
  std::array<cv::Mat, kUnknowns + 1> rows;
  for (int row = 0; row <= kUnknowns; ++row) rows[row] = all.row(row);
  cv::Matx<double, kUnknowns, kUnknowns> normal;
  Vector pull;
  for (int row = 0; row < kUnknowns; ++row) {
    for (int column = 0; column <= row; ++column) {
      normal(row, column) = normal(column, row) = rows[row].dot(rows[column]);
    }
    normal(row, row) = normal(row, row) * 1.01 + 1e-3;
    pull[row] = rows[row].dot(rows[kUnknowns]);
  }
  const double variance = misfit_ * misfit_ * levels_.size() / independent_samples();
  for (const Prior& prior : kPriors) {
    const double weight = variance / (prior.sigma * prior.sigma);
    normal(prior.unknown, prior.unknown) += weight;
    pull[prior.unknown] += weight * (prior.mean - values_[prior.unknown]);
  }
  return normal.solve(pull, cv::DECOMP_CHOLESKY);
}

/// Returns how far the corner that moved most has moved, in cells.
double Alignment::apply(const Vector& change) {
  const SquareView view(corners_);
  constexpr Quad kSquare{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  double moved_cells = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const auto motions = motions_at(2 * kSquare[corner].x - 1, 2 * kSquare[corner].y - 1);
    Vec2 move;
    for (int unknown = 0; unknown < kFirstBow; ++unknown) move = move + motions[unknown] * change[unknown];
    moved_cells = std::max(moved_cells, length(move));
    corners_[corner] = view.at(kSquare[corner] + move / cells());
  }

  const Vector before = values_;
  values_ += change;
  values_[kBlack] = before[kBlack] + before[kContrast] * change[kBlack];
  values_[kContrast] = before[kContrast] * (1 + change[kContrast]);
  for (const Unknown blur : {kBlurAcross, kBlurDown}) {
    // An edge much sharper than the grid would fall between the samples.
    const double least = std::max(0.35 / samples_per_cell_, before[blur] / 2);
    values_[blur] = std::min(std::max(values_[blur], least), kMostBlurCells);
  }
  const double most_slant = 0.8 * values_[kBlurAcross] * values_[kBlurDown];
  values_[kBlurSlant] = std::clamp(values_[kBlurSlant], -most_slant, most_slant);
  values_[kBloom] = std::clamp(values_[kBloom], -1.0, 1.2);
  return moved_cells;
}

cv::Mat1f Alignment::seen_code() const {
  return cells_explaining(residual_grid(), marker(), grid_cells_)(code_area());
}

}  // namespace vedette
