#include "overlay/paint/table_painter.h"

#include <algorithm>

#include "files/packed_ground.h"
#include "model/error.h"

namespace vedette {
namespace {

constexpr double kMostEffort = 3e6;
/// Cairo's time grows with the square of a path that crosses itself.
constexpr std::size_t kLongestPath = 20000;

/// Cairo's coordinates wrap round, and a spoilt calibration may give no number at all.
Vec2 within_range(Vec2 pixel) {
  constexpr double kFarthestPx = 1e5;
  if (std::isnan(pixel.x + pixel.y)) return {-kFarthestPx, -kFarthestPx};
  return {std::clamp(pixel.x, -kFarthestPx, kFarthestPx), std::clamp(pixel.y, -kFarthestPx, kFarthestPx)};
}

/// About what Cairo spends on a path, for its length and for the part of the canvas that it may fill.
double effort_of(std::span<const Vec2> path, bool closed, Vec2 canvas_px) {
  if (path.empty()) return 1;
  double length_px = 0;
  for (std::size_t index = 1; index < path.size(); ++index)
    length_px += distance(path[index - 1], path[index]);
  const UprightBox box = UprightBox::around(path);
  const double area_px =
      std::min(box.high.x - box.low.x, canvas_px.x) * std::min(box.high.y - box.low.y, canvas_px.y);
  return 5 + static_cast<double>(path.size()) + length_px / 10 + (closed ? area_px / 2000 : 0);
}

}  // namespace

TablePainter::TablePainter(Canvas& canvas, PixelFromTable pixel_from_table, const Drawing& drawing,
                           Lines lines, double magnify)
    : canvas_(canvas),
      pixel_from_table_(std::move(pixel_from_table)),
      drawing_(drawing),
      lines_(lines),
      scale_(magnify *
             std::max(drawing.table_mm.x / Table().width_mm, drawing.table_mm.y / Table().depth_mm)),
      px_per_mm_(distance(pixel_from_table_(at_height(drawing.table_mm / 2, 0)),
                          pixel_from_table_(at_height(drawing.table_mm / 2 + Vec2{1, 0}, 0)))),
      labels_(drawing.table_mm) {
  // Figures lean out over their bases, and cast shadows.
  constexpr double kFiguresMm = 5;
  for (const Outline& marker : drawing.markers) labels_.keep_clear(marker, kDarkMarginMm);
  for (const DrawnUnit& unit : drawing.units) {
    for (const Outline& stand : unit.stands) labels_.keep_clear(stand, kFiguresMm);
  }
  for (const DrawnMove& move : drawing.moves) {
    for (const Outline& stand : move.carried) labels_.keep_clear(stand, kFiguresMm);
  }
  for (const LayoutPlace& place : drawing.layout_places) labels_.keep_clear(place.outline_mm, kFiguresMm);
  for (const Terrain& piece : drawing.terrain) {
    // A projector cannot write on a roof.
    if (piece.kind == TerrainKind::kBuilding) labels_.keep_clear(piece.points_mm);
    if (is_raised(piece) && !piece.points_mm.empty()) {
      hills_.push_back({&piece, UprightBox::around(piece.points_mm, 1)});
    }
  }
}

void TablePainter::spend(double effort) {
  effort_ += effort;
  if (effort_ > kMostEffort) {
    throw InputError("There is too much to draw; show one unit at a time, or simplify the terrain.");
  }
}

void TablePainter::fill_together(std::span<const Outline> outlines, Colour colour) {
  std::vector<Outline> paths;
  for (const Outline& outline : outlines) paths.push_back(pixels(outline, true));
  canvas_.fill_together(paths, colour);
}

void TablePainter::outline(std::span<const Vec2> points, const Pen& pen) {
  canvas_.outline(pixels(points, true), in_pixels(pen));
  if (marks_lines_) mark(points, true, LabelPlacer::Line::kMinor);
}

void TablePainter::line(std::span<const Vec2> points, const Pen& pen) {
  canvas_.line(pixels(points, false), in_pixels(pen));
  if (marks_lines_) mark(points, false, LabelPlacer::Line::kMinor);
}

void TablePainter::arrow(Vec2 from, Vec2 to, const Pen& pen, double head_size) {
  const double length_mm = distance(from, to);
  if (length_mm < 1) return;
  const double head_mm = std::min(head_size * scale_, length_mm);
  line(from, to + (from - to) * (0.8 * head_mm / length_mm), pen);
  const Outline head = arrowhead(from, to, head_mm);
  fill(head, pen.colour);
  keep_labels_off(std::array{from, to});
  mark(head, true, LabelPlacer::Line::kMajor);
}

void TablePainter::text(std::string_view words, Vec2 at, Lettering lettering) {
  const Vec3 point = at_height(at, height_mm(at));
  const Vec2 origin_px = pixel_from_table_(point);
  const auto step_px = [&](double heading_deg) {
    return pixel_from_table_(point + at_height(direction(heading_deg), 0)) - origin_px;
  };
  const Vec2 rightward = step_px(seat_deg_ - 90 - lettering.turn_deg);
  // A beam that comes by way of a mirror needs mirror writing.
  lettering.mirrored = cross(rightward, step_px(seat_deg_ - lettering.turn_deg)) > 0;
  lettering.size *= scale_ * length(rightward);
  lettering.max_width *= scale_ * length(rightward);
  lettering.turn_deg = heading_of(rightward);
  canvas_.text(words, origin_px, lettering);
}

std::optional<Vec2> TablePainter::label(std::string_view words, Vec2 wanted, const Lettering& lettering,
                                        double reach) {
  return write_by({&wanted, 1}, words, lettering, reach, {});
}

std::optional<Vec2> TablePainter::label_one_of(std::span<const Vec2> points, std::string_view words,
                                               const Lettering& lettering, double reach) {
  constexpr std::size_t kMostTried = 40;
  Outline tried;
  for (const Vec2 point : points) {
    const bool is_new = tried.empty() || distance(point, tried.back()) > reach * scale_ / 2;
    if (is_new && tried.size() < kMostTried && UprightBox{{}, drawing_.table_mm}.overlaps({point, point}))
      tried.push_back(point);
  }
  return write_by(tried, words, lettering, reach, {});
}

void TablePainter::point_out(std::string_view words, Vec2 subject, const Lettering& lettering, double reach) {
  const auto is_far = [&](Vec2 edge) { return distance(edge, subject) >= 20 * scale_; };
  const auto can_be_led_to = [&](const UprightBox& box) {
    const Vec2 edge = box.nearest_to(subject);
    return !is_far(edge) || !labels_.crosses_a_label(edge, subject);
  };
  std::optional<Vec2> place = write_by({&subject, 1}, words, lettering, reach, can_be_led_to);
  if (!place) place = write_by({&subject, 1}, words, lettering, 2 * reach, can_be_led_to);
  if (!place) return;
  const Vec2 half = label_size_mm(words, lettering) / 2;
  const Vec2 edge = UprightBox{*place - half, *place + half}.nearest_to(subject);
  if (!is_far(edge)) return;
  line(edge, subject, {lettering.colour.faded(0.8), 1});
  fill(arc_points(subject, 3 * scale_), lettering.colour);
  keep_labels_off(std::array{edge, subject});
}

std::optional<Vec2> TablePainter::write_by(std::span<const Vec2> points, std::string_view words,
                                           const Lettering& lettering, double reach,
                                           const LabelPlacer::Test& suits) {
  if (words.empty()) return std::nullopt;
  spend(100 + 2 * static_cast<double>(words.size()));
  const Vec2 size_mm = label_size_mm(words, lettering);
  for (const LabelPlacer::Line may_cover : {LabelPlacer::Line::kNone, LabelPlacer::Line::kMinor}) {
    for (const Vec2 point : points) {
      spend(20);
      const std::optional<Vec2> place = labels_.place(point, size_mm, reach * scale_, may_cover, suits);
      if (!place) continue;
      text(words, *place, lettering);
      return place;
    }
  }
  return std::nullopt;
}

Vec2 TablePainter::label_size_mm(std::string_view words, const Lettering& lettering) {
  const Vec2 size = (canvas_.text_size(words, lettering) + Vec2{0.8, 0.3} * lettering.size) * scale_;
  const Vec2 along = direction(lettering.turn_deg);
  return {size.x * std::abs(along.x) + size.y * std::abs(along.y),
          size.x * std::abs(along.y) + size.y * std::abs(along.x)};
}

void TablePainter::keep_labels_off(std::span<const Vec2> line) {
  mark(line, false, LabelPlacer::Line::kMajor);
}

void TablePainter::mark(std::span<const Vec2> points, bool closed, LabelPlacer::Line line) {
  for (std::size_t index = closed ? 0 : 1; index < points.size(); ++index)
    labels_.keep_off_line(points[(index + points.size() - 1) % points.size()], points[index], line);
}

Vec2 TablePainter::pixel(Vec2 point_mm) {
  if (lines_ == Lines::kStraight) return within_range(pixel_from_table_(at_height(point_mm, 0)));
  // Far outside the picture a lens's distortion folds back, and a gun's arc would land on the table again.
  constexpr double kBeyondMm = 30;
  const Vec2 near{std::clamp(point_mm.x, -kBeyondMm, drawing_.table_mm.x + kBeyondMm),
                  std::clamp(point_mm.y, -kBeyondMm, drawing_.table_mm.y + kBeyondMm)};
  return within_range(pixel_from_table_(at_height(near, height_mm(near))));
}

double TablePainter::height_mm(Vec2 point_mm) {
  if (ignores_hills_) return 0;
  if (drawing_.ground) return plain_height_mm(*drawing_.ground, point_mm);
  double highest_mm = 0;
  std::size_t looked_at = hills_.size();
  for (const Hill& hill : hills_) {
    if (hill.piece->height_mm <= highest_mm || !hill.box.overlaps({point_mm, point_mm})) continue;
    looked_at += hill.piece->points_mm.size();
    if (encloses(hill.piece->points_mm, point_mm)) highest_mm = hill.piece->height_mm;
  }
  spend(static_cast<double>(looked_at) / 150);
  return highest_mm;
}

void TablePainter::add_edge_of_hill(Vec2 from, Vec2 to, std::vector<Vec2>& path) {
  constexpr int kHalvings = 5;
  const double from_mm = height_mm(from);
  if (from_mm == height_mm(to)) return;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const Vec2 between = (from + to) / 2;
    (height_mm(between) == from_mm ? from : to) = between;
  }
  path.insert(path.end(), {pixel(from), pixel(to)});
}

