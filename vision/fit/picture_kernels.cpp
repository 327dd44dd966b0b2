#include "vision/fit/picture_kernels.h"

#include <algorithm>
#include <cstring>

#include "vision/fit/simd.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/fit/picture_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This needs the two above.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace vedette::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Ints = hn::RebindToSigned<Floats>;

void halve_row(const Plane& plane, int y, std::uint8_t* out) {
  const std::uint8_t* upper = plane.row(2 * y);
  const std::uint8_t* lower = plane.row(2 * y + 1);
  int x = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::ScalableTag<std::uint8_t> bytes;
  const hn::Repartition<std::int16_t, decltype(bytes)> pairs;
  const hn::Rebind<std::uint8_t, decltype(pairs)> halved;
  // A new frame is not in the cache, and the processor does not read ahead from one row to the next.
  const int ahead = 2 * y + 5 < plane.height ? 4 * plane.stride : 0;
  const auto low_byte = hn::Set(pairs, 0xFF);
  const int lanes = static_cast<int>(hn::Lanes(pairs));
  for (; x + lanes <= plane.width / 2; x += lanes) {
    hwy::Prefetch(upper + 2 * x + ahead);
    hwy::Prefetch(lower + 2 * x + ahead);
    const auto a = hn::BitCast(pairs, hn::LoadU(bytes, upper + 2 * x));
    const auto b = hn::BitCast(pairs, hn::LoadU(bytes, lower + 2 * x));
    const auto sum = (a & low_byte) + (hn::ShiftRight<8>(a) & low_byte) + (b & low_byte) +
                     (hn::ShiftRight<8>(b) & low_byte) + hn::Set(pairs, 2);
    hn::StoreU(hn::DemoteTo(halved, hn::ShiftRight<2>(sum)), halved, out + x);
  }
#endif
  for (; x < plane.width / 2; ++x) {
    out[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4;
  }
}

float edge_share(const Plane& plane, const PixelBox& box, int least) {
  const hn::CappedTag<std::uint8_t, 32> bytes;
  const int lanes = static_cast<int>(hn::Lanes(bytes));
  if (plane.width < lanes + 2) return 1;
  const int left = std::max(box.left, 0);
  const int right = std::min(box.right, plane.width - 2);
  const auto zero = hn::Zero(bytes);
  const auto is_edge = [&](auto a, auto b) HWY_ATTR {
    const auto high = hn::Max(a, b);
    const auto needed = hn::SaturatedAdd(hn::ShiftRight<3>(high), hn::Set(bytes, least));
    return hn::Not(hn::SaturatedSub(high - hn::Min(a, b), needed) == zero);
  };
  std::size_t upright = 0;
  std::size_t level = 0;
  for (int x = left; x < right; x += lanes) {
    const int start = std::min(x, plane.width - 2 - lanes);
    const auto inside =
        hn::AndNot(hn::FirstN(bytes, x - start), hn::FirstN(bytes, std::min(right - start, lanes)));
    for (int y = std::max(box.top, 0); y < std::min(box.bottom, plane.height - 2); y += 2) {
      const std::uint8_t* at = plane.row(y) + start;
      const auto here = hn::LoadU(bytes, at);
      upright += hn::CountTrue(bytes, hn::And(inside, is_edge(here, hn::LoadU(bytes, at + 2))));
      level += hn::CountTrue(bytes, hn::And(inside, is_edge(here, hn::LoadU(bytes, at + 2 * plane.stride))));
    }
  }
  return 2.F * std::min(upright, level) / std::max((box.right - box.left) * (box.bottom - box.top), 1);
}

/// The four bytes at each offset from `pixels`.
HWY_INLINE hn::Vec<Ints> gather_words(const std::uint8_t* pixels, hn::Vec<Ints> offsets) {
#if HWY_TARGET == HWY_AVX2
  return hn::GatherOffset(Ints(), reinterpret_cast<const std::int32_t*>(pixels), offsets);
#else
  // The other targets' gathers ask for offsets that are multiples of four.
  HWY_ALIGN std::int32_t lanes[8];
  hn::Store(offsets, Ints(), lanes);
  for (std::size_t i = 0; i < hn::Lanes(Ints()); ++i) std::memcpy(&lanes[i], pixels + lanes[i], 4);
  return hn::Load(Ints(), lanes);
#endif
}

/// The first two bytes of each word, blended.
template <bool kLinear>
HWY_INLINE hn::Vec<Floats> blend_pair(hn::Vec<Ints> words, hn::Vec<Floats> share) {
  const Floats d;
  auto first = hn::ConvertTo(d, words & hn::Set(Ints(), 0xFF));
  auto second = hn::ConvertTo(d, hn::ShiftRight<8>(words) & hn::Set(Ints(), 0xFF));
  if constexpr (kLinear) {  // A cubic that is within 1% of a gamma of 2.2.
    const auto square = hn::Set(d, 0.75F / (255.F * 255.F));
    const auto cube = hn::Set(d, 0.25F / (255.F * 255.F * 255.F));
    first = first * first * hn::MulAdd(first, cube, square);
    second = second * second * hn::MulAdd(second, cube, square);
  }
  return hn::MulAdd(second - first, share, first);
}

template <bool kLinear>
HWY_INLINE void sample(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
  const Floats d;
  const auto set = [](double value) HWY_ATTR { return hn::Set(Floats(), static_cast<float>(value)); };
  // A gather reads four bytes, so it stops three pixels short of the right edge.
  const auto last_x = set(plane.width - 3.01);
  const auto last_y = set(plane.height - 1.01);
  const auto stride = hn::Set(Ints(), plane.stride);
  const auto bend_x = set(warp.uu_px.x);
  const auto bend_y = set(warp.uu_px.y);
  const auto first_u = hn::MulAdd(hn::Iota(d, 0), set(grid.step), set(grid.first));
  for (int row = 0; row < grid.rows; ++row) {
    const double v = grid.at(row);
    const Vec2 start = warp.centre_px + (warp.down_px + warp.vv_px * v) * v;
    const Vec2 along = warp.across_px + warp.uv_px * v;
    for (int column = 0; column < grid.columns; column += hn::Lanes(d)) {
      const auto u = first_u + set(grid.step * column);
      const auto x =
          hn::Clamp(hn::MulAdd(hn::MulAdd(bend_x, u, set(along.x)), u, set(start.x)), set(0), last_x);
      const auto y =
          hn::Clamp(hn::MulAdd(hn::MulAdd(bend_y, u, set(along.y)), u, set(start.y)), set(0), last_y);
      const auto left = hn::ConvertTo(Ints(), x);
      const auto top = hn::ConvertTo(Ints(), y);
      const auto offsets = top * stride + left;
      const auto share_x = x - hn::ConvertTo(d, left);
      const auto upper = blend_pair<kLinear>(gather_words(plane.pixels, offsets), share_x);
      const auto lower = blend_pair<kLinear>(gather_words(plane.pixels, offsets + stride), share_x);
      hn::StoreU(hn::MulAdd(lower - upper, y - hn::ConvertTo(d, top), upper), d,
                 out + row * grid.columns + column);
    }
  }
}

#if HWY_TARGET != HWY_SCALAR
/// `sample` for a warp whose rows lie along the picture's. Eight samples then come from sixteen bytes in a
/// row, with no gather. False if the warp or its place does not allow that.
HWY_INLINE bool sample_along_rows(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
  const Floats d;
  const hn::Repartition<std::uint8_t, Floats> bytes;
  const auto step_x = static_cast<float>(warp.across_px.x * grid.step);
  if (warp.across_px.y != 0 || step_x <= 0 || step_x > 1.95F) return false;
  const Vec2 first = warp.centre_px + (warp.across_px + warp.down_px) * grid.first;
  const Vec2 last = first + warp.down_px * (grid.step * (grid.rows - 1));
  if (std::min(first.x, last.x) < 0 ||
      std::max(first.x, last.x) + step_x * grid.columns + 16 >= plane.width ||
      std::min(first.y, last.y) < 0 || std::max(first.y, last.y) + 1 >= plane.height) {
    return false;
  }
  const auto steps = hn::Iota(d, 0) * hn::Set(d, step_x);
  for (int row = 0; row < grid.rows; ++row) {
    const Vec2 start = first + warp.down_px * (grid.step * row);
    const auto top = static_cast<int>(start.y);
    const auto share_y = hn::Set(d, static_cast<float>(start.y - top));
    for (int column = 0; column < grid.columns; column += hn::Lanes(d)) {
      const float start_x = static_cast<float>(start.x) + step_x * column;
      const std::uint8_t* at = plane.row(top) + static_cast<int>(start_x);
      const auto x = steps + hn::Set(d, start_x - static_cast<int>(start_x));
      const auto left = hn::ConvertTo(Ints(), x);
      const auto share_x = x - hn::ConvertTo(d, left);
      const auto pairs = (left | hn::ShiftLeft<8>(left)) + hn::Set(Ints(), 0x100);
      const auto upper = blend_pair<false>(hn::TableLookupBytes(hn::LoadDup128(bytes, at), pairs), share_x);
      const auto lower =
          blend_pair<false>(hn::TableLookupBytes(hn::LoadDup128(bytes, at + plane.stride), pairs), share_x);
      hn::StoreU(hn::MulAdd(lower - upper, share_y, upper), d, out + row * grid.columns + column);
    }
  }
  return true;
}
#endif

void sample_grey(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
#if HWY_TARGET != HWY_SCALAR
  if (sample_along_rows(plane, warp, grid, out)) return;
#endif
  sample<false>(plane, warp, grid, out);
}

void sample_light(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
  sample<true>(plane, warp, grid, out);
}

void sample_ridges(const float* grey, const SampleGrid& grid, float step, float* out) {
  const Floats d;
  const auto row_of_three = [&](const float* at) HWY_ATTR {
    return hn::LoadU(d, at - 1) + hn::LoadU(d, at) + hn::LoadU(d, at + 1);
  };
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int column = 1; column < grid.columns - 1; column += lanes) {
    int at = std::min(column, grid.columns - 1 - lanes);
    auto above = row_of_three(grey + at);
    auto level = row_of_three(grey + at + grid.columns);
    for (int row = 1; row < grid.rows - 1; ++row) {
      at += grid.columns;
      const auto below = row_of_three(grey + at + grid.columns);
      const auto mean = (above + level + below) * hn::Set(d, 1.F / 9);
      // The 16 keeps the noise of the darkest places from being magnified.
      const auto steps = (hn::LoadU(d, grey + at) - mean) / ((mean + hn::Set(d, 16)) * hn::Set(d, step));
      hn::StoreU(hn::Clamp(steps, hn::Set(d, -1), hn::Set(d, 1)), d, out + at);
      above = level;
      level = below;
    }
  }
}

