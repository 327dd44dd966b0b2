#include "overlay/paint/error_picture.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "overlay/paint/canvas.h"

namespace vedette {
namespace {

constexpr double kWidthPx = 1200;
constexpr double kMarginPx = 60;
constexpr double kTopPx = 150;
constexpr double kAdvicePx = 60;
constexpr Colour kInk{0x222222};
constexpr Colour kSmallMarkers{0xe8590c};
constexpr Colour kUnseen{0x8a8580};

/// From pale to dark, so that it reads without its colours too.
Colour shade(double share) {
  constexpr std::array<Vec3, 4> kStops{{{244, 250, 240}, {175, 222, 205}, {80, 165, 200}, {20, 70, 140}}};
  const double along = std::clamp(share, 0.0, 0.999) * (kStops.size() - 1);
  const auto stop = static_cast<std::size_t>(along);
  const Vec3 mixed = kStops[stop] + (kStops[stop + 1] - kStops[stop]) * (along - stop);
  const auto level = [](double value) { return static_cast<std::uint32_t>(value); };
  return {level(mixed.x) << 16 | level(mixed.y) << 8 | level(mixed.z)};
}

double least_error_mm(const ErrorMap& map) {
  double least_mm = map.worst.error_mm;
  for (const ErrorSquare& square : map.squares) {
    if (square.seen) least_mm = std::min(least_mm, square.error_mm);
  }
  return least_mm;
}

class ErrorPainter {
 public:
  explicit ErrorPainter(const ErrorMap& map)
      : map_(map),
        px_per_mm_(std::min((kWidthPx - 2 * kMarginPx) / map.table_mm.x, 900 / map.table_mm.y)),
        bottom_px_(kTopPx + map.table_mm.y * px_per_mm_),
        palest_mm_(std::floor(10 * least_error_mm(map)) / 10),
        darkest_mm_(std::max(palest_mm_ + 0.2, std::ceil(10 * map.worst.error_mm) / 10)),
        canvas_(Canvas::image(kWidthPx, static_cast<int>(bottom_px_ + 150 + kAdvicePx * map.advice.size()))) {
  }

  std::string png() && {
    canvas_.clear(kWhite);
    paragraph(map_.verdict, 24, true);
    paint_squares();
    paint_places();
    paint_key(bottom_px_ + 75);
    for (std::size_t index = 0; index < map_.advice.size(); ++index) {
      paragraph(map_.advice[index], bottom_px_ + 140 + kAdvicePx * index, false);
    }
    return canvas_.file_bytes();
  }

 private:
  Vec2 pixel(Vec2 point_mm) const {
    return {kWidthPx / 2 + (point_mm.x - map_.table_mm.x / 2) * px_per_mm_,
            bottom_px_ - point_mm.y * px_per_mm_};
  }

  double darkness(const ErrorSquare& square) const {
    return (square.error_mm - palest_mm_) / (darkest_mm_ - palest_mm_);
  }

  void paragraph(const std::string& words, double top_px, bool bold) {
    canvas_.text(words, {kMarginPx, top_px},
                 {.colour = kInk,
                  .size = 20,
                  .bold = bold,
                  .anchor = {0, 0},
                  .max_width = kWidthPx - 2 * kMarginPx,
                  .max_lines = 2});
  }

  void paint_squares() {
    constexpr int kFigureEvery = 6;
    // Off the half pixel, where two neighbours could round their common edge apart.
    const auto whole = [](Vec2 point) {
      return Vec2{std::floor(point.x + 0.123), std::floor(point.y + 0.123)};
    };
    for (const ErrorSquare& square : map_.squares) {
      const Vec2 corner = whole(pixel(square.centre_mm - map_.square_mm / 2));
      canvas_.fill(rectangle(corner, whole(pixel(square.centre_mm + map_.square_mm / 2)) - corner),
                   square.seen ? shade(darkness(square)) : kUnseen);
    }
    for (const ErrorSquare& square : map_.squares) {
      const bool has_figure = static_cast<int>(square.centre_mm.x / map_.square_mm.x) % kFigureEvery == 3 &&
                              static_cast<int>(square.centre_mm.y / map_.square_mm.y) % kFigureEvery == 3;
      if (!has_figure && square.marker_is_small)
        canvas_.fill(arc_points(pixel(square.centre_mm), 2.5), kSmallMarkers);
      if (!has_figure || !square.seen) continue;
      canvas_.text(fmt::format("{:.1f}", square.error_mm), pixel(square.centre_mm),
                   {.colour = darkness(square) > 0.7 ? kWhite : kInk, .size = 16});
    }
    canvas_.outline(rectangle(pixel({}), pixel(map_.table_mm) - pixel({})), {kInk, 2});
  }

  void paint_places() {
    const Lettering tag{.colour = kInk, .size = 16, .bold = true, .backing = kWhite};
    canvas_.text("far edge", {kWidthPx / 2, kTopPx - 16}, {.colour = kInk, .size = 16});
    canvas_.text("near edge", {kWidthPx / 2, bottom_px_ + 16}, {.colour = kInk, .size = 16});
    for (const Vec2 camera_mm : map_.cameras_mm) {
      const Vec2 at{std::clamp(pixel(camera_mm).x, 45.0, kWidthPx - 45),
                    std::clamp(pixel(camera_mm).y, kTopPx - 42, bottom_px_ + 42)};
      canvas_.text("◉ camera", at, tag);
    }
    if (!map_.worst.seen) return;
    const Vec2 at = pixel(map_.worst.centre_mm);
    canvas_.outline(arc_points(at, 20), {kWhite, 7});
    canvas_.outline(arc_points(at, 20), {kInk, 3});
    Lettering beside = tag;
    beside.anchor.x = at.x > kWidthPx / 2 ? 1 : 0;
    canvas_.text(fmt::format("worst: {:.1f} mm", map_.worst.error_mm),
                 at + Vec2{32 - 64 * beside.anchor.x, 0}, beside);
  }

  void paint_key(double top_px) {
    constexpr int kBarPx = 300;
    const Lettering small{.colour = kInk, .size = 16, .anchor = {0, 0.5}};
    for (int x = 0; x < kBarPx; ++x)
      canvas_.fill(rectangle({kMarginPx + x, top_px}, {1, 20}), shade(1.0 * x / kBarPx));
    for (const double share : {0.0, 1.0}) {
      canvas_.text(fmt::format("{:.1f} mm", std::lerp(palest_mm_, darkest_mm_, share)),
                   {kMarginPx + share * kBarPx, top_px + 34},
                   {.colour = kInk, .size = 16, .anchor = {share, 0.5}});
    }
    canvas_.text("19 in 20 errors are within this", {kMarginPx + kBarPx + 16, top_px + 10}, small);
    if (std::any_of(map_.squares.begin(), map_.squares.end(), std::mem_fn(&ErrorSquare::marker_is_small))) {
      canvas_.fill(arc_points({730, top_px + 10}, 3), kSmallMarkers);
      canvas_.text("markers look small", {742, top_px + 10}, small);
    }
    if (map_.seen_share == 1) return;
    canvas_.fill(rectangle({980, top_px}, {30, 20}), kUnseen);
    canvas_.text("out of view", {1020, top_px + 10}, small);
  }

  const ErrorMap& map_;
  double px_per_mm_;
  double bottom_px_;
  double palest_mm_;
  double darkest_mm_;
  Canvas canvas_;
};

}  // namespace

std::string error_picture_png(const ErrorMap& map) { return ErrorPainter(map).png(); }

}  // namespace vedette
