#include "files/strict_json.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace vedette {
namespace {

/// The length of the comment or the odd space that `text` starts with; 0 if there is none, and nothing if a
/// comment is never closed.
std::optional<std::size_t> extra_length(std::string_view text) {
  // The last is the fence that forums put round JSON.
  if (text.starts_with("//") || text.starts_with('#') || text.starts_with("```"))
    return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) {
    const std::size_t end = text.find("*/", 2);
    return end == std::string_view::npos ? std::nullopt : std::optional(end + 2);
  }
  if ((text.front() & 0x80) == 0) return 0;
  // Web pages, word processors and Chinese and Japanese keyboards put these in.
  for (const std::string_view space : {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

/// Where the string ends that opens at `at`: at its closing quotation mark, or with its line.
std::size_t end_of_string(const std::string& text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at;
}

}  // namespace

std::string strict_json(std::string text) {
  char last = '[';  // Of what is not a space.
  char* comma_after_value = nullptr;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::optional<std::size_t> extra = extra_length(std::string_view(text).substr(at));
    if (!extra) break;
    std::replace_if(
        &text[at], &text[at + *extra], [](char letter) { return letter != '\n'; }, ' ');
    const char letter = text[at];
    if (letter == ' ' || letter == '\t' || letter == '\n') continue;
    if ((letter == ']' || letter == '}') && comma_after_value != nullptr) *comma_after_value = ' ';
    comma_after_value = letter == ',' && last != '[' && last != '{' ? &text[at] : nullptr;
    last = letter;
    if (letter == '"') at = end_of_string(text, at);
  }
  return text;
}

}  // namespace vedette
