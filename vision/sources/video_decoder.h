#pragma once

#include <memory>
#include <optional>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include "vision/frame.h"
#include "vision/sources/exif.h"

namespace vedette {

struct FfmpegFree {
  void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(AVFrame* picture) const { av_frame_free(&picture); }
  void operator()(SwsContext* converter) const { sws_freeContext(converter); }
};
template <typename T>
using FfmpegOwned = std::unique_ptr<T, FfmpegFree>;

/// Holds on to FFmpeg's own buffer: a decoded picture, or the packet of a JPEG.
struct VideoOriginal : FrameOriginal {
  FfmpegOwned<AVFrame> picture{av_frame_alloc()};
  FfmpegOwned<AVPacket> jpeg{av_packet_alloc()};
  Orientation orientation = Orientation::kUpright;

  cv::Mat colour() const override;
};

/// Turns packets into grey pictures.
class VideoDecoder {
 public:
  /// Null if the stream is not one of pictures that can be decoded.
  static std::unique_ptr<VideoDecoder> open(const AVStream& stream, bool is_live);

  /// Null ends the video. False if the packet is damaged.
  bool send(const AVPacket* packet) { return avcodec_send_packet(codec_.get(), packet) >= 0; }

  /// The time stamp of the picture now in `picture` and `grey`; empty if it needs another packet first.
  std::optional<std::int64_t> receive(AVFrame& picture, cv::Mat& grey);

 private:
  bool convert_to_grey(const AVFrame& picture, cv::Mat& grey);

  FfmpegOwned<AVCodecContext> codec_{avcodec_alloc_context3(nullptr)};
  FfmpegOwned<SwsContext> converter_;
  cv::Mat padded_;
};

}  // namespace vedette
