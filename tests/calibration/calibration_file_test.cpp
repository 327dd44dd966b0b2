#include "calibration/calibration_file.h"

#include "tests/support/files.h"

namespace vedette {
namespace {

using test::input_error_of;
using testing::HasSubstr;

TEST(CalibrationFile, TheFirstFormatStillReadsAndIsWrittenTheSame) {
  const std::filesystem::path kept = test::source_path("tests/calibration/table-format-1.json");
  const TableCalibration calibration = load_calibrations(kept).at(0);
  EXPECT_NEAR(calibration.camera.position_mm().z, 1500, 300);
  EXPECT_EQ(calibration.table_markers.size(), 8U);
  const TableCalibration again = read_calibration(JsonNode::parse(calibration_text(calibration), ""));
  EXPECT_LT(distance(again.camera.project({100, 200, 40}), calibration.camera.project({100, 200, 40})), 1e-9);
  EXPECT_EQ(again.doubts, calibration.doubts);
  EXPECT_THAT(input_error_of([] { read_calibration(JsonNode::parse(R"({"fx": 1})", "lens.json")); }),
              HasSubstr("not a table calibration"));
}

/// What loading says of a small good file once some of its text has been replaced.
std::string complaint(const std::string& good, const std::string& bad) {
  std::string text = R"({"format": "vedette-table/1",
    "lens": {"width": 1920, "height": 1080, "fx": 1200, "fy": 1200, "cx": 960, "cy": 540,
             "distortion": [0, 0, 0, 0, 0]},
    "position_mm": [900, 600, 1500], "rotation": [[1, 0, 0], [0, -1, 0], [0, 0, -1]], "print_scale": 1,
    "table_markers": [{"id": 92, "x_mm": 40, "y_mm": 40, "heading_deg": 90}],
    "doubts": [[0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0]]})";
  text.replace(text.find(good), good.size(), bad);
  const test::ScratchFolder folder;
  return input_error_of([&] { load_calibrations(folder.write("table.json", text)); });
}

TEST(CalibrationFile, AMisspeltKeyIsNamedWithItsLine) {
  EXPECT_EQ(complaint("", ""), "no error");
  EXPECT_THAT(complaint("print_scale", "print_scael"),
              testing::AllOf(HasSubstr("line 4"), HasSubstr("\"print_scale\"")));
  EXPECT_THAT(complaint("heading_deg", "heding_deg"),
              testing::AllOf(HasSubstr("line 5"), HasSubstr("write \"heading_deg\"")));
  EXPECT_THAT(complaint("\"fx\"", "\"fxx\""), HasSubstr("\"fx\""));
}

TEST(CalibrationFile, AbsurdNumbersAreRefusedWithTheirLine) {
  EXPECT_THAT(complaint("1920", "0"), HasSubstr("line 2"));
  EXPECT_THAT(complaint("1200", "NaN"), HasSubstr("line 2"));
  EXPECT_THAT(complaint("1200", "1e999"), HasSubstr("line 2"));
  EXPECT_THAT(complaint("1500", "1e6"), HasSubstr("line 4"));
  EXPECT_THAT(complaint("1500", "0"), HasSubstr("not above the table"));
  EXPECT_THAT(complaint("[1, 0, 0]", "[0, 0, 0]"), HasSubstr("not a rotation"));
  EXPECT_THAT(complaint("[0, -1, 0], [0, 0, -1]", "[0, 1, 0], [0, 0, 1]"), HasSubstr("looks away"));
  EXPECT_THAT(complaint("\"print_scale\": 1", "\"print_scale\": 0"), HasSubstr("line 4"));
  EXPECT_THAT(complaint("0.5", "1e5"), HasSubstr("line 6"));
  EXPECT_THAT(complaint("0.5, ", ""), HasSubstr("damaged"));
}

}  // namespace
}  // namespace vedette
