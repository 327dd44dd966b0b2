#include "server/problem/private_text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include <glib.h>

namespace vedette {
namespace {

constexpr std::size_t kNowhere = std::string::npos;
constexpr std::string_view kCutSign = "…";

bool is_qr_line(std::string_view line) {
  return std::ranges::any_of(std::array{"\x1b[", "█", "▀", "▄"},
                             [&](const char* block) { return line.find(block) != kNowhere; });
}

/// A password may hold anything, so it runs from the first word that has a colon within it to the last "@".
std::string without_login(std::string line) {
  const std::size_t at = line.rfind('@');
  if (at == kNowhere) return line;
  std::size_t colon = line.find(':');
  while (colon < at && line[colon + 1] == ' ') colon = line.find(':', colon + 1);
  if (colon > at) return line;
  const std::size_t start = line.compare(colon, 3, "://") == 0 ? colon + 3 : line.rfind(' ', colon) + 1;
  return line.replace(start, at - start, kCutSign);
}

/// Some cameras take "user=…&password=…" as their path, and not as a query.
std::string without_query(std::string_view word) {
  const std::size_t equals = word.find('=');
  std::size_t cut = equals == kNowhere ? kNowhere : word.find_last_of("/?#", equals);
  if (word.find("://") != kNowhere) cut = std::min(cut, word.find_first_of("?#"));
  return cut == kNowhere ? std::string(word) : std::string(word.substr(0, cut + 1)).append(kCutSign);
}

/// Changes each part of a text that ends in `separator`, or at the text's end.
template <typename Change>
std::string with_each_part(std::string_view text, char separator, const Change& change) {
  std::string changed;
  for (std::size_t start = 0;; changed += separator) {
    const std::size_t end = text.find(separator, start);
    changed += change(text.substr(start, end - start));
    if (end == kNowhere) return changed;
    start = end + 1;
  }
}

bool is_folder_sign(char sign) { return sign == '/' || sign == '\\'; }

/// The length of the user's name at the start of `rest`, which follows a slash; 0 if there is none.
std::size_t user_name_length(std::string_view before, std::string_view rest,
                             std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (name.empty() || !rest.starts_with(name)) continue;
    if (rest.size() == name.size() || std::isalnum(static_cast<unsigned char>(rest[name.size()])) == 0)
      return name.size();
  }
  const auto follows = [&](std::string_view homes) { return before.ends_with(homes); };
  if (std::ranges::none_of(std::array{"/home/", "/media/", "/Users/", "\\Users\\", "\\users\\"}, follows))
    return 0;
  return std::min(rest.size(), rest.find_first_of("/\\\n\""));
}

}  // namespace

std::string without_secrets(std::string_view text) {
  return with_each_part(text, '\n', [](std::string_view line) {
    return is_qr_line(line) ? "" : with_each_part(without_login(std::string(line)), ' ', without_query);
  });
}

std::string without_user_name(std::string_view text, std::span<const std::string> names) {
  std::string kept;
  for (std::size_t at = 0; at < text.size();) {
    kept += text[at++];
    if (!is_folder_sign(kept.back())) continue;
    const std::size_t length = user_name_length(kept, text.substr(at), names);
    if (length > 0) kept += "USER";
    at += length;
  }
  return kept;
}

std::vector<std::string> own_user_names() {
  std::vector<std::string> names{g_get_user_name(),
                                 std::filesystem::path(g_get_home_dir()).filename().string()};
  // "Ann Lee" must not be taken for "Ann".
  std::ranges::sort(names, std::greater(), &std::string::size);
  return names;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const auto byte = static_cast<unsigned char>(shown[i]);
    if ((byte < 0x20 && byte != '\n') || byte == 0x7F) shown[i] = ' ';
    if (byte == 0xC2 && (static_cast<unsigned char>(shown[i + 1]) & 0xE0) == 0x80) shown.replace(i, 2, " ");
  }
  return shown;
}

}  // namespace vedette
