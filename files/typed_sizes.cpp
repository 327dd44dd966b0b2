#include "files/typed_sizes.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr double kMmPerFoot = 12 * kMmPerInch;

/// In lower case with no spaces, and with plain signs for those that word processors and phones put in.
std::string plain(std::string_view typed) {
  std::string text = lower_case(typed);
  const std::initializer_list<std::pair<std::string_view, std::string_view>> signs{
      {" ", ""},  {"\u00a0", ""}, {"×", "x"},  {"*", "x"},   {"by", "x"}, {"’", "'"},
      {"′", "'"}, {"”", "\""},    {"″", "\""}, {"''", "\""}, {",", "."}};
  for (const auto& [from, to] : signs) text = with_replaced(text, from, to);
  return text;
}

/// Takes a number off the front.
std::optional<double> take_number(std::string_view& text) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  text.remove_prefix(digits.size());
  return number;
}

struct TypedLength {
  double number = 0;
  double unit_mm = 0;  ///< 0 if none was typed.
};

/// Takes a number and its unit off the front.
std::optional<TypedLength> take_length(std::string_view& text) {
  static const std::map<std::string_view, double> units_mm{{"", 0},
                                                           {"mm", 1},
                                                           {"cm", 10},
                                                           {"m", 1000},
                                                           {"metre", 1000},
                                                           {"metres", 1000},
                                                           {"meter", 1000},
                                                           {"meters", 1000},
                                                           {"in", kMmPerInch},
                                                           {"inch", kMmPerInch},
                                                           {"\"", kMmPerInch},
                                                           {"inches", kMmPerInch},
                                                           {"ft", kMmPerFoot},
                                                           {"foot", kMmPerFoot},
                                                           {"feet", kMmPerFoot},
                                                           {"'", kMmPerFoot}};
  const std::optional<double> number = take_number(text);
  const std::string_view unit = text.substr(0, text.find_first_of("0123456789"));
  const auto known = units_mm.find(unit);
  if (!number || known == units_mm.end()) return std::nullopt;
  text.remove_prefix(unit.size());
  return TypedLength{*number, known->second};
}

/// One length, or feet and then inches.
std::optional<TypedLength> read_length(std::string_view text) {
  const std::optional<TypedLength> first = take_length(text);
  if (!first || text.empty()) return first;
  const std::optional<TypedLength> inches = take_length(text);
  if (first->unit_mm != kMmPerFoot || !inches || !text.empty()) return std::nullopt;
  if (inches->unit_mm != 0 && inches->unit_mm != kMmPerInch) return std::nullopt;
  return TypedLength{first->number + inches->number / 12, kMmPerFoot};
}

std::optional<std::pair<TypedLength, TypedLength>> read_pair(std::string_view text) {
  const std::size_t by = text.find('x');
  if (by == std::string_view::npos) return std::nullopt;
  const std::optional<TypedLength> first = read_length(text.substr(0, by));
  const std::optional<TypedLength> second = read_length(text.substr(by + 1));
  if (!first || !second) return std::nullopt;
  return std::pair{*first, *second};
}

bool is_within(Vec2 size, double least, double most) {
  return std::min(size.x, size.y) >= least && std::max(size.x, size.y) <= most;
}

}  // namespace

double typed_length_mm(std::string_view text, std::string_view flag, double least_mm, double most_mm) {
  const std::optional<TypedLength> typed = read_length(plain(text));
  const double length_mm = typed ? typed->number * std::max(typed->unit_mm, 1.0) : -1;
  if (length_mm >= least_mm && length_mm <= most_mm) return length_mm;
  throw InputError(
      fmt::format("{} cannot be \"{}\"; give a length from {:g} to {:g} mm with its unit, like {}.", flag,
                  text, least_mm, most_mm, most_mm < 1000 ? "20mm or 1in" : "2.4m, 180cm or 8ft"));
}

Vec2 typed_table_mm(std::string_view text, std::string_view flag) {
  if (const auto sides = read_pair(plain(text))) {
    const auto [first, second] = *sides;
    double unit_mm = std::max(first.unit_mm, second.unit_mm);
    if (unit_mm == 0) unit_mm = std::max(first.number, second.number) <= 30 ? kMmPerFoot : 1;
    const auto in_mm = [&](TypedLength side) {
      return side.number * (side.unit_mm > 0 ? side.unit_mm : unit_mm);
    };
    const Vec2 size_mm{in_mm(first), in_mm(second)};
    if (is_within(size_mm, 300, 12000)) return size_mm;
  }
  throw InputError(fmt::format(
      "{} cannot be \"{}\"; give two sides from 30 cm to 12 m with their unit, like 6x4ft or 180x120cm.",
      flag, text));
}

Vec2 typed_resolution_px(std::string_view text, std::string_view flag) {
  static const std::map<std::string, Vec2> names{
      {"480p", {854, 480}},     {"720p", {1280, 720}},   {"hd", {1280, 720}},     {"1080p", {1920, 1080}},
      {"fullhd", {1920, 1080}}, {"fhd", {1920, 1080}},   {"1440p", {2560, 1440}}, {"2k", {2560, 1440}},
      {"qhd", {2560, 1440}},    {"2160p", {3840, 2160}}, {"4k", {3840, 2160}},    {"uhd", {3840, 2160}},
      {"8k", {7680, 4320}},     {"vga", {640, 480}},     {"svga", {800, 600}},    {"xga", {1024, 768}},
      {"wxga", {1280, 800}},    {"wuxga", {1920, 1200}}};
  const std::string words = plain(text);
  if (const auto named = names.find(words); named != names.end()) return named->second;
  if (const auto sides = read_pair(words); sides && sides->first.unit_mm == 0 && sides->second.unit_mm == 0) {
    const Vec2 size_px{std::round(sides->first.number), std::round(sides->second.number)};
    if (is_within(size_px, 64, 8192)) return size_px;
  }
  throw InputError(fmt::format(
      "{} cannot be \"{}\"; write a picture size like 1920x1080, from 64 to 8192, or 1080p or 4k.", flag,
      text));
}

double typed_throw_ratio(std::string_view text) {
  const std::string words = plain(text);
  std::string_view rest = words;
  const std::optional<double> ratio = take_number(rest);
  if (ratio && (rest.empty() || rest == ":1") && *ratio >= 0.15 && *ratio <= 5) return *ratio;
  throw InputError(
      fmt::format("--throw-ratio cannot be \"{}\"; give one number from 0.15 to 5, like 1.2 (of a zoom's "
                  "two, the smaller).",
                  text));
}

}  // namespace vedette
