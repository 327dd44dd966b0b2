#include "overlay/screen/viewer.h"

#include <gmock/gmock.h>

#include "model/camera.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using Kind = Input::Kind;

Input key(const std::string& name, bool shift = false) { return {Kind::kKey, name, shift}; }
Input mouse(Kind kind, Vec2 pointer) { return {.kind = kind, .pointer = pointer}; }

Drawing three_units(const std::string& focus) {
  Drawing drawing{.table_mm = {1600, 900}, .focus = focus};
  for (const std::string id : {"left", "middle", "right"}) {
    const Vec2 place{400.0 * (drawing.units.size() + 1), 450};
    drawing.units.push_back({.id = id, .stands = {rectangle(place, {60, 40})}, .front = {place, 90}});
  }
  return drawing;
}

std::string picture_of(Viewer& viewer, double now_s = 0) {
  Canvas canvas = Canvas::image(320, 180);
  viewer.draw(canvas, now_s);
  return canvas.file_bytes();
}

std::string picture_of(const Drawing& drawing, const ViewerOptions& options = {}) {
  Viewer viewer(options);
  viewer.receive(drawing, 0);
  return picture_of(viewer);
}

TEST(Projection, FourCornersPlaceTheWholeTableAsATiltedProjectorWould) {
  const Vec2 table{1800, 1200};
  const Vec2 picture{1920, 1080};
  const Camera projector =
      camera_looking_at({1920, 1080, 1500, 1500, 960, 540}, {300, -700, 2000}, {900, 600, 0}, 170);
  Corners corners{};
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 pixel = projector.project(at_height(rectangle({}, table)[index], 0));
    corners[index] = {pixel.x / picture.x, pixel.y / picture.y};
  }
  ASSERT_TRUE(could_be_a_rectangle(corners));
  for (const Vec3 point : {Vec3{900, 600, 0}, Vec3{100, 1100, 0}, Vec3{1750, 20, 0}}) {
    EXPECT_LT(distance(projection_through(corners, table, picture)(point), projector.project(point)), 1e-6);
  }
}

TEST(Viewer, SaysWhenItIsOutOfDateAndRecovers) {
  Viewer viewer({});
  viewer.receive(three_units("left"), 100);
  const std::string fresh = picture_of(viewer, 100);
  viewer.receive(three_units("left"), 101);
  EXPECT_FALSE(viewer.needs_drawing(103));
  EXPECT_TRUE(viewer.needs_drawing(105));
  EXPECT_NE(picture_of(viewer, 105), fresh);
  viewer.receive(three_units("left"), 200);
  EXPECT_TRUE(viewer.needs_drawing(200));
  EXPECT_EQ(picture_of(viewer, 200), fresh);
}

TEST(Viewer, AUnitIsChosenByKeyOrClickUntilAnotherMoves) {
  ASSERT_NE(picture_of(three_units("left")), picture_of(three_units("right")));
  Viewer viewer({});
  viewer.receive(three_units("left"), 0);
  viewer.take(key("tab", true));
  EXPECT_EQ(picture_of(viewer), picture_of(three_units("right")));
  viewer.take(mouse(Kind::kPress, {0.51, 0.49}));
  viewer.receive(three_units("left"), 0);
  EXPECT_EQ(picture_of(viewer), picture_of(three_units("middle")));
  viewer.receive(three_units("right"), 0);
  EXPECT_EQ(picture_of(viewer), picture_of(three_units("right")));
  viewer.take(key("q"));
  EXPECT_TRUE(viewer.closed());
}

TEST(Viewer, RemembersTheCornersThatWereDragged) {
  const test::ScratchFolder folder;
  const ViewerOptions options{.corners_file = folder / "new folder" / "corners.json"};
  Viewer viewer(options);
  viewer.receive(three_units("left"), 0);
  const std::string before = picture_of(viewer);
  for (const Input& input : {key("l"), mouse(Kind::kPress, {0.9, 0.1}), mouse(Kind::kDrag, {0.8, 0.2}),
                             mouse(Kind::kRelease, {0.8, 0.2}), key("left", true), key("return")}) {
    viewer.take(input);
  }
  EXPECT_FALSE(viewer.is_lining_up());
  const Corners saved = load_corners(options.corners_file).value();
  EXPECT_LT(distance(saved[2], {0.99 - 0.1 - 10.0 / 320, 0.01 + 0.1}), 1e-5);
  EXPECT_LT(distance(saved[0], {0.01, 0.99}), 1e-5);
  EXPECT_NE(picture_of(viewer), before);
  EXPECT_EQ(picture_of(three_units("left"), options), picture_of(viewer));
}

