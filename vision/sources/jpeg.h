#pragma once

#include <cstdint>
#include <span>

#include <opencv2/core/mat.hpp>

namespace vedette {

enum class JpegResult { kWhole, kDamaged, kTooLarge, kNotInGrey };

/// Decodes only the brightness of a JPEG, which is half the work of decoding its colours. It uses the memory
/// of `grey` if that has the right size, and prints nothing.
JpegResult decode_jpeg(std::span<const std::uint8_t> bytes, cv::Mat& grey);

/// Decodes a JPEG in BGR; empty if it cannot.
cv::Mat decode_colour_jpeg(std::span<const std::uint8_t> bytes);

}  // namespace vedette
