#include "vision/opencv_aruco.h"

#include <fmt/format.h>
#include <opencv2/core/version.hpp>

#include "model/error.h"

#define VEDETTE_OLD_ARUCO (CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7)
#if VEDETTE_OLD_ARUCO
#include <opencv2/aruco/dictionary.hpp>
#else
#include <opencv2/objdetect/aruco_dictionary.hpp>
#endif

namespace vedette {

std::span<const DictionaryName> available_dictionaries() {
  const bool has_all = CV_VERSION_MAJOR > 4 || CV_VERSION_MINOR >= 8;
  return has_all ? dictionary_names() : dictionary_names().first(cv::aruco::DICT_APRILTAG_36h11 + 1);
}

Dictionary load_dictionary(std::string_view name) {
  const DictionaryName* known = find_dictionary_name(name);
  if (known == nullptr) throw InputError(fmt::format("Sorry, {}.", unknown_dictionary_problem(name)));
  const int index = static_cast<int>(known - dictionary_names().data());
  if (index >= std::ssize(available_dictionaries())) {
    throw InputError(fmt::format("OpenCV {} has no dictionary {}: choose another, or build with OpenCV 4.8.",
                                 CV_VERSION, known->name));
  }
#if VEDETTE_OLD_ARUCO
  const cv::aruco::Dictionary source = *cv::aruco::getPredefinedDictionary(index);
#else
  const cv::aruco::Dictionary source = cv::aruco::getPredefinedDictionary(index);
#endif
  Dictionary dictionary{std::string(known->name), source.markerSize, {}};
  for (int id = 0; id < source.bytesList.rows; ++id) {
    const cv::Mat cells =
        cv::aruco::Dictionary::getBitsFromByteList(source.bytesList.row(id), dictionary.side);
    Code code = 0;
    for (int cell = 0; cell < dictionary.side * dictionary.side; ++cell) {
      code |= Code{cells.at<uchar>(cell / dictionary.side, cell % dictionary.side) != 0} << cell;
    }
    dictionary.codes.push_back(code);
  }
  return dictionary;
}

}  // namespace vedette
