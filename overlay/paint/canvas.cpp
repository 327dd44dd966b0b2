#include "overlay/paint/canvas.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include "overlay/paint/fonts.h"

namespace vedette {
namespace {

/// Text is laid out at one size and scaled, so that it measures the same in pixels and in millimetres.
constexpr double kLayoutSize = 64;

/// No label has room for more, and Pango is slow on a long paragraph.
constexpr std::size_t kLongestTextBytes = 1000;

/// Valid UTF-8, in which a name in Arabic or Hebrew does not take the English after it along: in "NAME: 2
/// hits" the colon and the 2 would otherwise go to the name's left.
std::string text_to_show(std::string_view words) {
  constexpr std::string_view kLeftToRightMark = "\xE2\x80\x8E";
  const std::unique_ptr<char, decltype(&g_free)> valid(
      g_utf8_make_valid(std::string(words.substr(0, kLongestTextBytes)).c_str(), -1), g_free);
  std::string text;
  bool leftward = false;
  for (const char* letter = valid.get(); *letter != 0; letter = g_utf8_next_char(letter)) {
    const gunichar code = g_utf8_get_char(letter);
    if (leftward && std::u32string_view(U":,;·").find(code) != std::u32string_view::npos)
      text += kLeftToRightMark;
    if (g_unichar_isalpha(code) != 0) {
      const GUnicodeScript script = g_unichar_get_script(code);
      leftward = script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW;
    }
    text.append(letter, g_utf8_next_char(letter) - letter);
  }
  return text;
}

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned int count) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), count);
  return CAIRO_STATUS_SUCCESS;
}

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
  }
}

PangoLayout* new_unhinted_layout() {
  offer_installed_fonts();
  PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  // The sentences are English, even those that begin with a name in Arabic.
  pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
  PangoLayout* layout = pango_layout_new(context);
  g_object_unref(context);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  return layout;
}

}  // namespace

struct Canvas::Cairo {
  Vec2 size;
  std::string bytes;
  // Declared after `bytes`, which a surface writes to as it is destroyed.
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context{nullptr, cairo_destroy};
  std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout{new_unhinted_layout(), g_object_unref};

  void start(cairo_surface_t* new_surface, Vec2 new_size) {
    size = new_size;
    context.reset(cairo_create(new_surface));
    cairo_surface_destroy(new_surface);
    check(cairo_status(get()));
    cairo_set_line_join(get(), CAIRO_LINE_JOIN_ROUND);
  }

  cairo_t* get() const { return context.get(); }
  cairo_surface_t* surface() const { return cairo_get_target(get()); }

  void use(Colour colour) const {
    const auto channel = [&](int shift) { return ((colour.rgb >> shift) & 0xffU) / 255.0; };
    cairo_set_source_rgba(get(), channel(16), channel(8), channel(0), colour.opacity);
  }

  void trace(std::span<const Vec2> points) const {
    cairo_new_sub_path(get());
    for (const Vec2 point : points) cairo_line_to(get(), point.x, point.y);
  }

  void stroke(const Pen& pen) const {
    const std::array<double, 2> dashes{pen.dash, pen.dash * 0.8};
    use(pen.colour);
    cairo_set_line_width(get(), pen.width);
    cairo_set_dash(get(), dashes.data(), pen.dash > 0 ? 2 : 0, 0);
    cairo_stroke(get());
  }

  /// Returns the text's box, in the units of the layout.
  PangoRectangle lay_out(std::string_view words, const Lettering& lettering) const {
    PangoFontDescription* font = pango_font_description_new();
    pango_font_description_set_family(font, lettering.serif ? "DejaVu Serif,serif" : "DejaVu Sans,sans");
    pango_font_description_set_weight(font, lettering.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, lettering.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, kLayoutSize * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font);
    pango_font_description_free(font);

    const double width = lettering.max_width / lettering.size * kLayoutSize;
    pango_layout_set_width(layout.get(), width > 0 ? pango_units_from_double(width) : -1);
    pango_layout_set_height(layout.get(), -lettering.max_lines);
    pango_layout_set_alignment(layout.get(),
                               lettering.anchor.x == 0.5 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    pango_layout_set_text(layout.get(), text_to_show(words).c_str(), -1);
    PangoRectangle box{};
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
    return box;
  }
};

Canvas::Canvas(std::unique_ptr<Cairo> cairo) : cairo_(std::move(cairo)) {}
Canvas::~Canvas() = default;
Canvas::Canvas(Canvas&& other) noexcept = default;
Canvas& Canvas::operator=(Canvas&& other) noexcept = default;

Canvas Canvas::image(int width_px, int height_px) {
  auto cairo = std::make_unique<Cairo>();
  cairo->start(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width_px, height_px),
               {static_cast<double>(width_px), static_cast<double>(height_px)});
  return Canvas(std::move(cairo));
}

