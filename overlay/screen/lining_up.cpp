#include "overlay/screen/lining_up.h"

#include <algorithm>

#include "overlay/paint/table_painter.h"

namespace vedette {

void LiningUp::take(const Input& input, Vec2 picture_px, const Corners& fitted) {
  if (input.kind == Input::Kind::kPress) {
    const auto nearer = [&](Vec2 one, Vec2 other) {
      return distance(one, input.pointer) < distance(other, input.pointer);
    };
    chosen_ = std::min_element(corners_.begin(), corners_.end(), nearer) - corners_.begin();
    pointer_ = input.pointer;
  } else if (input.kind == Input::Kind::kDrag && pointer_) {
    // By steps and not to the pointer, so that a corner can be pushed outside the picture.
    shift_corner(input.pointer - *pointer_);
    pointer_ = input.pointer;
  } else if (input.kind == Input::Kind::kRelease) {
    pointer_.reset();
  } else if (input.kind == Input::Kind::kKey) {
    take_key(input, picture_px, fitted);
  }
}

void LiningUp::take_key(const Input& input, Vec2 picture_px, const Corners& fitted) {
  const Vec2 step = Vec2{1 / picture_px.x, 1 / picture_px.y} * (input.shift ? 10 : 1);
  if (input.key == "left") shift_corner({-step.x, 0});
  if (input.key == "right") shift_corner({step.x, 0});
  if (input.key == "up") shift_corner({0, -step.y});
  if (input.key == "down") shift_corner({0, step.y});
  if (input.key == "tab") chosen_ = (chosen_ + 1) % corners_.size();
  if (input.key == "r") std::rotate(corners_.begin(), corners_.begin() + 1, corners_.end());
  if (input.key == "0") corners_ = fitted;
}

void LiningUp::shift_corner(Vec2 step) {
  Corners shifted = corners_;
  shifted[chosen_] = shifted[chosen_] + step;
  if (could_be_a_rectangle(shifted)) corners_ = shifted;
}

void LiningUp::draw(Canvas& canvas, const Drawing& drawing) const {
  constexpr Colour kChosen{0xffff66};
  constexpr std::array<const char*, 4> kNames{"near left", "near right", "far right", "far left"};
  const Vec2 table = drawing.table_mm;
  canvas.clear(kBlack);
  TablePainter painter(canvas, projection_through(corners_, table, canvas.size()), drawing,
                       TablePainter::Lines::kStraight);
  const Pen grid{kWhite.faded(0.4), 1.5};
  for (int foot = 1; foot * 12 * kMmPerInch < std::max(table.x, table.y); ++foot) {
    const double along = foot * 12 * kMmPerInch;
    if (along < table.x) painter.line({along, 0}, {along, table.y}, grid);
    if (along < table.y) painter.line({0, along}, {table.x, along}, grid);
  }
  for (const Outline& marker : drawing.markers) painter.outline(marker, {kChosen, 2});
  const Outline corners = rectangle({}, table);
  painter.outline(corners, {kWhite, 4});
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Colour colour = index == chosen_ ? kChosen : kWhite;
    painter.line(arc_points(corners[index], 30 * painter.scale()), {colour, index == chosen_ ? 7.0 : 3.0});
    painter.text(kNames[index], corners[index] + (table / 2 - corners[index]) * 0.18,
                 {.colour = colour, .size = 28, .bold = true, .backing = kBlack});
  }
  painter.text(
      "Drag each corner to that corner of the table.\nThe yellow boxes should then lie on the markers.\n\n"
      "Arrows: nudge (Shift: faster)    Tab: next corner\nR: turn the picture    0: start again    Enter: "
      "done",
      table / 2, {.colour = kWhite, .size = 30, .backing = kBlack});
}

void draw_outlines(Canvas& canvas, const PixelFromTable& pixel_from_table, const Drawing& drawing) {
  constexpr double kClearMm = 12;  // The camera may be calibrated again while this is on show.
  constexpr double kInsideMm = 4;
  canvas.clear(kBlack);
  TablePainter painter(canvas, pixel_from_table, drawing, TablePainter::Lines::kDraped);
  const Pen pen{kWhite, 3 / painter.scale()};
  painter.outline(rectangle({}, drawing.table_mm), pen);
  for (const Outline& marker : drawing.markers) painter.outline(spread_out(marker, kClearMm), pen);
  for (const Terrain& piece : drawing.terrain) {
    if (piece.kind == TerrainKind::kHill) painter.outline(spread_out(piece.points_mm, -kInsideMm), pen);
  }
  Vec2 middle_mm;  // Of what this projector lights, which on a big table may be only one end.
  double nearest_px = canvas.size().x;
  for (int column = 1; column < 8; ++column) {
    for (int row = 1; row < 4; ++row) {
      const Vec2 point{drawing.table_mm.x * column / 8, drawing.table_mm.y * row / 4};
      const double away_px = distance(pixel_from_table(at_height(point, 0)), canvas.size() / 2);
      if (away_px < nearest_px) middle_mm = point;
      nearest_px = std::min(nearest_px, away_px);
    }
  }
  painter.text("Calibrated: each box should frame a table marker.", middle_mm,
               {.colour = kWhite, .size = 30 / painter.scale(), .backing = kBlack});
}

}  // namespace vedette
