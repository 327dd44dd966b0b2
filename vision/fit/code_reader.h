#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/detection/codebook.h"
#include "vision/fit/pattern_fit.h"

namespace vedette {

/// One thing that a fitted square may be.
struct Hypothesis {
  int id = 0;
  int turns = 0;             ///< Quarter turns clockwise from the warp's top edge to the marker's.
  Code code = 0;             ///< As it lies in the warp's frame.
  float log_likelihood = 0;  ///< Relative to the best, so 0 or less.
};

/// What the pixels of one square say, before anything is assumed about which markers are in play.
struct Reading {
  static constexpr int kMostHypotheses = 24;

  MarkerFit fit;
  Code fitted = 0;  ///< The pattern that `fit` is of: nearly always the best hypothesis.
  std::array<Hypothesis, kMostHypotheses> list;
  int count = 0;
  /// The log of the summed likelihood of the dictionary's codes that are not listed,
  float log_unlisted = 0;
  /// and of the mean likelihood of every pattern of black and white cells, in the dictionary or not.
  float log_any_pattern = 0;
  /// The same for a square that is black all over, as the edge of anything white can seem.
  float log_blank = 0;
  /// How like a marker the square is: the shares of its frame's edges, its code's edges and its area that are
  /// as they should be, added up. Near 2.85 in full view; 2.1 to 2.5 when a third hidden, or for the luckiest
  /// clutter.
  float likeness = 0;

  /// The same, less what it loses for not looking like the `usual` marker of this picture.
  float likeness_to(const Appearance& usual) const;
  /// Best first.
  std::span<const Hypothesis> hypotheses() const { return {list.data(), static_cast<std::size_t>(count)}; }
};

/// Weighs every code of a dictionary, at each of its four turns, against a square's pixels.
class CodeReader {
 public:
  explicit CodeReader(const Dictionary& dictionary);

  int side() const { return side_; }
  Code code(int id, int turns) const { return codes_[4 * id + turns]; }

  /// Fits and reads the square near `start`; empty if there is none. `lean_px` is where the top of a figure
  /// appears, from its feet. Safe to call from several threads.
  std::optional<Reading> read(const FramePyramid& pyramid, const Warp& start, Vec2 lean_px,
                              const FitOptions& options) const;

  /// The same for a marker that looks as `usual` does, but may be half hidden or lean steeply. It tries each
  /// of `starts`, and is some ten times slower for each. `in_any_light` tries a shadow across it too.
  std::optional<Reading> read_closely(const FramePyramid& pyramid, std::span<const Warp> starts, Vec2 lean_px,
                                      const Appearance& usual, bool in_any_light) const;

  /// Reads as general detection does, which is slow and needs the whole marker in view, but takes any size,
  /// slant, shadow or glare. The fit is turned to the marker's own top edge.
  std::optional<Reading> read_outline(const FramePyramid& pyramid, const Quad& outline) const;

  /// A reading's fit once it is settled what it is, turned to that marker's own top edge.
  MarkerFit fit_as(const FramePyramid& pyramid, const Reading& reading, const Hypothesis& hypothesis) const;

 private:
  /// Reads a square whose border has been fitted.
  std::optional<Reading> read_code(PatternFitter& fitter, Vec2 lean_px) const;
  /// Ranks the codes at the fitter's present pose.
  void weigh(PatternFitter& fitter, Vec2 lean_px, Reading& reading) const;

  int side_;
  std::vector<Code> codes_;  ///< Four to an id.
  Codebook codebook_;
};

}  // namespace vedette
