#include "app/display/screen.h"

#include "app/terminal/console.h"
#include "model/error.h"
#include "platform/clock.h"

namespace vedette {

Screen::Screen(const WindowOptions& window, ViewerOptions viewer)
    : viewer_(std::move(viewer)), window_(window), full_screen_(window.full_screen) {}

bool Screen::update(std::optional<Drawing> drawing) {
  const double now_s = steady_now_s();
  if (drawing) viewer_.receive(std::move(*drawing), now_s);
  for (const Input& input : window_.inputs()) {
    try {
      viewer_.take(input);
    } catch (const InputError& error) {
      warn(error.what());
    }
  }
  if (viewer_.needs_drawing(now_s) && now_s >= next_drawing_s_) {
    // The pointer would throw light on the table.
    window_.show_pointer(!full_screen_ || viewer_.is_lining_up());
    viewer_.draw(window_.canvas(), now_s);
    window_.show();
    // Rest for as long as that took, so that on a slow laptop the tracker still has the processor.
    next_drawing_s_ = 2 * steady_now_s() - now_s;
  }
  return !viewer_.closed();
}

}  // namespace vedette
