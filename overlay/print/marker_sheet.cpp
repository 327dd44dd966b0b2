#include "overlay/print/marker_sheet.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "overlay/paint/canvas.h"
#include "overlay/print/cutout.h"
#include "overlay/print/print_scaling.h"

namespace vedette {
namespace {

constexpr double kMarginMm = 12;  // Home printers cannot reach the paper's edge.
constexpr double kHeaderMm = 18;
constexpr double kFooterMm = 18;
constexpr double kArrowMm = 8;     // Above each marker.
constexpr double kCaptionMm = 16;  // Below it.
constexpr double kGapMm = 5;
constexpr double kBetweenTabsMm = 3;  // From one row to the next.
constexpr double kNarrowestCaptionMm = 25;
constexpr Colour kGrey{0x606060};

/// A cutout, and where it goes on the paper.
struct Placed {
  Cutout cutout;
  int page = 0;
  Vec2 corner_mm;
};

Vec2 room_mm(const Cutout& cutout) {
  const Vec2 size = cutout.most_mm() - cutout.least_mm();
  if (cutout.bears_its_caption) return size + Vec2{kGapMm, kBetweenTabsMm};
  return {std::max(size.x, kNarrowestCaptionMm) + kGapMm, kArrowMm + size.y + kCaptionMm};
}

/// In rows, page after page.
std::vector<Placed> lay_out(const std::vector<Cutout>& cutouts, Vec2 page_mm) {
  std::vector<Placed> placed;
  const Vec2 first{kMarginMm - kGapMm / 2, kMarginMm + kHeaderMm};
  const Vec2 last{page_mm.x - first.x, page_mm.y - kMarginMm - kFooterMm};
  Vec2 next = first;
  double row_mm = 0;
  int page = 0;
  for (const Cutout& cutout : cutouts) {
    const Vec2 room = room_mm(cutout);
    if (room.x > last.x - first.x || room.y > last.y - first.y) {
      throw InputError(fmt::format(
          "Marker {} is {:g} mm wide and does not fit on the paper; make it{} smaller in the game file.",
          cutout.id, cutout.size_mm, cutout.under_base.empty() ? "" : " or its tab"));
    }
    if (next.x + room.x > last.x) next = {first.x, next.y + std::exchange(row_mm, 0)};
    if (next.y + room.y > last.y) {
      next = first;
      row_mm = 0;
      ++page;
    }
    placed.push_back({cutout, page, next});
    next.x += room.x;
    row_mm = std::max(row_mm, room.y);
  }
  return placed;
}

std::vector<Vec2> moved(std::vector<Vec2> points, Vec2 step) {
  for (Vec2& point : points) point = point + step;
  return points;
}

void draw_card(Canvas& canvas, const Cutout& cutout, Vec2 centre) {
  if (!cutout.under_base.empty()) canvas.fill(moved(cutout.under_base, centre), Colour{0xd8d8d8});
  if (!cutout.tip.empty()) canvas.fill(moved(cutout.tip, centre), Colour{0xb02018});
  canvas.outline(moved(cutout.outline, centre), {Colour{0x909090}, kCutLineMm, 0.8});
  canvas.text(cutout.label, centre + cutout.label_at,
              {.colour = cutout.under_base.empty() ? kBlack : kGrey,
               .size = cutout.under_base.empty() ? cutout.size_mm / 6 : 2.2,
               .bold = cutout.under_base.empty(),
               .max_width = cutout.under_base.empty() ? 0 : kTongueMm,
               .max_lines = 2});
  if (!cutout.mark_centre) return;
  const double half = cutout.most_mm().x;
  for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    canvas.line(centre + outward * half, centre + outward * (half + 1.2), {kGrey, 0.2});
  }
}

/// A small plan of the base with its marker in place, front uppermost, with its bottom right at `corner`.
void draw_plan(Canvas& canvas, const Stand& stand, Vec2 corner) {
  constexpr Vec2 kLargestMm{9, 5.5};
  const Vec2 marker{stand.marker_offset_mm.x, -stand.marker_offset_mm.y};
  const Vec2 half_base{stand.width_mm / 2, stand.depth_mm / 2};
  const double half_mm = stand.marker_mm / 2;
  const Vec2 least{std::min(-half_base.x, marker.x - half_mm), std::min(-half_base.y, marker.y - half_mm)};
  const Vec2 most{std::max(half_base.x, marker.x + half_mm), std::max(half_base.y, marker.y + half_mm)};
  const double scale = std::min(kLargestMm.x / (most.x - least.x), kLargestMm.y / (most.y - least.y));
  const auto on_paper = [&](std::vector<Vec2> points) {
    for (Vec2& point : points) point = corner + (point - most) * scale;
    return points;
  };
  canvas.fill(on_paper(outline_mm(stand, {{}, 90})), Colour{0xc4d4b0});
  canvas.fill(on_paper(rectangle(marker - Vec2{half_mm, half_mm}, Vec2{half_mm, half_mm} * 2)), kGrey);
}

/// Whose tab it is, which way is forward, and a tick to line up with the middle of the base's side.
void draw_on_tongue(Canvas& canvas, const Cutout& cutout, Vec2 centre) {
  const std::vector<Vec2> tongue = moved(cutout.under_base, centre);
  const Vec2 middle = centre + cutout.label_at;
  const Vec2 edge = (tongue.front() + tongue.back()) / 2;
  const Vec2 inward = (middle - edge) / distance(middle, edge);
  canvas.line(edge - inward * 0.7, edge + inward * 0.7, {kBlack, 0.25});

  const Vec2 size{std::abs(tongue[0].x - tongue[2].x), std::abs(tongue[0].y - tongue[2].y)};
  const Lettering detail{.size = 1.8, .anchor = {0.5, 0}, .max_width = size.x - 1.6, .max_lines = 4};
  const std::string words = cutout.detail + "\n↑\u00A0front";
  constexpr double kLineOfNameMm = 2.6;
  const int lines = static_cast<int>((size.y - 1 - canvas.text_size(words, detail).y) / kLineOfNameMm);
  const Lettering name{.size = 2.1,
                       .bold = true,
                       .anchor = {0.5, 0},
                       .max_width = detail.max_width,
                       .max_lines = std::max(1, lines)};
  const double name_mm = canvas.text_size(cutout.name, name).y;
  const Vec2 top = middle - Vec2{0, (name_mm + canvas.text_size(words, detail).y) / 2};
  canvas.text(cutout.name, top, name);
  canvas.text(words, top + Vec2{0, name_mm}, detail);
}

void draw_cutout(Canvas& canvas, const Dictionary& dictionary, const Placed& placed) {
  const Cutout& cutout = placed.cutout;
  const Vec2 top = placed.corner_mm + Vec2{room_mm(cutout).x / 2, cutout.bears_its_caption ? 0 : kArrowMm};
  const Vec2 centre = top - Vec2{(cutout.least_mm().x + cutout.most_mm().x) / 2, cutout.least_mm().y};
  draw_marker(canvas, dictionary, cutout.id, cutout.size_mm, centre);
  draw_card(canvas, cutout, centre);
  if (cutout.bears_its_caption) return draw_on_tongue(canvas, cutout, centre);

  const Vec2 tip = top - Vec2{0, 4.4};
  if (!cutout.arrow_to.empty()) canvas.fill(arrowhead(top, tip, 2.8), kBlack);
  canvas.text(cutout.arrow_to, tip + Vec2{2.2, 1.5}, {.colour = kGrey, .size = 2.2, .anchor = {0, 0.5}});
  if (cutout.stand) draw_plan(canvas, *cutout.stand, top - Vec2{3, 1.4});

  const double width = room_mm(cutout).x - 2;
  const Lettering name{.size = 2.5, .bold = true, .anchor = {0.5, 0}, .max_width = width, .max_lines = 2};
  const Vec2 caption{top.x, centre.y + cutout.most_mm().y + 1.6};
  canvas.text(cutout.name, caption, name);
  canvas.text(cutout.detail, caption + Vec2{0, canvas.text_size(cutout.name, name).y},
              {.colour = kGrey, .size = 2.2, .anchor = {0.5, 0}, .max_width = width, .max_lines = 4});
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
      "Measure this ruler with a tape, and type what you find into the guide. It should be 100 mm above the "
      "line and 4 inches below. If it is short, it is best to print again with scaling turned off.",
      start + Vec2{110, 0}, {.size = 2.6, .anchor = {0, 0.5}, .max_width = 74, .max_lines = 4});
}

