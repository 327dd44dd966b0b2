#pragma once

#include "vision/fit/patch.h"

namespace vedette {

/// A change to each term of a fit.
using TermChanges = std::array<float, kResidual>;

/// Symmetric positive-definite equations of up to kResidual unknowns, factored in place as L D L^T.
/// It runs some hundreds of times a frame, so it allocates nothing and finds single covariances without
/// inverting.
class NormalEquations {
 public:
  NormalEquations(const Moments& moments, int count) : rows_(moments), count_(count) {
    std::copy_n(moments[kResidual].begin(), count, right_.begin());
  }

  /// Adds the belief that a term should change by `change`, with `weight` relative to one sample's.
  void add_prior(int term, double change, double weight) {
    if (term >= count_) return;
    rows_[term][term] += weight;
    right_[term] += weight * change;
  }

  /// False if the equations are singular.
  bool factor() {
    for (int i = 0; i < count_; ++i) {
      TermChanges scaled{};
      for (int j = 0; j <= i; ++j) {
        float sum = rows_[i][j];
        for (int k = 0; k < j; ++k) sum -= scaled[k] * rows_[j][k];
        scaled[j] = sum;
        rows_[i][j] = j < i ? sum * rows_[j][j] : 1 / sum;  // The diagonal holds 1 / D.
      }
      if (!(scaled[i] > 1e-9F)) return false;
    }
    return true;
  }

  TermChanges solve() const {
    TermChanges x = forward(right_, 0);
    for (int i = count_ - 1; i >= 0; --i) {
      x[i] *= rows_[i][i];
      for (int k = i + 1; k < count_; ++k) x[i] -= rows_[k][i] * x[k];
    }
    return x;
  }

  /// What `covariance` needs to know of a term.
  TermChanges root(int term) const {
    TermChanges unit{};
    unit[term] = 1;
    return forward(unit, term);
  }

  /// Of two terms, given their roots, for samples of unit noise.
  double covariance(const TermChanges& one, const TermChanges& other) const {
    float sum = 0;
    for (int i = 0; i < count_; ++i) sum += one[i] * other[i] * rows_[i][i];
    return sum;
  }

 private:
  TermChanges forward(TermChanges x, int first) const {
    for (int i = first; i < count_; ++i) {
      for (int k = first; k < i; ++k) x[i] -= rows_[i][k] * x[k];
    }
    return x;
  }

  Moments rows_;
  TermChanges right_{};
  int count_;
};

}  // namespace vedette
