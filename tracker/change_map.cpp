#include "tracker/change_map.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <opencv2/core.hpp>

namespace vedette {

void ChangeMap::update(const FramePyramid& pyramid) {
  constexpr int kLeastChange = 5;  // Grey levels, in a mean of 64 pixels.
  const Plane& blocks = pyramid.level(FramePyramid::kTopLevel);
  const std::size_t count = static_cast<std::size_t>(blocks.width) * blocks.height;
  if (blocks.width != width_ || blocks.height != height_) {
    width_ = blocks.width;
    height_ = blocks.height;
    greys_.assign(count, 0);
    last_changes_.assign(count, 0);
  }
  const auto mean =
      static_cast<float>(cv::mean(cv::_InputArray(blocks.pixels, static_cast<int>(count)))[0] + 0.5);
  std::array<int, 256> expected{};
  for (int grey = 0; grey < 256; ++grey)
    expected[grey] = static_cast<int>(std::min(static_cast<float>(grey) * mean / mean_ + 0.5F, 255.F));
  mean_ = mean;

  const std::uint32_t frame = ++frame_;
  bool any = false;
  const std::uint8_t* before = greys_.data();
  std::uint32_t* last_changes = last_changes_.data();
  for (std::size_t i = 0; i < count; ++i) {
    if (std::abs(blocks.pixels[i] - expected[before[i]]) <= kLeastChange) continue;
    last_changes[i] = frame;
    any = true;
  }
  if (any) last_anywhere_ = frame;
  std::memcpy(greys_.data(), blocks.pixels, count);
}

bool ChangeMap::changed(const PixelBox& box) const {
  return last_anywhere_ + 1 >= frame_ && last_change(box) + 1 >= frame_;
}

std::uint32_t ChangeMap::last_change(const PixelBox& box) const {
  constexpr int kShift = FramePyramid::kTopLevel;
  std::uint32_t last = 0;
  for (int y = std::max(box.top >> kShift, 0); y <= std::min(box.bottom >> kShift, height_ - 1); ++y) {
    for (int x = std::max(box.left >> kShift, 0); x <= std::min(box.right >> kShift, width_ - 1); ++x)
      last = std::max(last, last_changes_[y * width_ + x]);
  }
  return last;
}

float ChangeMap::relative_grey(Vec2 pixel) const {
  constexpr double kBlockPx = 1 << FramePyramid::kTopLevel;
  const auto x = static_cast<int>(std::clamp(pixel.x / kBlockPx, 0.0, width_ - 1.0));
  const auto y = static_cast<int>(std::clamp(pixel.y / kBlockPx, 0.0, height_ - 1.0));
  return static_cast<float>(greys_[y * width_ + x]) / mean_;
}

}  // namespace vedette
