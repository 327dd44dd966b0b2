#include "vision/sources/exif.h"

#include <chrono>
#include <iomanip>
#include <memory>
#include <sstream>

#include <libexif/exif-data.h>
#include <opencv2/core.hpp>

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

}  // namespace

Exif read_exif(std::string_view file) {
  const std::string block = block_of_tags(file);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!data) return {};
  return {orientation_of(*data), time_taken(*data)};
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
      return cv::transpose(stored, upright);
    case Orientation::kTurnClockwise:
      return cv::rotate(stored, upright, cv::ROTATE_90_CLOCKWISE);
    case Orientation::kTransverse:
      cv::transpose(stored, upright);
      return cv::flip(upright, upright, -1);
    case Orientation::kTurnAnticlockwise:
      return cv::rotate(stored, upright, cv::ROTATE_90_COUNTERCLOCKWISE);
  }
}

cv::Mat upright(const cv::Mat& stored, Orientation orientation) {
  if (orientation == Orientation::kUpright || stored.empty()) return stored;
  cv::Mat turned;
  turn_upright(stored, orientation, turned);
  return turned;
}

}  // namespace vedette
