#include "overlay/print/marker_sheet.h"

#include <map>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "files/stand_file.h"
#include "model/unit_order.h"
#include "overlay/print/cutout.h"
#include "tests/support/program.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

using testing::HasSubstr;

constexpr int kDotsPerInch = 254;
constexpr double kPxPerMm = kDotsPerInch / kMmPerInch;

Game army(const std::string& dictionary, int stands) {
  Game game{.name = "Printing <b>test</b>", .dictionary = dictionary};
  game.table.markers = {{98, 50, {{40, 40}, 90}}, {99, 80, {{900, 40}, 0}}};
  for (int marker = 0; marker < stands; ++marker) {
    if (marker % 4 == 0) game.units.push_back({.name = "Régiment de Béarn, Гренадеры & a very long tail"});
    game.units.back().stands.push_back({.marker = marker, .marker_mm = 12.0 + 4 * (marker / 4 % 3)});
  }
  game.units.front().stands[0].marker_offset_mm = {0, -29};
  game.units.front().stands[1].marker_offset_mm = {39, 0};
  game.tokens = {{TokenKind::kPointer, {.marker = 96, .marker_mm = 24, .marker_offset_mm = {0, -36}}},
                 {TokenKind::kNextTurn, {.marker = 97, .marker_mm = 24}}};
  return game;
}

std::map<int, double> sizes_mm(const Game& game) {
  std::map<int, double> sizes;
  for (const TableMarker& marker : game.table.markers) sizes[marker.id] = marker.size_mm;
  for (const Token& token : game.tokens) sizes[token.card.marker] = token.card.marker_mm;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) sizes[stand.marker] = stand.marker_mm;
  }
  return sizes;
}

/// The black square, measured on the pixels themselves.
cv::Rect black_square(const cv::Mat& page, const DetectedMarker& marker) {
  const cv::Rect around(cv::Point2d(marker.corners_px[0].x - 6, marker.corners_px[0].y - 6),
                        cv::Point2d(marker.corners_px[2].x + 6, marker.corners_px[2].y + 6));
  std::vector<cv::Point> black;
  cv::findNonZero(page(around) < 128, black);
  return {around.tl() + black.at(0), around.tl() + black.back() + cv::Point(1, 1)};
}

/// The darkest grey in the rim's four sides, two pixels short of its inner and outer edges.
double darkest_in_rim(const cv::Mat& page, const cv::Rect& square, double rim_mm) {
  const int rim = static_cast<int>(rim_mm * kPxPerMm) - 4;
  double darkest = 255;
  for (const cv::Rect& side : {cv::Rect(square.x, square.y - rim - 2, square.width, rim),
                               cv::Rect(square.x, square.br().y + 2, square.width, rim),
                               cv::Rect(square.x - rim - 2, square.y, rim, square.height),
                               cv::Rect(square.br().x + 2, square.y, rim, square.height)}) {
    double least = 0;
    cv::minMaxLoc(page(side), &least);
    darkest = std::min(darkest, least);
  }
  return darkest;
}

void expect_every_marker_reads_back(const Game& game, const std::string& paper, Vec2 page_mm) {
  const test::ScratchFolder folder;
  const Dictionary dictionary = load_dictionary(game.dictionary);
  const MarkerSheets sheets = draw_marker_sheets(game, dictionary, paper_size_mm(paper));
  const std::string pdf = folder.write("markers.pdf", sheets.pdf);
  ASSERT_EQ(test::Process({"pdftoppm", "-gray", "-r", std::to_string(kDotsPerInch), pdf, folder / "page"})
                .wait()
                .status,
            0);

  std::map<int, double> unread = sizes_mm(game);
  for (int number = 1; number <= sheets.pages; ++number) {
    const cv::Mat page =
        cv::imread(folder / ("page-" + std::to_string(number) + ".pgm"), cv::IMREAD_GRAYSCALE);
    EXPECT_LT(distance(Vec2{1.0 * page.cols, 1.0 * page.rows} / kPxPerMm, page_mm), 0.2);
    for (const DetectedMarker& marker : detect_markers(page, dictionary, {.smallest_side_px = 60})) {
      SCOPED_TRACE(marker.id);
      ASSERT_TRUE(unread.contains(marker.id));
      const double size_mm = unread.extract(marker.id).mapped();
      // Its top edge is towards the arrow, at the top of the page.
      ASSERT_LT(std::abs(turn_deg(heading_of(marker.corners_px[1] - marker.corners_px[0]), 0)), 1);
      const cv::Rect square = black_square(page, marker);
      EXPECT_NEAR(square.width / kPxPerMm, size_mm, 0.15);
      EXPECT_NEAR(square.height / kPxPerMm, size_mm, 0.15);
      EXPECT_EQ(darkest_in_rim(page, square, size_mm / (dictionary.side + 2)), 255);
    }
  }
  EXPECT_THAT(unread, testing::IsEmpty());
}

