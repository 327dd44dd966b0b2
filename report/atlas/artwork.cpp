#include "report/atlas/artwork.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "model/rounding.h"
#include "platform/per_thread.h"

namespace vedette {
namespace {

constexpr double kHaloShare = 0.13;  ///< Of the letters' size.

Lettering lettering_of(const Typeface& face, double scale) {
  Lettering lettering{.colour = face.colour,
                      .size = face.size * scale,
                      .bold = face.bold,
                      .serif = true,
                      .anchor = {face.anchor, 0.5},
                      .turn_deg = face.turn_deg};
  lettering.italic = face.italic;
  return lettering;
}

double tenths_of(double value) { return rounded_to(value, 10); }

std::string paint_attributes(std::string_view name, const Colour& colour) {
  return fmt::format(" {}=\"#{:06x}\"{}", name, colour.rgb,
                     colour.opacity < 1 ? fmt::format(" {}-opacity=\"{:.2}\"", name, colour.opacity) : "");
}

std::string style_attributes(const std::optional<Colour>& fill, const std::optional<Pen>& pen) {
  std::string style = fill ? paint_attributes("fill", *fill) : " fill=\"none\"";
  if (!pen) return style;
  style += fmt::format("{} stroke-width=\"{:.3}\"", paint_attributes("stroke", pen->colour), pen->width);
  return pen->dash > 0 ? style + fmt::format(" stroke-dasharray=\"{:.3} {:.3}\"", pen->dash, pen->dash * 0.8)
                       : style;
}

std::string text_element(const std::string& words, Vec2 at, const Typeface& face) {
  std::string style = paint_attributes("fill", face.colour);
  if (face.anchor > 0) style += face.anchor < 1 ? " text-anchor=\"middle\"" : " text-anchor=\"end\"";
  if (face.bold) style += " font-weight=\"bold\"";
  if (face.italic) style += " font-style=\"italic\"";
  if (face.halo)
    style += fmt::format(R"({} stroke-width="{:.2}" paint-order="stroke")",
                         paint_attributes("stroke", *face.halo), 2 * kHaloShare * face.size);
  if (face.turn_deg != 0)
    style +=
        fmt::format(" transform=\"rotate({:.0f} {} {})\"", face.turn_deg, tenths_of(at.x), tenths_of(at.y));
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)", tenths_of(at.x),
                     tenths_of(at.y + 0.35 * face.size), tenths_of(face.size), style, escaped_html(words));
}

}  // namespace

void Artwork::shape(std::vector<Vec2> outline, std::optional<Colour> fill, std::optional<Pen> edge) {
  if (outline.size() > 2) parts_.emplace_back(Figure{std::move(outline), 0, true, fill, edge});
}

void Artwork::disc(Vec2 centre, double radius, std::optional<Colour> fill, std::optional<Pen> edge) {
  parts_.emplace_back(Figure{{centre}, radius, true, fill, edge});
}

void Artwork::line(std::vector<Vec2> points, const Pen& pen) {
  if (points.size() > 1) parts_.emplace_back(Figure{std::move(points), 0, false, {}, pen});
}

