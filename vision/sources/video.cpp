// FFmpeg is used directly, since through OpenCV a wait cannot be interrupted, every frame is converted to
// colour and back, and complaints are printed.

#include "vision/sources/video.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/format.h>

extern "C" {
#include <libavutil/display.h>
}

#include "model/error.h"
#include "vision/sources/jpeg.h"
#include "vision/sources/picture_size.h"
#include "vision/sources/video_decoder.h"

namespace vedette {
namespace {

std::string ffmpeg_words_for(int error) {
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
  return anticlockwise_by(
      std::lround(av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix)) / 90));
}

bool has_too_many_pixels(const AVStream* stream) {
  return std::int64_t{stream->codecpar->width} * stream->codecpar->height > kMostPixels;
}

/// Another path at the same server might do better.
class NoVideoThere : public InputError {
 public:
  using InputError::InputError;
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
      decoder_ = VideoDecoder::open(*stream_, is_live_);
    }
    if (decoder_) return;
    if (!is_remote) {
      throw InputError(fmt::format(
          "{} is not a picture or a whole video: give a JPEG or PNG image, or a video such as an MP4.",
          name_));
    }
    if (status == AVERROR_HTTP_UNAUTHORIZED || status == AVERROR_HTTP_FORBIDDEN) {
      throw InputError(fmt::format(
          "The stream {} needs the right login: put name:password@ before the host in its URL.", name_));
    }
    if (status == AVERROR_EXIT || status == AVERROR(ECONNREFUSED) || status == AVERROR(EHOSTUNREACH)) {
      throw InputError(
          fmt::format("Cannot open the stream {} ({}): check the address, and that the camera is on.", name_,
                      status == AVERROR_EXIT ? "no answer" : ffmpeg_words_for(status)));
    }
    // DroidCam serves one viewer, and shows a page to the next.
    const bool is_page = status >= 0 || status == AVERROR_INVALIDDATA;
    throw NoVideoThere(
        fmt::format("Cannot open the stream {} ({}): check the address, and that no browser or other program "
                    "is watching it.",
                    name_, is_page ? "not a video" : ffmpeg_words_for(status)));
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
      // In microseconds; the default is five seconds.
      av_dict_set(&settings, "analyzeduration", "100000", 0);
      av_dict_set(&settings, "fpsprobesize", "0", 0);
    }
    AVFormatContext* format = avformat_alloc_context();
    format->interrupt_callback = {
        [](void* self) { return static_cast<int>(static_cast<VideoReader*>(self)->should_give_up()); }, this};
    const int status = avformat_open_input(&format, url.c_str(), nullptr, &settings);
    av_dict_free(&settings);
    format_.reset(format);
    waiting_since_s_ = steady_now_s();
    return status < 0 ? status : probe_streams();
  }

  /// What the header does not say is learnt by decoding a frame or two, so the limit holds here too.
  int probe_streams() {
    refuse_huge_frames();
    std::vector<AVDictionary*> settings(format_->nb_streams);
    for (AVDictionary*& each : settings) av_dict_set_int(&each, "max_pixels", kMostPixels, 0);
    const int status = avformat_find_stream_info(format_.get(), settings.empty() ? nullptr : settings.data());
    for (AVDictionary*& each : settings) av_dict_free(&each);
    refuse_huge_frames();
    return status;
  }

  void refuse_huge_frames() const {
    if (std::ranges::any_of(std::span(format_->streams, format_->nb_streams), has_too_many_pixels)) {
      throw too_many_pixels(name_);
    }
  }

  bool should_give_up() const {
    return options_.should_stop() || (is_remote_ && seconds_since(waiting_since_s_) > options_.stall_s);
  }

  std::optional<std::int64_t> decode_next(VideoOriginal& original, cv::Mat& grey) {
    const bool is_jpeg = stream_->codecpar->codec_id == AV_CODEC_ID_MJPEG;
    // Other kinds give nothing until their next key frame, which some cameras send only every ten seconds.
    const double patience_s = options_.stall_s * (is_jpeg ? 1 : 4);
    const double start_s = steady_now_s();
    while (true) {
      if (const std::optional<std::int64_t> stamp = decoder_->receive(*original.picture, grey)) return stamp;
      // Nothing but damage is as bad as silence.
      if (has_ended_ || (is_live_ && seconds_since(start_s) > patience_s)) return std::nullopt;
      if (!read_packet()) {
        has_ended_ = true;
        decoder_->send(nullptr);
      } else if (!is_jpeg) {
        if (!decoder_->send(packet_.get())) warn_of_damage();
      } else if (!should_catch_up() && take_jpeg(original, grey)) {
        return original.jpeg->pts;
      }
    }
  }

  bool take_jpeg(VideoOriginal& original, cv::Mat& grey) {
    const JpegResult result = decode_jpeg({packet_->data, packet_->data + packet_->size}, grey);
    if (result == JpegResult::kWhole) {
      av_packet_move_ref(original.jpeg.get(), packet_.get());
      has_given_jpeg_ = true;
      return true;
    }
    // After a sound frame, such a size is more likely damage.
    if (result == JpegResult::kTooLarge && !has_given_jpeg_) throw too_many_pixels(name_);
    warn_of_damage();
    return false;
  }

  bool read_packet() {
    constexpr double kNoWaitS = 0.002;
    waiting_since_s_ = steady_now_s();
    do {
      av_packet_unref(packet_.get());
      if (should_give_up() || av_read_frame(format_.get(), packet_.get()) < 0) return false;
    } while (packet_->stream_index != stream_->index);
    packets_without_wait_ = seconds_since(waiting_since_s_) < kNoWaitS ? packets_without_wait_ + 1 : 0;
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

  /// Where the stamps are missing, or jump back or far ahead, time goes on at the video's usual rate.
  double time_of(std::int64_t stamp) {
    constexpr double kLongestGapS = 60;
    if (last_stamp_) {
      const AVRational rate = av_guess_frame_rate(format_.get(), stream_, nullptr);
      const double tick_s = av_q2d(stream_->time_base);
      const double usual_ticks = (rate.num > 0 ? av_q2d(av_inv_q(rate)) : 1.0 / 25) / tick_s;
      const double ticks = static_cast<double>(stamp) - static_cast<double>(*last_stamp_);
      const bool is_sound =
          *last_stamp_ != AV_NOPTS_VALUE && ticks > 0 && (ticks - usual_ticks) * tick_s < kLongestGapS;
      ticks_ += is_sound ? ticks : usual_ticks;
    }
    last_stamp_ = stamp;
    return ticks_ * stream_->time_base.num / stream_->time_base.den;
  }

  std::string name_;
  bool is_remote_;
  SourceOptions options_;
  double waiting_since_s_ = steady_now_s();
  FfmpegOwned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;
  std::unique_ptr<VideoDecoder> decoder_;
  FfmpegOwned<AVPacket> packet_{av_packet_alloc()};
  Orientation orientation_ = Orientation::kUpright;
  cv::Mat stored_;
  std::optional<std::int64_t> last_stamp_;
  double ticks_ = 0;
  int packets_without_wait_ = 0;
  bool is_live_ = false;
  bool has_ended_ = false;
  bool has_given_jpeg_ = false;
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_video_file(const std::string& path, const SourceOptions& options) {
  return std::make_unique<VideoReader>("file:" + path, path, false, options);
}

std::unique_ptr<Reader> open_stream(std::span<const std::string> urls, const std::string& name,
                                    const SourceOptions& options) {
  try {
    return std::make_unique<VideoReader>(urls.front(), name, true, options);
  } catch (const NoVideoThere&) {
    if (urls.size() == 1) throw;
    return open_stream(urls.subspan(1), name, options);
  }
}

}  // namespace vedette
