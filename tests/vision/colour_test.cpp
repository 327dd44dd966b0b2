#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "tests/support/files.h"
#include "tests/vision/encoded_picture.h"
#include "vision/sources/camera_pixels.h"

namespace vedette::test {
namespace {

/// Red on the left and blue on the right.
cv::Mat flag(int green = 40) {
  cv::Mat3b picture(48, 64, cv::Vec3b(200, green, 30));
  picture.colRange(0, 32).setTo(cv::Scalar(30, green, 200));
  return picture;
}

double mean_error(const cv::Mat& picture, const cv::Mat& wanted) {
  return cv::norm(picture, wanted, cv::NORM_L1) / 3 / wanted.total();
}

TEST(Colour, OfAPhotographIsUprightAndComesWithItsTime) {
  const ScratchFolder folder;
  cv::Mat stored;
  cv::rotate(flag(), stored, cv::ROTATE_90_COUNTERCLOCKWISE);
  const Frame frame =
      *open_source(folder.write("a.jpg", with_exif(encoded(stored), 6, "12:00:30", "-05:30")))->next();
  EXPECT_LT(mean_error(colour_of(frame), flag()), 3);
  EXPECT_EQ(frame.taken.value().clock_s, 1717243230);
  EXPECT_EQ(frame.taken.value().utc_offset_s, -19800);
  EXPECT_EQ(
      mean_error(colour_of(*open_source(folder.write("a.png", encoded(flag(), ".png")))->next()), flag()), 0);
}

TEST(Colour, OfEachFrameOfAVideoLastsAsLongAsTheFrame) {
  const ScratchFolder folder;
  for (const std::string codec : {"MJPG", "mp4v"}) {
    const std::string path = folder / (codec + ".avi");
    cv::VideoWriter writer(path, cv::VideoWriter::fourcc(codec[0], codec[1], codec[2], codec[3]), 10,
                           flag().size());
    for (int index = 0; index < 20; ++index) writer.write(flag(10 * index));
    writer.release();
    std::vector<Frame> kept;
    for (const auto source = open_source(path); const std::optional<Frame> frame = source->next();) {
      if (frame->index % 3 == 0) kept.push_back(*frame);
    }
    ASSERT_EQ(kept.size(), 7U);
    for (const Frame& frame : kept)
      EXPECT_LT(mean_error(colour_of(frame), flag(10 * frame.index)), 6) << codec << frame.index;
  }
}

TEST(Colour, OfACameraIsTheSameInEveryLayout) {
  constexpr std::uint8_t kY = 81;  // Pure red.
  constexpr std::uint8_t kU = 90;
  constexpr std::uint8_t kV = 240;
  const auto expect_red = [](PixelFormat format, ChromaLayout chroma, bool red_first,
                             const std::vector<std::uint8_t>& bytes) {
    CameraOriginal original;
    original.keep(
        bytes, {.format = format, .width = 4, .height = 2, .chroma = chroma, .red_comes_first = red_first});
    EXPECT_LT(mean_error(original.colour(), cv::Mat3b(2, 4, cv::Vec3b(0, 0, 255))), 2);
  };
  const auto repeated = [](std::vector<std::uint8_t> bytes) {
    for (int index = 0; index < 12; ++index) bytes.push_back(bytes[index]);
    return bytes;
  };
  expect_red(PixelFormat::kLumaInEvenBytes, ChromaLayout::kInterleaved, false, repeated({kY, kU, kY, kV}));
  expect_red(PixelFormat::kLumaInEvenBytes, ChromaLayout::kInterleaved, true, repeated({kY, kV, kY, kU}));
  expect_red(PixelFormat::kLumaInOddBytes, ChromaLayout::kInterleaved, false, repeated({kU, kY, kV, kY}));
  expect_red(PixelFormat::kLumaPlane, ChromaLayout::kInterleaved, true,
             {kY, kY, kY, kY, kY, kY, kY, kY, kV, kU, kV, kU});
  expect_red(PixelFormat::kLumaPlane, ChromaLayout::kPlanes, false,
             {kY, kY, kY, kY, kY, kY, kY, kY, kU, kU, kV, kV});
}

}  // namespace
}  // namespace vedette::test