float filter_rings(const float* ahead, const float* behind, int count, std::span<const RingTap> taps,
                   float* strength, float* cosine, float* sine) {
  const Floats d;
  struct Sums {
    hn::Vec<Floats> round;
    hn::Vec<Floats> cosine;
    hn::Vec<Floats> sine;
  };
  const auto add = [&](int at, const RingTap& tap, Sums& sums) HWY_ATTR {
    const auto four =
        (hn::LoadU(d, ahead + at + tap.offset) + hn::LoadU(d, behind + at - tap.offset)) +
        (hn::LoadU(d, ahead + at + tap.turned_offset) + hn::LoadU(d, behind + at - tap.turned_offset));
    sums = {hn::MulAdd(four, hn::Set(d, tap.round), sums.round),
            hn::MulAdd(four, hn::Set(d, tap.cosine), sums.cosine),
            hn::MulAdd(four, hn::Set(d, tap.sine), sums.sine)};
  };
  auto strongest = hn::Zero(d);
  const auto store = [&](const Sums& sums, int at) HWY_ATTR {
    const auto round = hn::Max(sums.round, hn::Zero(d));
    const auto product = round * round * hn::MulAdd(sums.cosine, sums.cosine, sums.sine * sums.sine);
    strongest = hn::Max(strongest, product);
    hn::StoreU(product, d, strength + at);
    hn::StoreU(sums.cosine, d, cosine + at);
    hn::StoreU(sums.sine, d, sine + at);
  };
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int i = 0; i < count; i += 2 * lanes) {  // Two vectors share the reading of each tap.
    Sums first{hn::Zero(d), hn::Zero(d), hn::Zero(d)};
    Sums second = first;
    for (const RingTap& tap : taps) {
      add(i, tap, first);
      add(i + lanes, tap, second);
    }
    store(first, i);
    store(second, i + lanes);
  }
  return hn::GetLane(hn::MaxOfLanes(d, strongest));
}

}  // namespace vedette::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vedette {

HWY_EXPORT(halve_row);
HWY_EXPORT(edge_share);
HWY_EXPORT(sample_ridges);
HWY_EXPORT(sample_grey);
HWY_EXPORT(sample_light);
HWY_EXPORT(filter_rings);

void halve_row(const Plane& plane, int y, std::uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(halve_row)(plane, y, out);
}

float edge_share(const Plane& plane, const PixelBox& box, int least) {
  return HWY_DYNAMIC_DISPATCH(edge_share)(plane, box, least);
}

void sample_ridges(const float* grey, const SampleGrid& grid, float step, float* out) {
  HWY_DYNAMIC_DISPATCH(sample_ridges)(grey, grid, step, out);
}

void sample_grey(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
  HWY_DYNAMIC_DISPATCH(sample_grey)(plane, warp, grid, out);
}

void sample_light(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out) {
  HWY_DYNAMIC_DISPATCH(sample_light)(plane, warp, grid, out);
}

float filter_rings(const float* ahead, const float* behind, int count, std::span<const RingTap> taps,
                   float* strength, float* cosine, float* sine) {
  return HWY_DYNAMIC_DISPATCH(filter_rings)(ahead, behind, count, taps, strength, cosine, sine);
}

}  // namespace vedette
#endif
