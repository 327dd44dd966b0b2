// FFmpeg is used directly, since through OpenCV a wait cannot be interrupted, every frame is converted to
// colour and back, and complaints are printed.

#include "vision/sources/video.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include "model/error.h"
#include "vision/sources/exif.h"
#include "vision/sources/jpeg.h"

namespace vedette {
namespace {

using Clock = std::chrono::steady_clock;

struct Free {
  void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(AVFrame* picture) const { av_frame_free(&picture); }
  void operator()(SwsContext* converter) const { sws_freeContext(converter); }
};
template <typename T>
using Owned = std::unique_ptr<T, Free>;

std::string describe(int error) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(error, text.data(), text.size());
  return text.data();
}

/// A phone stores its video as the sensor lies, and notes how it was held.
Orientation orientation_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData* note = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const std::uint8_t* matrix = note == nullptr ? nullptr : note->data;
#else
  const std::uint8_t* matrix = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
  if (matrix == nullptr) return Orientation::kUpright;
  constexpr std::array kByQuarter{Orientation::kUpright, Orientation::kTurnAnticlockwise,
                                  Orientation::kHalfTurn, Orientation::kTurnClockwise};
  return kByQuarter[std::lround(av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix)) / 90) &
                    3];
}

/// Converts a picture to one plane of packed pixels. The result is a part of `padded`, or empty.
cv::Mat convert(const AVFrame& picture, AVPixelFormat wanted, Owned<SwsContext>& converter, cv::Mat& padded) {
  const bool is_grey = wanted == AV_PIX_FMT_GRAY8;
  converter.reset(sws_getCachedContext(
      converter.release(), picture.width, picture.height, static_cast<AVPixelFormat>(picture.format),
      picture.width, picture.height, wanted, is_grey ? SWS_POINT : SWS_BILINEAR, nullptr, nullptr, nullptr));
  if (!converter) return {};
  if (!is_grey) {
    const int* weights = sws_getCoefficients(picture.colorspace);
    sws_setColorspaceDetails(converter.get(), weights,
                             static_cast<int>(picture.color_range == AVCOL_RANGE_JPEG), weights, 1, 0,
                             1 << 16, 1 << 16);
  }
  constexpr int kRowAlignment = 64;  // The converter may write whole vectors past the end of a row.
  padded.create(picture.height, picture.width + kRowAlignment - picture.width % kRowAlignment,
                is_grey ? CV_8UC1 : CV_8UC3);
  const std::array<std::uint8_t*, 4> planes{padded.data};
  const std::array<int, 4> strides{static_cast<int>(padded.step)};
  sws_scale(converter.get(), picture.data, picture.linesize, 0, picture.height, planes.data(),
            strides.data());
  return padded.colRange(0, picture.width);
}

/// Holds on to FFmpeg's own buffer: a decoded picture, or the packet of a JPEG.
struct VideoOriginal : FrameOriginal {
  Owned<AVFrame> picture{av_frame_alloc()};
  Owned<AVPacket> jpeg{av_packet_alloc()};
  Orientation orientation = Orientation::kUpright;

  cv::Mat colour() const override {
    if (jpeg->size > 0)
      return upright(decode_colour_jpeg({jpeg->data, jpeg->data + jpeg->size}), orientation);
    Owned<SwsContext> converter;
    cv::Mat padded;
    return upright(convert(*picture, AV_PIX_FMT_BGR24, converter, padded).clone(), orientation);
  }
};

/// Turns packets into grey pictures.
class Decoder {
 public:
  /// Null if the stream is not one of pictures that can be decoded.
  static std::unique_ptr<Decoder> open(const AVStream& stream, bool is_live) {
    const AVCodec* kind = avcodec_find_decoder(stream.codecpar->codec_id);
    // FFmpeg offers to play a text file as a film of a terminal.
    if (kind == nullptr || kind->id == AV_CODEC_ID_ANSI || kind->id == AV_CODEC_ID_BINTEXT) return nullptr;
    auto decoder = std::make_unique<Decoder>();
    AVCodecContext* codec = decoder->codec_.get();
    if (avcodec_parameters_to_context(codec, stream.codecpar) < 0) return nullptr;
    codec->max_pixels = kMostPixels;
    // Each thread that decodes frames ahead holds a frame back, and costs memory.
    codec->thread_type = is_live ? FF_THREAD_SLICE : FF_THREAD_FRAME | FF_THREAD_SLICE;
    codec->thread_count = 2;
    return avcodec_open2(codec, kind, nullptr) < 0 ? nullptr : std::move(decoder);
  }

