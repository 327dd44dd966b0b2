#include "vision/fit/code_reader.h"

#include <algorithm>

#include "vision/fit/doubts.h"

namespace vedette {
namespace {

/// A quick, cell by cell log likelihood of any code, good enough to choose which to weigh in full.
class RoughScore {
 public:
  RoughScore(const CellValues& shades, const Doubts& doubts, int side) : nibbles_((side * side + 3) / 4) {
    std::array<float, 4 * kMostNibbles> for_white{};
    for (int cell = 0; cell < side * side; ++cell) {
      const int row = 1 + cell / side;
      const int column = 1 + cell % side;
      const float plain = 14 * (0.5F - shades[row][column]);
      // A dark cell may be hidden, and a light one may be lit.
      const float doubt = plain < 0 ? doubts.hidden[row][column]
                                    : doubts.lit[row][column] + 0.2F * doubts.hidden[row][column];
      const float sure = -std::log(std::exp(-std::abs(plain)) * (1 - doubt) + doubt * 0.6F);
      for_white[cell] = plain < 0 ? -sure : sure;
      if (plain > 0) likeliest_ |= Code{1} << cell;
      log_patterns_ += std::log1p(std::exp(-sure));
    }
    for (int nibble = 0; nibble < nibbles_; ++nibble) {
      sums_[nibble][0] = 0;
      for (int bit = 0; bit < 4; ++bit) {
        for (int lower = 0; lower < 1 << bit; ++lower) {
          sums_[nibble][(1 << bit) + lower] = sums_[nibble][lower] + for_white[4 * nibble + bit];
        }
      }
    }
  }

  float operator()(Code code) const {
    float sum = 0;
    for (int nibble = 0; nibble < nibbles_; ++nibble, code >>= 4) sum += sums_[nibble][code & 15U];
    return sum;
  }

  /// The pattern with the best score, whether or not it is in the dictionary.
  Code likeliest() const { return likeliest_; }
  /// The log of the summed likelihood of all patterns, relative to the likeliest.
  float log_patterns() const { return log_patterns_; }

 private:
  static constexpr std::size_t kMostNibbles = 13;

  int nibbles_;
  std::array<std::array<float, 16>, kMostNibbles> sums_;
  Code likeliest_ = 0;
  float log_patterns_ = 0;
};

bool likelier(const Hypothesis& a, const Hypothesis& b) { return a.log_likelihood > b.log_likelihood; }

/// Lists the codes with the best rough scores. Returns the log of the others' summed likelihood, relative to
/// the last one listed.
float shortlist(std::span<const Code> codes, const RoughScore& rough, Reading& reading) {
  constexpr int kFewest = 3;
  constexpr float kWorthWeighing = 9;
  thread_local std::vector<float> scores;
  scores.resize(codes.size());
  std::transform(codes.begin(), codes.end(), scores.begin(), std::cref(rough));
  const float best = *std::max_element(scores.begin(), scores.end());

  auto& list = reading.list;
  int& count = reading.count = 0;
  for (int index = 0; index < static_cast<int>(codes.size()); ++index) {
    const float score = scores[index];
    if (count >= kFewest && score < best - kWorthWeighing && score <= list[kFewest - 1].log_likelihood)
      continue;
    if (count == Reading::kMostHypotheses && score <= list.back().log_likelihood) continue;
    int place = std::min(count, Reading::kMostHypotheses - 1);
    for (count = place + 1; place > 0 && list[place - 1].log_likelihood < score; --place)
      list[place] = list[place - 1];
    list[place] = {index / 4, index % 4, codes[index], score};
  }
  while (count > kFewest && list[count - 1].log_likelihood < best - kWorthWeighing) --count;

  const float last = list[count - 1].log_likelihood;
  float others = 1e-3F;
  for (const float score : scores) others += score < last && score > last - 5 ? std::exp(score - last) : 0;
  return std::log(others);
}

}  // namespace

CodeReader::CodeReader(const Dictionary& dictionary) : side_(dictionary.side) {
  for (Code code : dictionary.codes) {
    for (int turns = 0; turns < 4; ++turns, code = turned_clockwise(code, side_)) codes_.push_back(code);
  }
}

float Reading::likeness() const { return agreement.frame + agreement.code + fit.in_view; }

void CodeReader::weigh(PatternFitter& fitter, Vec2 lean_px, Reading& reading) const {
  Patch& patch = fitter.current_patch();
  const MarkerFit& fit = fitter.fit();
  const Doubts doubts = doubts_from_rim(patch, fit.noise, fit.warp.to_cells(lean_px));
  spread_over_samples(doubts, patch);
  const RoughScore rough(fitter.shades(), doubts, side_);
  const float log_others = shortlist(codes_, rough, reading);

  // What misleads one sample misleads its neighbours, so a cell counts as only so many sightings.
  const float per_sample = 2.0 * patch.grid.step * patch.grid.step;
  const float noise = std::clamp<float>(fit.noise * 1.2, 0.05, 0.15);
  const auto weigh_code = [&](Code code) {
    return per_sample * log_likelihood(ink_of(code, side_), fit.look, noise, patch);
  };
  const std::span<Hypothesis> listed(reading.list.data(), reading.count);
  for (Hypothesis& hypothesis : listed) hypothesis.log_likelihood = weigh_code(hypothesis.code);
  std::sort(listed.begin(), listed.end(), likelier);
  const float best = listed.front().log_likelihood;
  for (Hypothesis& hypothesis : listed) hypothesis.log_likelihood -= best;

  const float free =
      rough.likeliest() == listed.front().code ? 0 : std::max(0.F, weigh_code(rough.likeliest()) - best);
  reading.log_any_pattern = free + rough.log_patterns() - static_cast<float>(side_ * side_ * std::log(2));
  reading.log_unlisted = listed.back().log_likelihood + log_others;
  reading.log_blank = weigh_code(0) - best;
}

std::optional<Reading> CodeReader::read(const FramePyramid& pyramid, const Warp& start, Vec2 lean_px,
                                        const FitOptions& options) const {
  constexpr int kMostSteps = 6;
  constexpr int kMostRefits = 3;
  constexpr float kLeastLikeness = 1.9;
  PatternFitter fitter(pyramid, side_, {start}, options);
  if (!fitter.guess_levels() || !fitter.fit_any_code()) return std::nullopt;

  Reading reading;
  const Doubts doubts = doubts_from_rim(fitter.patch(), fitter.fit().noise, start.to_cells(lean_px));
  shortlist(codes_, RoughScore(fitter.ink(), doubts, side_), reading);
  for (int refits = 0; refits < kMostRefits; ++refits) {
    reading.fitted = reading.list[0].code;
    if (!fitter.fit_code(reading.fitted, kMostSteps, 0.7)) return std::nullopt;
    reading.fit = fitter.fit();
    reading.agreement = fitter.agreement();
    if (reading.likeness() < kLeastLikeness - (refits == 0 ? 0.15F : 0)) return std::nullopt;
    weigh(fitter, lean_px, reading);
    if (reading.list[0].code == reading.fitted) break;
  }
  if (reading.likeness() < kLeastLikeness) return std::nullopt;
  return reading;
}

MarkerFit CodeReader::fit_as(const FramePyramid& pyramid, const Reading& reading,
                             const Hypothesis& hypothesis, const FitOptions& options) const {
  if (hypothesis.code == reading.fitted) return reading.fit.turned(hypothesis.turns);
  PatternFitter fitter(pyramid, side_, reading.fit, options);
  return (fitter.fit_code(hypothesis.code, 4, 0.7) ? fitter.fit() : reading.fit).turned(hypothesis.turns);
}

}  // namespace vedette