TEST(LiningUp, ASpoiltFileCanBePassedOverAndReplaced) {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder.write("corners.json", "{");
  std::string problem;
  PictureAlignment alignment(file, {}, problem);
  EXPECT_THAT(problem, testing::HasSubstr("corners.json"));
  EXPECT_FALSE(alignment.is_set());
  alignment.use(fitted_corners({1600, 900}, {1600, 900}));
  alignment.save();
  EXPECT_TRUE(PictureAlignment(file, {}).is_set());
}

TEST(LiningUp, TurnsThePictureButNeverFoldsIt) {
  const Vec2 picture{1600, 900};
  const Corners fitted = fitted_corners({1600, 900}, picture);
  LiningUp lining_up(fitted);
  lining_up.take(mouse(Kind::kPress, {0, 1}), picture, fitted);
  lining_up.take(mouse(Kind::kDrag, {0.9, 0.1}), picture, fitted);
  EXPECT_EQ(lining_up.corners(), fitted);
  lining_up.take(key("r"), picture, fitted);
  lining_up.take(key("r"), picture, fitted);
  EXPECT_EQ(lining_up.corners()[0], fitted[2]);
  lining_up.take(key("0"), picture, fitted);
  EXPECT_EQ(lining_up.corners(), fitted);
}

/// Straight down from over the middle of `three_units`, and mirrored.
Projector a_projector() {
  return {{1600, 900}, {800, 450, 2000}, {{{-1.0 / 900, 0, 800.0 / 900}, {0, -1.0 / 900, 0.5}, {0, 0, 1}}}};
}

TEST(Viewer, ShowsOnlyThePatternUntilTheCalibratorEndsOrFallsSilent) {
  Viewer viewer({});
  viewer.receive(three_units("left"), 0);
  const std::string game = picture_of(viewer);
  viewer.show_pattern({1, 0.05, {{0.25, 0.5}}}, 0);
  Canvas canvas = Canvas::image(320, 180);
  viewer.draw(canvas, 0);
  Vec2 sum;
  double light = 0;
  for (int index = 0; index < 320 * 180; ++index) {
    const int row = index / 320;
    sum = sum + Vec2{index % 320 + 0.5, row + 0.5} * (canvas.pixels()[index] & 0xff);
    light += canvas.pixels()[index] & 0xff;
  }
  EXPECT_LT(distance(sum / light, {80, 90}), 0.05);
  viewer.show_pattern({1, 0.05, {{0.25, 0.5}}}, 1);
  EXPECT_FALSE(viewer.needs_drawing(1));
  viewer.receive(three_units("left"), 30);
  EXPECT_TRUE(viewer.needs_drawing(30));
  EXPECT_EQ(picture_of(viewer, 30), game);
  viewer.show_pattern({2}, 30);
  EXPECT_NE(picture_of(viewer, 30), game);
  viewer.end_patterns();
  EXPECT_EQ(picture_of(viewer, 30), game);
}

TEST(Viewer, GoesByACalibrationOrByCornersWhicheverWasMadeLast) {
  const test::ScratchFolder folder;
  const ViewerOptions options{.corners_file = folder / "corners.json",
                              .projector_file = folder / "new" / "p.json"};
  const auto age = [](const std::filesystem::path& file) {
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  };
  save_corners(options.corners_file, fitted_corners({1, 1}, {2, 1}));
  age(options.corners_file);
  const std::string by_corners = picture_of(three_units("left"), options);

  Viewer viewer(options);
  viewer.use_projector(a_projector(), {});
  viewer.receive(three_units("left"), 0);
  const std::string calibrated = picture_of(viewer);
  EXPECT_NE(calibrated, by_corners);
  viewer.take(key("l"));
  viewer.take(key("escape"));
  EXPECT_EQ(picture_of(three_units("left"), options), calibrated) << "the grid was only looked at";

  age(options.projector_file);
  for (const Input& input : {key("l"), key("left", true), key("return")}) viewer.take(input);
  EXPECT_NE(picture_of(viewer), calibrated);
  EXPECT_FALSE(Viewer(options).projector());
}

TEST(Viewer, RefusesASpoiltCornersFile) {
  const test::ScratchFolder folder;
  const auto file = folder.write("corners.json", R"({"format": "vedette-corners/1", "corners": [[0, 0]]})");
  EXPECT_THAT(test::input_error_of([&] { Viewer viewer({.corners_file = file}); }),
              testing::HasSubstr("line up again"));
}

}  // namespace
}  // namespace vedette