  /// Null ends the video. False if the packet is damaged.
  bool send(const AVPacket* packet) { return avcodec_send_packet(codec_.get(), packet) >= 0; }

  /// The time stamp of the picture now in `picture` and `grey`; empty if it needs another packet first.
  std::optional<std::int64_t> receive(AVFrame& picture, cv::Mat& grey) {
    if (avcodec_receive_frame(codec_.get(), &picture) < 0 || !convert_to_grey(picture, grey))
      return std::nullopt;
    return picture.best_effort_timestamp;
  }

 private:
  bool convert_to_grey(const AVFrame& picture, cv::Mat& grey) {
    const auto format = static_cast<AVPixelFormat>(picture.format);
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(format);
    const bool has_luma_plane = layout.flags == AV_PIX_FMT_FLAG_PLANAR && layout.comp[0].depth == 8;
    if (has_luma_plane && picture.linesize[0] > 0) {
      const cv::Mat luma(picture.height, picture.width, CV_8UC1, picture.data[0], picture.linesize[0]);
      const bool is_full_range = picture.color_range == AVCOL_RANGE_JPEG;
      const double gain = is_full_range ? 1 : 255.0 / 219;  // Video's black is 16 and its white 235.
      luma.convertTo(grey, CV_8U, gain, is_full_range ? 0 : -16 * gain);
      return true;
    }
    const cv::Mat converted = convert(picture, AV_PIX_FMT_GRAY8, converter_, padded_);
    converted.copyTo(grey);
    return !converted.empty();
  }

  Owned<AVCodecContext> codec_{avcodec_alloc_context3(nullptr)};
  Owned<SwsContext> converter_;
  cv::Mat padded_;
};