void Artwork::text(std::string words, Vec2 at, const Typeface& face) {
  std::ranges::replace_if(
      words, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  parts_.emplace_back(MapText{std::move(words), at, face});
}

void Artwork::add(const Artwork& other) {
  parts_.insert(parts_.end(), other.parts_.begin(), other.parts_.end());
}

void Artwork::place(std::shared_ptr<const Artwork> other, double scale, Vec2 offset, std::string id) {
  parts_.emplace_back(Inset{std::move(other), scale, offset, std::move(id)});
}

std::string Artwork::Inset::svg_element(bool by_id) const {
  const std::string transform = fmt::format(R"svg(transform="translate({} {}) scale({:.4f})")svg",
                                            tenths_of(offset.x), tenths_of(offset.y), scale);
  return by_id && !id.empty() ? fmt::format(R"(<use href="#{}" {}/>)", id, transform)
                              : fmt::format("<g {}>{}</g>", transform, art->svg_elements(by_id));
}

std::string Artwork::svg_elements(bool by_id) const {
  std::string svg;
  std::string open_style;  // Of the last element, if it is a path of lines to which more can be added.
  for (const auto& part : parts_) {
    const auto* figure = std::get_if<Figure>(&part);
    const std::string style = figure != nullptr ? style_attributes(figure->fill, figure->pen) : "";
    if (const auto* inset = std::get_if<Inset>(&part)) {
      svg += inset->svg_element(by_id);
    } else if (figure == nullptr) {
      const auto& inscription = std::get<MapText>(part);
      svg += text_element(inscription.words, inscription.at, inscription.face);
    } else if (figure->radius > 0) {
      svg += fmt::format(R"(<circle cx="{}" cy="{}" r="{}"{}/>)", tenths_of(figure->points[0].x),
                         tenths_of(figure->points[0].y), tenths_of(figure->radius), style);
    } else {
      if (style == open_style) svg.resize(svg.size() - 3);
      svg += style == open_style ? "M" : "<path" + style + " d=\"M";
      for (const Vec2 point : figure->points)
        fmt::format_to(std::back_inserter(svg), "{} {} ", tenths_of(point.x), tenths_of(point.y));
      svg += figure->closed ? "Z\"/>" : "\"/>";
    }
    open_style = figure != nullptr && figure->radius == 0 && !figure->fill ? style : "";
  }
  return svg;
}

void Artwork::paint(Canvas& canvas, double scale, Vec2 offset) const {
  for (const auto& part : parts_) {
    if (const auto* inset = std::get_if<Inset>(&part)) {
      inset->art->paint(canvas, scale * inset->scale, offset + inset->offset * scale);
      continue;
    }
    if (const auto* inscription = std::get_if<MapText>(&part)) {
      const Lettering lettering = lettering_of(inscription->face, scale);
      Lettering halo = lettering;
      halo.colour = inscription->face.halo.value_or(kAtlasPaper);
      for (int spoke = 0; inscription->face.halo && spoke < 8; ++spoke) {
        canvas.text(inscription->words,
                    offset + inscription->at * scale + direction(45 * spoke) * (kHaloShare * lettering.size),
                    halo);
      }
      canvas.text(inscription->words, offset + inscription->at * scale, lettering);
      continue;
    }
    const auto& figure = std::get<Figure>(part);
    std::vector<Vec2> points =
        figure.radius > 0 ? arc_points(figure.points[0], figure.radius) : figure.points;
    for (Vec2& point : points) point = offset + point * scale;
    if (figure.fill) canvas.fill(points, *figure.fill);
    if (!figure.pen) continue;
    const Pen pen{figure.pen->colour, figure.pen->width * scale, figure.pen->dash * scale};
    figure.closed ? canvas.outline(points, pen) : canvas.line(points, pen);
  }
}

std::string png_of(const Plate& plate) {
  const double scale = plate.size.x > 500 ? 1.6 : 2.5;
  Canvas canvas =
      Canvas::image(static_cast<int>(plate.size.x * scale), static_cast<int>(plate.size.y * scale));
  plate.art.paint(canvas, scale);
  return canvas.file_bytes();
}

Vec2 inscription_size(const std::string& words, const Typeface& face) {
  // The same few names are on every map of a game.
  constexpr std::size_t kMostRemembered = 4096;
  struct Measured {
    Canvas ruler = Canvas::image(1, 1);
    std::map<std::tuple<std::string, bool, bool>, Vec2> sizes;
  };
  auto& [ruler, sizes] = per_thread<Measured>();
  if (sizes.size() > kMostRemembered) sizes.clear();
  const auto [entry, is_new] = sizes.try_emplace({words, face.bold, face.italic});
  if (is_new) entry->second = ruler.text_size(words, lettering_of(face, 1)) / face.size;
  return entry->second * face.size;
}

std::string svg_of(const Plate& plate, bool by_id) {
  return svg_of({}, plate.size, plate.description, plate.art.svg_elements(by_id));
}

std::string svg_of(Vec2 corner, Vec2 size, const std::string& description, const std::string& elements) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {1} {2} {3}" width="{2}" height="{3}" role="img" aria-label="{4}" )"
      R"(font-family="Georgia,'DejaVu Serif',serif" stroke-linejoin="round">{5}</svg>)",
      tenths_of(corner.x), tenths_of(corner.y), tenths_of(size.x), tenths_of(size.y),
      escaped_html(description), elements);
}

std::string escaped_html(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array kEntities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string html;
  for (const char letter : text) {
    const std::size_t special = kSpecial.find(letter);
    if (special != std::string_view::npos) {
      html += kEntities[special];
    } else {
      html += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? ' ' : letter;
    }
  }
  return html;
}

std::vector<Vec2> rounded(std::span<const Vec2> points, double radius, bool closed) {
  constexpr int kSteps = 5;
  std::vector<Vec2> line;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 corner = points[index];
    const auto towards = [&](Vec2 other) {
      return corner + (other - corner) * std::min(0.5, radius / std::max(distance(corner, other), 1e-6));
    };
    const Vec2 from = towards(points[(index + points.size() - 1) % points.size()]);
    const Vec2 to = towards(points[(index + 1) % points.size()]);
    if ((!closed && (index == 0 || index + 1 == points.size())) || distance(from, to) < 3) {
      line.push_back(corner);
      continue;
    }
    for (int step = 0; step <= kSteps; ++step) {
      const double share = 1.0 * step / kSteps;
      const Vec2 point =
          from * ((1 - share) * (1 - share)) + corner * (2 * share * (1 - share)) + to * (share * share);
      if (line.empty() || distance(line.back(), point) > 0.01) line.push_back(point);
    }
  }
  return line;
}

std::vector<Vec2> evenly_along(std::span<const Vec2> points, double step, bool closed) {
  constexpr double kMostSteps = 2000;
  std::vector<Vec2> line(points.begin(), points.end());
  if (line.size() < 2) return line;
  if (closed) line.push_back(line.front());
  double whole = 0;
  for (std::size_t index = 1; index < line.size(); ++index) whole += distance(line[index - 1], line[index]);
  const int steps = static_cast<int>(std::clamp(std::round(whole / step), 1.0, kMostSteps));
  std::vector<Vec2> even;
  double passed = 0;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const double leg = distance(line[index - 1], line[index]);
    while (std::ssize(even) < steps && whole * static_cast<double>(even.size()) / steps < passed + leg) {
      even.push_back(line[index - 1] +
                     (line[index] - line[index - 1]) *
                         ((whole * static_cast<double>(even.size()) / steps - passed) / leg));
    }
    passed += leg;
  }
  if (!closed) even.push_back(line.back());
  return even;
}

}  // namespace vedette
