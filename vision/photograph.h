#pragma once

#include <filesystem>

#include <opencv2/core/mat.hpp>

namespace vedette {

/// A photograph in 8-bit grey, turned upright by its EXIF tag. Throws InputError.
cv::Mat load_grey(const std::filesystem::path& path);

}  // namespace vedette
