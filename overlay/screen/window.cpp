#include "overlay/screen/window.h"

#include <cstdlib>

#include <SDL.h>
#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "platform/system.h"

namespace vedette {
namespace {

/// Keeps SDL's video going, if there is any to be had.
class SdlVideo {
 public:
  SdlVideo() {
    // SDL_VIDEODRIVER=kmsdrm draws on a screen with no desktop.
    if (!has_desktop() && std::getenv("SDL_VIDEODRIVER") == nullptr) return;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Under Windows' display scaling, sizes are still to be in the projector's true pixels.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "0");
    started_ = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  }
  ~SdlVideo() {
    if (started_) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) SDL_Quit();
  }
  SdlVideo(const SdlVideo&) = delete;
  SdlVideo& operator=(const SdlVideo&) = delete;

  std::string driver() const { return started_ ? SDL_GetCurrentVideoDriver() : ""; }

  std::vector<DesktopDisplay> displays() const {
    // With no screen, SDL falls back on a driver that shows nothing.
    if (!started_ || driver() == "offscreen" || driver() == "dummy") return {};
    std::vector<DesktopDisplay> found;
    for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
      SDL_Rect bounds{};
      SDL_GetDisplayBounds(index, &bounds);
      const char* name = SDL_GetDisplayName(index);
      found.push_back({name != nullptr ? name : "", {1.0 * bounds.w, 1.0 * bounds.h}});
    }
    return found;
  }

 private:
  bool started_ = false;
};

Vec2 size_of_display(const std::vector<DesktopDisplay>& displays, int display) {
  if (displays.empty()) {
    throw InputError(
        "There is no display to open a window on; start Vedette from the desktop, or write a picture with "
        "--output FILE.png.");
  }
  if (display >= 0 && display < std::ssize(displays)) return displays[display].size_px;
  std::vector<std::string> choices;
  choices.reserve(displays.size());
  for (const DesktopDisplay& each : displays) {
    choices.push_back(fmt::format("{} ({:.0f}x{:.0f})", choices.size(), each.size_px.x, each.size_px.y));
  }
  throw InputError(fmt::format(
      "There is no display {}; extend the desktop onto the projector, or give --display one of: {}.", display,
      fmt::join(choices, ", ")));
}

std::optional<Input> input_of(const SDL_Event& event, Vec2 size) {
  const auto mouse = [&](Input::Kind kind, int x, int y) {
    return Input{.kind = kind, .pointer = {(x + 0.5) / size.x, (y + 0.5) / size.y}};
  };
  switch (event.type) {
    case SDL_QUIT:
      return Input{Input::Kind::kClose};
    case SDL_WINDOWEVENT:
      return Input{Input::Kind::kExposed};
    case SDL_KEYDOWN:
      return Input{Input::Kind::kKey, lower_case(SDL_GetKeyName(event.key.keysym.sym)),
                   (event.key.keysym.mod & KMOD_SHIFT) != 0};
    case SDL_MOUSEBUTTONDOWN:
      return mouse(Input::Kind::kPress, event.button.x, event.button.y);
    case SDL_MOUSEBUTTONUP:
      return mouse(Input::Kind::kRelease, event.button.x, event.button.y);
    case SDL_MOUSEMOTION:
      if (event.motion.state == 0) return std::nullopt;
      return mouse(Input::Kind::kDrag, event.motion.x, event.motion.y);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::vector<DesktopDisplay> list_displays() { return SdlVideo().displays(); }

struct Window::Sdl {
  SdlVideo video;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window{nullptr, SDL_DestroyWindow};
};

Window::Window(const WindowOptions& options) : sdl_(std::make_unique<Sdl>()) {
  const Vec2 display_px = size_of_display(sdl_->video.displays(), options.display);
  const Vec2 size_px = options.full_screen ? display_px : options.size_px;
  // The projector must go on showing while the players use the laptop's own screen.
  SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
  // One finished picture is copied each time, which X11 does without loading OpenGL.
  if (sdl_->video.driver() == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

  const int place = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(options.display));
  sdl_->window.reset(SDL_CreateWindow(
      options.title.c_str(), place, place, static_cast<int>(size_px.x), static_cast<int>(size_px.y),
      options.full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : SDL_WINDOW_RESIZABLE));
  if (!sdl_->window) throw std::runtime_error(fmt::format("no window: {}", SDL_GetError()));
}

Window::~Window() = default;

std::vector<Input> Window::inputs() {
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(sdl_->window.get(), &width, &height);
  std::vector<Input> inputs;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (auto input = input_of(event, {1.0 * width, 1.0 * height})) inputs.push_back(std::move(*input));
  }
  return inputs;
}

Canvas& Window::canvas() {
  const SDL_Surface* screen = SDL_GetWindowSurface(sdl_->window.get());
  if (screen != nullptr && canvas_.size() != Vec2{1.0 * screen->w, 1.0 * screen->h}) {
    canvas_ = Canvas::image(screen->w, screen->h);
  }
  return canvas_;
}

void Window::show() {
  SDL_Surface* screen = SDL_GetWindowSurface(sdl_->window.get());
  if (screen == nullptr) return;
  const int width = static_cast<int>(canvas_.size().x);
  SDL_Surface* picture =
      SDL_CreateRGBSurfaceWithFormatFrom(canvas_.pixels().data(), width, static_cast<int>(canvas_.size().y),
                                         32, width * 4, SDL_PIXELFORMAT_RGB888);
  SDL_BlitSurface(picture, nullptr, screen, nullptr);
  SDL_FreeSurface(picture);
  SDL_UpdateWindowSurface(sdl_->window.get());
}

void Window::show_pointer(bool shown) { SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE); }

}  // namespace vedette
