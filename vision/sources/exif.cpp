#include "vision/sources/exif.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <memory>
#include <sstream>

#include <libexif/exif-data.h>
#include <opencv2/core.hpp>

#include "vision/fit/parallel.h"

namespace vedette {
namespace {

using namespace std::string_view_literals;

/// The start of the file, or a PNG's or WebP's chunk of tags, in a form that libexif reads.
std::string block_of_tags(std::string_view file) {
  constexpr std::size_t kMostBytes = 256 << 10;
  constexpr std::string_view kLabel = "Exif\0\0"sv;
  const bool is_png = file.starts_with("\x89PNG");
  if (!is_png && !file.starts_with("RIFF")) return std::string(file.substr(0, kMostBytes));
  // A WebP's chunk has its length after its name.
  const std::string_view chunk = is_png ? "eXIf" : "EXIF";
  for (std::size_t at = file.find(chunk); at != std::string_view::npos; at = file.find(chunk, at + 1)) {
    std::string_view tags = file.substr(std::min(at + (is_png ? 4 : 8), file.size()), kMostBytes);
    if (tags.starts_with(kLabel)) tags.remove_prefix(kLabel.size());
    if (tags.starts_with("II*\0"sv) || tags.starts_with("MM\0*"sv)) return std::string(kLabel).append(tags);
  }
  return {};
}

std::string text_of(ExifData& data, ExifTag tag) {
  const ExifEntry* entry = exif_content_get_entry(data.ifd[EXIF_IFD_EXIF], tag);
  if (entry == nullptr || entry->data == nullptr) return {};
  return {entry->data, entry->data + entry->size};
}

std::optional<double> utc_offset_s(ExifData& data) {
  std::istringstream text(text_of(data, EXIF_TAG_OFFSET_TIME_ORIGINAL));
  const int sign = text.get();
  std::tm offset{};
  if ((sign != '+' && sign != '-') || !(text >> std::get_time(&offset, "%H:%M"))) return std::nullopt;
  return (sign == '-' ? -60.0 : 60.0) * (offset.tm_hour * 60 + offset.tm_min);
}

std::optional<TimeTaken> time_taken(ExifData& data) {
  std::istringstream text(text_of(data, EXIF_TAG_DATE_TIME_ORIGINAL));
  std::tm time{};
  text >> std::get_time(&time, "%Y:%m:%d %H:%M:%S");
  const auto date = std::chrono::year(time.tm_year + 1900) / (time.tm_mon + 1) / time.tm_mday;
  if (!text || !date.ok()) return std::nullopt;
  const double days = std::chrono::sys_days(date).time_since_epoch().count();
  double taken_s = ((days * 24 + time.tm_hour) * 60 + time.tm_min) * 60 + time.tm_sec;
  double place = 1;
  for (const char digit : text_of(data, EXIF_TAG_SUB_SEC_TIME_ORIGINAL)) {
    if (digit < '0' || digit > '9') break;
    place /= 10;
    taken_s += (digit - '0') * place;
  }
  return TimeTaken{taken_s, utc_offset_s(data)};
}

Orientation orientation_of(ExifData& data) {
  const ExifEntry* entry = exif_content_get_entry(data.ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return Orientation::kUpright;
  const int number = exif_get_short(entry->data, exif_data_get_byte_order(&data));
  return number >= 1 && number <= 8 ? static_cast<Orientation>(number) : Orientation::kUpright;
}

/// Nought if it is missing.
double number_of(ExifData& data, ExifTag tag) {
  const ExifEntry* entry = exif_content_get_entry(data.ifd[EXIF_IFD_EXIF], tag);
  if (entry == nullptr || entry->data == nullptr || entry->size < exif_format_get_size(entry->format))
    return 0;
  const ExifByteOrder order = exif_data_get_byte_order(&data);
  if (entry->format == EXIF_FORMAT_SHORT) return exif_get_short(entry->data, order);
  if (entry->format == EXIF_FORMAT_LONG) return exif_get_long(entry->data, order);
  if (entry->format != EXIF_FORMAT_RATIONAL) return 0;
  const ExifRational ratio = exif_get_rational(entry->data, order);
  return ratio.denominator == 0 ? 0 : static_cast<double>(ratio.numerator) / ratio.denominator;
}

FocalTags focal_tags(ExifData& data) {
  const double unit = number_of(data, EXIF_TAG_FOCAL_PLANE_RESOLUTION_UNIT);
  const double unit_mm = unit == 3 ? 10 : unit == 4 ? 1 : unit == 5 ? 0.001 : 25.4;
  const auto side_px = [&data](ExifTag tag) { return static_cast<int>(std::min(number_of(data, tag), 1e6)); };
  return {.film_mm = number_of(data, EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM),
          .sensor_px = number_of(data, EXIF_TAG_FOCAL_LENGTH) *
                       number_of(data, EXIF_TAG_FOCAL_PLANE_X_RESOLUTION) / unit_mm,
          .digital_zoom = number_of(data, EXIF_TAG_DIGITAL_ZOOM_RATIO),
          .picture = {side_px(EXIF_TAG_PIXEL_X_DIMENSION), side_px(EXIF_TAG_PIXEL_Y_DIMENSION)}};
}

double longer_side(cv::Size size) { return std::max(size.width, size.height); }
double squareness(cv::Size size) { return std::min(size.width, size.height) / longer_side(size); }

/// In bands that fit the cache, which is several times quicker for a photograph.
void transpose_in_bands(const cv::Mat& stored, cv::Mat& transposed) {
  constexpr int kBandRows = 64;
  transposed.create(stored.cols, stored.rows, stored.type());
  for_each_in_parallel((stored.rows + kBandRows - 1) / kBandRows, 8, [&](int band) {
    const cv::Range rows(band * kBandRows, std::min((band + 1) * kBandRows, stored.rows));
    cv::transpose(stored.rowRange(rows), transposed.colRange(rows));
  });
}

}  // namespace

Orientation anticlockwise_by(std::int64_t quarter_turns) {
  constexpr std::array kByQuarter{Orientation::kUpright, Orientation::kTurnAnticlockwise,
                                  Orientation::kHalfTurn, Orientation::kTurnClockwise};
  return kByQuarter[quarter_turns & 3];
}

Exif read_exif(std::string_view file) {
  const std::string block = block_of_tags(file);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!data) return {};
  return {orientation_of(*data), time_taken(*data), focal_tags(*data)};
}

std::optional<double> focal_of(const FocalTags& tags, cv::Size picture) {
  constexpr double kFilmDiagonalMm = 43.267;
  // From the widest lens that keeps lines straight to one too long for any table.
  constexpr double kShortest = 0.25;
  constexpr double kLongest = 12;
  const cv::Size taken = tags.picture.empty() ? picture : tags.picture;
  const bool is_cropped = std::abs(squareness(picture) - squareness(taken)) > 0.01;
  // Some makers count such a zoom in the focal length, and some do not.
  if (is_cropped || tags.digital_zoom > 1.05) return std::nullopt;
  for (const double focal : {tags.film_mm / kFilmDiagonalMm * std::hypot(1, squareness(picture)),
                             tags.sensor_px / longer_side(taken)}) {
    if (focal >= kShortest && focal <= kLongest) return focal;
  }
  return std::nullopt;
}

void turn_upright(const cv::Mat& stored, Orientation orientation, cv::Mat& upright) {
  switch (orientation) {
    case Orientation::kUpright:
      return stored.copyTo(upright);
    case Orientation::kMirror:
      return cv::flip(stored, upright, 1);
    case Orientation::kHalfTurn:
      return cv::rotate(stored, upright, cv::ROTATE_180);
    case Orientation::kFlip:
      return cv::flip(stored, upright, 0);
    case Orientation::kTranspose:
      return transpose_in_bands(stored, upright);
    case Orientation::kTurnClockwise:
      transpose_in_bands(stored, upright);
      return cv::flip(upright, upright, 1);
    case Orientation::kTransverse:
      transpose_in_bands(stored, upright);
      return cv::flip(upright, upright, -1);
    case Orientation::kTurnAnticlockwise:
      transpose_in_bands(stored, upright);
      return cv::flip(upright, upright, 0);
  }
}

cv::Mat upright(const cv::Mat& stored, Orientation orientation) {
  if (orientation == Orientation::kUpright || stored.empty()) return stored;
  cv::Mat turned;
  turn_upright(stored, orientation, turned);
  return turned;
}

}  // namespace vedette
