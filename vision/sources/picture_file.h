#pragma once

#include <string>
#include <string_view>

#include "vision/frame.h"

namespace vedette {

/// Puts white behind an 8-bit picture, in grey or BGR. `alpha` runs from 0 to `opaque`.
void whiten_behind(cv::Mat alpha, int opaque, cv::Mat& picture);

/// Whether a file begins as a picture of a kind that can be decoded.
bool begins_as_picture(std::string_view file);

/// Decodes a whole file, other than a HEIC, as it is stored, in 8-bit grey with white behind what is
/// transparent, using the memory of `grey` if it can. Throws InputError, in which `name` stands for the file.
void decode_grey_picture(std::string_view file, const std::string& name, cv::Mat& grey);

/// The same in BGR, for a file that has been decoded once and so is sound; empty if it has no colours.
cv::Mat decode_colour_picture(std::string_view file);

}  // namespace vedette
