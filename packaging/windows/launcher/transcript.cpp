#include "packaging/windows/launcher/transcript.h"

#include <sstream>
#include <utility>

namespace vedette {
namespace {

/// A camera's stream, in a warning, has more after the host.
bool is_link_to_root(std::string_view word) {
  if (!word.starts_with("http://") && !word.starts_with("https://")) return false;
  const std::size_t slash = word.find('/', word.find("://") + 3);
  return slash != std::string_view::npos &&
         (word.substr(slash) == "/" || word.substr(slash).starts_with("/#"));
}

std::string link_in(const std::string& line) {
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    if (is_link_to_root(word)) return word;
  }
  return "";
}

bool is_worth_showing(const std::string& line) {
  const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
  const bool is_of_qr_code = has("\x1b[");
  return line.find_first_not_of(' ') != std::string::npos && !has("#key=") && !is_of_qr_code;
}

}  // namespace

void Transcript::add(std::string_view text) {
  constexpr std::size_t kLongestLine = 2000;
  for (const char letter : text) {
    if (letter == '\n') {
      add_line(std::exchange(unfinished_, {}));
    } else if (letter != '\r' && unfinished_.size() < kLongestLine) {
      unfinished_ += letter;
    }
  }
}

std::string Transcript::last_words() const {
  std::string words;
  for (const std::string& line : last_lines_) words += line + '\n';
  if (is_worth_showing(unfinished_)) words += unfinished_;
  if (words.ends_with('\n')) words.pop_back();
  return words;
}

void Transcript::add_line(const std::string& line) {
  constexpr std::size_t kMostLines = 3;
  if (link_.empty()) link_ = link_in(line);
  if (is_worth_showing(line)) last_lines_.push_back(line);
  if (last_lines_.size() > kMostLines) last_lines_.pop_front();
}

}  // namespace vedette
