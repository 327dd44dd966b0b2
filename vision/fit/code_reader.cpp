#include "vision/fit/code_reader.h"

#include <algorithm>
#include <limits>

#include "vision/fit/cells.h"
#include "vision/fit/doubts.h"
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
  thread_local std::vector<Hypothesis> near_best;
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

}  // namespace

CodeReader::CodeReader(const Dictionary& dictionary) : side_(dictionary.side) {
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
  const Doubts doubts = doubts_from_rim(patch, fit.noise, fit.warp.to_cells(lean_px));
  spread_over_samples(doubts, patch);
  const RoughScore rough(shades_of(patch, fitter.ink()), doubts, side_);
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
  constexpr int kMostRefits = 3;
  constexpr float kInFullView = 2.75F;
  constexpr float kUnmistakableMargin = 12;
  constexpr float kLeastLikeness = 1.9F;
  PatternFitter fitter(pyramid, side_, {start}, options);
  if (!fitter.guess_levels() || !fitter.fit_any_code()) return std::nullopt;

  Reading reading;
  const Doubts doubts = doubts_from_rim(fitter.patch(), fitter.fit().noise, start.to_cells(lean_px));
  const RoughScore rough(fitter.ink(), doubts, side_);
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

MarkerFit CodeReader::fit_as(const FramePyramid& pyramid, const Reading& reading,
                             const Hypothesis& hypothesis) const {
  if (hypothesis.code == reading.fitted) return reading.fit.turned(hypothesis.turns);
  PatternFitter fitter(pyramid, side_, reading.fit, {});
  return (fitter.fit_code(hypothesis.code) ? fitter.fit() : reading.fit).turned(hypothesis.turns);
}

}  // namespace vedette
