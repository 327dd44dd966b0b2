#pragma once

#include <memory>
#include <string>
#include <vector>

#include "overlay/paint/canvas.h"

namespace vedette {

struct WindowOptions {
  std::string title = "Vedette";
  bool full_screen = false;
  int display = 0;          ///< Counted from 0.
  Vec2 size_px{1200, 800};  ///< Unless it is full screen.
};

struct DesktopDisplay {
  std::string name;
  Vec2 size_px;
};

/// The desktop's displays, as `WindowOptions::display` counts them; none if there is no desktop.
std::vector<DesktopDisplay> list_displays();

/// Something the user did to a window.
struct Input {
  enum class Kind { kClose, kExposed, kKey, kPress, kDrag, kRelease };
  Kind kind = Kind::kExposed;
  std::string key;  ///< In lower case: "a", "escape", "left", "return", "tab".
  bool shift = false;
  Vec2 pointer;  ///< As a share of the window's width and height.
};

/// A window that shows a canvas. Use it from the main thread only.
class Window {
 public:
  /// Throws InputError if there is no such display.
  explicit Window(const WindowOptions& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// What has happened since the last call.
  std::vector<Input> inputs();
  /// A canvas of the window's present size, for `show`.
  Canvas& canvas();
  void show();
  void show_pointer(bool shown);

 private:
  struct Sdl;
  std::unique_ptr<Sdl> sdl_;
  Canvas canvas_ = Canvas::image(1, 1);
};

}  // namespace vedette
