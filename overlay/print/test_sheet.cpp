#include "overlay/print/test_sheet.h"

#include <algorithm>

#include <fmt/format.h>

#include "overlay/paint/canvas.h"
#include "overlay/print/cutout.h"
#include "overlay/print/marker_sheet.h"
#include "overlay/print/print_scaling.h"

namespace vedette {
namespace {

constexpr double kTestMarginMm = 12;
constexpr double kTestCardsTopMm = 63;
constexpr double kTestColumnMm = 54;  // Of the plan and the blanks, on the right.
constexpr Colour kTestGrey{0x606060};

struct CardPlace {
  const char* words;
  Vec2 on_plan;  ///< As shares of the table, from its far left corner.
};

constexpr std::array<CardPlace, kTestCardCount> kCardPlaces{{{"near left corner", {0.1, 0.85}},
                                                             {"near right corner", {0.9, 0.85}},
                                                             {"far right corner", {0.9, 0.15}},
                                                             {"on a hill,\nor far left", {0.22, 0.24}}}};

void draw_test_steps(Canvas& canvas, const Game& game) {
  constexpr std::array kSteps{
      "Cut out the four cards. It does not matter if the printer has shrunk the page a little.",
      "Lay A, B and C in three corners, a hand's length in, and clear of the table markers. Lay D on a "
      "hill's "
      "flat top, well away from the middle of the table; or, with no hill, in the fourth corner. Fix each so "
      "that it lies flat and cannot slide.",
      "Tape from cross to cross, with the tape pulled straight, and write down all six distances.",
      "Take the tape away. In the guide, under Camera, press “Check it with a tape” and type them in.",
      "Take the cards off before the game. They suit this game's armies: with others, print the sheet "
      "again."};
  const double width = canvas.size().x - 2 * kTestMarginMm;
  canvas.text("Test sheet: " + game.name, {kTestMarginMm, kTestMarginMm},
              {.size = 5, .bold = true, .anchor = {0, 0}, .max_width = width});
  const Lettering words{.size = 3.3, .anchor = {0, 0}, .max_width = width - 6, .max_lines = 3};
  Vec2 at{kTestMarginMm, kTestMarginMm + 9};
  for (std::size_t step = 0; step < kSteps.size(); ++step) {
    canvas.text(fmt::format("{}.", step + 1), at, {.size = words.size, .bold = true, .anchor = {0, 0}});
    canvas.text(kSteps.at(step), at + Vec2{6, 0}, words);
    at.y += canvas.text_size(kSteps.at(step), words).y + 1.2;
  }
}

Vec2 test_card_mm(const TestCards& cards) {
  const double square_mm = cards.marker_mm * 4 / 3 + 1;
  return {2 * cards.reach_mm() + square_mm, std::max(square_mm, 36.0)};
}

void draw_test_card(Canvas& canvas, const Dictionary& dictionary, const TestCards& cards, int card,
                    Vec2 cross) {
  constexpr double kArmMm = 7;
  const Vec2 reach{cards.reach_mm(), 0};
  draw_marker(canvas, dictionary, cards.markers.at(card)[0], cards.marker_mm, cross - reach);
  draw_marker(canvas, dictionary, cards.markers.at(card)[1], cards.marker_mm, cross + reach);
  for (const Vec2 arm : {Vec2{kArmMm, 0}, Vec2{0, kArmMm}})
    canvas.line(cross - arm, cross + arm, {kBlack, 0.3});
  canvas.text(card_letter(card), cross - Vec2{0, 12.5}, {.size = 7, .bold = true});
  canvas.text(kCardPlaces.at(card).words, cross + Vec2{0, 12.5},
              {.colour = kTestGrey, .size = 2.6, .max_width = 17, .max_lines = 2});
  const Vec2 size = test_card_mm(cards);
  canvas.outline(rectangle(cross - size / 2, size), {Colour{0x909090}, kCutLineMm, 0.8});
}

/// A plan of the table with the six tapes on it, and a blank for each.
void draw_test_form(Canvas& canvas, Vec2 corner) {
  constexpr Vec2 kPlanMm{kTestColumnMm, 36};
  const auto on_plan = [&](int card) {
    const Vec2 share = kCardPlaces.at(card).on_plan;
    return corner + Vec2{share.x * kPlanMm.x, share.y * kPlanMm.y};
  };
  canvas.outline(rectangle(corner, kPlanMm), {kTestGrey, 0.3});
  canvas.fill(arc_points(on_plan(kTestCardCount - 1), 6), Colour{0xdcdcdc});
  Vec2 blank = corner + Vec2{0, kPlanMm.y + 14};
  for (int from = 0; from < kTestCardCount; ++from) {
    for (int to = from + 1; to < kTestCardCount; ++to) {
      canvas.line(on_plan(from), on_plan(to), {kTestGrey, 0.2});
      canvas.text(card_letter(from) + " to " + card_letter(to), blank, {.size = 3.6, .anchor = {0, 1}});
      canvas.line(blank + Vec2{14, 0}, blank + Vec2{kTestColumnMm, 0}, {kTestGrey, 0.15});
      blank.y += 11;
    }
  }
  for (int card = 0; card < kTestCardCount; ++card) {
    canvas.fill(arc_points(on_plan(card), 2.8), kWhite);
    canvas.text(card_letter(card), on_plan(card), {.size = 3.6, .bold = true});
  }
}

}  // namespace

std::string draw_test_sheet(const Game& game, const DictionaryLoader& load, Vec2 page_mm) {
  const TestCards cards = test_cards_of(game, load);
  const Dictionary dictionary = load(cards.dictionary);
  Canvas canvas = Canvas::pdf(page_mm);
  draw_test_steps(canvas, game);
  const double pitch_mm = (page_mm.y - kTestMarginMm - kTestCardsTopMm) / kTestCardCount;
  for (int card = 0; card < kTestCardCount; ++card) {
    const Vec2 corner{kTestMarginMm, kTestCardsTopMm + card * pitch_mm};
    draw_test_card(canvas, dictionary, cards, card, corner + test_card_mm(cards) / 2);
  }
  draw_test_form(canvas, {page_mm.x - kTestMarginMm - kTestColumnMm, kTestCardsTopMm});
  canvas.end_page();
  return with_no_print_scaling(canvas.file_bytes());
}

}  // namespace vedette
