#include <array>

#include "tests/support/files.h"
#include "tests/vision/encoded_picture.h"
#include "tests/vision/hdr_signal.h"
#include "vision/sources/video_decoder.h"

namespace vedette::test {
namespace {

/// A 10-bit frame of one colour in BT.2020, from the signals for red, green and blue.
void fill_frame(AVFrame& picture, const cv::Vec3d& signal) {
  const double luma = signal.dot({0.2627, 0.6780, 0.0593});
  const std::array levels{64 + 876 * luma, 512 + 896 * (signal[2] - luma) / 1.8814,
                          512 + 896 * (signal[0] - luma) / 1.4746};
  for (int plane = 0; plane < 3; ++plane) {
    const int side = plane == 0 ? picture.width : picture.width / 2;
    cv::Mat(side, side, CV_16UC1, picture.data[plane], picture.linesize[plane]) = levels[plane];
  }
}

/// Writes a film of one such frame without loss, and reads it back.
Frame filmed(const cv::Vec3d& signal, int transfer) {
  const ScratchFolder folder;
  const std::string path = (folder / "film.mkv").string();
  const FfmpegOwned<AVCodecContext> codec(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_FFV1)));
  const FfmpegOwned<AVFrame> picture(av_frame_alloc());
  const FfmpegOwned<AVPacket> packet(av_packet_alloc());
  picture->width = picture->height = codec->width = codec->height = 32;
  picture->format = codec->pix_fmt = AV_PIX_FMT_YUV420P10;
  picture->pts = 0;
  codec->time_base = {1, 10};
  codec->color_trc = static_cast<AVColorTransferCharacteristic>(transfer);
  codec->colorspace = AVCOL_SPC_BT2020_NCL;
  codec->color_range = AVCOL_RANGE_MPEG;
  av_frame_get_buffer(picture.get(), 0);
  fill_frame(*picture, signal);
  AVFormatContext* file = nullptr;
  EXPECT_TRUE(
      avcodec_open2(codec.get(), nullptr, nullptr) >= 0 &&
      avcodec_send_frame(codec.get(), picture.get()) >= 0 &&
      avcodec_receive_packet(codec.get(), packet.get()) >= 0 &&
      avformat_alloc_output_context2(&file, nullptr, nullptr, path.c_str()) >= 0 &&
      avcodec_parameters_from_context(avformat_new_stream(file, nullptr)->codecpar, codec.get()) >= 0 &&
      avio_open(&file->pb, path.c_str(), AVIO_FLAG_WRITE) >= 0 && avformat_write_header(file, nullptr) >= 0 &&
      av_write_frame(file, packet.get()) >= 0 && av_write_trailer(file) >= 0 && avio_closep(&file->pb) >= 0);
  avformat_free_context(file);
  return open_source(path)->next().value_or(Frame{});
}

int level_filmed(double nits, int transfer) {
  return level_of(filmed(cv::Vec3d::all(hdr_signal(nits, transfer)), transfer));
}

TEST(HdrFilm, KeepsLightInProportionUpToPaper) {
  for (const int transfer : {kPqTransfer, kHlgTransfer}) {
    for (const double nits : {0, 2, 10, 50, 150}) {
      EXPECT_NEAR(level_filmed(nits, transfer), shown_level(nits), 1) << transfer << " " << nits;
    }
  }
}

TEST(HdrFilm, StillTellsBrighterLightsApart) {
  for (const int transfer : {kPqTransfer, kHlgTransfer}) {
    EXPECT_GT(level_filmed(400, transfer), level_filmed(200, transfer) + 10);
    EXPECT_GT(level_filmed(1000, transfer), level_filmed(400, transfer) + 5);
  }
}

TEST(HdrFilm, HasTheColoursOfAnOrdinaryOne) {
  const cv::Matx33d bt2020_from_srgb(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0114, 0.0164, 0.0880, 0.8956);
  const cv::Vec3d nits = bt2020_from_srgb * cv::Vec3d(120, 40, 15);
  for (const int transfer : {kPqTransfer, kHlgTransfer}) {
    const cv::Mat3b colour = colour_of(
        filmed({hdr_signal(nits[0], transfer), hdr_signal(nits[1], transfer), hdr_signal(nits[2], transfer)},
               transfer));
    EXPECT_NEAR(colour(16, 16)[2], shown_level(120), 4);
    EXPECT_NEAR(colour(16, 16)[1], shown_level(40), 4);
    EXPECT_NEAR(colour(16, 16)[0], shown_level(15), 4);
  }
}

TEST(TenBitFilm, ThatIsNotHdrIsOnlyStretched) {
  for (const int level : {0, 100, 255}) {
    EXPECT_EQ(level_of(filmed(cv::Vec3d::all(level / 255.0), AVCOL_TRC_BT709)), level);
  }
}

}  // namespace
}  // namespace vedette::test
