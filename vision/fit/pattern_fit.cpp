#include "vision/fit/pattern_fit.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>

#include "platform/per_thread.h"
#include "vision/fit/cells.h"
#include "vision/fit/normal_equations.h"

namespace vedette {
namespace {

constexpr double kFailed = std::numeric_limits<double>::infinity();

/// The patch's side over the black square's: just past a usual rim, whose outer edge helps to fix the angle.
constexpr double kPatchSpan = 1.38;
/// Samples closer than this add little; farther apart than the second, they are taken from a halved picture.
constexpr double kFinestSpacingPx = 1.5;
constexpr double kWidestSpacingPx = 1.8;
/// Neighbouring pixels share their noise over this distance, through demosaicing and compression.
constexpr double kNoiseReachPx = 2;

/// How far out of square a marker seems on a usual slope, where a level one was expected.
constexpr double kStrainOfASlope = 0.03;

/// What is beyond the rim is usually about a quarter as light as paper, however grey the ink.
float paper_over_contrast(const Appearance& look) {
  return std::clamp(1 + look.black / look.contrast, 1.F, 2.5F);
}
float usual_outside(const Appearance& look) { return 0.75F * paper_over_contrast(look); }

/// Keeps what a small or half-hidden marker cannot show near its usual value, or that which is `known`.
void add_look_priors(const Appearance& look, const Appearance* known, double half_cells, int level,
                     double sample_noise, NormalEquations& equations) {
  const auto believe = [&](int term, double change, double sigma) {
    equations.add_prior(term, change, std::pow(sample_noise / sigma, 2));
  };
  if (known != nullptr) {
    believe(kBlack, (known->black - look.black) / look.contrast, 0.03);
    believe(kContrast, known->contrast / look.contrast - 1, 0.04);
    believe(kBlur, std::log(known->blur_px / look.blur_px), 0.06);
    believe(kBend, known->bend - look.bend, 0.08);
  } else {
    // Each halving blurs a little more.
    const double usual_blur_px = Appearance().blur_px * std::sqrt(1 + 0.2 * ((1 << 2 * level) - 1));
    believe(kBlur, std::log(usual_blur_px / look.blur_px), 0.25);
    believe(kBend, -look.bend, 0.15);
  }
  believe(kSlopeU, -look.slope_u, known != nullptr ? 0.01 : 0.02);
  believe(kSlopeV, -look.slope_v, known != nullptr ? 0.01 : 0.02);
  believe(kOutside, usual_outside(look) - look.outside, 0.2);
  for (int side = 0; side < 4; ++side) {
    believe(kRim + side, (Appearance().rim[side] - look.rim[side]) * half_cells, 0.04 * half_cells);
  }
}

void apply(const TermChanges& change, float half_cells, Appearance& look) {
  look.black += look.contrast * change[kBlack];
  look.contrast *= 1 + std::max(change[kContrast], -0.5F);
  look.blur_px = std::clamp(look.blur_px * (1 + std::clamp(change[kBlur], -0.3F, 0.3F)), 0.35F, 12.F);
  look.bend = std::clamp(look.bend + change[kBend], -0.8F, 0.8F);
  look.slope_u = std::clamp(look.slope_u + change[kSlopeU], -0.15F, 0.15F);
  look.slope_v = std::clamp(look.slope_v + change[kSlopeV], -0.15F, 0.15F);
  look.outside = std::clamp(look.outside + change[kOutside], -0.3F, 1.2F * paper_over_contrast(look));
  for (int side = 0; side < 4; ++side) {
    look.rim[side] = std::clamp(look.rim[side] + change[kRim + side] / half_cells, 1.15F, 1.5F);
  }
}

void apply(const TermChanges& change, Warp& warp) {
  const Vec2 across = warp.across_px;
  const Vec2 down = warp.down_px;
  warp.centre_px = warp.centre_px + across * change[kShiftU] + down * change[kShiftV];
  warp.across_px =
      across * (1.0 + change[kScale] + change[kStretch]) + down * (change[kShear] + change[kTurn]);
  warp.down_px = down * (1.0 + change[kScale] - change[kStretch]) + across * (change[kShear] - change[kTurn]);
}

/// `noise` is that of one sample.
ShapeCovariance shape_covariance(const NormalEquations& equations, int cells, double noise) {
  constexpr std::array<Term, kShapeTerms> kTerms{kShiftU, kShiftV, kTurn, kScale, kStretch, kShear};
  std::array<TermChanges, kShapeTerms> roots;
  ShapeCovariance covariance;
  const auto unit = [&](int term) { return term <= kCentreV ? noise / cells : noise; };
  for (int i = 0; i < kShapeTerms; ++i) {
    roots[i] = equations.root(kTerms[i]);
    for (int j = 0; j <= i; ++j)
      covariance(i, j) = covariance(j, i) = equations.covariance(roots[i], roots[j]) * unit(i) * unit(j);
  }
  return covariance;
}

/// A border, with any code inside it.
CellValues grey_code(int side) {
  CellValues ink = ink_of(0, side);
  for (int row = 1; row <= side; ++row) std::fill_n(&ink[row][1], side, 0.5F);
  return ink;
}

float mean_light(const Patch& patch) {
  return std::reduce(patch.light.begin(), patch.light.begin() + patch.size()) /
         static_cast<float>(patch.size());
}

/// The median of a field around the square ring of samples `inset` in from the patch's edge.
float ring_median(const Patch& patch, const Patch::Field& field, int inset, int trim) {
  std::array<float, std::size_t{4} * kMostSamples> values;
  const int side = patch.grid.columns;
  const int far = side - 1 - inset;
  int count = 0;
  for (int i = trim; i < side - trim; i += side / 8) {
    for (const int at : {inset * side + i, far * side + i, i * side + inset, i * side + far})
      values[count++] = field[at];
  }
  std::nth_element(values.begin(), values.begin() + count / 2, values.begin() + count);
  return values[count / 2];
}

}  // namespace

MarkerFit MarkerFit::turned(int quarter_turns) const {
  MarkerFit fit = *this;
  fit.warp = warp.turned(quarter_turns);
  for (int turn = 0; turn < quarter_turns; ++turn) {
    const Appearance before = fit.look;
    fit.look.slope_u = before.slope_v;
    fit.look.slope_v = -before.slope_u;
    if (fit.shadow) fit.shadow->to_light = right_of(fit.shadow->to_light);
    fit.look.rim = {before.rim[2], before.rim[3], before.rim[1], before.rim[0]};
    ShapeCovariance quarter = ShapeCovariance::diag({0, 0, 1, 1, -1, -1});
    quarter(kCentreU, kCentreV) = 1;
    quarter(kCentreV, kCentreU) = -1;
    fit.covariance = quarter * fit.covariance * quarter.t();
  }
  return fit;
}

PatternFitter::PatternFitter(const FramePyramid& pyramid, int side, const MarkerFit& start,
                             const FitOptions& options)
    : side_(side),
      options_(options),
      fit_(start),
      start_cell_px_(start.warp.cell_px()),
      start_look_(start.look),
      patch_(per_thread<Patch>()) {
  const double span_cells = kPatchSpan * (side + 2);
  const double span_px = span_cells * start_cell_px_;
  const int fewest = side <= 4 ? 16 : 24;
  const int most = std::max(options.most_samples, side <= 5 ? 24 : 32);
  const int samples =
      std::clamp(8 * static_cast<int>(std::ceil(span_px / kFinestSpacingPx / 8)), fewest, most);
  level_ = FramePyramid::level_for(span_px / samples, kWidestSpacingPx);
  plane_ = &pyramid.level(level_);
  const auto step_cells = static_cast<float>(span_cells / samples);
  patch_.grid = {samples, samples, -step_cells * static_cast<float>(samples - 1) / 2, step_cells};
  patch_.cells = side + 2;
  // An edge sharper than the samples would slip between them.
  fit_.look.blur_px = std::max(fit_.look.blur_px, static_cast<float>(0.4 * span_px / samples));
}

void PatternFitter::sample() {
  if (!sampled_) sample_light(*plane_, fit_.warp.at_level(level_), patch_.grid, patch_.light.data());
  if (!sampled_ && fit_.shadow) fit_.shadow->undo(patch_);
  sampled_ = true;
}

void PatternFitter::render(int count) {
  // The blur is round in the picture, so it is drawn out along an axis that is foreshortened.
  const double per_area = fit_.look.blur_px / std::pow(fit_.warp.cell_px(), 2);
  make_profiles(patch_.grid, patch_.cells, std::span(fit_.look.rim).first<2>(),
                per_area * length(fit_.warp.down_px), patch_.across);
  make_profiles(patch_.grid, patch_.cells, std::span(fit_.look.rim).last<2>(),
                per_area * length(fit_.warp.across_px), patch_.down);
  render_terms(ink_, fit_.look, count, patch_);
}

Patch& PatternFitter::current_patch() {
  sample();
  render(kContrast + 1);
  return patch_;
}

bool PatternFitter::guess_levels() {
  sample();
  const double half = patch_.cells / 2.0;
  const auto inset_of = [&](double cells) {
    return static_cast<int>(std::lround((-cells - patch_.grid.first) / patch_.grid.step));
  };
  const int rim = inset_of(half * kRimMiddle);
  const int border = inset_of(half - 0.5);
  const float paper = ring_median(patch_, patch_.light, rim, border);
  const float ink = ring_median(patch_, patch_.light, border, border);
  constexpr float kLeastRatio = 1.2F;
  if (paper < kLeastRatio * ink + 0.002F) return false;

  // Blur keeps a thin rim from white and a thin border from black.
  const double blur_cells = fit_.look.blur_px / start_cell_px_;
  const auto lost = static_cast<float>(std::clamp(0.8 * (blur_cells - 0.2), 0.0, 0.27));
  fit_.look = {.blur_px = fit_.look.blur_px};
  fit_.look.contrast = (paper - ink) / (1 - 2 * lost);
  fit_.look.black = ink - 0.8F * lost * fit_.look.contrast;
  const bool is_on_white = ring_median(patch_, patch_.light, 0, border) > paper;
  fit_.look.outside = is_on_white ? 0 : usual_outside(fit_.look);
  fit_.noise = MarkerFit().noise;
  // A start that is a little out makes the guess too faint.
  return fit_.look.contrast >= 0.6F * options_.least_contrast;
}

bool PatternFitter::match_light() {
  constexpr float kFaintestPaper = 0.003F;  // A grey level of 18.
  // The lightest tenth is paper, as long as a third of the marker shows.
  const auto lightest_tenth = [&](const Patch::Field& field) {
    const auto end = std::copy_n(field.begin(), patch_.size(), patch_.scratch.begin());
    const auto tenth = end - patch_.size() / 10;
    std::nth_element(patch_.scratch.begin(), tenth, end);
    return *tenth;
  };
  ink_ = grey_code(side_);
  current_patch();
  Appearance& look = fit_.look;
  const float expected = look.black + look.contrast * lightest_tenth(patch_.terms[kContrast]);
  const float seen = lightest_tenth(patch_.light);
  const float exposure = std::max(seen / std::min(expected, 0.98F), 0.01F);
  look.black *= exposure;
  look.contrast *= exposure;
  start_look_ = look;
  fit_.noise = MarkerFit().noise;
  return seen > kFaintestPaper;
}

void PatternFitter::expect_code(Code code) { ink_ = ink_of(code, side_); }

bool PatternFitter::match_shadow() {
  Appearance& look = fit_.look;
  fit_.shadow.reset();
  look.slope_u = look.slope_v = 0;
  sampled_ = false;
  float lighter = 1;
  fit_.shadow = find_shadow_edge(current_patch(), look, lighter);
  look.black *= lighter;
  look.contrast *= lighter;
  start_look_.black = look.black;
  start_look_.contrast = look.contrast;
  sampled_ = false;
  return fit_.shadow.has_value();
}

double PatternFitter::step(int count) {
  // The upper bound makes the fit side with the part that matches, not widen until everything does.
  const float tolerance = std::clamp(3 * fit_.noise, 0.1F, 0.3F);
  sample();
  render(count);
  weigh_samples(tolerance, patch_);
  Moments moments;
  sum_moments(patch_, count, moments);
  const float weight = moments[kBlack][kBlack];
  if (!(weight > 8)) return kFailed;

  const double spacing_px = patch_.grid.step * start_cell_px_;
  const double oversampling = std::max(1.0, kNoiseReachPx / spacing_px);
  const double noise_before = std::sqrt(moments[kResidual][kResidual] / weight);
  const double sample_noise = std::max(noise_before, 0.02) * oversampling;
  NormalEquations equations(moments, count);
  add_look_priors(fit_.look, options_.look_is_known ? &start_look_ : nullptr, patch_.cells / 2.0, level_,
                  sample_noise, equations);
  equations.add_prior(kScale, std::log(start_cell_px_ / fit_.warp.cell_px()),
                      std::pow(sample_noise / (options_.free_shape ? 0.1 : 0.025), 2));
  const double strain_weight = std::pow(sample_noise / (options_.free_shape ? 1 : kStrainOfASlope), 2);
  equations.add_prior(kStretch, -strain_.x, strain_weight);
  equations.add_prior(kShear, -strain_.y, strain_weight);
  if (!equations.factor()) return kFailed;
  const TermChanges change = equations.solve();
  apply(change, patch_.cells / 2.F, fit_.look);
  apply(change, fit_.warp);
  strain_ = strain_ + Vec2{change[kStretch], change[kShear]};
  sampled_ = false;

  double explained = 0;
  for (int term = 0; term < count; ++term) explained += change[term] * moments[kResidual][term];
  const double left =
      std::max(moments[kResidual][kResidual] - explained, 0.25 * moments[kResidual][kResidual]);
  fit_.noise = static_cast<float>(1.2 * std::sqrt(left / weight));  // The weights trim the spread.
  fit_.in_view = weight / static_cast<float>(patch_.size());
  if (count == kResidual) {  // With terms held fixed, the pose would seem surer than it is.
    fit_.covariance =
        shape_covariance(equations, patch_.cells, std::max<double>(fit_.noise, 0.015) * oversampling);
  }

  const double moved = std::hypot(change[kShiftU], change[kShiftV]) +
                       (std::abs(change[kTurn]) + std::abs(change[kScale]) +
                        0.5 * (std::abs(change[kStretch]) + std::abs(change[kShear]))) *
                           patch_.cells / 2;
  const bool sane = moved < 1.5 && std::abs(fit_.warp.cell_px() / start_cell_px_ - 1) < 0.25;
  return sane ? moved : kFailed;
}

bool PatternFitter::fit_any_code() {
  // A look that is known cannot give way to suit clutter, so less of the frame need show at first.
  const bool is_known = options_.look_is_known;
  const int most_steps = is_known ? 7 : 4;
  const float least_frame_seen = is_known ? 0.45F : 0.55F;
  const double near_enough_to_read_cells = is_known ? 0.06 : 0.15;
  ink_ = grey_code(side_);
  current_patch();
  if (frame_seen(patch_, fit_.look) < least_frame_seen) return false;
  for (int count = 0; count < most_steps; ++count) {
    ink_ = shades_of(patch_, ink_);
    const double moved = step(options_.free_shape || is_known ? kResidual : kSlopeU);
    if (moved == kFailed) return false;
    if (frame_seen(patch_, fit_.look) < least_frame_seen - (count == 0 ? 0.05F : 0)) return false;
    if (count >= 1 && fit_.look.contrast < options_.least_contrast) return false;
    if (moved < near_enough_to_read_cells) break;
  }
  return true;
}

bool PatternFitter::settle(int terms, int most_steps, double settled_sigmas) {
  for (int count = 0; count < most_steps; ++count) {
    const float noise_before = fit_.noise;
    const double moved = step(terms);
    if (moved == kFailed) return false;
    const double sigma_cells = (fit_.centre_sigma() + fit_.sigma(kAngle) / 2) * patch_.cells;
    if (moved < settled_sigmas * sigma_cells && fit_.noise > 0.8F * noise_before) break;
  }
  fit_.mean_light = mean_light(patch_);
  return true;
}

bool PatternFitter::fit_code(Code code, double settled_sigmas) {
  constexpr int kMostSteps = 6;
  ink_ = ink_of(code, side_);
  return settle(kResidual, kMostSteps, settled_sigmas);
}

bool PatternFitter::follow_code(Code code) {
  ink_ = ink_of(code, side_);
  sample();
  const float exposure = std::max(mean_light(patch_) / fit_.mean_light, 0.01F);
  fit_.look.black *= exposure;
  fit_.look.contrast *= exposure;
  // From one frame to the next a still marker moves by its noise, which one step takes up.
  constexpr int kMostSteps = 4;
  constexpr double kSettledSigmas = 3;
  return settle(kBlur, kMostSteps, kSettledSigmas);
}

}  // namespace vedette
