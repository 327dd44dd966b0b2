#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "overlay/paint/picture.h"
#include "overlay/screen/alignment.h"
#include "overlay/screen/lining_up.h"
#include "overlay/screen/window.h"

namespace vedette {

struct ViewerOptions {
  PictureOptions picture;
  /// Where the table's corners are remembered. If empty, the picture fits the window and cannot be lined up.
  std::filesystem::path corners_file;
  /// Where a calibration is remembered. Of the two files, the newer counts.
  std::filesystem::path projector_file;
};

/// What a window on the game shows, and what its keys and the mouse do. It knows no sockets and no clock.
class Viewer {
 public:
  /// A running game sends a state at least once a second.
  static constexpr double kStaleAfterS = 3;

  /// Throws InputError if the file to go by is there and cannot be used.
  explicit Viewer(ViewerOptions options);

  void receive(Drawing drawing, double now_s);
  /// Throws InputError if the corners cannot be saved; they stay in use.
  void take(const Input& input);

  /// Shows nothing but this, until `end_patterns` or until the calibrator has been silent for some seconds.
  void show_pattern(const DotPattern& pattern, double now_s);
  void end_patterns();
  /// Shows `table` through it until a game comes. Throws InputError if it cannot be saved; it stays in use.
  void use_projector(const Projector& projector, Drawing table);
  const std::optional<Projector>& projector() const { return alignment_.projector(); }
  /// As last drawn.
  Vec2 picture_px() const { return picture_px_; }

  /// Whether the user has closed the window, or pressed Q.
  bool closed() const { return closed_; }
  bool is_lining_up() const { return lining_up_.has_value(); }
  /// Whether a game has been heard, and has since fallen silent.
  bool has_lost_game(double now_s) const { return received_ && now_s - received_s_ > kStaleAfterS; }
  /// Whether `draw` would differ from the last time.
  bool needs_drawing(double now_s) const;
  void draw(Canvas& canvas, double now_s);

 private:
  bool is_calibrating(double now_s) const { return pattern_ && now_s < pattern_until_s_; }
  PixelFromTable projection() const { return alignment_.projection(drawing_.table_mm, picture_px_); }
  void draw_table(Canvas& canvas) const;
  void take_key(const Input& input);
  void line_up(const Input& input);
  void choose_next_unit(int step);
  void choose_unit_at(Vec2 pointer);

  ViewerOptions options_;
  PictureAlignment alignment_;
  std::optional<LiningUp> lining_up_;
  std::optional<DotPattern> pattern_;
  double pattern_until_s_ = 0;
  bool just_calibrated_ = false;
  Drawing drawing_;
  std::string drawing_json_;
  bool received_ = false;
  double received_s_ = 0;
  Vec2 picture_px_{1920, 1080};
  bool changed_ = true;
  bool drawn_stale_ = false;
  bool drawn_pattern_ = false;
  bool closed_ = false;
};

}  // namespace vedette
