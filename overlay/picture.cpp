#include "overlay/picture.h"

#include <algorithm>
#include <set>

#include "overlay/map.h"
#include "overlay/table_painter.h"

namespace vedette {
namespace {

constexpr Colour kWarning{0xffff66};
/// Dark around each black square: its white rim, and the error of a projector lined up by hand.
constexpr double kDarkMarginMm = 8;

Colour light_of(const DrawnUnit& unit) { return side_colour(unit.side, MapStyle::kNight); }

bool fires_all_round(const DrawnUnit& unit) { return unit.half_arc_deg >= 180; }

/// Where an edge of the arc meets a band's limit. The two have different centres in some rule sets.
Vec2 band_corner(const DrawnUnit& unit, double turn_deg, double range_mm) {
  const Vec2 along = direction(unit.front.heading_deg + turn_deg);
  const Vec2 offset = unit.front.position_mm - unit.measuring_point_mm;
  const double aside = cross(along, offset);
  const double ahead = std::sqrt(std::max(0.0, range_mm * range_mm - aside * aside)) - dot(along, offset);
  return unit.front.position_mm + along * std::max(0.0, ahead);
}

/// A band's limit, from the right edge of the arc to the left.
Outline band_line(const DrawnUnit& unit, double range_mm) {
  if (fires_all_round(unit)) return arc_points(unit.measuring_point_mm, range_mm);
  const double right_deg =
      heading_of(band_corner(unit, -unit.half_arc_deg, range_mm) - unit.measuring_point_mm);
  const double left_deg =
      heading_of(band_corner(unit, unit.half_arc_deg, range_mm) - unit.measuring_point_mm);
  return arc_points(unit.measuring_point_mm, range_mm, right_deg,
                    right_deg + wrap_heading_deg(left_deg - right_deg));
}

void draw_arc(TablePainter& painter, const DrawnUnit& unit, bool bright) {
  if (unit.bands.empty()) return;
  const Pen pen{light_of(unit).faded(bright ? 1 : 0.55), bright ? 3.0 : 1.8};
  for (const Limit& band : unit.bands) {
    Outline line = band_line(unit, band.distance_mm);
    painter.line(line, pen);
    if (!fires_all_round(unit)) line.push_back(unit.front.position_mm);
    // The washes add up, so each nearer band is brighter.
    if (bright) painter.fill(line, pen.colour.faded(0.09));
  }
  if (fires_all_round(unit)) return;
  for (const double turn_deg : {-unit.half_arc_deg, unit.half_arc_deg}) {
    painter.line(unit.front.position_mm, band_corner(unit, turn_deg, unit.bands.back().distance_mm), pen);
  }
}

/// Only the start of each edge, which is enough to sight along.
void draw_arc_stub(TablePainter& painter, const DrawnUnit& unit) {
  if (unit.bands.empty() || fires_all_round(unit)) return;
  const auto end = [&](double turn_deg) {
    return unit.front.position_mm + direction(unit.front.heading_deg + turn_deg) * (60 * painter.scale());
  };
  painter.line(Outline{end(-unit.half_arc_deg), unit.front.position_mm, end(unit.half_arc_deg)},
               {light_of(unit).faded(0.6), 1.8});
}

/// A lane as wide as the unit: any other way would cost a wheel.
void draw_charge_reach(TablePainter& painter, const DrawnUnit& unit, bool bright) {
  if (unit.charge.empty()) return;
  const Pen pen{kWhite.faded(bright ? 0.95 : 0.45), bright ? 2.5 : 1.6, 9};
  const double half = unit.frontage_mm / 2;
  for (const double side : {-half, half}) {
    painter.line(unit.front.to_table({side, 0}), unit.front.to_table({side, unit.charge.back().distance_mm}),
                 pen);
  }
  for (const Limit& reach : unit.charge) {
    painter.line(unit.front.to_table({-half, reach.distance_mm}),
                 unit.front.to_table({half, reach.distance_mm}), pen);
  }
}

void label_limits(TablePainter& painter, const DrawnUnit& unit, Vec2 table_mm) {
  const Outline table = rectangle({}, table_mm);
  Lettering lettering{.colour = light_of(unit), .size = 16, .backing = kBlack};
  for (const Limit& band : unit.bands) {
    // Along the line from one end, since the targets' labels crowd the middle.
    for (const Vec2 point : band_line(unit, band.distance_mm)) {
      if (encloses(table, point) && painter.label(band.label, point, lettering, 12)) break;
    }
  }
  lettering.colour = kWhite;
  for (const Limit& reach : unit.charge) {
    painter.label(reach.label, unit.front.to_table({0, reach.distance_mm}), lettering, 40);
  }
}

/// All of the focus's threats, every enfilade, and each other unit's best shot; the weightiest first.
std::vector<const Threat*> threats_to_show(const Drawing& drawing, const std::string& focus) {
  std::vector<const Threat*> shown;
  std::set<std::string> shooters;
  for (const Threat& threat : drawing.threats) {
    const bool best_shot = threat.kind == Threat::Kind::kFire && shooters.insert(threat.from).second;
    const bool wanted = threat.from == focus || threat.enfilade || best_shot;
    if (wanted && drawing.find_unit(threat.from) != nullptr) shown.push_back(&threat);
  }
  std::stable_sort(shown.begin(), shown.end(), [&](const Threat* one, const Threat* other) {
    return std::pair(one->enfilade, one->from == focus) > std::pair(other->enfilade, other->from == focus);
  });
  return shown;
}

Colour colour_of(const Threat& threat, const Drawing& drawing) {
  if (threat.enfilade) return kWarning;
  if (threat.kind == Threat::Kind::kCharge) return kWhite;
  return light_of(*drawing.find_unit(threat.from)).faded(threat.kind == Threat::Kind::kFire ? 1 : 0.7);
}

void draw_threat(TablePainter& painter, const Threat& threat, const Drawing& drawing, bool bright) {
  const Colour colour = colour_of(threat, drawing);
  if (bright || threat.enfilade) painter.keep_labels_off(std::array{threat.from_mm, threat.to_mm});
  if (threat.enfilade) {
    painter.arrow(threat.from_mm, threat.to_mm, {colour, 5}, 28);
    if (const DrawnUnit* target = drawing.find_unit(threat.to)) {
      for (const Outline& stand : target->stands) painter.outline(stand, {colour, 5});
    }
  } else if (threat.kind == Threat::Kind::kFire) {
    painter.arrow(threat.from_mm, threat.to_mm, {colour.faded(bright ? 1 : 0.75), bright ? 3.5 : 1.8}, 16);
  } else {
    painter.arrow(threat.from_mm, threat.to_mm, {colour, 2, threat.kind == Threat::Kind::kCharge ? 9.0 : 3.0},
                  12);
  }
}

void label_threat(TablePainter& painter, const Threat& threat, const Drawing& drawing, bool bright) {
  const std::string words = (threat.enfilade ? "⚠ ENFILADE\n" : "") + threat.label +
                            (threat.too_close ? "\ntoo close to call" : "");
  const Lettering lettering{
      .colour = colour_of(threat, drawing), .size = bright ? 17.0 : 15.0, .bold = bright, .backing = kBlack};
  // The focus's lines fan out, so its labels go by the targets. The others' stay by the shooter, and to its
  // right, since its target often shoots back along the same line.
  const Vec2 line = threat.to_mm - threat.from_mm;
  const double along = bright ? 0.7 : std::min(0.5, 80 * painter.scale() / std::max(length(line), 1.0));
  const Vec2 aside = right_of(direction(heading_of(line))) * (bright ? 0 : 25 * painter.scale());
  painter.point_out(words, threat.from_mm + line * along + aside, lettering, bright ? 170 : 70);
}

void draw_notices(TablePainter& painter, const Drawing& drawing) {
  const double line_mm = 26 * painter.scale();
  Vec2 place{drawing.table_mm.x * 0.27, line_mm};
  if (!drawing.heading.empty()) {
    painter.label(drawing.heading, {drawing.table_mm.x * 0.27, drawing.table_mm.y - line_mm},
                  {.colour = kWhite, .size = 20, .bold = true, .max_width = 700, .backing = kBlack}, 200);
  }
  for (const std::string& notice : drawing.notices) {
    painter.label(notice, place,
                  {.colour = kWhite, .size = 17, .max_width = 760, .max_lines = 3, .backing = kBlack}, 300);
    place.y += line_mm;
  }
}

void draw_play(TablePainter& painter, const Drawing& drawing, const PictureOptions& options) {
  const DrawnUnit* chosen = drawing.find_unit(options.unit);
  const DrawnUnit* focus = chosen != nullptr ? chosen : drawing.find_unit(drawing.focus);
  const std::string focus_id = focus != nullptr ? focus->id : "";
  for (const DrawnUnit& unit : drawing.units) {
    if (&unit == focus || options.all) {
      draw_arc(painter, unit, &unit == focus);
      draw_charge_reach(painter, unit, &unit == focus);
    } else {
      draw_arc_stub(painter, unit);
    }
  }
  if (options.map) draw_blocks(painter, drawing, MapStyle::kNight);
  // The outlines show at a glance which stands are being followed.
  for (const DrawnUnit& unit : drawing.units) {
    const Pen pen = &unit == focus ? Pen{light_of(unit), 3} : Pen{light_of(unit).faded(0.6), 1.5};
    for (const Outline& stand : unit.stands) painter.outline(stand, pen);
  }

  const std::vector<const Threat*> threats = threats_to_show(drawing, focus_id);
  for (const Threat* threat : threats) draw_threat(painter, *threat, drawing, threat->from == focus_id);
  for (const Threat* threat : threats) {
    label_threat(painter, *threat, drawing, threat->enfilade || threat->from == focus_id);
  }
  if (focus != nullptr) label_limits(painter, *focus, drawing.table_mm);
  draw_notices(painter, drawing);
  if (options.map) {
    draw_names(painter, drawing, MapStyle::kNight);
  } else if (focus != nullptr) {
    painter.label(focus->name, centre_of(*focus) - direction(focus->front.heading_deg) * 30,
                  {.colour = light_of(*focus), .size = 18, .bold = true, .max_width = 300, .backing = kBlack},
                  150);
  }
}

void draw_problem(TablePainter& painter, const Drawing& drawing) {
  const Outline table = rectangle({}, drawing.table_mm);
  painter.fill(table, kBlack.faded(0.75));
  painter.outline(table, {kWarning, 14, 50});
  painter.text(drawing.problem, drawing.table_mm / 2,
               {.colour = kWarning,
                .size = 38,
                .bold = true,
                .max_width = 0.75 * drawing.table_mm.x / painter.scale(),
                .max_lines = 8,
                .backing = kBlack});
}

void darken_markers(TablePainter& painter, const Drawing& drawing) {
  for (Outline marker : drawing.markers) {
    const Vec2 centre = centre_of(marker);
    for (Vec2& corner : marker) {
      corner = corner + direction(heading_of(corner - centre)) * (kDarkMarginMm * std::numbers::sqrt2);
    }
    painter.fill(marker, kBlack);
  }
}

}  // namespace

void draw_picture(Canvas& canvas, const PixelFromTable& pixel_from_table, const Drawing& drawing,
                  const PictureOptions& options) {
  canvas.clear(kBlack);
  TablePainter painter(canvas, pixel_from_table, drawing, TablePainter::Lines::kDraped);
  painter.clip(rectangle({}, drawing.table_mm));
  if (options.map) draw_ground(painter, drawing, MapStyle::kNight);
  draw_play(painter, drawing, options);
  if (!drawing.problem.empty()) draw_problem(painter, drawing);
  if (!options.map) darken_markers(painter, drawing);
}

}  // namespace vedette