Canvas Canvas::pdf(Vec2 page_mm) {
  constexpr double kPointsPerMm = 72 / kMmPerInch;
  const Vec2 page_pt = page_mm * kPointsPerMm;
  auto cairo = std::make_unique<Cairo>();
  cairo->start(cairo_pdf_surface_create_for_stream(append_bytes, &cairo->bytes, page_pt.x, page_pt.y),
               page_mm);
  // Later versions may pack the catalogue into a stream, where nothing can be added to it.
  cairo_pdf_surface_restrict_to_version(cairo->surface(), CAIRO_PDF_VERSION_1_4);
  cairo_scale(cairo->get(), kPointsPerMm, kPointsPerMm);
  return Canvas(std::move(cairo));
}

Vec2 Canvas::size() const { return cairo_->size; }

void Canvas::clear(Colour colour) {
  cairo_->use(colour);
  cairo_paint(cairo_->get());
}

void Canvas::fill(std::span<const Vec2> outline, Colour colour) {
  cairo_->trace(outline);
  cairo_->use(colour);
  cairo_fill(cairo_->get());
}

void Canvas::fill_outside(std::span<const Vec2> outline, Colour colour) {
  cairo_->trace(rectangle({}, size()));
  cairo_set_fill_rule(cairo_->get(), CAIRO_FILL_RULE_EVEN_ODD);
  fill(outline, colour);
  cairo_set_fill_rule(cairo_->get(), CAIRO_FILL_RULE_WINDING);
}

void Canvas::fill_together(std::span<const std::vector<Vec2>> outlines, Colour colour) {
  for (const std::vector<Vec2>& outline : outlines) cairo_->trace(outline);
  cairo_->use(colour);
  cairo_fill(cairo_->get());
}

void Canvas::line(std::span<const Vec2> points, const Pen& pen) {
  cairo_->trace(points);
  cairo_->stroke(pen);
}

void Canvas::line(Vec2 from, Vec2 to, const Pen& pen) { line(std::array{from, to}, pen); }

void Canvas::outline(std::span<const Vec2> points, const Pen& pen) {
  cairo_->trace(points);
  cairo_close_path(cairo_->get());
  cairo_->stroke(pen);
}

void Canvas::text(std::string_view words, Vec2 at, const Lettering& lettering) {
  const double scale = lettering.size / kLayoutSize;
  // Cairo never recovers from a matrix that cannot be inverted, or from a letter too large to draw.
  if (!std::isfinite(scale + at.x + at.y + lettering.turn_deg) || scale < 1e-3 || scale > 30) return;
  const PangoRectangle box = cairo_->lay_out(words, lettering);
  const Vec2 origin{-box.x - box.width * lettering.anchor.x, -box.y - box.height * lettering.anchor.y};
  cairo_t* context = cairo_->get();
  cairo_save(context);
  cairo_translate(context, at.x, at.y);
  cairo_rotate(context, radians(lettering.turn_deg));
  cairo_scale(context, scale, lettering.mirrored ? -scale : scale);
  cairo_translate(context, origin.x, origin.y);
  if (lettering.backing) {
    const Vec2 margin{kLayoutSize / 6, 0};
    fill(rectangle(Vec2{1.0 * box.x, 1.0 * box.y} - margin,
                   Vec2{1.0 * box.width, 1.0 * box.height} + margin * 2),
         *lettering.backing);
  }
  cairo_->use(lettering.colour);
  cairo_move_to(context, 0, 0);
  pango_cairo_show_layout(context, cairo_->layout.get());
  cairo_new_path(context);
  cairo_restore(context);
}

Vec2 Canvas::text_size(std::string_view words, const Lettering& lettering) {
  const PangoRectangle box = cairo_->lay_out(words, lettering);
  return Vec2{static_cast<double>(box.width), static_cast<double>(box.height)} *
         (lettering.size / kLayoutSize);
}

void Canvas::clip(std::span<const Vec2> outline, bool rough) {
  cairo_->trace(outline);
  if (rough) cairo_set_antialias(cairo_->get(), CAIRO_ANTIALIAS_NONE);
  cairo_clip(cairo_->get());
  cairo_set_antialias(cairo_->get(), CAIRO_ANTIALIAS_DEFAULT);
}

void Canvas::unclip() { cairo_reset_clip(cairo_->get()); }

void Canvas::end_page() { cairo_show_page(cairo_->get()); }

std::string Canvas::file_bytes() {
  check(cairo_status(cairo_->get()));
  if (cairo_surface_get_type(cairo_->surface()) == CAIRO_SURFACE_TYPE_IMAGE) {
    cairo_->bytes.clear();
    check(cairo_surface_write_to_png_stream(cairo_->surface(), append_bytes, &cairo_->bytes));
  } else {
    cairo_surface_finish(cairo_->surface());
  }
  return cairo_->bytes;
}

std::span<std::uint32_t> Canvas::pixels() {
  cairo_surface_flush(cairo_->surface());
  return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(cairo_->surface())),
          static_cast<std::size_t>(size().x * size().y)};
}

}  // namespace vedette