void draw_header(Canvas& canvas, const Game& game, int page, int pages, std::span<const Placed> cutouts) {
  const double width = canvas.size().x - 2 * kMarginMm;
  canvas.text(game.name, {kMarginMm, kMarginMm},
              {.size = 4.5, .bold = true, .anchor = {0, 0}, .max_width = width - 50});
  canvas.text(fmt::format("{} · page {} of {}", game.dictionary, page + 1, pages),
              {kMarginMm + width, kMarginMm + 1}, {.colour = kGrey, .size = 2.8, .anchor = {1, 0}});
  const auto has = [&](auto is_such) {
    return std::ranges::any_of(cutouts,
                               [&](const Placed& each) { return each.page == page && is_such(each.cutout); });
  };
  std::string advice =
      "Print at 100% (actual size) on matt paper. Cut along the dashes and keep the white rim. The two "
      "clipped corners, like the arrow, mark the front.";
  if (has([](const Cutout& each) { return each.stand && !each.bears_its_caption; }))
    advice += " The small plan shows where the marker goes on its base.";
  if (has([](const Cutout& each) { return !each.under_base.empty(); }))
    advice +=
        " A tab needs no glue: slip all of its grey part under the middle of that side of the base, or clip "
        "it under the tray.";
  canvas.text(advice, {kMarginMm, kMarginMm + 6.5},
              {.size = 2.6, .anchor = {0, 0}, .max_width = width, .max_lines = 3});
}

}  // namespace

