#include "vision/fit/code_reader.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "platform/per_thread.h"
#include "vision/detection/reading.h"
#include "vision/fit/cell_chances.h"
#include "vision/fit/cells.h"
#include "vision/fit/rough_score.h"

namespace vedette {
namespace {

constexpr auto likelier = [](const Hypothesis& a, const Hypothesis& b) {
  return a.log_likelihood > b.log_likelihood;
};

/// Lists the two codes with the best rough scores.
void list_best_two(std::span<const Code> codes, const RoughScore& rough, Reading& reading) {
  Hypothesis best{.log_likelihood = -std::numeric_limits<float>::infinity()};
  Hypothesis second = best;
  for (int index = 0; index < static_cast<int>(codes.size()); ++index) {
    const float score = rough(codes[index]);
    if (score <= second.log_likelihood) continue;
    second = {index / 4, index % 4, codes[index], score};
    if (likelier(second, best)) std::swap(best, second);
  }
  reading.list[0] = best;
  reading.list[1] = second;
  reading.count = 2;
}

/// Lists the codes with the best rough scores. Returns the log of the others' summed likelihood, relative to
/// the last one listed.
float shortlist(std::span<const Code> codes, const RoughScore& rough, Reading& reading) {
  constexpr int kFewest = 2;
  constexpr float kWorthWeighing = 9;
  constexpr float kWorthCounting = 4;
  list_best_two(codes, rough, reading);
  const float best = reading.list[0].log_likelihood;
  const float cut = std::min(best - kWorthWeighing - kWorthCounting, reading.list[1].log_likelihood);
  auto& near_best = per_thread<std::vector<Hypothesis>>();
  near_best.clear();
  near_best.reserve(codes.size());
  for (int index = 0; index < static_cast<int>(codes.size()); ++index) {
    const float score = rough(codes[index]);
    if (score >= cut) near_best.push_back({index / 4, index % 4, codes[index], score});
  }
  const auto sorted_end =
      near_best.begin() + std::min<std::ptrdiff_t>(std::ssize(near_best), Reading::kMostHypotheses);
  std::partial_sort(near_best.begin(), sorted_end, near_best.end(), likelier);

  reading.count = 0;
  float others = 1e-3F;
  for (const Hypothesis& hypothesis : near_best) {
    const bool worth_it = reading.count < kFewest || hypothesis.log_likelihood > best - kWorthWeighing;
    if (worth_it && reading.count < Reading::kMostHypotheses) {
      reading.list[reading.count++] = hypothesis;
    } else {
      others += std::exp(hypothesis.log_likelihood - reading.list[reading.count - 1].log_likelihood);
    }
  }
  return std::log(others);
}

void make_relative_to_best(float log_others, Reading& reading) {
  const float best = reading.list[0].log_likelihood;
  for (int i = 0; i < reading.count; ++i) reading.list[i].log_likelihood -= best;
  reading.log_unlisted = reading.list[reading.count - 1].log_likelihood + log_others;
}

float log_one_pattern(int side) { return static_cast<float>(-side * side * std::numbers::ln2); }

/// For a marker whose every cell is plain, and is the best code's, the rough scores are all that is needed.
void take_rough_scores(const RoughScore& rough, int side, Reading& reading) {
  constexpr float kOthersAsLikelyAsTheSecond = 20;
  reading.log_blank = rough(0) - reading.list[0].log_likelihood;
  reading.log_any_pattern = rough.log_patterns() + log_one_pattern(side);
  make_relative_to_best(std::log(kOthersAsLikelyAsTheSecond), reading);
}

/// The share in view above which a fit leaves nothing to be explained.
constexpr float kAllExplained = 0.78F;

/// The same fit, or one that allows for a shadow's edge if that explains what this one cannot.
MarkerFit with_any_shadow(const FramePyramid& pyramid, const MarkerFit& fit, Code code, int side) {
  constexpr float kUnevenLight = 0.025F;
  constexpr float kWorthAShadow = 0.05F;
  if (fit.in_view > kAllExplained && std::hypot(fit.look.slope_u, fit.look.slope_v) < kUnevenLight)
    return fit;
  PatternFitter fitter(pyramid, side, fit, {});
  fitter.expect_code(code);
  MarkerFit best = fit;
  for (int round = 0; round < 2 && fitter.match_shadow() && fitter.fit_code(code); ++round) {
    // A projected line is partly explained by a shadow, and no more.
    const float least = best.shadow ? best.in_view : std::max(fit.in_view + kWorthAShadow, kAllExplained);
    if (fitter.fit().in_view > least) best = fitter.fit();
  }
  return best;
}

/// The pattern's fit where that explains the pixels, and otherwise the corners as they are.
MarkerFit fit_detected(const FramePyramid& pyramid, const DetectedMarker& marker, Code code, int side) {
  constexpr float kExplained = 0.8F;
  constexpr double kCornerSigmaPx = 0.25;
  constexpr double kLeastSigma = 0.004;
  MarkerFit outline{.warp = warp_through(marker.corners_px, side + 2), .in_view = 1, .by_outline = true};
  PatternFitter fitter(pyramid, side, {outline.warp}, {.free_shape = true});
  if (fitter.guess_levels() && fitter.fit_code(code) && fitter.fit().in_view > kExplained)
    return fitter.fit();
  const double sigma = std::hypot(kCornerSigmaPx / breadth_of(marker.corners_px), kLeastSigma);
  outline.covariance = ShapeCovariance::diag({0.5, 0.5, 1, 1, 1, 1}) * (sigma * sigma);
  return outline;
}

}  // namespace

CodeReader::CodeReader(const Dictionary& dictionary) : side_(dictionary.side), codebook_(dictionary) {
  for (Code code : dictionary.codes) {
    for (int turns = 0; turns < 4; ++turns, code = turned_clockwise(code, side_)) codes_.push_back(code);
  }
}

float Reading::likeness_to(const Appearance& usual) const {
  // Clutter fits best as a marker that is much blurrier and fainter than the real ones.
  const float blurrier = std::max(0.F, std::log(fit.look.blur_px / usual.blur_px) - 0.12F);
  const float fainter = std::max(0.F, std::log(usual.contrast / fit.look.contrast) - 0.4F);
  return likeness - std::min(blurrier, 0.3F) - std::min(0.4F * fainter, 0.3F);
}

void CodeReader::weigh(PatternFitter& fitter, Vec2 lean_px, Reading& reading) const {
  Patch& patch = fitter.current_patch();
  const MarkerFit& fit = fitter.fit();
  const CellChances chances = chances_from_rim(patch, fit.noise, fit.warp.to_cells(lean_px));
  spread_over_samples(chances, patch);
  const RoughScore rough(shades_of(patch, fitter.ink()), chances, side_);
  const float log_others = shortlist(codes_, rough, reading);

  // What misleads one sample misleads its neighbours, so a cell counts as only so many sightings.
  constexpr float kSightingsPerCell = 1.8F;
  const float per_sample = kSightingsPerCell * patch.grid.step * patch.grid.step;
  const float noise = std::clamp(1.2F * fit.noise, 0.05F, 0.15F);
  const auto weigh_code = [&](Code code) {
    return per_sample * log_likelihood(ink_of(code, side_), fit.look, noise, patch);
  };
  const std::span<Hypothesis> listed(reading.list.data(), reading.count);
  for (Hypothesis& hypothesis : listed) hypothesis.log_likelihood = weigh_code(hypothesis.code);
  std::sort(listed.begin(), listed.end(), likelier);
  const float best = listed.front().log_likelihood;
  make_relative_to_best(log_others, reading);

  const float free =
      rough.likeliest() == listed.front().code ? 0 : std::max(0.F, weigh_code(rough.likeliest()) - best);
  reading.log_any_pattern = free + rough.log_patterns() + log_one_pattern(side_);
  reading.log_blank = weigh_code(0) - best;
}

std::optional<Reading> CodeReader::read(const FramePyramid& pyramid, const Warp& start, Vec2 lean_px,
                                        const FitOptions& options) const {
  PatternFitter fitter(pyramid, side_, {start}, options);
  return fitter.guess_levels() && fitter.fit_any_code() ? read_code(fitter, lean_px) : std::nullopt;
}

std::optional<Reading> CodeReader::read_closely(const FramePyramid& pyramid, std::span<const Warp> starts,
                                                Vec2 lean_px, const Appearance& usual,
                                                bool in_any_light) const {
  constexpr float kGoodEnough = 2.6F;
  constexpr float kForAShadow = 0.15F;  // Clutter too fits better with one.
  std::optional<Reading> best;
  for (const Warp& start : starts) {
    PatternFitter fitter(pyramid, side_, {start, usual}, {.look_is_known = true});
    if (!fitter.match_light()) return best;
    const std::optional<Reading> reading = fitter.fit_any_code() ? read_code(fitter, lean_px) : std::nullopt;
    if (reading && (!best || reading->likeness > best->likeness)) best = reading;
    if (best && best->likeness > kGoodEnough) return best;
  }
  if (!in_any_light) return best;
  PatternFitter shaded(pyramid, side_, {starts[0], usual}, {.look_is_known = true});
  if (!shaded.match_light() || !shaded.match_shadow() || !shaded.fit_any_code() || !shaded.match_shadow())
    return best;
  std::optional<Reading> reading = read_code(shaded, lean_px);
  if (reading) reading->likeness -= kForAShadow;
  return reading && (!best || reading->likeness > best->likeness) ? reading : best;
}

std::optional<Reading> CodeReader::read_code(PatternFitter& fitter, Vec2 lean_px) const {
  constexpr int kMostRefits = 3;
  constexpr float kInFullView = 2.75F;
  constexpr float kUnmistakableMargin = 12;
  constexpr float kLeastLikeness = 1.9F;
  Reading reading;
  const CellChances chances =
      chances_from_rim(fitter.patch(), fitter.fit().noise, fitter.fit().warp.to_cells(lean_px));
  const RoughScore rough(fitter.ink(), chances, side_);
  list_best_two(codes_, rough, reading);
  const bool unmistakable =
      rough.likeliest() == reading.list[0].code &&
      reading.list[0].log_likelihood - reading.list[1].log_likelihood > kUnmistakableMargin;
  for (int refits = 0; refits < kMostRefits; ++refits) {
    reading.fitted = reading.list[0].code;
    if (!fitter.fit_code(reading.fitted)) return std::nullopt;
    reading.fit = fitter.fit();
    reading.likeness = frame_seen(fitter.patch(), reading.fit.look) +
                       code_seen(fitter.patch(), reading.fit.look, fitter.ink()) + reading.fit.in_view;
    // The first code tried may be the wrong one, so it is let off lightly.
    if (reading.likeness < kLeastLikeness - (refits == 0 ? 0.15F : 0)) return std::nullopt;
    if (unmistakable && reading.likeness > kInFullView) {
      take_rough_scores(rough, side_, reading);
      break;
    }
    weigh(fitter, lean_px, reading);
    if (reading.list[0].code == reading.fitted) break;
  }
  if (reading.likeness < kLeastLikeness) return std::nullopt;
  return reading;
}

std::optional<Reading> CodeReader::read_outline(const FramePyramid& pyramid, const Quad& outline) const {
  // General detection answers only when nothing else will do.
  constexpr float kRuledOut = -20;
  constexpr float kInFullView = 2.7F;
  // General detection reads a picture of three grey levels too, which is no picture to measure by.
  if (!PatternFitter(pyramid, side_, {warp_through(outline, side_ + 2)}, {}).match_light())
    return std::nullopt;
  const std::optional<DetectedMarker> marker = read_marker(pyramid, outline, codebook_);
  if (!marker) return std::nullopt;
  const Code pattern = code(marker->id, 0);
  const MarkerFit fit = fit_detected(pyramid, *marker, pattern, side_);
  // In few pixels, a die or a belt buckle can pass for a code that is nearly all black.
  const bool is_doubtful =
      fit.by_outline && fit.warp.cell_px() < 3.5 && 3 * std::popcount(pattern) < side_ * side_;
  return Reading{.fit = fit,
                 .fitted = pattern,
                 .list = {{{marker->id, 0, pattern, 0}, {marker->id, 2, code(marker->id, 2), kRuledOut}}},
                 .count = 2,
                 .log_unlisted = kRuledOut,
                 .log_any_pattern = kRuledOut,
                 .log_blank = kRuledOut,
                 .likeness = is_doubtful ? 2.1F : kInFullView};
}

MarkerFit CodeReader::fit_as(const FramePyramid& pyramid, const Reading& reading,
                             const Hypothesis& hypothesis) const {
  // A fit that had far to go, or little to go by, has probably stopped short.
  constexpr double kSettledSigmas = 0.3;
  MarkerFit fit = reading.fit;
  if (fit.by_outline) return fit.turned(hypothesis.turns);
  const bool is_its_fit = hypothesis.code == reading.fitted;
  if (!is_its_fit || fit.in_view < kAllExplained) {
    PatternFitter fitter(pyramid, side_, fit, {});
    if (fitter.fit_code(hypothesis.code, kSettledSigmas) &&
        (!is_its_fit || fitter.fit().in_view > fit.in_view - 0.03F))
      fit = fitter.fit();
  }
  return with_any_shadow(pyramid, fit, hypothesis.code, side_).turned(hypothesis.turns);
}

}  // namespace vedette