TEST(MarkerSheet, EveryMarkerReadsBackAtItsSizeFromA4) {
  expect_every_marker_reads_back(army("4X4_100", 50), "a4", {210, 297});
}

TEST(MarkerSheet, EveryMarkerReadsBackAtItsSizeFromLetter) {
  expect_every_marker_reads_back(army("5X5_100", 8), "Letter", {215.9, 279.4});
}

/// Fifteen units of four stands, with a tab at each end.
Game army_on_tabs(Vec2 first_side, Vec2 last_side) {
  Game game{.name = "The army of the north"};
  for (int number = 0; number < 15; ++number) {
    Unit& unit = game.units.emplace_back(
        Unit{.name = number % 2 == 0 ? "44th Foot" : "Régiment de la Reine, second battalion"});
    for (const Vec2 side : {first_side, last_side}) {
      const int marker = 2 * number + static_cast<int>(unit.stands.size());
      put_on_tab(unit.stands.emplace_back(Stand{.marker = marker, .width_mm = 40, .depth_mm = 20}), side);
    }
    unit.unmarked_stands = {{.marker = unmarked_number(1)}, {.marker = unmarked_number(2)}};
  }
  return game;
}

TEST(MarkerSheet, FifteenUnitsWithATabAtEachEndFitOnOneSheet) {
  for (const Game& game : {army_on_tabs({-1, 0}, {1, 0}), army_on_tabs({0, -1}, {0, -1})}) {
    for (const char* paper : {"a4", "letter"}) {
      EXPECT_EQ(draw_marker_sheets(game, load_dictionary("4X4_100"), paper_size_mm(paper)).pages, 1) << paper;
      expect_every_marker_reads_back(game, paper, paper_size_mm(paper));
    }
  }
}

TEST(MarkerSheet, PrintsATableOrTokensAlone) {
  const Game whole = army("4X4_100", 2);
  for (const Game& game : {Game{.table = whole.table}, Game{.tokens = whole.tokens}})
    EXPECT_EQ(draw_marker_sheets(game, load_dictionary("4X4_100"), {210, 297}).markers, 2);
}

TEST(MarkerSheet, ATabSaysWhichEndOfItsUnitItMarks) {
  const auto cutouts = cutouts_of(army_on_tabs({-1, 0}, {1, 0}), load_dictionary("4X4_100"));
  EXPECT_TRUE(cutouts.at(0).bears_its_caption);
  EXPECT_THAT(cutouts.at(0).detail, AllOf(HasSubstr("left or front end"), HasSubstr("tab at the left")));
  EXPECT_THAT(cutouts.at(1).detail, AllOf(HasSubstr("right or rear end"), HasSubstr("tab at the right")));
}

