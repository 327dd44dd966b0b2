#include "model/text.h"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include "model/words.h"

namespace vedette {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string converted(std::string_view bytes, const char* encoding) {
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding).toUTF8String(text);
  return text;
}

/// ICU's detector is of no use here: it goes by the language, and takes UTF-8 with few accents for Latin-1.
std::string decoded(std::string_view bytes) {
  const std::string_view pairs = bytes.substr(0, bytes.size() / 2 * 2);
  if (pairs.starts_with("\xFF\xFE") || pairs.starts_with("\xFE\xFF")) return converted(pairs, "UTF-16");
  if (!pairs.empty() && (pairs[0] == 0) != (pairs[1] == 0))
    return converted(pairs, pairs[0] == 0 ? "UTF-16BE" : "UTF-16LE");
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  UErrorCode as_utf8 = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &as_utf8);
  return as_utf8 == U_INVALID_CHAR_FOUND ? converted(bytes, "windows-1252") : std::string(bytes);
}

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower;
  icu::StringByteSink sink(&lower);
  UErrorCode ignored = U_ZERO_ERROR;  // Bytes that are not UTF-8 are copied.
  icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, ignored);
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
