#include "vision/look_outline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "model/error.h"
#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr double kLeastPatchMm2 = 1500;

/// The small picture that the work is done on.
struct LookGrid {
  explicit LookGrid(Vec2 table)
      : table_mm(table),
        mm_per_px(std::max(3.0, std::sqrt(table.x * table.y) / 1000)),
        size(cvRound(table.x / mm_per_px), cvRound(table.y / mm_per_px)) {}

  cv::Point pixel_of(Vec2 point_mm) const {
    return {std::clamp(cvFloor(point_mm.x / table_mm.x * size.width), 0, size.width - 1),
            std::clamp(cvFloor((1 - point_mm.y / table_mm.y) * size.height), 0, size.height - 1)};
  }
  Vec2 point_of(cv::Point pixel) const {
    return {(pixel.x + 0.5) / size.width * table_mm.x, (1 - (pixel.y + 0.5) / size.height) * table_mm.y};
  }
  bool holds(Vec2 point_mm) const {
    return point_mm.x >= 0 && point_mm.y >= 0 && point_mm.x <= table_mm.x && point_mm.y <= table_mm.y;
  }

  Vec2 table_mm;
  double mm_per_px;
  cv::Size size;
};

/// Two of hue, brightness and roughness. They are logarithms, so a change of light moves only the brightness,
/// which counts for less.
std::array<cv::Mat1f, 4> look_planes(const cv::Mat& picture, const LookGrid& grid, double brightness_weight) {
  cv::Mat small;
  cv::resize(picture, small, grid.size, 0, 0, cv::INTER_AREA);
  cv::Mat smooth;
  cv::medianBlur(small, smooth, 3);
  const auto logarithm = [](const cv::Mat& plane, double floor) {
    cv::Mat1f values;
    plane.convertTo(values, CV_32F, 1, floor);
    cv::log(values, values);
    return values;
  };
  std::array<cv::Mat, 3> colours;
  cv::split(smooth, colours.data());
  const cv::Mat1f green = logarithm(colours[1], 12);
  const cv::Mat1f blue = logarithm(colours[0], 12) - green;
  const cv::Mat1f red = logarithm(colours[2], 12) - green;
  cv::Mat grain;
  cv::extractChannel(small, grain, 1);
  cv::absdiff(grain, colours[1], grain);
  cv::blur(grain * 16, grain, {3, 3});
  cv::medianBlur(grain, grain, 7);
  return {cv::Mat1f(0.7 * blue), red, cv::Mat1f(brightness_weight * (green + red / 3 + blue / 3)),
          cv::Mat1f(0.08 * logarithm(grain, 12))};
}

cv::Rect square_round(cv::Point pixel, int reach_px, const LookGrid& grid) {
  return cv::Rect(pixel.x - reach_px, pixel.y - reach_px, 2 * reach_px + 1, 2 * reach_px + 1) &
         cv::Rect({}, grid.size);
}

/// How far each pixel's look is from the usual one round the tap.
cv::Mat1f unlikeness(const cv::Mat& picture, const LookGrid& grid, cv::Point tap, double brightness_weight) {
  cv::Mat1f squares(grid.size, 0.0F);
  for (const cv::Mat1f& plane : look_planes(picture, grid, brightness_weight)) {
    const cv::Mat1f sample = plane(square_round(tap, 3, grid));
    const cv::Mat1f difference = plane - median_of<float>({sample.begin(), sample.end()});
    squares += difference.mul(difference);
  }
  cv::sqrt(squares, squares);
  return squares;
}

/// How far each pixel of a mask is from its edge. The table's own edge is none.
cv::Mat1f depth_in(const cv::Mat& mask) {
  cv::Mat1f depth_px;
  cv::distanceTransform(mask, depth_px, cv::DIST_L2, cv::DIST_MASK_5);
  return depth_px;
}

/// With the gaps and bites filled into which a disc of this radius does not fit.
cv::Mat1b bridged(const cv::Mat1b& mask, double radius_px) {
  const int margin_px = cvCeil(radius_px) + 2;
  cv::Mat padded;
  cv::copyMakeBorder(mask, padded, margin_px, margin_px, margin_px, margin_px, cv::BORDER_CONSTANT, 0);
  const cv::Mat1b closed = depth_in(depth_in(~padded) <= radius_px) > radius_px;
  return closed(cv::Rect({margin_px, margin_px}, mask.size())) | mask;
}

/// Without specks and threads.
cv::Mat1b alike_within(const cv::Mat1f& unlike, double tolerance) {
  cv::Mat1b mask = unlike < tolerance;
  cv::medianBlur(mask, mask, 5);
  return mask;
}

