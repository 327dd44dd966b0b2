#include "overlay/viewer.h"

#include "overlay/map.h"

namespace vedette {

Viewer::Viewer(ViewerOptions options) : options_(std::move(options)) {
  if (!options_.corners_file.empty()) corners_ = load_corners(options_.corners_file);
  drawing_.problem = "Waiting for the game: start it with `vedette run`.";
  if (!options_.corners_file.empty()) drawing_.problem += "\nPress L to line the picture up with the table.";
}

void Viewer::receive(Drawing drawing, double now_s) {
  // A unit that is moved takes over from one that was chosen here.
  if (received_ && drawing.focus != drawing_.focus) options_.picture.unit.clear();
  changed_ = changed_ || !received_ || drawing_json(drawing) != drawing_json(drawing_);
  drawing_ = std::move(drawing);
  received_ = true;
  received_s_ = now_s;
}

void Viewer::take(const Input& input) {
  changed_ = true;
  if (input.kind == Input::Kind::kClose) {
    closed_ = true;
  } else if (lining_up_) {
    line_up(input);
  } else if (input.kind == Input::Kind::kKey) {
    take_key(input);
  } else if (input.kind == Input::Kind::kPress) {
    choose_unit_at(input.pointer);
  }
}

void Viewer::draw(Canvas& canvas, double now_s) {
  picture_px_ = canvas.size();
  changed_ = false;
  drawn_stale_ = is_stale(now_s);
  if (lining_up_) {
    lining_up_->draw(canvas, drawing_);
    return;
  }
  Drawing shown = drawing_;
  if (received_ && drawn_stale_) {
    shown.problem =
        "Out of date: the game has stopped.\nStart `vedette run` again and this picture will follow.";
  }
  draw_picture(canvas, projection(), shown, options_.picture);
}

PixelFromTable Viewer::projection() const {
  return projection_through(corners_.value_or(fitted()), drawing_.table_mm, picture_px_);
}

void Viewer::take_key(const Input& input) {
  if (input.key == "q" || input.key == "escape") closed_ = true;
  if (input.key == "tab") choose_next_unit(input.shift ? -1 : 1);
  if (input.key == "a") options_.picture.all = !options_.picture.all;
  if (input.key == "m") options_.picture.map = !options_.picture.map;
  if (input.key == "l" && !options_.corners_file.empty()) lining_up_.emplace(corners_.value_or(fitted()));
}

void Viewer::line_up(const Input& input) {
  lining_up_->take(input, picture_px_, fitted());
  corners_ = lining_up_->corners();
  if (input.key == "return" || input.key == "keypad enter" || input.key == "escape" || input.key == "l") {
    lining_up_.reset();
  }
  if (input.kind == Input::Kind::kKey || input.kind == Input::Kind::kRelease) {
    save_corners(options_.corners_file, *corners_);
  }
}

void Viewer::choose_next_unit(int step) {
  const auto count = static_cast<std::ptrdiff_t>(drawing_.units.size());
  if (count == 0) return;
  const DrawnUnit* shown = drawing_.find_unit(options_.picture.unit);
  if (shown == nullptr) shown = drawing_.find_unit(drawing_.focus);
  const std::ptrdiff_t next = shown == nullptr ? 0 : (shown - drawing_.units.data() + step + count) % count;
  options_.picture.unit = drawing_.units[next].id;
}

void Viewer::choose_unit_at(Vec2 pointer) {
  const PixelFromTable pixel_from_table = projection();
  const Vec2 pointer_px{pointer.x * picture_px_.x, pointer.y * picture_px_.y};
  double nearest_px = picture_px_.y / 15;
  options_.picture.unit.clear();
  for (const DrawnUnit& unit : drawing_.units) {
    for (const Outline& stand : unit.stands) {
      const double away_px = distance(pixel_from_table(at_height(centre_of(stand), 0)), pointer_px);
      if (away_px >= nearest_px) continue;
      nearest_px = away_px;
      options_.picture.unit = unit.id;
    }
  }
}

}  // namespace vedette
