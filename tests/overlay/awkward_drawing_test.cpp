// Drawings that no game would send, and names in other scripts.

#include <limits>
#include <random>

#include <gmock/gmock.h>

#include "overlay/paint/picture.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

/// Why it was not drawn, or "no error". Either way the canvas must still work.
std::string refusal_to_draw(const Drawing& drawing, const PixelFromTable& projection = nullptr) {
  Canvas canvas = Canvas::image(320, 180);
  const PixelFromTable fitted =
      projection_through(fitted_corners(drawing.table_mm, canvas.size()), drawing.table_mm, canvas.size());
  std::string refusal = test::input_error_of(
      [&] { draw_picture(canvas, projection ? projection : fitted, drawing, {.all = true, .map = true}); });
  canvas.clear(kWhite);
  EXPECT_EQ(canvas.pixels()[0] & 0xffffffU, 0xffffffU);
  return refusal;
}

Outline scribble_of(int points, double reach_mm) {
  std::mt19937 random(points);
  std::uniform_real_distribution<double> along(0, reach_mm);
  Outline scribble;
  while (std::ssize(scribble) < points) scribble.push_back({along(random), along(random)});
  return scribble;
}

DrawnUnit unit_at(Vec2 place_mm, double range_mm) {
  return {.id = "a",
          .name = "44th Foot",
          .stands = {rectangle(place_mm, {60, 40})},
          .front = {place_mm, 90},
          .half_arc_deg = 30,
          .measuring_point_mm = place_mm,
          .bands = {{range_mm, "long"}},
          .charge = {{range_mm, "charge"}}};
}

TEST(AwkwardDrawing, AnySizeOfTableAndAnyPlaceOnItIsDrawn) {
  for (const Vec2 table_mm : {Vec2{1, 1}, {1e6, 1}, {1e6, 1e6}, {1800, 1200}}) {
    for (const double far_mm : {0.0, 1e6}) {
      const Drawing drawing{
          .table_mm = table_mm,
          .terrain = {{"Wood", TerrainKind::kWoods, {}}, {"Hill", TerrainKind::kHill, {}, 1e6}},
          .units = {unit_at({far_mm, -far_mm}, 1e6 - far_mm), {.stands = {{}}}},
          .focus = "a",
          .heading = std::string(1'000'000, 'x'),
          .moves = {{.rings = {{far_mm}}, .limits = {{}}}},
          .layout_places = {{.in_place = true}}};
      EXPECT_THAT(refusal_to_draw(drawing), "no error")
          << table_mm.x << " by " << table_mm.y << ", " << far_mm;
    }
  }
}

TEST(AwkwardDrawing, ASpoiltCalibrationIsDrawnAndDoesNotSpoilTheCanvas) {
  const Drawing drawing{.units = {unit_at({600, 300}, 400)}, .focus = "a", .problem = "Dark."};
  for (const double scale : {0.0, 1e-9, 40.0, 1e9, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_EQ(refusal_to_draw(drawing, [=](Vec3 point) { return in_plan(point) * scale; }), "no error")
        << scale;
  }
}

TEST(AwkwardDrawing, TooMuchIsRefusedButALargeGameIsNot) {
  Drawing large;
  for (const Vec2 place_mm : scribble_of(1000, 1200)) large.units.push_back(unit_at(place_mm, 600));
  EXPECT_EQ(refusal_to_draw(large), "no error");

  const DrawnMove move{.start_hull_mm = scribble_of(5000, 1200), .rings = std::vector<Limit>(100, {1e6})};
  const Terrain hill{"Hill", TerrainKind::kHill, scribble_of(1000, 1200), 40};
  for (const Drawing& drawing : {Drawing{.terrain = {hill}}, Drawing{.moves = {move}},
                                 Drawing{.tapes = std::vector<Tape>(100000, {{}, {1800, 1200}})}}) {
    EXPECT_THAT(refusal_to_draw(drawing), testing::HasSubstr("too much to draw"));
  }
}

TEST(OtherScripts, ANameInArabicKeepsItsPlaceInAnEnglishSentence) {
  const Lettering letters{.colour = kWhite, .size = 32, .anchor = {0, 0}};
  const std::string name = "الفرسان";
  const int name_px = static_cast<int>(Canvas::image(1, 1).text_size(name, letters).x) - 2;
  const auto start_of = [&](const std::string& words) {
    Canvas canvas = Canvas::image(name_px, 50);
    canvas.text(words, {}, letters);
    return canvas.file_bytes();
  };
  EXPECT_TRUE(start_of(name + " fired") == start_of(name));
  EXPECT_TRUE(start_of(name + ": 2 hits") == start_of(name));
}

}  // namespace
}  // namespace vedette
