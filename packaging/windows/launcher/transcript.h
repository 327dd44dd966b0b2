#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace vedette {

/// What the launcher keeps of all that `vedette setup` prints.
class Transcript {
 public:
  /// The pieces may be cut anywhere.
  void add(std::string_view text);

  /// The first link to the pages' root, with its key if it has one; empty until one is printed.
  const std::string& link() const { return link_; }
  /// The last few lines, but for links and QR codes, which may be a side's secret.
  std::string last_words() const;

 private:
  void add_line(const std::string& line);

  std::string unfinished_;
  std::deque<std::string> last_lines_;
  std::string link_;
};

}  // namespace vedette
