#include "platform/camera_formats.h"

#include <string>

namespace vedette {

CameraMode camera_mode_of(std::uint32_t four_letters, std::uint32_t width, std::uint32_t height) {
  std::string code;
  for (int shift = 0; shift < 32; shift += 8) code += static_cast<char>(four_letters >> shift);
  const auto is_any = [&](auto... codes) { return ((code == codes) || ...); };
  const bool is_grey = is_any("GREY", "Y800");
  const bool has_three_planes = is_any("YU12", "I420", "IYUV", "YV12");

  CameraMode mode{PixelFormat::kOther, four_letters, static_cast<int>(width), static_cast<int>(height)};
  if (is_any("MJPG", "JPEG")) mode.format = PixelFormat::kJpeg;
  if (is_any("YUYV", "YUY2", "YVYU")) mode.format = PixelFormat::kLumaInEvenBytes;
  if (is_any("UYVY", "VYUY")) mode.format = PixelFormat::kLumaInOddBytes;
  if (is_grey || has_three_planes || is_any("NV12", "NV21")) mode.format = PixelFormat::kLumaPlane;
  if (!is_grey) mode.chroma = has_three_planes ? ChromaLayout::kPlanes : ChromaLayout::kInterleaved;
  mode.red_comes_first = is_any("YVYU", "VYUY", "NV21", "YV12");
  return mode;
}

}  // namespace vedette
