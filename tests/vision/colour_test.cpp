#include <opencv2/imgproc.hpp>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavutil/imgutils.h>
}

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

std::string mjpeg_of(const std::vector<cv::Mat>& film) {
  std::string bytes;
  for (const cv::Mat& picture : film) bytes += encoded(picture);
  return bytes;
}

/// A bare MPEG-4 stream, whose decoder uses its buffers again.
std::string mpeg4_of(const std::vector<cv::Mat>& film) {
  AVCodecContext* codec = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_MPEG4));
  AVFrame* picture = av_frame_alloc();
  AVPacket* packet = av_packet_alloc();
  picture->width = codec->width = film.front().cols;
  picture->height = codec->height = film.front().rows;
  picture->format = codec->pix_fmt = AV_PIX_FMT_YUV420P;
  picture->pts = 0;
  codec->time_base = {1, 10};
  EXPECT_EQ(avcodec_open2(codec, nullptr, nullptr), 0);
  std::string bytes;
  for (const cv::Mat& colour : film) {
    cv::Mat planes;
    cv::cvtColor(colour, planes, cv::COLOR_BGR2YUV_I420);
    av_image_fill_arrays(picture->data, picture->linesize, planes.data, codec->pix_fmt, colour.cols,
                         colour.rows, 1);
    avcodec_send_frame(codec, picture);
    while (avcodec_receive_packet(codec, packet) == 0)
      bytes.append(packet->data, packet->data + packet->size);
    ++picture->pts;
  }
  av_packet_free(&packet);
  av_frame_free(&picture);
  avcodec_free_context(&codec);
  return bytes;
}

TEST(Colour, OfAPhotographIsUprightAndComesWithItsTime) {
  const ScratchFolder folder;
  cv::Mat stored;
  cv::rotate(flag(), stored, cv::ROTATE_90_COUNTERCLOCKWISE);
  const Frame frame =
      *open_source(folder.write("a.jpg", with_exif(encoded(stored), 6, "12:00:30", "-05:30")).string())
           ->next();
  EXPECT_LT(mean_error(colour_of(frame), flag()), 3);
  EXPECT_EQ(frame.taken.value().clock_s, 1717243230);
  EXPECT_EQ(frame.taken.value().utc_offset_s, -19800);
  EXPECT_EQ(
      mean_error(colour_of(*open_source(folder.write("a.png", encoded(flag(), ".png")).string())->next()),
                 flag()),
      0);
}

TEST(Colour, OfEachFrameOfAVideoLastsAsLongAsTheFrame) {
  const ScratchFolder folder;
  std::vector<cv::Mat> film(20);
  for (int index = 0; index < 20; ++index) film[index] = flag(10 * index);
  for (const std::filesystem::path& path :
       {folder.write("a.mjpeg", mjpeg_of(film)), folder.write("a.m4v", mpeg4_of(film))}) {
    std::vector<Frame> kept;
    for (const auto source = open_source(path.string()); const std::optional<Frame> frame = source->next();) {
      if (frame->index % 3 == 0) kept.push_back(*frame);
    }
    ASSERT_EQ(kept.size(), 7U);
    for (const Frame& frame : kept)
      EXPECT_LT(mean_error(colour_of(frame), flag(10 * frame.index)), 6) << path << frame.index;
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
