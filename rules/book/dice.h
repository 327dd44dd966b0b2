#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace vedette {

/// The exact chance of each whole-number result. It starts as a certain 0.
class Distribution {
 public:
  Distribution() = default;
  /// `chances[i]` is the chance of `least + i`.
  Distribution(int least, std::vector<double> chances);
  /// One die with these faces.
  static Distribution of_faces(std::span<const int> faces);

  int least() const { return least_; }
  /// The least whose chance is not 0.
  int least_possible() const;
  int most() const { return least_ + static_cast<int>(chances_.size()) - 1; }
  double chance(int result) const;
  double at_least(double result) const;
  double mean() const;

  /// The sum of this and an independent result: their convolution.
  Distribution plus(const Distribution& other) const;
  /// The sum of `count` independent results like this. Chances under 1e-30 are taken as 0, which keeps the
  /// work in step with the count.
  Distribution repeated(int count) const;
  Distribution mapped(const std::function<int(int)>& change) const;

 private:
  int least_ = 0;
  std::vector<double> chances_{1.0};
};

struct Die {
  std::string name;        ///< "D6", "Dav".
  std::vector<int> faces;  ///< None is negative.
};

/// A die numbered from 1.
Die plain_die(int sides);

enum class Drop { kNone, kLowest, kHighest };

/// Dice that are rolled together and added up.
struct Dice {
  std::vector<Die> dice;
  Drop drop = Drop::kNone;

  /// "2Dav + D6", or "no dice".
  std::string text() const;
  /// The most that they can come to, with none dropped.
  int highest_sum() const;
  Distribution totals() const;
  int total(std::span<const int> rolls) const;
};

}  // namespace vedette
