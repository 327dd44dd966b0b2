#include "model/text.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

#include "model/words.h"

namespace vedette {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

void append_utf8(std::string& text, char32_t code) {
  const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> kLead{0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLead[following] | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const unsigned first = static_cast<unsigned char>(bytes[at]);
    const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    } else if ((code & 0xF800) == 0xD800) {
      code = kReplacement;
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  constexpr std::array<char32_t, 4> kLeastCode{0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < bytes.size();) {
    const auto lead = static_cast<unsigned char>(bytes[at++]);
    if (lead < 0x80) continue;
    const int following = std::countl_one(lead) - 1;
    if (following < 1 || following > 3) return false;
    char32_t code = lead & (0x3F >> following);
    for (int i = 0; i < following; ++i, ++at) {
      if (at == bytes.size() || (bytes[at] & 0xC0) != 0x80) return false;
      code = code << 6 | (bytes[at] & 0x3F);
    }
    if (code < kLeastCode[following] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view kFrom0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const unsigned char byte : bytes)
    append_utf8(text, (byte & 0xE0) == 0x80 ? kFrom0x80[byte - 0x80] : byte);
  return text;
}

std::string decoded(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

/// The capitals of the accented Latin, Greek and Cyrillic letters. Each is two bytes in UTF-8, in either
/// case.
struct Capitals {
  char32_t first = 0;
  char32_t last = 0;
  int to_small = 0;  ///< If it is 1, capital and small letters alternate.
};
constexpr std::array<Capitals, 18> kCapitals{{
    {U'À', U'Ö', 32},
    {U'Ø', U'Þ', 32},
    {U'Ā', U'Į', 1},
    {U'Ĳ', U'Ķ', 1},
    {U'Ĺ', U'Ň', 1},
    {U'Ŋ', U'Ŷ', 1},
    {U'Ÿ', U'Ÿ', -121},
    {U'Ź', U'Ž', 1},
    {U'Ș', U'Ț', 1},
    {U'Ά', U'Ά', 38},
    {U'Έ', U'Ί', 37},
    {U'Ό', U'Ό', 64},
    {U'Ύ', U'Ώ', 63},
    {U'Α', U'Ρ', 32},
    {U'Σ', U'Ϋ', 32},
    {U'Ѐ', U'Џ', 80},
    {U'А', U'Я', 32},
    {U'Ґ', U'Ҿ', 1},
}};

char32_t small_letter(char32_t code) {
  for (const Capitals& run : kCapitals) {
    if (code >= run.first && code <= run.last && (run.to_small != 1 || (code - run.first) % 2 == 0))
      return code + run.to_small;
  }
  return code;
}

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    char& lead = lower[at];
    char& next = lower[at + 1];
    if (lead >= 'A' && lead <= 'Z') lead += 'a' - 'A';
    if ((lead & 0xE0) != 0xC0 || (next & 0xC0) != 0x80) continue;
    const char32_t code = small_letter((lead & 0x1F) << 6 | (next & 0x3F));
    lead = static_cast<char>(0xC0 | code >> 6);
    next = static_cast<char>(0x80 | (code & 0x3F));
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string to_clean_utf8(std::string_view bytes) {
  const std::string text = decoded(bytes);
  std::size_t at = 0;
  // A file that has been converted may have a second mark.
  while (std::string_view(text).substr(at).starts_with(kByteOrderMark)) at += kByteOrderMark.size();
  std::string clean;
  clean.reserve(text.size());
  for (; at < text.size(); ++at) {
    if (text[at] == '\0' || text[at] == '\x1A') {  // Padding, and DOS's mark for the end of a file.
      clean += ' ';
    } else if (text[at] != '\r') {
      clean += text[at];
    } else if (text[at + 1] != '\n') {
      clean += '\n';
    }
  }
  return clean;
}

std::string suggest(std::string_view word, std::span<const std::string> choices) {
  constexpr std::size_t kMostOffered = 80;
  if (const std::string* nearest = nearest_word(word, choices)) return fmt::format("write \"{}\"", *nearest);
  return fmt::format("use one of: {}{}",
                     fmt::join(choices.first(std::min(choices.size(), kMostOffered)), ", "),
                     choices.size() > kMostOffered ? " and so on" : "");
}

}  // namespace vedette