/// A step over measured ground is cut shorter only where that is not straight.
void TablePainter::add_bends(Vec2 from, Vec2 to, std::vector<Vec2>& path) {
  constexpr int kParts = 5;
  constexpr double kStraightWithinMm = 0.7;
  const double from_mm = height_mm(from);
  const double rise_mm = height_mm(to) - from_mm;
  for (int part = 1; part < kParts; ++part) {
    const double share = 1.0 * part / kParts;
    const Vec2 between = from + (to - from) * share;
    if (std::abs(height_mm(between) - from_mm - rise_mm * share) > kStraightWithinMm)
      path.push_back(pixel(between));
  }
}

std::vector<Vec2> TablePainter::pixels(std::span<const Vec2> points, bool closed) {
  constexpr double kStepMm = 25;
  constexpr double kMostSteps = 400;
  std::vector<Vec2> path;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 from = points[index];
    const Vec2 to = closed || index + 1 < points.size() ? points[(index + 1) % points.size()] : from;
    const double steps = lines_ == Lines::kDraped ? std::ceil(distance(from, to) / kStepMm) : 1;
    const int count = static_cast<int>(std::clamp(steps, 1.0, kMostSteps));
    const Vec2 stride = (to - from) / count;
    for (int step = 0; step < count; ++step) {
      path.push_back(pixel(from + stride * step));
      if (lines_ == Lines::kStraight) continue;
      drawing_.ground ? add_bends(from + stride * step, from + stride * (step + 1), path)
                      : add_edge_of_hill(from + stride * step, from + stride * (step + 1), path);
    }
    if (path.size() > kLongestPath) spend(kMostEffort + 1);
  }
  spend(effort_of(path, closed, canvas_.size()));
  return path;
}

Pen TablePainter::in_pixels(const Pen& pen) const {
  constexpr double kWidestPx = 500;
  constexpr double kShortestDashPx = 0.25;
  const double dash_px = pen.dash * scale_ * px_per_mm_;
  return {pen.colour, std::fmin(pen.width * scale_ * px_per_mm_, kWidestPx),
          std::isfinite(dash_px) && dash_px >= kShortestDashPx ? dash_px : 0};
}

}  // namespace vedette