/// The part of a mask that is joined to the tap, over the width of a stand.
cv::Mat1b joined_to(const cv::Mat1b& mask, const LookGrid& grid, cv::Point tap) {
  cv::Mat1b reach = depth_in(~mask) <= 22 / grid.mm_per_px;
  if (reach(tap) != 0) cv::floodFill(reach, tap, 1);
  return (reach == 1) & mask;
}

/// All that looks like the tapped piece. As more unlikeness is allowed the piece fills up to its edge, keeps
/// its size for a while, and then spills over the table: the longest such while gives the tolerance.
cv::Mat1b all_alike(const cv::Mat1f& unlike, const LookGrid& grid, cv::Point tap) {
  constexpr double kLeastTolerance = 0.03;
  constexpr double kStep = 1.13;
  constexpr double kSameSize = 1.25;
  std::vector<int> areas_px;
  for (int step = 0; step < 24; ++step) {
    const cv::Mat1b alike = alike_within(unlike, kLeastTolerance * std::pow(kStep, step));
    if (cv::countNonZero(alike) > 0.35 * grid.size.area()) break;  // That is the cloth.
    areas_px.push_back(cv::countNonZero(joined_to(alike, grid, tap)));
  }
  int start = 0;
  int steps = 0;
  for (int from = 0; from < std::ssize(areas_px); ++from) {
    if (areas_px[from] * grid.mm_per_px * grid.mm_per_px < kLeastPatchMm2) continue;
    const int to = std::ranges::upper_bound(areas_px, kSameSize * areas_px[from]) - areas_px.begin() - 1;
    if (to - from < steps) continue;
    start = from;
    steps = to - from;
  }
  if (steps < 3) {
    throw InputError(
        "Nothing there stands out from what is round it; tap a bare part of the piece, or draw it by hand.");
  }
  return alike_within(unlike, kLeastTolerance * std::pow(kStep, start + 0.65 * steps));
}

std::vector<Vec2> in_few_points(const std::vector<Vec2>& points_mm, bool is_closed) {
  constexpr double kGiveMm = 5;
  std::vector<cv::Point2f> points;
  points.reserve(points_mm.size());
  for (const Vec2 point_mm : points_mm) points.emplace_back(point_mm.x, point_mm.y);
  std::vector<cv::Point2f> kept;
  cv::approxPolyDP(points, kept, kGiveMm, is_closed);
  std::vector<Vec2> few_mm;
  few_mm.reserve(kept.size());
  for (const cv::Point2f point : kept) few_mm.push_back({std::round(point.x), std::round(point.y)});
  return few_mm;
}

/// Walks along the middle of a band of one width.
class BandFollower {
 public:
  BandFollower(const cv::Mat1b& alike, const LookGrid& grid, cv::Point tap)
      : grid_(grid), depth_mm_(depth_in(bridged(alike, 2)) * grid.mm_per_px) {
    cv::Mat1f deepest_mm;
    cv::dilate(depth_mm_, deepest_mm, cv::Mat());
    std::vector<cv::Point> ridge;
    cv::findNonZero((depth_mm_ >= deepest_mm) & joined_to(alike, grid, tap), ridge);
    std::vector<float> halves_mm;
    halves_mm.reserve(ridge.size());
    for (const cv::Point pixel : ridge) halves_mm.push_back(depth_mm_(pixel));
    if (ridge.empty()) return;
    half_mm_ = median_of(halves_mm);
    std::erase_if(ridge, [&](cv::Point pixel) { return depth_mm_(pixel) < half_mm_; });
    start_mm_ =
        grid.point_of(std::ranges::min(ridge, {}, [&](cv::Point pixel) { return cv::norm(pixel - tap); }));
  }

  /// Empty unless it is several times as long as it is wide.
  std::vector<Vec2> line() const {
    if (half_mm_ == 0) return {};
    std::vector<Vec2> line_mm{start_mm_};
    const std::optional<Vec2> first_mm = next(start_mm_, 0, 180);
    if (!first_mm) return {};
    line_mm.push_back(*first_mm);
    follow(line_mm);
    std::ranges::reverse(line_mm);
    follow(line_mm);
    double length_mm = 0;
    for (std::size_t i = 1; i < line_mm.size(); ++i) length_mm += distance(line_mm[i - 1], line_mm[i]);
    return length_mm > 6 * half_mm_ ? line_mm : std::vector<Vec2>();
  }

 private:
  static constexpr double kLongestGapMm = 330;  ///< A column on the march.

  double stride_mm() const { return std::max(20.0, 1.2 * half_mm_); }
  double depth_at(Vec2 point_mm) const {
    return grid_.holds(point_mm) ? depth_mm_(grid_.pixel_of(point_mm)) : 0;
  }

