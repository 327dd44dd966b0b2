#include "vision/detection/reading.h"

#include "vision/detection/alignment.h"

namespace vedette {
namespace {

/// A code, and the picture's best fit to it.
struct FittedCode {
  TurnedCode turned;
  Alignment fit;
  double unexplained = 0;  ///< The coarse misfit, as a share of the pattern's own contrast.
};

/// How much the picture speaks against each cell of a code: 0 or less if it agrees, 0.5 if the cell is
/// mid-grey, 1 if it has the other colour.
std::vector<double> wrongness_of(const cv::Mat1f& whiteness, Code code) {
  std::vector<double> wrongness;
  for (const float seen : whiteness) {
    wrongness.push_back((code & 1U) != 0 ? 1 - seen : seen);
    code >>= 1U;
  }
  return wrongness;
}

double wrong_cells(const cv::Mat1f& whiteness, Code code) {
  double cells = 0;
  for (const double wrongness : wrongness_of(whiteness, code))
    cells += std::clamp(2 * wrongness - 1, 0.0, 1.0);
  return cells;
}

/// The length, in cells, of all the edges between black and white inside the black square.
int intricacy_of(Code code, int side) {
  const auto is_white = [&](int row, int column) {
    return row >= 0 && row < side && column >= 0 && column < side &&
           ((code >> (row * side + column)) & 1U) != 0;
  };
  int edges = 0;
  for (int row = 0; row <= side; ++row) {
    for (int column = 0; column <= side; ++column) {
      edges += static_cast<int>(is_white(row, column) != is_white(row - 1, column)) +
               static_cast<int>(is_white(row, column) != is_white(row, column - 1));
    }
  }
  return edges;
}

/// Letters, windows and bits of QR codes look like plain codes but not like intricate ones, and almost
/// anything looks like a code in few enough pixels. The bounds lie below the closest such likenesses in a
/// hundred photographs without markers.
double most_unexplained(const FittedCode& reading, int side) {
  const double for_code =
      std::clamp(0.31 + 0.011 * (intricacy_of(reading.turned.code, side) - 22), 0.29, 0.48);
  return for_code * std::sqrt(std::clamp((reading.fit.independent_samples() - 10) / 60, 0.0, 1.0));
}

/// Lines the outline up with whatever cells are inside it. Most outlines end here.
std::optional<Alignment> fitted_blind(const FramePyramid& pyramid, const Quad& outline, int side) {
  Alignment fit(pyramid, outline, side);
  for (const double most_misfit : {0.8, 0.65, 0.55}) {
    if (!fit.improve(1) || fit.misfit() > most_misfit * fit.signal()) return std::nullopt;
    fit.guess_code();
  }
  return fit;
}

std::optional<FittedCode> fitted_to(TurnedCode turned, Alignment fit) {
  fit.assume_code(turned.code);
  if (!fit.improve(6)) return std::nullopt;
  const double unexplained = fit.coarse_misfit() / fit.signal();
  return FittedCode{turned, std::move(fit), unexplained};
}

/// Whether every cell is sharp and plainly of the code's colour, so that no other code need be tried.
bool is_plain_to_see(const FittedCode& reading) {
  return length(reading.fit.blur_cells()) < 0.5 &&
         std::ranges::max(wrongness_of(reading.fit.seen_code(), reading.turned.code)) < 0.2;
}

/// The code that fits far better than its nearest rival, if there is one.
std::optional<FittedCode> clear_winner(const Alignment& blind, const Codebook& codebook) {
  constexpr double kLeastLead = 1.5;
  const cv::Mat1f guess = blind.seen_code();
  const std::array<TurnedCode, 2> nearest = codebook.nearest(guess);
  if (wrong_cells(guess, nearest[0].code) > codebook.forgivable_cells() + 1.5) return std::nullopt;

  std::optional<FittedCode> best = fitted_to(nearest[0], blind);
  if (!best || is_plain_to_see(*best)) return best;
  if (best->unexplained > kLeastLead * most_unexplained(*best, codebook.side())) return std::nullopt;
  std::optional<FittedCode> rival = fitted_to(nearest[1], blind);
  if (!rival || rival->unexplained > kLeastLead * best->unexplained) return best;
  if (best->unexplained > kLeastLead * rival->unexplained) return rival;
  return std::nullopt;
}

}  // namespace

std::optional<DetectedMarker> read_marker(const FramePyramid& pyramid, const Quad& outline,
                                          const Codebook& codebook) {
  const std::optional<Alignment> blind = fitted_blind(pyramid, outline, codebook.side());
  std::optional<FittedCode> reading = blind ? clear_winner(*blind, codebook) : std::nullopt;
  if (!reading || reading->unexplained > most_unexplained(*reading, codebook.side()) ||
      wrong_cells(reading->fit.seen_code(), reading->turned.code) > codebook.forgivable_cells() + 0.3) {
    return std::nullopt;
  }
  Alignment close = reading->fit;
  close.look_closely();
  DetectedMarker marker{reading->turned.id, close.improve(6) ? close.corners() : reading->fit.corners()};
  std::rotate(marker.corners_px.begin(), marker.corners_px.begin() + reading->turned.turns,
              marker.corners_px.end());
  return marker;
}

}  // namespace vedette
