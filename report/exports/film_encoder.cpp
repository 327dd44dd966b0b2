#include "report/exports/film_encoder.h"

#include <optional>
#include <stdexcept>
#include <utility>

#include <opencv2/imgproc.hpp>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
}

namespace vedette {
namespace {

constexpr int kPaletteSize = 256;
constexpr int kShades = 1 << 15;

void check(int status) {
  if (status < 0)
    throw std::runtime_error("FFmpeg cannot encode the film (error " + std::to_string(status) + ")");
}

int shade_of(const cv::Vec3b& colour) {
  return (colour[2] >> 3) << 10 | (colour[1] >> 3) << 5 | colour[0] >> 3;
}

/// The 256 colours of a GIF, and the nearest of them to each of 32768 shades.
struct Palette {
  std::vector<cv::Vec3b> colours;
  std::vector<std::uint8_t> nearest;

  explicit Palette(const cv::Mat& sample) : nearest(kShades) {
    std::vector<cv::Vec4d> sums(kShades);
    for (const cv::Vec3b& pixel : cv::Mat3b(sample))
      sums[shade_of(pixel)] += cv::Vec4d(pixel[0], pixel[1], pixel[2], 1);
    std::vector<cv::Vec3d> shades;
    for (int shade = 0; shade < kShades; ++shade) {
      const cv::Vec4d& sum = sums[shade];
      shades.push_back(sum[3] > 0 ? cv::Vec3d(sum[0], sum[1], sum[2]) / sum[3]
                                  : cv::Vec3d(shade & 31, shade >> 5 & 31, shade >> 10) * 8.2);
    }
    // Each new colour is the shade that is worst served so far. One that the sample lacks still counts a
    // little.
    std::vector<double> errors(kShades, 1e6);
    while (colours.size() < kPaletteSize) {
      int worst = 0;
      const auto need = [&](int shade) { return errors[shade] * (sums[shade][3] + 0.05); };
      for (int shade = 0; shade < kShades; ++shade) worst = need(shade) > need(worst) ? shade : worst;
      for (int shade = 0; shade < kShades; ++shade) {
        const double error = cv::norm(shades[shade] - shades[worst], cv::NORM_L2SQR);
        if (error < errors[shade]) nearest[shade] = static_cast<std::uint8_t>(colours.size());
        errors[shade] = std::min(errors[shade], error);
      }
      colours.emplace_back(shades[worst]);
    }
  }
};

}  // namespace

struct FilmEncoder::Parts {
  std::optional<Palette> palette;
  AVFormatContext* format = nullptr;
  AVCodecContext* codec = nullptr;
  AVFrame* frame = av_frame_alloc();
  AVPacket* packet = av_packet_alloc();
  std::int64_t frames = 0;

  Parts() = default;
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    if (format != nullptr && format->pb != nullptr) take_bytes();
    avformat_free_context(format);
    avcodec_free_context(&codec);
    av_frame_free(&frame);
    av_packet_free(&packet);
  }

  void open_codec(cv::Size size) {
    const AVCodec* kind = palette ? avcodec_find_encoder(AV_CODEC_ID_GIF) : nullptr;
    for (const char* name : {"libx264", "libopenh264", "mpeg4"}) {
      if (kind == nullptr) kind = avcodec_find_encoder_by_name(name);
    }
    codec = avcodec_alloc_context3(kind);
    codec->width = frame->width = size.width;
    codec->height = frame->height = size.height;
    frame->format = codec->pix_fmt = palette ? AV_PIX_FMT_PAL8 : AV_PIX_FMT_YUV420P;
    codec->time_base = {1, kFramesPerSecond};
    codec->framerate = {kFramesPerSecond, 1};
    codec->colorspace = AVCOL_SPC_SMPTE170M;
    codec->max_b_frames = 0;
    if (!palette) codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    // Only x264 has presets, and it alone keeps a steady quality without being given a rate.
    if (av_opt_set(codec, "preset", "veryfast", AV_OPT_SEARCH_CHILDREN) < 0) codec->bit_rate = 4'000'000;
    check(avcodec_open2(codec, kind, nullptr));
    check(av_frame_get_buffer(frame, 0));
  }

  void fill_frame(const cv::Mat& picture) const {
    check(av_frame_make_writable(frame));
    if (palette) {
      for (int row = 0; row < picture.rows; ++row) {
        std::uint8_t* places = frame->data[0] + std::ptrdiff_t{row} * frame->linesize[0];
        for (int column = 0; column < picture.cols; ++column)
          places[column] = palette->nearest[shade_of(picture.at<cv::Vec3b>(row, column))];
      }
      for (int place = 0; place < kPaletteSize; ++place) {
        const cv::Vec3b& colour = palette->colours[place];
        reinterpret_cast<std::uint32_t*>(frame->data[1])[place] =
            0xFF000000U | colour[2] << 16 | colour[1] << 8 | colour[0];
      }
      return;
    }
    cv::Mat planes;
    cv::cvtColor(picture, planes, cv::COLOR_BGR2YUV_I420);
    const std::uint8_t* from = planes.data;
    for (const int plane : {0, 1, 2}) {
      const cv::Size size = plane == 0 ? picture.size() : picture.size() / 2;
      av_image_copy_plane(frame->data[plane], frame->linesize[plane], from, size.width, size.width,
                          size.height);
      from += size.area();
    }
  }

  /// Null ends the film.
  void encode(const AVFrame* next) const {
    check(avcodec_send_frame(codec, next));
    while (avcodec_receive_packet(codec, packet) >= 0) {
      packet->duration = 1;
      av_packet_rescale_ts(packet, codec->time_base, format->streams[0]->time_base);
      check(av_interleaved_write_frame(format, packet));
    }
  }

  std::string take_bytes() const {
    std::uint8_t* bytes = nullptr;
    const int size = avio_close_dyn_buf(std::exchange(format->pb, nullptr), &bytes);
    std::string file(reinterpret_cast<const char*>(bytes), size);
    av_free(bytes);
    return file;
  }
};

FilmEncoder::FilmEncoder(const cv::Mat& sample, bool as_gif) : parts_(std::make_unique<Parts>()) {
  av_log_set_level(AV_LOG_QUIET);
  if (as_gif) parts_->palette.emplace(sample);
  parts_->open_codec(sample.size());
  check(avformat_alloc_output_context2(&parts_->format, nullptr, as_gif ? "gif" : "mp4", nullptr));
  AVStream* stream = avformat_new_stream(parts_->format, nullptr);
  check(avcodec_parameters_from_context(stream->codecpar, parts_->codec));
  stream->time_base = parts_->codec->time_base;
  check(avio_open_dyn_buf(&parts_->format->pb));
  check(avformat_write_header(parts_->format, nullptr));
}

FilmEncoder::~FilmEncoder() = default;

void FilmEncoder::add(const cv::Mat& picture, int frames) {
  parts_->fill_frame(picture);
  for (int index = 0; index < frames; ++index, ++parts_->frames) {
    // A GIF shows a picture until the next, and so needs only the first and the last of a run.
    if (parts_->palette && index > 0 && index + 1 < frames) continue;
    parts_->frame->pts = parts_->frames;
    parts_->encode(parts_->frame);
  }
}

std::string FilmEncoder::finish() {
  parts_->encode(nullptr);
  check(av_write_trailer(parts_->format));
  return parts_->take_bytes();
}

}  // namespace vedette
