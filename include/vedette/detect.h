#pragma once

// Vedette's marker detector, for other programs. Link vedette::vision.
//
// Bad input throws a std::runtime_error whose message names the cause and the cure.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace vedette {

/// A picture that someone else owns, one byte to a pixel. For a cv::Mat: {grey.data, grey.cols, grey.rows,
/// grey.step}.
struct GreyPixels {
  const std::uint8_t* top_left = nullptr;
  int width = 0;
  int height = 0;
  std::size_t row_bytes = 0;  ///< 0 if it is the width.
};

struct MarkerInPicture {
  int id = 0;
  /// The [x, y] of the black square's corners, clockwise from its top left. (0, 0) is the centre of the
  /// top-left pixel.
  std::array<std::array<double, 2>, 4> corners_px{};
};

/// Every marker of one of OpenCV's predefined dictionaries, by rising id. Any thread may call it.
std::vector<MarkerInPicture> find_markers(const GreyPixels& picture, std::string_view dictionary = "4X4_100");

/// The same in a photograph, once it has been turned upright by its EXIF tag.
std::vector<MarkerInPicture> find_markers(const std::filesystem::path& photograph,
                                          std::string_view dictionary = "4X4_100");

}  // namespace vedette
