#include "overlay/marker_sheet.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "overlay/canvas.h"

namespace vedette {
namespace {

constexpr double kMarginMm = 12;  // Home printers cannot reach the paper's edge.
constexpr double kHeaderMm = 18;
constexpr double kFooterMm = 18;
constexpr double kArrowMm = 6;     // Above each marker.
constexpr double kCaptionMm = 13;  // Below it.
constexpr double kGapMm = 5;
constexpr double kNarrowestCaptionMm = 25;
constexpr Colour kGrey{0x606060};

/// One marker to cut out, and the words around it.
struct Cutout {
  int id = 0;
  double size_mm = 0;
  double rim_mm = 0;
  std::string name;
  std::string detail;
  std::string arrow_to;
  bool mark_centre = false;
  int page = 0;
  Vec2 corner_mm;

  double side_mm() const { return size_mm + 2 * rim_mm; }
  Vec2 room_mm() const {
    return {std::max(side_mm(), kNarrowestCaptionMm) + kGapMm, kArrowMm + side_mm() + kCaptionMm};
  }
};

double cell_mm(double marker_mm, const Dictionary& dictionary) { return marker_mm / (dictionary.side + 2); }

double full_rim_mm(double marker_mm, const Dictionary& dictionary) {
  return std::max(cell_mm(marker_mm, dictionary), marker_mm / 10);
}

std::string edge_ahead(double heading_deg) {
  const std::array<const char*, 4> edges{"right edge", "far edge", "left edge", "near edge"};
  for (std::size_t quarter = 0; quarter < edges.size(); ++quarter) {
    if (std::abs(turn_deg(heading_deg, 90.0 * quarter)) < 0.5) return edges[quarter];
  }
  return fmt::format("heading {:g}°", heading_deg);
}

std::vector<Cutout> cutouts_of(const Game& game, const Dictionary& dictionary) {
  std::vector<Cutout> cutouts;
  for (const Unit& unit : game.units) {
    int number = 0;
    for (const Stand& stand : unit.stands) {
      const std::string detail = fmt::format("{} of {} · id {}", ++number, unit.stands.size(), stand.marker);
      cutouts.push_back(
          {stand.marker, stand.marker_mm, marker_rim_mm(stand, dictionary), unit.name, detail, "front"});
    }
  }
  for (const TableMarker& marker : game.table.markers) {
    const std::string place = fmt::format("centre {:g} mm from left, {:g} mm from near edge",
                                          marker.pose.position_mm.x, marker.pose.position_mm.y);
    cutouts.push_back({marker.id, marker.size_mm, full_rim_mm(marker.size_mm, dictionary),
                       fmt::format("Table marker {}", marker.id), place, edge_ahead(marker.pose.heading_deg),
                       true});
  }
  return cutouts;
}

/// Sets each cutout's page and corner, in rows.
void lay_out(std::vector<Cutout>& cutouts, Vec2 page_mm) {
  const Vec2 first{kMarginMm - kGapMm / 2, kMarginMm + kHeaderMm};
  const Vec2 last{page_mm.x - first.x, page_mm.y - kMarginMm - kFooterMm};
  Vec2 next = first;
  double row_mm = 0;
  int page = 0;
  for (Cutout& cutout : cutouts) {
    const Vec2 room = cutout.room_mm();
    if (room.x > last.x - first.x || room.y > last.y - first.y) {
      throw InputError(fmt::format(
          "Marker {} is {:g} mm wide and does not fit on the paper; make it smaller in the game file.",
          cutout.id, cutout.size_mm));
    }
    if (next.x + room.x > last.x) next = {first.x, next.y + std::exchange(row_mm, 0)};
    if (next.y + room.y > last.y) {
      next = first;
      row_mm = 0;
      ++page;
    }
    cutout.page = page;
    cutout.corner_mm = next;
    next.x += room.x;
    row_mm = std::max(row_mm, room.y);
  }
}

void draw_pattern(Canvas& canvas, const Dictionary& dictionary, const Cutout& cutout, Vec2 centre) {
  const double cell = cell_mm(cutout.size_mm, dictionary);
  const Vec2 corner = centre - Vec2{cutout.size_mm, cutout.size_mm} / 2;
  std::vector<std::vector<Vec2>> black_cells;
  for (int row = -1; row <= dictionary.side; ++row) {
    for (int column = -1; column <= dictionary.side; ++column) {
      const bool border = std::min(row, column) < 0 || std::max(row, column) == dictionary.side;
      if (border || !dictionary.is_white(cutout.id, row, column)) {
        black_cells.push_back(rectangle(corner + Vec2{column + 1.0, row + 1.0} * cell, {cell, cell}));
      }
    }
  }
  canvas.fill_together(black_cells, kBlack);
}

/// The two front corners are clipped, so that a marker still shows its front once it is cut out.
void draw_cut_line(Canvas& canvas, const Cutout& cutout, Vec2 centre) {
  constexpr double kLineMm = 0.12;
  const double half = cutout.side_mm() / 2 + kLineMm / 2;
  const double clipped = half - cutout.rim_mm * 0.55;
  std::vector<Vec2> line{{-half, half},    {-half, -clipped}, {-clipped, -half},
                         {clipped, -half}, {half, -clipped},  {half, half}};
  for (Vec2& point : line) point = point + centre;
  canvas.outline(line, {Colour{0x909090}, kLineMm, 0.8});
  if (!cutout.mark_centre) return;
  for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    canvas.line(centre + outward * half, centre + outward * (half + 1.2), {kGrey, 0.2});
  }
}

void draw_cutout(Canvas& canvas, const Dictionary& dictionary, const Cutout& cutout) {
  const double half = cutout.side_mm() / 2;
  const Vec2 centre = cutout.corner_mm + Vec2{cutout.room_mm().x / 2, kArrowMm + half};
  draw_pattern(canvas, dictionary, cutout, centre);
  draw_cut_line(canvas, cutout, centre);

  const Vec2 tip = centre - Vec2{0, half + 4.2};
  canvas.fill(arrowhead(centre, tip, 2.8), kBlack);
  canvas.text(cutout.arrow_to, tip + Vec2{2.2, 1.5}, {.colour = kGrey, .size = 2.2, .anchor = {0, 0.5}});

  const double width = cutout.room_mm().x - 2;
  const Lettering name{.size = 2.5, .bold = true, .anchor = {0.5, 0}, .max_width = width, .max_lines = 2};
  const Vec2 caption = centre + Vec2{0, half + 1.6};
  canvas.text(cutout.name, caption, name);
  canvas.text(cutout.detail, caption + Vec2{0, canvas.text_size(cutout.name, name).y},
              {.colour = kGrey, .size = 2.2, .anchor = {0.5, 0}, .max_width = width, .max_lines = 2});
}

/// Millimetres above the line, and inches below.
void draw_ruler(Canvas& canvas, Vec2 start) {
  const Pen pen{kBlack, 0.15};
  const Lettering figures{.size = 2.2};
  canvas.line(start, start + Vec2{4 * kMmPerInch, 0}, pen);
  for (int mm = 0; mm <= 100; ++mm) {
    const Vec2 foot = start + Vec2{1.0 * mm, 0};
    canvas.line(foot, foot - Vec2{0, mm % 10 == 0 ? 3.5 : mm % 5 == 0 ? 2.5 : 1.5}, pen);
    if (mm % 10 == 0) canvas.text(std::to_string(mm), foot - Vec2{0, 5}, figures);
  }
  for (int eighths = 0; eighths <= 32; ++eighths) {
    const Vec2 foot = start + Vec2{eighths * kMmPerInch / 8, 0};
    canvas.line(foot, foot + Vec2{0, eighths % 8 == 0 ? 3.5 : eighths % 4 == 0 ? 2.5 : 1.5}, pen);
    if (eighths % 8 == 0) canvas.text(fmt::format("{}\"", eighths / 8), foot + Vec2{0, 5}, figures);
  }
  canvas.text(
      "Check this ruler against a tape: 100 mm above the line, 4 inches below. If it is short, print "
      "again with scaling turned off.",
      start + Vec2{110, 0}, {.size = 2.6, .anchor = {0, 0.5}, .max_width = 74, .max_lines = 4});
}

void draw_header(Canvas& canvas, const Game& game, int page, int pages) {
  const double width = canvas.size().x - 2 * kMarginMm;
  canvas.text(game.name, {kMarginMm, kMarginMm},
              {.size = 4.5, .bold = true, .anchor = {0, 0}, .max_width = width - 50});
  canvas.text(fmt::format("{} · page {} of {}", game.dictionary, page + 1, pages),
              {kMarginMm + width, kMarginMm + 1}, {.colour = kGrey, .size = 2.8, .anchor = {1, 0}});
  canvas.text(
      "Print at 100% (actual size) on matt paper. Cut along the dashes and keep the white rim. The two "
      "clipped corners, like the arrow, mark the front.",
      {kMarginMm, kMarginMm + 7}, {.size = 2.8, .anchor = {0, 0}, .max_width = width, .max_lines = 2});
}

}  // namespace

