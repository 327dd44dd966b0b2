#include "record/battle_map.h"

#include <algorithm>

#include "overlay/map.h"
#include "overlay/what_to_draw.h"

namespace vedette {
namespace {

constexpr double kWidth = 1000;
constexpr double kBorder = 2;
constexpr double kKeyHeight = 36;
constexpr Colour kInk{0x2b2620};
constexpr Colour kFire{0xa01818};

double units_per_mm(const Game& game) { return (kWidth - 2 * kBorder) / game.table.width_mm; }

/// The unit as it would be drawn at these poses, even if it has since left the game.
std::optional<DrawnUnit> unit_at(const Scenario& scenario, const std::string& id,
                                 const std::vector<StandPose>& stands) {
  GameState state = opening_state(scenario);
  for (UnitState& unit : state.units) unit.status = UnitStatus::kInPlay;
  const Drawing drawing = map_drawing(scenario, state, stands);
  const DrawnUnit* unit = drawing.find_unit(id);
  return unit != nullptr ? std::optional(*unit) : std::nullopt;
}

/// How far a unit's stands reach from its centre in a direction.
double reach_mm(const DrawnUnit& unit, Vec2 along) {
  const Vec2 centre = centre_of(unit);
  double reach = 0;
  for (const Outline& stand : unit.stands) {
    for (const Vec2 corner : stand) {
      // Only the corners that flank the line, or a long unit met at a slant would be stopped short of.
      if (std::abs(cross(along, corner - centre)) < 45) reach = std::max(reach, dot(corner - centre, along));
    }
  }
  return reach;
}

/// From the centre of one to the edge of the other, bending so as to arrive on `arriving`.
Outline path_between(const DrawnUnit& start, const DrawnUnit& end, Vec2 arriving) {
  const Vec2 from = centre_of(start);
  const Vec2 to = centre_of(end) - arriving * (reach_mm(end, arriving * -1) + 3);
  if (dot(to - from, arriving) < 12) return {};
  const Vec2 bend = to - arriving * (distance(from, to) / 2);
  Outline path;
  for (int step = 0; step <= 12; ++step) {
    const double share = step / 12.0;
    path.push_back(from * ((1 - share) * (1 - share)) + bend * (2 * share * (1 - share)) +
                   to * (share * share));
  }
  return path;
}

struct Caption {
  std::string words;
  Vec2 place;
  Colour colour;
};

std::optional<Caption> draw_move(TablePainter& painter, const Scenario& scenario, const Move& move) {
  const std::optional<DrawnUnit> start = unit_at(scenario, move.unit, move.from);
  const std::optional<DrawnUnit> end = unit_at(scenario, move.unit, move.to);
  if (!start || !end) return std::nullopt;
  const Colour colour = side_colour(start->side, MapStyle::kPaper);
  for (const Outline& stand : start->stands) {
    painter.fill(stand, colour.faded(0.12));
    painter.outline(stand, {colour.faded(0.7), 1.5, 5});
  }
  // An advance curves into the unit's new facing; a retreat or a sidestep is drawn straight.
  const Vec2 straight = direction(heading_of(centre_of(*end) - centre_of(*start)));
  const Vec2 facing = direction(end->front.heading_deg);
  const Vec2 arriving = dot(straight, facing) > 0.6 ? facing : straight;
  Outline path = path_between(*start, *end, arriving);
  if (!path.empty()) {
    const Vec2 tip = path.back();
    const double head_mm = std::min(26 * painter.scale(), distance(path.front(), tip));
    painter.keep_labels_off(path);
    painter.fill(arrowhead(tip - arriving, tip, head_mm), colour);
    std::erase_if(path, [&](Vec2 point) { return distance(point, tip) < head_mm; });
    path.push_back(tip - arriving * (head_mm * 0.9));
    painter.line(path, {colour, 8});
  }
  return Caption{scenario.length_text(move.distance_mm), (centre_of(*start) + centre_of(*end)) / 2, colour};
}

void draw_volley(TablePainter& painter, const Scenario& scenario, const Snapshot& position,
                 const RecordedEvent& volley) {
  const std::optional<DrawnUnit> shooter = unit_at(scenario, volley.unit, position.stands);
  const std::optional<DrawnUnit> target = unit_at(scenario, volley.target, position.stands);
  if (!shooter || !target) return;
  const Vec2 along = direction(heading_of(centre_of(*target) - centre_of(*shooter)));
  const Outline line{centre_of(*shooter), centre_of(*target) - along * reach_mm(*target, along * -1)};
  painter.keep_labels_off(line);
  painter.arrow(line[0], line[1], {kFire, 3, 8}, 20);
}

/// The scale bar and the sides' colours, under the map.
void draw_key(Canvas& canvas, const Scenario& scenario) {
  const bool in_inches = scenario.length_text(0).ends_with('"');
  const double step_mm = in_inches ? 3 * kMmPerInch : 50;
  const double step = step_mm * units_per_mm(scenario.game());
  const Lettering lettering{.colour = kInk, .size = 13, .anchor = {0, 0.5}, .max_width = 150};
  Vec2 place{kBorder, canvas.size().y - kKeyHeight / 2};
  for (int block = 0; block < 4; ++block) {
    const Outline box = rectangle(place - Vec2{0, 3}, {step, 6});
    canvas.fill(box, block % 2 == 0 ? kInk : kWhite);
    canvas.outline(box, {kInk, 0.8});
    place.x += step;
  }
  canvas.text(scenario.length_text(4 * step_mm), place + Vec2{8, 0}, lettering);
  place.x += 100;
  for (std::size_t side = 0; side < scenario.sides().size(); ++side) {
    canvas.fill(rectangle(place - Vec2{0, 6}, {24, 12}),
                side_colour(static_cast<int>(side), MapStyle::kPaper));
    canvas.text(scenario.sides()[side], place + Vec2{30, 0}, lettering);
    place.x += 54 + canvas.text_size(scenario.sides()[side], lettering).x;
  }
}

}  // namespace

Vec2 battle_map_size(const Game& game) {
  return {kWidth, std::ceil(game.table.depth_mm * units_per_mm(game) + 2 * kBorder + kKeyHeight)};
}

void draw_battle_map(Canvas& canvas, const Scenario& scenario, const Snapshot& position, const Turn& turn) {
  draw_key(canvas, scenario);
  const Drawing drawing = map_drawing(scenario, position.state, position.stands);
  const double scale = units_per_mm(scenario.game());
  const auto to_canvas = [&](Vec3 point) {
    return Vec2{kBorder + point.x * scale, kBorder + (drawing.table_mm.y - point.y) * scale};
  };
  TablePainter painter(canvas, to_canvas, drawing, TablePainter::Lines::kStraight);
  painter.outline(rectangle({}, drawing.table_mm), {kInk, 5});
  painter.clip(rectangle({}, drawing.table_mm));
  draw_ground(painter, drawing, MapStyle::kPaper);

  std::vector<Caption> captions;
  for (const Move& move : turn.moves) {
    if (std::optional<Caption> caption = draw_move(painter, scenario, move)) captions.push_back(*caption);
  }
  for (const RecordedEvent& event : turn.events) {
    if (event.kind == "volley") draw_volley(painter, scenario, position, event);
  }
  draw_blocks(painter, drawing, MapStyle::kPaper);
  for (const Caption& caption : captions) {
    painter.label(caption.words, caption.place, {.colour = caption.colour, .size = 18}, 70);
  }
  draw_names(painter, drawing, MapStyle::kPaper);
}

}  // namespace vedette
