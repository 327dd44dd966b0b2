#include "vision/sources/picture_size.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace vedette {
namespace {

/// The whole numbers in a file. What lies past its end reads as 0.
struct HeaderNumbers {
  std::string_view file;
  bool is_big_endian = false;

  std::uint64_t at(std::uint64_t offset, std::size_t bytes) const {
    if (offset > file.size() || bytes > file.size() - offset) return 0;
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes; ++i) {
      number = number << 8U | static_cast<std::uint8_t>(file[offset + (is_big_endian ? i : bytes - 1 - i)]);
    }
    return number;
  }
};

double pixels_in(std::uint64_t width, std::uint64_t height) {
  return static_cast<double>(width) * static_cast<double>(height);
}

double pixels_in_png(std::string_view file) {
  const HeaderNumbers numbers{file, true};
  return pixels_in(numbers.at(16, 4), numbers.at(20, 4));
}

double pixels_in_bmp(std::string_view file) {
  const HeaderNumbers numbers{file};
  constexpr int kOldestHeaderBytes = 12;
  if (numbers.at(14, 4) == kOldestHeaderBytes) return pixels_in(numbers.at(18, 2), numbers.at(20, 2));
  const std::int64_t height = static_cast<std::int32_t>(numbers.at(22, 4));  // Negative if stored top first.
  return pixels_in(numbers.at(18, 4), std::abs(height));
}

double pixels_in_webp(std::string_view file) {
  const HeaderNumbers numbers{file};
  constexpr std::uint64_t k14Bits = 0x3FFF;
  const std::string_view chunk = file.substr(12, 4);
  if (chunk == "VP8X") return pixels_in(numbers.at(24, 3) + 1, numbers.at(27, 3) + 1);
  if (chunk == "VP8 ") return pixels_in(numbers.at(26, 2) & k14Bits, numbers.at(28, 2) & k14Bits);
  const std::uint64_t sizes = numbers.at(21, 4);
  return pixels_in((sizes & k14Bits) + 1, (sizes >> 14U & k14Bits) + 1);
}

/// Of the first picture, or of its tiles if those are larger.
double pixels_in_tiff(std::string_view file) {
  constexpr std::array<std::uint64_t, 4> kSizeTags{256, 257, 322, 323};
  constexpr int kBigTiff = 43;
  constexpr int kShort = 3;
  constexpr int kLongLong = 16;
  const HeaderNumbers numbers{file, file[0] == 'M'};
  const std::size_t word = numbers.at(2, 2) == kBigTiff ? 8 : 4;
  const std::size_t count_bytes = word == 8 ? 8 : 2;
  const std::uint64_t directory = numbers.at(word, word);
  std::uint64_t entries = std::min<std::uint64_t>(numbers.at(directory, count_bytes), 0xFFFF);
  std::array<std::uint64_t, kSizeTags.size()> sizes{};
  for (std::uint64_t entry = directory + count_bytes; entries > 0; --entries, entry += 4 + 2 * word) {
    const std::uint64_t type = numbers.at(entry + 2, 2);
    const std::uint64_t value = numbers.at(entry + 4 + word, type == kShort ? 2 : type == kLongLong ? 8 : 4);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (numbers.at(entry, 2) == kSizeTags[i]) sizes[i] = std::max(sizes[i], value);
    }
  }
  return std::max(pixels_in(sizes[0], sizes[1]), pixels_in(sizes[2], sizes[3]));
}

/// After "P5" or the like come the width and the height in words, perhaps among comments.
double pixels_in_netpbm(std::string_view file) {
  std::array<double, 2> sides{};
  std::size_t at = 2;
  const auto is_digit = [&] { return at < file.size() && file[at] >= '0' && file[at] <= '9'; };
  for (double& side : sides) {
    while (at < file.size() && !is_digit()) at = file[at] == '#' ? file.find_first_of("\r\n", at) : at + 1;
    for (; is_digit(); ++at) side = std::min(side * 10 + (file[at] - '0'), 1e12);
  }
  return sides[0] * sides[1];
}

}  // namespace

InputError too_many_pixels(std::string_view name) {
  return InputError{
      fmt::format("{} has over {} million pixels: scale it down.", name, kMostPixels / 1'000'000)};
}

std::optional<double> claimed_pixels(std::string_view file) {
  if (file.starts_with("\x89PNG")) return pixels_in_png(file);
  if (file.starts_with("BM")) return pixels_in_bmp(file);
  if (file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP")
    return pixels_in_webp(file);
  for (const char* signature : {"II*\0", "MM\0*", "II+\0", "MM\0+"}) {
    if (file.starts_with(std::string_view(signature, 4))) return pixels_in_tiff(file);
  }
  const bool is_netpbm =
      file.size() > 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '6' && file[2] <= ' ';
  return is_netpbm ? std::optional(pixels_in_netpbm(file)) : std::nullopt;
}

}  // namespace vedette