Vec2 paper_size_mm(std::string_view name) {
  const std::string word = lower_case(trimmed(name));
  if (word == "a4") return {210, 297};
  if (word == "letter") return {8.5 * kMmPerInch, 11 * kMmPerInch};
  throw InputError(fmt::format("There is no paper size \"{}\"; use a4 or letter.", name));
}

double marker_rim_mm(const Stand& stand, const Dictionary& dictionary) {
  const double room_mm = std::min(stand.width_mm / 2 - std::abs(stand.marker_offset_mm.x),
                                  stand.depth_mm / 2 - std::abs(stand.marker_offset_mm.y)) -
                         stand.marker_mm / 2;
  const double full_mm = full_rim_mm(stand.marker_mm, dictionary);
  const bool on_a_tab = room_mm < -stand.marker_mm / 2;
  return on_a_tab ? full_mm : std::clamp(room_mm, stand.marker_mm / 10, full_mm);
}

MarkerSheets draw_marker_sheets(const Game& game, const Dictionary& dictionary, Vec2 page_mm) {
  std::vector<Cutout> cutouts = cutouts_of(game, dictionary);
  if (cutouts.empty()) {
    throw InputError(
        "The game has no markers to print; give its units \"stands\" and its table \"markers\".");
  }
  lay_out(cutouts, page_mm);
  const int pages = cutouts.back().page + 1;
  Canvas canvas = Canvas::pdf(page_mm);
  for (int page = 0; page < pages; ++page) {
    draw_header(canvas, game, page, pages);
    for (const Cutout& cutout : cutouts) {
      if (cutout.page == page) draw_cutout(canvas, dictionary, cutout);
    }
    draw_ruler(canvas, {kMarginMm + 1, page_mm.y - kMarginMm - 7});
    canvas.end_page();
  }
  return {canvas.file_bytes(), static_cast<int>(cutouts.size()), pages};
}

}  // namespace vedette
