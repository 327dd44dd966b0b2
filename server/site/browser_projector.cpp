#include "server/site/browser_projector.h"

#include <limits>

#include "battle/view/what_to_draw.h"
#include "files/json_build.h"
#include "model/error.h"
#include "overlay/paint/dot_picture.h"
#include "overlay/paint/picture.h"
#include "platform/clock.h"
#include "server/site/page_pictures.h"

namespace vedette {
namespace {

/// An open window asks at least once a second.
constexpr double kWindowGoneS = 3;
constexpr double kPatienceS = 20;
constexpr double kCheckingS = 15;
constexpr std::size_t kMostWindows = 16;

Vec2 size_asked(const WebRequest& request) {
  return {1.0 * request.integer("width", 1920, 100, 3840), 1.0 * request.integer("height", 1080, 100, 3840)};
}

Input read_input(const JsonNode& node) {
  using Kind = Input::Kind;
  const std::size_t kind =
      node.at("kind").choice(std::vector<std::string>{"key", "press", "drag", "release"});
  return {.kind = std::array{Kind::kKey, Kind::kPress, Kind::kDrag, Kind::kRelease}[kind],
          .key = node.text_or("key", ""),
          .shift = node.boolean_or("shift", false),
          .pointer = {node.number_or("x", 0, -10, 10), node.number_or("y", 0, -10, 10)}};
}

Drawing drawing_of(const TableInView& view) {
  Drawing drawing = *view.drawing;
  if (!drawing.markers.empty()) return drawing;
  // Before the game, only the camera knows where markers lie that were laid roughly.
  for (const TableCalibration& camera : view.calibrations()) {
    for (Outline& marker : surveyed_outlines(view.game->table, camera.table_markers))
      drawing.markers.push_back(std::move(marker));
  }
  return drawing;
}

}  // namespace

BrowserProjector::BrowserProjector(LatestTable& table, const std::filesystem::path& folder)
    : table_(table),
      alignment_(folder / "corners-browser.json", folder / "projector-browser.json", summary_.problem) {}

void BrowserProjector::hear_from(const WebRequest& window) {
  const OpenWindow open{size_asked(window), steady_now_s()};
  const std::string name = window.text("window");
  const std::lock_guard lock(mutex_);
  std::erase_if(windows_,
                [&](const auto& each) { return open.heard_s - each.second.heard_s > kWindowGoneS; });
  if (!name.empty() && (windows_.size() < kMostWindows || windows_.contains(name))) windows_[name] = open;
}

WebReply BrowserProjector::picture(const WebRequest& window) {
  const Vec2 size_px = size_asked(window);
  return picture_thread_.ask([&] {
    Drawing drawing = drawing_of(table_.view());
    // The code is for those in the room, and would give an onlooker a key.
    if (!window.seat.plays()) drawing.invitation = {};
    std::unique_lock lock(mutex_);
    const std::optional<DotPattern> pattern = pattern_;
    const std::optional<LiningUp> lining_up = lining_up_;
    const PixelFromTable projection = alignment_.projection(drawing.table_mm, size_px);
    const bool is_checking = doing() == "checking";
    lock.unlock();

    Canvas canvas = Canvas::image(static_cast<int>(size_px.x), static_cast<int>(size_px.y));
    if (pattern) {
      draw_pattern(canvas, *pattern);
    } else if (lining_up) {
      lining_up->draw(canvas, drawing);
    } else if (is_checking) {
      draw_outlines(canvas, projection, drawing);
    } else {
      draw_picture(canvas, projection, drawing, {.quiet = true});
    }
    return png_of(canvas);
  });
}

void BrowserProjector::take_acknowledgement(const JsonNode& message) {
  const int serial = message.at("pattern").integer(0, std::numeric_limits<int>::max());
  const std::lock_guard lock(mutex_);
  if (pattern_ && pattern_->serial == serial) is_shown_ = true;
}

void BrowserProjector::act(const JsonNode& request) {
  const std::vector<std::string> actions{"calibrate", "stop", "line_up", "input", "keep"};
  const std::string& action = actions[request.at("action").choice(actions)];
  const std::lock_guard lock(mutex_);
  if (action == "stop") {
    calibrating_.request_stop();
    lining_up_.reset();
  } else if (pattern_) {
    throw InputError("The projector is being calibrated; wait for that, or stop it.");
  } else if (action == "calibrate") {
    start_calibrating();
  } else if (action == "line_up") {
    lining_up_.emplace(alignment_.corners(table_.view().drawing->table_mm, only_window()));
  } else if (lining_up_ && action == "input") {
    take_input(request);
  } else if (lining_up_) {
    alignment_.use(std::exchange(lining_up_, std::nullopt)->corners());
    checking_until_s_ = 0;
    summary_ = {};
    keep_aim();
  }
  table_.note_news();
}

bool BrowserProjector::is_calibrating() const {
  const std::lock_guard lock(mutex_);
  return pattern_.has_value();
}

Json BrowserProjector::json() const {
  const std::lock_guard lock(mutex_);
  const char* aim = alignment_.projector() ? "camera" : alignment_.is_set() ? "corners" : "none";
  return json_object("windows", json_array(window_sizes(), exact_point_json), "doing", doing(), "aim", aim,
                     "corners",
                     lining_up_ ? json_array(lining_up_->corners(), exact_point_json) : Json::array(),
                     "pattern", pattern_ ? pattern_->serial : 0, "progress", progress_, "verdict",
                     summary_.verdict, "problem", summary_.problem, "warnings", summary_.warnings);
}

std::vector<Vec2> BrowserProjector::window_sizes() const {
  std::vector<Vec2> sizes;
  for (const auto& [name, window] : windows_) {
    if (steady_now_s() - window.heard_s <= kWindowGoneS) sizes.push_back(window.size_px);
  }
  return sizes;
}

Vec2 BrowserProjector::only_window() const {
  const std::vector<Vec2> sizes = window_sizes();
  if (sizes.empty()) throw InputError("No projector's window is open; open one, and keep it in view.");
  if (sizes.size() > 1)
    throw InputError("Several projectors' windows are open; close all but the one on the projector.");
  return sizes.front();
}

std::string_view BrowserProjector::doing() const {
  if (pattern_) return "calibrating";
  return lining_up_ ? "lining_up" : steady_now_s() < checking_until_s_ ? "checking" : "nothing";
}

void BrowserProjector::start_calibrating() {
  only_window();
  const TableInView view = table_.view();
  if (view.pictures.empty() || !view.pictures.front().calibration) {
    throw InputError(
        "The camera has not found the table, so it cannot watch the dots; see to the camera first.");
  }
  pattern_ = DotPattern();
  lining_up_.reset();
  progress_ = 0;
  // The last such thread has cleared the pattern, and so wants the mutex no more.
  calibrating_ = std::jthread(
      [this, game = view.game, camera = view.pictures.front().calibration](const std::stop_token& stop) {
        std::optional<int> last_index;
        const ProjectorDevices devices{.show = std::bind_front(&BrowserProjector::show, this),
                                       .next_frame = [&] { return next_frame(stop, last_index); }};
        try {
          finish_calibrating(calibrate_projector(*game, *camera, {}, devices));
        } catch (const std::exception& error) {
          finish_calibrating({.problem = error.what()});
        }
      });
}

void BrowserProjector::take_input(const JsonNode& request) {
  const std::vector<Vec2> sizes = window_sizes();
  const Vec2 size_px = sizes.empty() ? Vec2{1920, 1080} : sizes.front();
  for (const JsonNode& input : request.items_of("inputs")) {
    lining_up_->take(read_input(input), size_px, fitted_corners(table_.view().drawing->table_mm, size_px));
  }
}

void BrowserProjector::keep_aim() {
  try {
    alignment_.save();
  } catch (const InputError& error) {
    summary_.warnings.emplace_back(error.what());
  }
}

std::optional<Vec2> BrowserProjector::show(const DotPattern& pattern, double progress) {
  const std::lock_guard lock(mutex_);
  if (pattern_->serial != pattern.serial) {
    pattern_ = pattern;
    progress_ = progress;
    is_shown_ = false;
    shown_s_ = steady_now_s();
    table_.note_news();
  }
  if (const std::vector<Vec2> sizes = window_sizes(); is_shown_ && !sizes.empty()) {
    shown_s_ = steady_now_s();
    return sizes.front();
  }
  if (steady_now_s() - shown_s_ > kPatienceS)
    throw InputError(
        "The projector's window did not show the dots; keep it open and in view, and try again.");
  return std::nullopt;
}

std::optional<Frame> BrowserProjector::next_frame(const std::stop_token& stop,
                                                  std::optional<int>& last_index) const {
  for (const double until_s = steady_now_s() + kPatienceS; !stop.stop_requested();) {
    const std::vector<CameraPicture> pictures = table_.view().pictures;
    if (!pictures.empty() && pictures.front().frame.index != last_index) {
      last_index = pictures.front().frame.index;
      return pictures.front().frame;
    }
    if (steady_now_s() > until_s)
      throw InputError("No new picture came from the camera; use a live one, or line up by hand.");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return std::nullopt;
}

void BrowserProjector::finish_calibrating(ProjectorSummary summary) {
  const std::lock_guard lock(mutex_);
  if (summary.projector) {
    summary_ = std::move(summary);
    alignment_.use(*summary_.projector);
    checking_until_s_ = steady_now_s() + kCheckingS;
    keep_aim();
  } else {
    summary_.problem = summary.problem;  // The aim that it had is still the best that is known.
  }
  pattern_.reset();
  table_.note_news();
}

}  // namespace vedette
