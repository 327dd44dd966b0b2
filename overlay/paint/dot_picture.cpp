#include "overlay/paint/dot_picture.h"

namespace vedette {

void draw_pattern(Canvas& canvas, const DotPattern& pattern) {
  constexpr int kSides = 16;
  const Vec2 size = canvas.size();
  canvas.clear(kBlack);
  std::array<Vec2, kSides> outline;
  for (const Vec2 dot : pattern.dots) {
    for (int side = 0; side < kSides; ++side) {
      outline[side] =
          Vec2{dot.x * size.x, dot.y * size.y} + direction(360.0 * side / kSides) * (pattern.radius * size.x);
    }
    canvas.fill(outline, kWhite);
  }
}

}  // namespace vedette
