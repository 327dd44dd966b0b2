#include "overlay/screen/viewer.h"

#include "files/json_build.h"
#include "model/error.h"
#include "overlay/paint/dot_picture.h"
#include "overlay/paint/map.h"
#include "wire/drawing_json.h"

namespace vedette {

Viewer::Viewer(ViewerOptions options)
    : options_(std::move(options)), alignment_(options_.corners_file, options_.projector_file) {
  drawing_.problem = "Waiting for the game: start it with `vedette run`.";
  if (!options_.corners_file.empty() && !alignment_.is_set()) {
    drawing_.problem += "\nFirst run `vedette calibrate projector`, or press L.";
  }
}

void Viewer::receive(Drawing drawing, double now_s) {
  // A unit that is moved or pointed at takes over from one that was chosen here.
  if (received_ && (drawing.focus != drawing_.focus || (drawing.asked && !drawing_.asked))) {
    options_.picture.unit.clear();
  }
  std::string json = json_line(drawing_json(drawing));
  changed_ = changed_ || json != drawing_json_;
  drawing_json_ = std::move(json);
  drawing_ = std::move(drawing);
  received_ = true;
  received_s_ = now_s;
  just_calibrated_ = false;
}

void Viewer::show_pattern(const DotPattern& pattern, double now_s) {
  constexpr double kPatienceS = 10;  // The calibrator is silent while it thinks.
  changed_ = changed_ || pattern_ != pattern;
  pattern_ = pattern;
  pattern_until_s_ = now_s + kPatienceS;
  lining_up_.reset();
}

void Viewer::end_patterns() { pattern_.reset(); }

void Viewer::use_projector(const Projector& projector, Drawing table) {
  drawing_ = std::move(table);
  drawing_json_.clear();
  just_calibrated_ = changed_ = true;
  alignment_.use(projector);
  alignment_.save();
}

bool Viewer::needs_drawing(double now_s) const {
  return changed_ || has_lost_game(now_s) != drawn_stale_ || is_calibrating(now_s) != drawn_pattern_;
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
  drawn_stale_ = has_lost_game(now_s);
  drawn_pattern_ = is_calibrating(now_s);
  if (drawn_pattern_) return draw_pattern(canvas, *pattern_);
  try {
    draw_table(canvas);
  } catch (const InputError& error) {
    // Through the plainest projection, in case the calibration was to blame.
    const Drawing blank{.problem = error.what()};
    draw_picture(canvas, PictureAlignment({}, {}).projection(blank.table_mm, picture_px_), blank, {});
  }
}

void Viewer::draw_table(Canvas& canvas) const {
  if (lining_up_) return lining_up_->draw(canvas, drawing_);
  if (just_calibrated_) return draw_outlines(canvas, projection(), drawing_);
  if (!drawn_stale_) return draw_picture(canvas, projection(), drawing_, options_.picture);
  Drawing shown = drawing_;
  shown.problem =
      "Out of date: the game has stopped.\nStart `vedette run` again and this picture will follow.";
  draw_picture(canvas, projection(), shown, options_.picture);
}

void Viewer::take_key(const Input& input) {
  if (input.key == "q" || input.key == "escape") closed_ = true;
  if (input.key == "tab") choose_next_unit(input.shift ? -1 : 1);
  if (input.key == "a") options_.picture.all = !options_.picture.all;
  if (input.key == "m") options_.picture.map = !options_.picture.map;
  if (input.key == "l" && !options_.corners_file.empty() && !drawn_pattern_) {
    lining_up_.emplace(alignment_.corners(drawing_.table_mm, picture_px_));
  }
}

void Viewer::line_up(const Input& input) {
  const Corners before = lining_up_->corners();
  lining_up_->take(input, picture_px_, fitted_corners(drawing_.table_mm, picture_px_));
  // Only to look at the grid does not throw a calibration away.
  if (lining_up_->corners() != before) alignment_.use(lining_up_->corners());
  if (input.key == "return" || input.key == "keypad enter" || input.key == "escape" || input.key == "l") {
    lining_up_.reset();
  }
  const bool is_at_rest = input.kind == Input::Kind::kKey || input.kind == Input::Kind::kRelease;
  if (is_at_rest && !alignment_.projector()) alignment_.save();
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
