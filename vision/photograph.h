#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace vedette {

/// A photograph in 8-bit grey, turned upright by its EXIF tag, with white behind what is transparent. Throws
/// InputError if the file is no picture, or is damaged.
cv::Mat load_grey(const std::filesystem::path& path);

/// As `load_grey`, but using the memory of `grey` where it can. Returns when the photograph was taken, in
/// seconds since 1970, if it says.
std::optional<double> load_grey_into(const std::filesystem::path& path, cv::Mat& grey);

/// Whether a file is meant as a photograph, by its extension or its first bytes.
bool is_photograph(const std::filesystem::path& path);

/// The photographs in a folder, in natural order: 2.jpg before 10.jpg. Throws InputError if there are none.
std::vector<std::filesystem::path> photographs_in(const std::filesystem::path& folder);

}  // namespace vedette
