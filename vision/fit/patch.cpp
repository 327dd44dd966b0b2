#include "vision/fit/patch.h"

#include <algorithm>

#include "vision/fit/simd.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/fit/patch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This needs the two above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace vedette::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Vector = hn::Vec<Floats>;
using CellRows = std::array<Profiles::Row, kMostCells>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Floats())); }
HWY_INLINE Vector set(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector load(const float& first) { return hn::LoadU(Floats(), &first); }
HWY_INLINE void store(Vector value, float& first) { hn::StoreU(value, Floats(), &first); }
HWY_INLINE float total(Vector value) { return hn::GetLane(hn::SumOfLanes(Floats(), value)); }
HWY_INLINE Vector positions(const SampleGrid& grid, int first) {
  return hn::MulAdd(hn::Iota(Floats(), 0), set(grid.step), set(grid.at(first)));
}

/// A step at `edge` blurred by the triweight kernel, which is nearly Gaussian and ends at three deviations.
HWY_INLINE void blurred_step(Vector u, float edge, float blur, Vector& value, Vector& slope, Vector& spread) {
  const Vector per_width = set(1 / (3 * blur));
  const Vector t = hn::Clamp((u - set(edge)) * per_width, set(-1), set(1));
  const Vector t2 = t * t;
  const Vector series = hn::MulAdd(hn::MulAdd(hn::MulAdd(set(-5), t2, set(21)), t2, set(-35)), t2, set(35));
  const Vector rest = set(1) - t2;
  const Vector kernel = rest * rest * rest * set(35.F / 32);
  value = hn::MulAdd(series * t, set(1.F / 32), set(0.5F));
  slope = kernel * per_width;
  spread = hn::Neg(kernel * t);
}

void make_profiles(const SampleGrid& grid, int cells, std::span<const float, 2> rim, float blur_cells,
                   Profiles& profiles) {
  const float half = static_cast<float>(cells) / 2;
  for (int i = 0; i < grid.columns; i += lanes()) {
    const Vector u = positions(grid, i);
    Vector value;
    Vector slope;
    Vector spread;
    for (int end = 0; end < 2; ++end) {
      blurred_step(end == 0 ? hn::Neg(u) : u, half * rim[end], blur_cells, value, slope, spread);
      store(value, profiles.beyond[end][i]);
      store(slope, profiles.beyond_slope[end][i]);
    }
    blurred_step(u, -half, blur_cells, value, slope, spread);
    for (int cell = 0; cell < cells; ++cell) {
      const Vector last_value = value;
      const Vector last_slope = slope;
      const Vector last_spread = spread;
      blurred_step(u, static_cast<float>(cell + 1) - half, blur_cells, value, slope, spread);
      store(last_value - value, profiles.share[cell][i]);
      store(last_slope - slope, profiles.slope[cell][i]);
      store(last_spread - spread, profiles.spread[cell][i]);
    }
  }
  for (int i = 0; i < grid.columns; ++i) {
    const float from_edge = grid.at(i) + half;
    profiles.reach[i] = {std::max(static_cast<int>(from_edge - 3 * blur_cells), 0),
                         std::min(static_cast<int>(from_edge + 3 * blur_cells + 1), cells)};
  }
}

/// Each row of cells, blurred across.
HWY_INLINE void blur_rows(const CellValues& ink, const CellRows& across, const Patch& patch, CellRows& rows) {
  for (int i = 0; i < patch.grid.columns; i += lanes()) {
    for (int row = 0; row < patch.cells; ++row) {
      Vector sum = set(0);
      for (int column = 0; column < patch.cells; ++column) {
        sum = hn::MulAdd(set(ink[row][column]), load(across[column][i]), sum);
      }
      store(sum, rows[row][i]);
    }
  }
}

/// The share of samples (x.., y) that is paper or ink, and not beyond the rim.
HWY_INLINE Vector within_across(const Patch& patch, int x) {
  return set(1) - load(patch.across.beyond[0][x]) - load(patch.across.beyond[1][x]);
}
HWY_INLINE Vector within_down(const Patch& patch, int y) {
  return set(1 - patch.down.beyond[0][y] - patch.down.beyond[1][y]);
}

/// The light that an Appearance predicts for the blurred pattern `m` at samples (x.., y), in units of the
/// contrast.
HWY_INLINE Vector predict(Vector m, const Appearance& look, const Patch& patch, int x, int y) {
  const Vector lighting =
      hn::MulAdd(positions(patch.grid, x), set(look.slope_u), set(1 + look.slope_v * patch.grid.at(y)));
  const Vector beyond = hn::NegMulAdd(within_across(patch, x), within_down(patch, y), set(1));
  return hn::NegMulAdd(beyond, set(look.outside), m * hn::MulAdd(set(1) - m, set(look.bend), lighting));
}

/// The brightest light that a camera can report.
HWY_INLINE Vector clipping(const Appearance& look) { return set((0.98F - look.black) / look.contrast); }

/// The pattern blurred both ways at samples (x.., y), and how it changes when it shifts or blurs.
struct Blurred {
  Vector value;
  Vector by_u;
  Vector by_v;
  Vector by_blur;
};

struct BlurredRows {
  CellRows share;
  CellRows slope;
  CellRows spread;
};

template <bool kWithBlur>
HWY_INLINE Blurred blur_down(const BlurredRows& rows, const Patch& patch, int x, int y) {
  Blurred m{set(1), set(0), set(0), set(0)};
  for (int row = patch.down.reach[y].first; row < patch.down.reach[y].second; ++row) {
    const Vector from_row = set(patch.down.share[row][y]);
    const Vector row_ink = load(rows.share[row][x]);
    m.value = hn::NegMulAdd(from_row, row_ink, m.value);
    m.by_u = hn::MulAdd(from_row, load(rows.slope[row][x]), m.by_u);
    m.by_v = hn::MulAdd(set(patch.down.slope[row][y]), row_ink, m.by_v);
    if constexpr (kWithBlur) {
      m.by_blur = m.by_blur -
                  hn::MulAdd(from_row, load(rows.spread[row][x]), set(patch.down.spread[row][y]) * row_ink);
    }
  }
  return m;
}

template <bool kEveryTerm>
HWY_INLINE void render(const CellValues& ink, const Appearance& given, Patch& patch) {
  const Appearance look = given;  // A copy cannot alias the terms, so it stays in registers.
  BlurredRows rows;
  blur_rows(ink, patch.across.share, patch, rows.share);
  blur_rows(ink, patch.across.slope, patch, rows.slope);
  if constexpr (kEveryTerm) blur_rows(ink, patch.across.spread, patch, rows.spread);
  const Vector per_contrast = set(1 / look.contrast);
  const Vector clipped = clipping(look);
  const int side = patch.grid.columns;
  for (int y = 0, at = 0; y < side; ++y) {
    const Vector v = set(patch.grid.at(y));
    for (int x = 0; x < side; x += lanes(), at += lanes()) {
      const auto put = [&](int term, Vector value) HWY_ATTR { store(value, patch.terms[term][at]); };
      const Vector u = positions(patch.grid, x);
      const Blurred m = blur_down<kEveryTerm>(rows, patch, x, y);
      const Vector predicted = predict(m.value, look, patch, x, y);
      const Vector to_sides = within_down(patch, y) * set(look.outside);
      const Vector to_ends = within_across(patch, x) * set(look.outside);
      const Vector by_left = to_sides * load(patch.across.beyond_slope[0][x]);
      const Vector by_right = to_sides * load(patch.across.beyond_slope[1][x]);
      const Vector by_top = to_ends * set(patch.down.beyond_slope[0][y]);
      const Vector by_bottom = to_ends * set(patch.down.beyond_slope[1][y]);
      const Vector by_u = m.by_u + by_right - by_left;
      const Vector by_v = m.by_v + by_bottom - by_top;
      put(kResidual, (load(patch.light[at]) - set(look.black)) * per_contrast - hn::Min(predicted, clipped));
      put(kShiftU, by_u);
      put(kShiftV, by_v);
      put(kTurn, u * by_v - v * by_u);
      put(kScale, u * by_u + v * by_v);
      put(kBlack, set(1));
      put(kContrast, predicted);
      if constexpr (!kEveryTerm) continue;
      put(kBlur, m.by_blur);
      put(kBend, m.value * (set(1) - m.value));
      put(kSlopeU, m.value * u);
      put(kSlopeV, m.value * v);
      put(kOutside, hn::MulSub(within_across(patch, x), within_down(patch, y), set(1)));
      put(kRim, by_left);
      put(kRim + 1, by_right);
      put(kRim + 2, by_top);
      put(kRim + 3, by_bottom);
      put(kStretch, u * by_u - v * by_v);
      put(kShear, v * by_u + u * by_v);
    }
  }
}

void render_terms(const CellValues& ink, const Appearance& look, int count, Patch& patch) {
  if (count > kBlur) {
    render<true>(ink, look, patch);
  } else {
    render<false>(ink, look, patch);
  }
}

void weigh_samples(float tolerance, Patch& patch) {
  const int side = patch.grid.columns;
  const Patch::Field& residual = patch.terms[kResidual];
  const Vector per_tolerance = set(1 / (tolerance * tolerance));
  // Squares are capped, so that a glint spoils its neighbours no more than a hat does.
  const auto miss = [&](int at) HWY_ATTR {
    return hn::Min(load(residual[at]) * load(residual[at]) * per_tolerance, set(16));
  };
  for (int y = 0; y < side; ++y) {
    float* row = patch.scratch.data();
    for (int x = 0; x < side; x += lanes()) {
      store(miss(std::max(y - 1, 0) * side + x) + miss(y * side + x) +
                miss(std::min(y + 1, side - 1) * side + x),
            row[x + 1]);
    }
    row[0] = row[1];
    row[side + 1] = row[side];
    for (int x = 0; x < side; x += lanes()) {
      const Vector around = (load(row[x]) + load(row[x + 1]) + load(row[x + 2])) * set(1.F / 9);
      const Vector root = set(1) + hn::MulAdd(miss(y * side + x), set(0.3F), around * set(0.7F));
      store(hn::ApproximateReciprocal(root * root), patch.weight[y * side + x]);
    }
  }
}

void sum_moments(const Patch& patch, int count, Moments& moments) {
  const int size = patch.size();
  for (int rank = 0; rank <= count; ++rank) {
    const int i = rank < count ? rank : kResidual;
    for (int next = 0; next < std::min(rank + 1, count); next += 4) {  // Four sums share each load of term i.
      const int j = std::min(next, kTermCount - 4);
      Vector first = set(0);
      Vector second = set(0);
      Vector third = set(0);
      Vector fourth = set(0);
      for (int at = 0; at < size; at += lanes()) {
        const Vector weighted = load(patch.weight[at]) * load(patch.terms[i][at]);
        first = hn::MulAdd(weighted, load(patch.terms[j][at]), first);
        second = hn::MulAdd(weighted, load(patch.terms[j + 1][at]), second);
        third = hn::MulAdd(weighted, load(patch.terms[j + 2][at]), third);
        fourth = hn::MulAdd(weighted, load(patch.terms[j + 3][at]), fourth);
      }
      moments[i][j] = total(first);
      moments[i][j + 1] = total(second);
      moments[i][j + 2] = total(third);
      moments[i][j + 3] = total(fourth);
    }
  }
  Vector squares = set(0);
  for (int at = 0; at < size; at += lanes()) {
    const Vector residual = load(patch.terms[kResidual][at]);
    squares = hn::MulAdd(load(patch.weight[at]) * residual, residual, squares);
  }
  moments[kResidual][kResidual] = total(squares);
}

void cell_means(const Patch& patch, const Patch::Field& field, CellValues& means) {
  const int side = patch.grid.columns;
  Profiles::Row band;
  for (int row = 0; row < patch.cells; ++row) {
    for (int x = 0; x < side; x += lanes()) {
      Vector sum = set(0);
      for (int y = 0; y < side; ++y)
        sum = hn::MulAdd(set(patch.down.share[row][y]), load(field[y * side + x]), sum);
      store(sum, band[x]);
    }
    for (int column = 0; column < patch.cells; ++column) {
      Vector sum = set(0);
      for (int x = 0; x < side; x += lanes())
        sum = hn::MulAdd(load(patch.across.share[column][x]), load(band[x]), sum);
      means[row][column] = total(sum) * patch.grid.step * patch.grid.step;
    }
  }
}

/// The density of a sample's light, `seen`, where the pattern predicts `predicted`.
HWY_INLINE Vector density(Vector seen, Vector predicted, Vector hidden, Vector lit, float noise,
                          float black) {
  const Vector miss = (seen - predicted) * set(1 / noise);
  const Vector root = hn::MulAdd(miss * miss, set(1.F / 7), set(1));  // Student's t, 7 degrees of freedom.
  const Vector bell = hn::ApproximateReciprocal(root * root * root * root);
  // What hides a marker is most often dark, and seldom as white as paper: 1.8 / (1 + 5 s^2 + 150 s^8) + 0.04.
  const Vector square = seen * seen;
  const Vector rarity = hn::MulAdd(square, hn::MulAdd(square * square * square, set(150), set(5)), set(1));
  const Vector in_front = hn::MulAdd(set(1.8F), hn::ApproximateReciprocal(rarity), set(0.04F));
  // A projector multiplies the light by up to three.
  const Vector span = hn::Max(predicted + set(black), set(0.1F)) * set(2);
  const Vector in_span =
      hn::IfThenElseZero(hn::And(seen > predicted, seen < predicted + span), hn::ApproximateReciprocal(span));
  return (set(1) - hidden - lit) * bell * set(0.385F / noise) + hidden * in_front + lit * in_span;
}

float log_likelihood(const CellValues& ink, const Appearance& look, float noise, const Patch& patch) {
  CellRows share;
  blur_rows(ink, patch.across.share, patch, share);
  const float inner = static_cast<float>(patch.cells) / 2 - 0.5F;
  Vector sum = set(0);
  for (int y = 0; y < patch.grid.rows; ++y) {
    if (std::abs(patch.grid.at(y)) > inner) continue;
    Vector product = set(1);
    for (int x = 0; x < patch.grid.columns; x += lanes()) {
      const int at = y * patch.grid.columns + x;
      Vector m = set(1);
      for (int row = patch.down.reach[y].first; row < patch.down.reach[y].second; ++row) {
        m = hn::NegMulAdd(set(patch.down.share[row][y]), load(share[row][x]), m);
      }
      const Vector seen = (load(patch.light[at]) - set(look.black)) * set(1 / look.contrast);
      const Vector likely =
          density(seen, hn::Min(predict(m, look, patch, x, y), clipping(look)), load(patch.hidden_chance[at]),
                  load(patch.lit_chance[at]), noise, look.black / look.contrast);
      product = product * hn::IfThenElse(hn::Abs(positions(patch.grid, x)) > set(inner), set(1), likely);
      // Four densities multiply without leaving a float's range.
      if ((x / lanes()) % 4 != 3 && x + lanes() < patch.grid.columns) continue;
      sum = sum + hn::Log(Floats(), product);
      product = set(1);
    }
  }
  return total(sum);
}

}  // namespace vedette::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vedette {

