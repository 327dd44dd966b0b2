#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "rules/measuring/field.h"

namespace vedette {

/// The shortest segment between two bodies.
struct Gap {
  std::size_t other = 0;  ///< The later of the two bodies.
  Segment segment;
  double width_mm = 0;
  /// Where else it may lie within two sigmas, as at either end of sides that are almost parallel.
  std::vector<Segment> elsewhere;
};

/// The sigma of the difference between two widths of the space between these bodies.
inline double widths_sigma_mm(const Body& first, const Body& second) {
  return std::numbers::sqrt2 * combined(first.sigma_mm, second.sigma_mm);
}

/// The gaps that are narrow enough to stop some unit's fire.
class Gaps {
 public:
  Gaps() = default;
  explicit Gaps(const Field& field) { update(field, {}); }

  /// Works out afresh the gaps of the units that changed. Returns those that it dropped or added.
  std::vector<Segment> update(const Field& field, std::span<const std::size_t> changed_units);

  /// Those between this body and later ones.
  std::span<const Gap> of(std::size_t body) const { return gaps_[body]; }

 private:
  void add_gaps(const Field& field, std::size_t body, const std::vector<bool>& afresh,
                std::vector<Segment>& changed);

  std::vector<std::vector<Gap>> gaps_;
  double widest_mm_ = 0;
};

}  // namespace vedette
