#include "vision/sources/jpeg.h"

#include <csetjmp>
#include <cstdio>

// jerror.h needs the settings that jpeglib.h includes.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "vision/sources/picture_size.h"

namespace vedette {
namespace {

/// libjpeg's state. Its errors come back by `longjmp`, since an exception may not cross C code.
struct Decompressor {
  jpeg_decompress_struct state{};
  jpeg_error_mgr errors{};
  std::jmp_buf on_damage{};

  Decompressor() {
    state.err = jpeg_std_error(&errors);
    state.client_data = this;
    errors.error_exit = give_up;
    errors.emit_message = [](j_common_ptr common, int /*level*/) {
      // Other warnings are harmless: many webcams pad their frames or leave out the end marker.
      const int code = common->err->msg_code;
      if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) give_up(common);
    };
  }
  ~Decompressor() { jpeg_destroy_decompress(&state); }
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;

  [[noreturn]] static void give_up(j_common_ptr common) {
    std::longjmp(static_cast<Decompressor*>(common->client_data)->on_damage, 1);
  }
};

JpegResult decompress(std::span<const std::uint8_t> bytes, J_COLOR_SPACE colours, cv::Mat& picture) {
  Decompressor decompressor;
  jpeg_decompress_struct* state = &decompressor.state;
  if (setjmp(decompressor.on_damage) != 0) return JpegResult::kDamaged;

  jpeg_create_decompress(state);
  jpeg_mem_src(state, bytes.data(), bytes.size());
  jpeg_read_header(state, TRUE);
  if (std::int64_t{state->image_width} * state->image_height > kMostPixels) return JpegResult::kTooLarge;
  if (state->num_components == 4) return JpegResult::kNotInGrey;
  state->out_color_space = colours;
  jpeg_start_decompress(state);
  picture.create(static_cast<int>(state->output_height), static_cast<int>(state->output_width),
                 CV_8UC(state->output_components));
  while (state->output_scanline < state->output_height) {
    JSAMPROW row = picture.ptr(static_cast<int>(state->output_scanline));
    jpeg_read_scanlines(state, &row, 1);
  }
  return JpegResult::kWhole;
}

}  // namespace

JpegResult decode_jpeg(std::span<const std::uint8_t> bytes, cv::Mat& grey) {
  return decompress(bytes, JCS_GRAYSCALE, grey);
}

cv::Mat decode_colour_jpeg(std::span<const std::uint8_t> bytes) {
  cv::Mat colour;
  return decompress(bytes, JCS_EXT_BGR, colour) == JpegResult::kWhole ? colour : cv::Mat();
}

}  // namespace vedette