HWY_EXPORT(make_profiles);
HWY_EXPORT(render_terms);
HWY_EXPORT(weigh_samples);
HWY_EXPORT(sum_moments);
HWY_EXPORT(cell_means);
HWY_EXPORT(log_likelihood);

void make_profiles(const SampleGrid& grid, int cells, std::span<const float, 2> rim, float blur_cells,
                   Profiles& profiles) {
  HWY_DYNAMIC_DISPATCH(make_profiles)(grid, cells, rim, blur_cells, profiles);
}

void render_terms(const CellValues& ink, const Appearance& look, int count, Patch& patch) {
  HWY_DYNAMIC_DISPATCH(render_terms)(ink, look, count, patch);
}

void weigh_samples(float tolerance, Patch& patch) { HWY_DYNAMIC_DISPATCH(weigh_samples)(tolerance, patch); }

void sum_moments(const Patch& patch, int count, Moments& moments) {
  HWY_DYNAMIC_DISPATCH(sum_moments)(patch, count, moments);
}

void cell_means(const Patch& patch, const Patch::Field& field, CellValues& means) {
  HWY_DYNAMIC_DISPATCH(cell_means)(patch, field, means);
}

float log_likelihood(const CellValues& ink, const Appearance& look, float noise, const Patch& patch) {
  return HWY_DYNAMIC_DISPATCH(log_likelihood)(ink, look, noise, patch);
}

}  // namespace vedette
#endif