void draw_marker(Canvas& canvas, const Dictionary& dictionary, int id, double size_mm, Vec2 centre) {
  const double cell = size_mm / (dictionary.side + 2);
  const Vec2 corner = centre - Vec2{size_mm, size_mm} / 2;
  std::vector<std::vector<Vec2>> black_cells;
  for (int row = -1; row <= dictionary.side; ++row) {
    for (int column = -1; column <= dictionary.side; ++column) {
      const bool border = std::min(row, column) < 0 || std::max(row, column) == dictionary.side;
      if (border || !dictionary.is_white(id, row, column)) {
        black_cells.push_back(rectangle(corner + Vec2{column + 1.0, row + 1.0} * cell, {cell, cell}));
      }
    }
  }
  canvas.fill_together(black_cells, kBlack);
}

Vec2 paper_size_mm(std::string_view name) {
  const std::string word = lower_case(trimmed(name));
  if (word == "a4") return {210, 297};
  if (word == "letter") return {8.5 * kMmPerInch, 11 * kMmPerInch};
  throw InputError(fmt::format("There is no paper size \"{}\"; use a4 or letter.", name));
}

MarkerSheets draw_marker_sheets(const Game& game, const Dictionary& dictionary, Vec2 page_mm,
                                std::span<const int> only) {
  std::vector<Cutout> wanted = cutouts_of(game, dictionary);
  for (const int id : only) {
    if (std::none_of(wanted.begin(), wanted.end(), [&](const Cutout& cutout) { return cutout.id == id; }))
      throw InputError(fmt::format("{} has no marker {}; check the number.", game.name, id));
  }
  std::erase_if(wanted, [&](const Cutout& cutout) {
    return !only.empty() && std::count(only.begin(), only.end(), cutout.id) == 0;
  });
  if (wanted.empty()) {
    throw InputError(
        "The game has no markers to print; give its units \"stands\" and its table \"markers\".");
  }
  const std::vector<Placed> cutouts = lay_out(wanted, page_mm);
  const int pages = cutouts.back().page + 1;
  Canvas canvas = Canvas::pdf(page_mm);
  for (int page = 0; page < pages; ++page) {
    draw_header(canvas, game, page, pages, cutouts);
    for (const Placed& cutout : cutouts) {
      if (cutout.page == page) draw_cutout(canvas, dictionary, cutout);
    }
    draw_ruler(canvas, {kMarginMm + 1, page_mm.y - kMarginMm - 7});
    canvas.end_page();
  }
  return {with_no_print_scaling(canvas.file_bytes()), static_cast<int>(cutouts.size()), pages};
}

}  // namespace vedette