class VideoReader : public Reader {
 public:
  VideoReader(const std::string& url, std::string name, bool is_remote, SourceOptions options)
      : name_(std::move(name)), is_remote_(is_remote), options_(std::move(options)) {
    av_log_set_level(AV_LOG_QUIET);
    int status = open_format(url);
    if (status >= 0) status = av_find_best_stream(format_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (status >= 0) {
      stream_ = format_->streams[status];
      orientation_ = orientation_of(*stream_);
      is_live_ = is_remote && (format_->duration <= 0 || is_snapshot());
      decoder_ = Decoder::open(*stream_, is_live_);
    }
    if (decoder_) return;
    if (!is_remote) {
      throw InputError(fmt::format(
          "{} is not a picture or a whole video: give a JPEG or PNG image, or a video such as an MP4.",
          name_));
    }
    const std::string why = status == AVERROR_EXIT ? "no answer"
                            : status < 0           ? describe(status)
                                                   : "not a video";
    throw InputError(fmt::format(
        "Cannot open the stream {} ({}): check the address, and that the camera is on.", name_, why));
  }

  bool read(Frame& frame) override {
    const bool is_turned = orientation_ != Orientation::kUpright;
    auto& original = original_to_fill<VideoOriginal>(frame);
    original.orientation = orientation_;
    av_packet_unref(original.jpeg.get());
    const std::optional<std::int64_t> stamp = decode_next(original, is_turned ? stored_ : frame.grey);
    if (!stamp) return false;
    if (is_turned) turn_upright(stored_, orientation_, frame.grey);
    if (!is_live_) frame.time_s = time_of(*stamp);
    return true;
  }

  bool is_live() const override { return is_live_; }

 private:
  /// One still picture, which a network camera takes anew for each request.
  bool is_snapshot() const { return std::string_view(format_->iformat->name) == "image2"; }

  int open_format(const std::string& url) {
    AVDictionary* settings = nullptr;
    if (is_remote_) {
      av_dict_set(&settings, "rtsp_flags", "prefer_tcp", 0);  // A lost packet would smear the markers.
      av_dict_set(&settings, "analyzeduration", "100000",
                  0);  // In microseconds; the default is five seconds.
      av_dict_set(&settings, "fpsprobesize", "0", 0);
    }
    AVFormatContext* format = avformat_alloc_context();
    format->interrupt_callback = {
        [](void* self) { return static_cast<int>(static_cast<VideoReader*>(self)->should_give_up()); }, this};
    const int status = avformat_open_input(&format, url.c_str(), nullptr, &settings);
    av_dict_free(&settings);
    format_.reset(format);
    waiting_since_ = Clock::now();
    return status < 0 ? status : avformat_find_stream_info(format, nullptr);
  }

  bool should_give_up() const {
    return options_.should_stop() || (is_remote_ && seconds_since(waiting_since_) > options_.stall_s);
  }

  std::optional<std::int64_t> decode_next(VideoOriginal& original, cv::Mat& grey) {
    const bool is_jpeg = stream_->codecpar->codec_id == AV_CODEC_ID_MJPEG;
    while (true) {
      if (const std::optional<std::int64_t> stamp = decoder_->receive(*original.picture, grey)) return stamp;
      if (has_ended_) return std::nullopt;
      if (!read_packet()) {
        has_ended_ = true;
        decoder_->send(nullptr);
      } else if (!is_jpeg) {
        if (!decoder_->send(packet_.get())) warn_of_damage();
      } else if (!should_catch_up()) {
        if (decode_jpeg({packet_->data, packet_->data + packet_->size}, grey) == JpegResult::kWhole) {
          av_packet_move_ref(original.jpeg.get(), packet_.get());
          return original.jpeg->pts;
        }
        warn_of_damage();
      }
    }
  }

  bool read_packet() {
    constexpr double kNoWaitS = 0.002;
    waiting_since_ = Clock::now();
    do {
      av_packet_unref(packet_.get());
      if (should_give_up() || av_read_frame(format_.get(), packet_.get()) < 0) return false;
    } while (packet_->stream_index != stream_->index);
    packets_without_wait_ = seconds_since(waiting_since_) < kNoWaitS ? packets_without_wait_ + 1 : 0;
    return true;
  }

  /// Packets that are always there already are queueing up in the network, and growing old.
  bool should_catch_up() const {
    return is_live_ && packets_without_wait_ > 15 && packets_without_wait_ % 4 != 0;
  }

  void warn_of_damage() {
    if (has_warned_ || should_give_up()) return;
    has_warned_ = true;
    options_.on_warning(fmt::format("{} has damaged frames, which are left out.", name_));
  }

  /// Where the stamps are missing or jump back, time goes on at the video's usual rate.
  double time_of(std::int64_t stamp) {
    if (last_stamp_) {
      const AVRational rate = av_guess_frame_rate(format_.get(), stream_, nullptr);
      const bool is_rising = *last_stamp_ != AV_NOPTS_VALUE && stamp > *last_stamp_;
      const double usual_ticks =
          (rate.num > 0 ? av_q2d(av_inv_q(rate)) : 1.0 / 25) / av_q2d(stream_->time_base);
      ticks_ += is_rising ? static_cast<double>(stamp) - static_cast<double>(*last_stamp_) : usual_ticks;
    }
    last_stamp_ = stamp;
    return ticks_ * stream_->time_base.num / stream_->time_base.den;
  }

  std::string name_;
  bool is_remote_;
  SourceOptions options_;
  Clock::time_point waiting_since_ = Clock::now();
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;
  std::unique_ptr<Decoder> decoder_;
  Owned<AVPacket> packet_{av_packet_alloc()};
  Orientation orientation_ = Orientation::kUpright;
  cv::Mat stored_;
  std::optional<std::int64_t> last_stamp_;
  double ticks_ = 0;
  int packets_without_wait_ = 0;
  bool is_live_ = false;
  bool has_ended_ = false;
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_video_file(const std::string& path, const SourceOptions& options) {
  return std::make_unique<VideoReader>("file:" + path, path, false, options);
}

std::unique_ptr<Reader> open_stream(const std::string& url, const std::string& name,
                                    const SourceOptions& options) {
  return std::make_unique<VideoReader>(url, name, true, options);
}

}  // namespace vedette