  /// The nearest place ahead where the band has its width. The farther that is, the straighter it must lie.
  std::optional<Vec2> next(Vec2 from_mm, double heading_deg, int widest_turn_deg) const {
    for (int strides = 2; strides * stride_mm() / 2 <= kLongestGapMm; ++strides) {
      const int widest_deg = strides > 3 && widest_turn_deg < 180 ? 28 : widest_turn_deg;
      std::optional<Vec2> best_mm;
      double best = 0.7;
      for (int turn = -widest_deg; turn <= widest_deg; ++turn) {
        const Vec2 point_mm = from_mm + direction(heading_deg + turn) * (strides * stride_mm() / 2);
        const double share = depth_at(point_mm) / half_mm_;
        const double score = std::min(share, 1.1) - 0.1 * std::abs(turn) / widest_deg;
        if (score < best || share > 2) continue;
        best = score;
        best_mm = point_mm;
      }
      if (best_mm) return best_mm;
    }
    return std::nullopt;
  }

  static double heading_at_end(const std::vector<Vec2>& line_mm) {
    return heading_of(line_mm.back() - line_mm[line_mm.size() - std::min<std::size_t>(3, line_mm.size())]);
  }

  void follow(std::vector<Vec2>& line_mm) const {
    while (!is_by_edge(line_mm)) {
      const std::optional<Vec2> next_mm = next(line_mm.back(), heading_at_end(line_mm), 60);
      if (!next_mm) break;
      const auto is_met = [&](Vec2 point_mm) { return distance(point_mm, *next_mm) < 0.8 * stride_mm(); };
      if (std::ranges::any_of(line_mm, is_met)) return;
      line_mm.push_back(*next_mm);
    }
    line_mm.push_back(end_of(line_mm));
  }

  bool is_by_edge(const std::vector<Vec2>& line_mm) const {
    return !grid_.holds(line_mm.back() + direction(heading_at_end(line_mm)) * (stride_mm() + half_mm_));
  }

  /// The band goes on for as long as some of it shows among the troops. If that is to just short of the
  /// table's edge, it runs off under a marker or the table's rim.
  Vec2 end_of(const std::vector<Vec2>& line_mm) const {
    constexpr double kUnseenMm = 70;
    const Vec2 way = direction(heading_at_end(line_mm));
    Vec2 seen_mm = line_mm.back();
    for (Vec2 at_mm = seen_mm; distance(at_mm, seen_mm) < kUnseenMm; at_mm = at_mm + way) {
      if (!grid_.holds(at_mm + way)) return at_mm;
      for (const double across : {-0.8, -0.4, 0.0, 0.4, 0.8}) {
        if (depth_at(at_mm + right_of(way) * (across * half_mm_)) > 0) seen_mm = at_mm;
      }
    }
    return seen_mm;
  }

  const LookGrid& grid_;
  cv::Mat1f depth_mm_;
  double half_mm_ = 0;
  Vec2 start_mm_;
};

}  // namespace

std::vector<Vec2> outline_by_look(const cv::Mat& picture, Vec2 table_mm, Vec2 tap_mm) {
  constexpr double kBiteMm = 70;
  constexpr const char* kTooThin = "That is too thin for a patch; draw it by hand.";
  const LookGrid grid(table_mm);
  const cv::Point tap = grid.pixel_of(tap_mm);
  cv::Mat1b patch = joined_to(all_alike(unlikeness(picture, grid, tap, 0.3), grid, tap), grid, tap);
  cv::morphologyEx(patch, patch, cv::MORPH_OPEN, cv::getStructuringElement(cv::MORPH_ELLIPSE, {5, 5}));
  std::vector<std::vector<cv::Point>> edges;
  cv::findContours(bridged(patch, kBiteMm / grid.mm_per_px), edges, cv::RETR_EXTERNAL,
                   cv::CHAIN_APPROX_SIMPLE);
  if (edges.empty()) throw InputError(kTooThin);
  std::vector<Vec2> outline_mm;
  const auto area_of = [](const std::vector<cv::Point>& edge) { return cv::contourArea(edge); };
  for (const cv::Point pixel : *std::ranges::max_element(edges, {}, area_of))
    outline_mm.push_back(grid.point_of(pixel));
  outline_mm = in_few_points(outline_mm, true);
  if (outline_mm.size() < 3) throw InputError(kTooThin);
  return outline_mm;
}

std::vector<Vec2> centre_line_by_look(const cv::Mat& picture, Vec2 table_mm, Vec2 tap_mm) {
  const LookGrid grid(table_mm);
  const cv::Point tap = grid.pixel_of(tap_mm);
  // A road runs through more changes of light than a patch does.
  const cv::Mat1f unlike = unlikeness(picture, grid, tap, 0.15);
  const std::vector<Vec2> line_mm = BandFollower(all_alike(unlike, grid, tap), grid, tap).line();
  if (line_mm.empty())
    throw InputError(
        "That is not long and narrow; tap a bare part of the road or stream, or draw it by hand.");
  return in_few_points(line_mm, false);
}

}  // namespace vedette
