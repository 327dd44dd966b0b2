#include "vision/fit/outline_search.h"

#include <algorithm>

#include "vision/detection/outlines.h"

namespace vedette {

std::vector<Square> search_outlines(const FramePyramid& pyramid, const PixelBox& box, double smallest_px,
                                    const CodeReader& reader, std::span<const MarkerFit> known) {
  constexpr double kFinestWorthItPx = 10;  // Any less would have the picture enlarged.
  const Plane& plane = pyramid.level(0);
  const cv::Mat pixels(box.bottom - box.top, box.right - box.left, CV_8U,
                       const_cast<std::uint8_t*>(plane.row(box.top) + box.left), plane.stride);
  FramePyramid part;
  part.build(pixels);
  std::vector<Square> squares;
  for (Quad outline : find_outlines(part, std::max(smallest_px, kFinestWorthItPx))) {
    for (Vec2& corner : outline) corner = corner + Vec2{1.0 * box.left, 1.0 * box.top};
    const auto covers_it = [&](const MarkerFit& fit) {
      const Vec2 step = fit.warp.to_cells(centre_of(outline) - fit.warp.centre_px);
      return std::max(std::abs(step.x), std::abs(step.y)) < 0.6 * (reader.side() + 2);
    };
    if (std::ranges::any_of(known, covers_it) ||
        std::ranges::any_of(squares, [&](const Square& square) { return covers_it(square.reading.fit); })) {
      continue;
    }
    if (const std::optional<Reading> reading = reader.read_outline(pyramid, outline))
      squares.push_back({.reading = *reading, .likeness = reading->likeness});
  }
  return squares;
}

}  // namespace vedette
