#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "overlay/lining_up.h"
#include "overlay/picture.h"
#include "overlay/window.h"

namespace vedette {

struct ViewerOptions {
  PictureOptions picture;
  /// Where the table's corners are remembered. If empty, the picture fits the window and cannot be lined up.
  std::filesystem::path corners_file;
};

/// What a window on the game shows, and what its keys and the mouse do. It knows no sockets and no clock.
class Viewer {
 public:
  /// A running game sends a state at least once a second.
  static constexpr double kStaleAfterS = 3;

  /// Throws InputError if the corners file is there and cannot be used.
  explicit Viewer(ViewerOptions options);

  void receive(Drawing drawing, double now_s);
  /// Throws InputError if the corners cannot be saved; they stay in use.
  void take(const Input& input);

  /// Whether the user has closed the window, or pressed Q.
  bool closed() const { return closed_; }
  bool is_lining_up() const { return lining_up_.has_value(); }
  /// Whether `draw` would differ from the last time.
  bool needs_drawing(double now_s) const { return changed_ || is_stale(now_s) != drawn_stale_; }
  void draw(Canvas& canvas, double now_s);

 private:
  bool is_stale(double now_s) const { return now_s - received_s_ > kStaleAfterS; }
  Corners fitted() const { return fitted_corners(drawing_.table_mm, picture_px_); }
  PixelFromTable projection() const;
  void take_key(const Input& input);
  void line_up(const Input& input);
  void choose_next_unit(int step);
  void choose_unit_at(Vec2 pointer);

  ViewerOptions options_;
  std::optional<Corners> corners_;
  std::optional<LiningUp> lining_up_;
  Drawing drawing_;
  bool received_ = false;
  double received_s_ = 0;
  Vec2 picture_px_{1920, 1080};
  bool changed_ = true;
  bool drawn_stale_ = false;
  bool closed_ = false;
};

}  // namespace vedette
