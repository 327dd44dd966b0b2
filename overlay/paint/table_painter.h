#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/drawing.h"
#include "overlay/paint/canvas.h"
#include "overlay/paint/label_placer.h"
#include "overlay/paint/projection.h"

namespace vedette {

/// The projector leaves this much dark round each black square: its white rim, and the projector's own error.
inline constexpr double kDarkMarginMm = 8;

/// Draws on a canvas in table millimetres. The widths of pens and the sizes of letters are millimetres on a
/// 6x4 ft table, and grow with the table, as the pixels do. Once a picture has had many times the work of the
/// largest game's, whatever is called throws InputError, so no message can hang a screen.
class TablePainter {
 public:
  enum class Lines {
    kStraight,  ///< For the flat grid of lining up by hand.
    kDraped,    ///< In short steps, which follow hills and bend with a lens.
  };

  /// `drawing` gives the table, the ground or the hills, and the stands and markers that labels keep off.
  TablePainter(Canvas& canvas, PixelFromTable pixel_from_table, const Drawing& drawing, Lines lines,
               double magnify = 1);
  ~TablePainter() { canvas_.unclip(); }
  TablePainter(const TablePainter&) = delete;
  TablePainter& operator=(const TablePainter&) = delete;

  /// Real millimetres for each of a pen's.
  double scale() const { return scale_; }

  /// Text is written for someone who looks along this heading. At first that is 90, from the near edge.
  void read_from(double seat_deg) { seat_deg_ = seat_deg; }
  double seat_deg() const { return seat_deg_; }
  /// From now on lines lie on the cloth, as if there were no hills, or on the hills again.
  void ignore_hills(bool ignore) { ignores_hills_ = ignore; }

  void clip(std::span<const Vec2> outline) { canvas_.clip(pixels(outline, true), true); }
  void unclip() { canvas_.unclip(); }
  void fill_outside(std::span<const Vec2> outline, Colour colour) {
    canvas_.fill_outside(pixels(outline, true), colour);
  }
  /// Fills them as one shape, so that no seam shows where two meet.
  void fill_together(std::span<const Outline> outlines, Colour colour);
  void fill(std::span<const Vec2> outline, Colour colour) { canvas_.fill(pixels(outline, true), colour); }
  void outline(std::span<const Vec2> points, const Pen& pen);
  void line(std::span<const Vec2> points, const Pen& pen);
  void line(Vec2 from, Vec2 to, const Pen& pen) { line(std::array{from, to}, pen); }
  void arrow(Vec2 from, Vec2 to, const Pen& pen, double head_size);
  /// Reads from the painter's seat, unless the lettering is turned.
  void text(std::string_view words, Vec2 at, Lettering lettering);

  /// Writes as near to `wanted` as there is room, within `reach`, and returns where; if there is no room it
  /// writes nothing. Earlier labels have the pick of the places. It interrupts a line only if there is no
  /// other room, and never an arrow.
  std::optional<Vec2> label(std::string_view words, Vec2 wanted, const Lettering& lettering, double reach);
  /// The same, once, by the first of these points that has room.
  std::optional<Vec2> label_one_of(std::span<const Vec2> points, std::string_view words,
                                   const Lettering& lettering, double reach);
  /// As `label`, with a thin line back to `subject` if the words had to go far from it. That crosses no
  /// label.
  void point_out(std::string_view words, Vec2 subject, const Lettering& lettering, double reach);
  /// The lines that have been drawn so far are a background, which labels may cover freely.
  void end_background() { marks_lines_ = true; }
  /// Later labels leave this line uncovered, as they do an arrow.
  void keep_labels_off(std::span<const Vec2> line);
  /// Later labels keep off the upright box around this.
  void keep_clear(std::span<const Vec2> outline) { labels_.keep_clear(outline); }
  /// Finds and takes room for something else of this size, as `label` does.
  std::optional<Vec2> reserve(Vec2 wanted, Vec2 size_mm, double reach) {
    return labels_.place(wanted, size_mm, reach * scale_, LabelPlacer::Line::kMinor);
  }
  /// Counts work towards that limit, in units of about a microsecond.
  void spend(double effort);

 private:
  struct Hill {
    const Terrain* piece = nullptr;
    UprightBox box;
  };

  void mark(std::span<const Vec2> points, bool closed, LabelPlacer::Line line);
  std::optional<Vec2> write_by(std::span<const Vec2> points, std::string_view words,
                               const Lettering& lettering, double reach, const LabelPlacer::Test& suits);
  double height_mm(Vec2 point_mm);
  void add_edge_of_hill(Vec2 from, Vec2 to, std::vector<Vec2>& path);
  void add_bends(Vec2 from, Vec2 to, std::vector<Vec2>& path);
  Vec2 label_size_mm(std::string_view words, const Lettering& lettering);
  Vec2 pixel(Vec2 point_mm);
  std::vector<Vec2> pixels(std::span<const Vec2> points, bool closed);
  Pen in_pixels(const Pen& pen) const;

  Canvas& canvas_;
  PixelFromTable pixel_from_table_;
  const Drawing& drawing_;
  Lines lines_;
  double scale_;
  double px_per_mm_;
  LabelPlacer labels_;
  std::vector<Hill> hills_;
  double effort_ = 0;
  double seat_deg_ = 90;
  bool ignores_hills_ = false;
  bool marks_lines_ = false;
};

}  // namespace vedette