TEST(MarkerSheet, NamesEachMarkerAsItWasTyped) {
  const test::ScratchFolder folder;
  const std::string pdf = draw_marker_sheets(army("4X4_100", 2), load_dictionary("4X4_100"), {210, 297}).pdf;
  const std::string text = test::Process({"pdftotext", folder.write("markers.pdf", pdf), "-"}).wait().out;
  for (const char* words : {"Printing <b>test</b>", "Régiment de", "2 of 2", "front", "far edge",
                            "right edge", "tab at the rear", "Pointer", "Next turn"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
}

TEST(MarkerSheet, NamesInOtherScriptsArePrintedInLettersAndNotInBoxes) {
  const std::vector<std::string> names{"44th Foot", "Гренадеры", "八旗 骑兵", "मराठा दल", "حرس"};
  Game game{.dictionary = "4X4_100"};
  for (const std::string& name : names) {
    game.units.push_back({.name = name});
    game.units.back().stands.push_back({.marker = static_cast<int>(game.units.size())});
  }
  const test::ScratchFolder folder;
  const std::string pdf = folder.write(
      "markers.pdf", draw_marker_sheets(game, load_dictionary("4X4_100"), paper_size_mm("a4")).pdf);
  const std::string text = test::Process({"pdftotext", pdf, "-"}).wait().out;
  // A letter that no font has would be a box of figures.
  for (const char* letters : {"44th Foot", "Гренадеры", "八旗", "मराठा", "ح"}) {
    EXPECT_THAT(text, testing::HasSubstr(letters)) << "`scripts/setup` installs the fonts.";
  }
}

TEST(MarkerSheet, AsksToBePrintedAtTrueSize) {
  const test::ScratchFolder folder;
  const std::string pdf = draw_marker_sheets(army("4X4_100", 2), load_dictionary("4X4_100"), {210, 297}).pdf;
  EXPECT_THAT(pdf, HasSubstr("/ViewerPreferences << /PrintScaling /None >>"));
  const test::Finished info = test::Process({"pdfinfo", folder.write("markers.pdf", pdf)}).wait();
  EXPECT_EQ(info.err, "");
  // Only the catalogue that makes the request has this version.
  EXPECT_THAT(info.out, testing::ContainsRegex("PDF version: +1.6"));
}

TEST(MarkerSheet, ATabEndsUnderItsBaseAndAPointerAtItsTip) {
  const std::vector<Cutout> cutouts = cutouts_of(army("4X4_100", 2), load_dictionary("4X4_100"));
  EXPECT_THAT(cutouts.at(0).under_base, testing::Contains(Vec2{8, -9}))
      << "the base's rear edge is 9 mm ahead";
  EXPECT_THAT(cutouts.at(1).under_base, testing::Contains(Vec2{-9, 8}));
  EXPECT_THAT(cutouts.at(2).outline, testing::Contains(Vec2{0, -36}));
}

TEST(MarkerSheet, SaysWhereOnItsBaseEachMarkerGoes) {
  const auto caption = [](Vec2 offset_mm) {
    const Game game{.units = {{.stands = {{.marker_offset_mm = offset_mm}}}}};
    return cutouts_of(game, load_dictionary("4X4_100")).at(0).detail;
  };
  EXPECT_THAT(caption({0, 0}), HasSubstr("in the centre"));
  EXPECT_THAT(caption({0, -9.3}), HasSubstr("middle of rear edge"));
  EXPECT_THAT(caption({-19.3, -9.3}), HasSubstr("rear left corner"));
  EXPECT_THAT(caption({5, 3}), HasSubstr("3 mm ahead, 5 mm right of centre"));
}

TEST(MarkerSheet, SaysRoughlyWhereTableMarkersWithNoPositionGo) {
  Game game;
  for (int id = 0; id < 5; ++id) game.table.markers.push_back({.id = id, .placed = false});
  const std::vector<Cutout> cutouts = cutouts_of(game, load_dictionary("4X4_100"));
  EXPECT_THAT(cutouts[0].name, HasSubstr("near left corner"));
  EXPECT_THAT(cutouts[3].detail, HasSubstr("other corners"));
  EXPECT_THAT(cutouts[4].detail, HasSubstr("along any edge"));
  EXPECT_EQ(cutouts[4].arrow_to, "");
}

TEST(MarkerSheet, TheRimIsOneCellWhereItFitsAndNeverUnderATenth) {
  const Dictionary dictionary = load_dictionary("4X4_100");
  const auto rim_mm = [&](double depth_mm, double forward_mm) {
    return marker_rim_mm({.depth_mm = depth_mm, .marker_mm = 18, .marker_offset_mm = {0, forward_mm}},
                         dictionary);
  };
  EXPECT_DOUBLE_EQ(rim_mm(40, 0), 3);
  EXPECT_DOUBLE_EQ(rim_mm(40, -8.5), 2.5);
  EXPECT_DOUBLE_EQ(rim_mm(20, 0), 1.8);
  EXPECT_DOUBLE_EQ(rim_mm(20, -25), 3) << "on a tab behind the base";
}

TEST(MarkerSheet, RefusesWhatItCannotPrint) {
  const Dictionary dictionary = load_dictionary("4X4_100");
  Game game;
  const auto print = [&] { draw_marker_sheets(game, dictionary, paper_size_mm("a4")); };
  EXPECT_THAT(test::input_error_of(print), HasSubstr("no markers"));
  game.table.markers = {{7, 200}};
  EXPECT_THAT(test::input_error_of(print), HasSubstr("Marker 7 is 200 mm"));
  EXPECT_THAT(test::input_error_of([] { paper_size_mm("a5"); }), HasSubstr("a4 or letter"));
}

}  // namespace
}  // namespace vedette
