#pragma once

// Everything that touches OpenCV's ArUco interface, which changed in 4.7.

#include <string_view>

#include "model/dictionary.h"
#include "vision/detect.h"

namespace vedette {

/// The dictionaries that this version of OpenCV has.
std::span<const DictionaryName> available_dictionaries();

/// The patterns of a dictionary that OpenCV predefines. Throws InputError for an unknown name.
Dictionary load_dictionary(std::string_view name);

/// OpenCV's own detector, which Vedette is measured against: with its default settings, or with those that
/// found the most small markers.
std::vector<DetectedMarker> detect_with_opencv(const cv::Mat& grey, const Dictionary& dictionary, bool tuned);

}  // namespace vedette
