#include <opencv2/imgcodecs.hpp>

#include "files/lens_file.h"
#include "model/whole_file.h"
#include "tests/support/program.h"
#include "tests/vision/pasted_marker.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {
namespace {

using testing::HasSubstr;

class PhotographCommands : public testing::Test {
 protected:
  std::string photograph_of_marker() const {
    cv::Mat1b scene(100, 120, uchar{110});
    paste(scene, marker_cells(load_dictionary("5X5_100"), 77), square_at({60, 50}, 49));
    cv::imwrite(folder / "marker.png", scene);
    return folder / "marker.png";
  }

  Finished calibrate(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"calibrate", "lens", "-o", lens_path});
    return run_vedette(arguments);
  }

  /// Calibrates from a folder of real photographs, and compares with OpenCV's own result for them.
  Finished expect_reference_lens(const std::string& photos, std::vector<std::string> arguments,
                                 double share) const {
    arguments.insert(arguments.begin(), shared_path(photos));
    Finished finished = calibrate(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    const Lens lens = load_lens(lens_path);
    const Lens reference = load_lens(shared_path(photos) / "reference.json");
    EXPECT_EQ(lens.width, reference.width);
    EXPECT_NEAR(lens.fx, reference.fx, share * reference.fx);
    EXPECT_NEAR(lens.fy, reference.fy, share * reference.fy);
    EXPECT_NEAR(lens.cx, reference.cx, share * reference.cx);
    EXPECT_LT(lens.rms_px, 0.5);
    return finished;
  }

  const ScratchFolder folder;
  const std::string lens_path = folder / "lens.json";
};

TEST_F(PhotographCommands, DetectPrintsIdsAndCorners) {
  const Finished finished =
      run_vedette({"detect", photograph_of_marker(), "--dictionary", "DICT_5X5_100", "--json"});
  EXPECT_EQ(finished.err, "");
  const JsonNode json = JsonNode::parse(finished.out, "output");
  ASSERT_EQ(json.at("markers").items().size(), 1);
  const JsonNode& marker = json.at("markers").items()[0];
  EXPECT_EQ(marker.at("id").number(), 77);
  EXPECT_LT(distance(marker.at("corners").items()[1].point(), {84.5, 25.5}), 0.1);
}

TEST_F(PhotographCommands, DetectNamesTheDictionaryInView) {
  const Finished finished =
      run_vedette({"detect", photograph_of_marker(), "--dictionary", "4X4_50", "--json"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "{\"markers\":[]}\n");
  EXPECT_THAT(finished.err, HasSubstr("try --dictionary 5X5_100"));
}

TEST_F(PhotographCommands, RefuseMistakesAndWriteNothing) {
  const std::string photograph = photograph_of_marker();
  const std::string before = read_file(photograph, "picture");
  cv::imwrite(folder / "small.png", cv::Mat1b(50, 60, uchar{0}));
  EXPECT_TRUE(refused(run_vedette({"detect", folder.write("notes.txt", "words")}), "is not a picture"));
  EXPECT_TRUE(refused(run_vedette({"detect", photograph, "--dictionary", "5X5"}), "no marker dictionary"));
  EXPECT_TRUE(refused(calibrate({photograph}), "Say which board"));
  EXPECT_TRUE(refused(calibrate({photograph, "--chessboard", "9by6"}), "such as 9x6"));
  EXPECT_TRUE(
      refused(calibrate({photograph, "--chessboard", "9x6"}), "No photograph shows a 9x6 chessboard"));
  EXPECT_TRUE(refused(calibrate({folder.path(), "--chessboard", "9x6"}), "at the same size"));
  EXPECT_TRUE(
      refused(calibrate({photograph, "--charuco", "5x7", "--dictionary", "4X4_50"}), "from 5X5_1000"));
  EXPECT_TRUE(refused(run_vedette({"calibrate", "lens", "--chessboard", "9x6", "-o", photograph, photograph}),
                      "a photograph's name"));
  EXPECT_FALSE(std::filesystem::exists(lens_path));
  EXPECT_EQ(read_file(photograph, "picture"), before);
}

TEST_F(PhotographCommands, CalibrateFromARealChessboard) {
  SKIP_WITHOUT_SHARED();
  expect_reference_lens("photos/chessboard", {"--chessboard", "9x6"}, 0.01);
  EXPECT_TRUE(refused(calibrate({shared_path("photos/chessboard/left01.jpg"), "--chessboard", "10x7"}),
                      "write --chessboard 9x6"));
}

TEST_F(PhotographCommands, CalibrateAWideLensFromABoardInTheOldLayout) {
  SKIP_WITHOUT_SHARED();
  expect_reference_lens("photos/charuco/wide-angle",
                        {"--charuco", "9x6", "--dictionary", "5X5_1000", "--marker-ratio", "0.75"}, 0.01);
}

TEST_F(PhotographCommands, CalibrateLooselyFromFourSimilarViewsAndSaySo) {
  SKIP_WITHOUT_SHARED();
  constexpr double kTwoSigmasOfReference = 0.1;
  EXPECT_THAT(expect_reference_lens("photos/charuco", {"--charuco", "5x7"}, kTwoSigmasOfReference).err,
              HasSubstr("fix the focal length only to"));
  EXPECT_TRUE(
      refused(calibrate({shared_path("photos/charuco"), "--charuco", "4x6"}), "count its squares again"));
}

}  // namespace
}  // namespace vedette::test
