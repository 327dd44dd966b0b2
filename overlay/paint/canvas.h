#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/outlines.h"

namespace vedette {

struct Colour {
  std::uint32_t rgb = 0;  ///< 0xRRGGBB.
  double opacity = 1;

  constexpr Colour faded(double share) const { return {rgb, opacity * share}; }
};

inline constexpr Colour kBlack{0x000000};
inline constexpr Colour kWhite{0xffffff};

struct Pen {
  Colour colour;
  double width = 1;
  double dash = 0;  ///< The length of each dash; 0 draws a solid line.
};

struct Lettering {
  Colour colour;
  double size = 12;
  bool bold = false;
  bool serif = false;
  /// Which point of the text's box goes where it is put: (0, 0) is its top left and (1, 1) its bottom right.
  Vec2 anchor{0.5, 0.5};
  double turn_deg = 0;            ///< Clockwise.
  bool mirrored = false;          ///< Top for bottom, before it is turned.
  double max_width = 0;           ///< If set, longer text takes more lines.
  int max_lines = 1;              ///< And after these it ends in an ellipsis.
  std::optional<Colour> backing;  ///< Painted behind the text, to hide the lines there.
  bool italic = false;
};

/// One way to draw, for the projector, a PNG and a PDF. x runs right and y down.
class Canvas {
 public:
  /// Its unit is the pixel. It starts black.
  static Canvas image(int width_px, int height_px);
  /// Its unit is the millimetre.
  static Canvas pdf(Vec2 page_mm);

  ~Canvas();
  Canvas(Canvas&& other) noexcept;
  Canvas& operator=(Canvas&& other) noexcept;

  Vec2 size() const;

  void clear(Colour colour);
  void fill(std::span<const Vec2> outline, Colour colour);
  void fill_outside(std::span<const Vec2> outline, Colour colour);
  /// Fills them as one shape, so that no seam shows where two meet.
  void fill_together(std::span<const std::vector<Vec2>> outlines, Colour colour);
  void line(std::span<const Vec2> points, const Pen& pen);
  void line(Vec2 from, Vec2 to, const Pen& pen);
  void outline(std::span<const Vec2> points, const Pen& pen);
  /// `words` is plain text in any script, never markup.
  void text(std::string_view words, Vec2 at, const Lettering& lettering);
  /// The width and height of the text's box before it is turned.
  Vec2 text_size(std::string_view words, const Lettering& lettering);
  /// Draws only inside `outline` until `unclip`. Its edge is not smoothed if it is `rough`, which is quicker.
  void clip(std::span<const Vec2> outline, bool rough = false);
  void unclip();

  /// Of a PDF.
  void end_page();
  /// The bytes of the PNG or PDF file. A PDF cannot be drawn on afterwards.
  std::string file_bytes();
  /// Of an image: 0x??RRGGBB, row by row.
  std::span<std::uint32_t> pixels();

 private:
  struct Cairo;
  explicit Canvas(std::unique_ptr<Cairo> cairo);

  std::unique_ptr<Cairo> cairo_;
};

}  // namespace vedette
