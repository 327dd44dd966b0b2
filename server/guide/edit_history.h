#pragma once

#include <optional>
#include <string>
#include <vector>

namespace vedette {

/// One of the folder's files, before and after a change. It has no text while it is not there.
struct FileChange {
  std::string file;
  std::optional<std::string> before;
  std::optional<std::string> after;
};

/// One change that was made in the guide.
struct GuideChange {
  std::string step;               ///< Where it was made.
  std::vector<FileChange> files;  ///< The game's comes last.

  GuideChange reversed() const;
};

/// The changes to one game that can be undone, and those that can be done again.
class EditHistory {
 public:
  enum class Way { kBack, kForward };

  /// Another game's changes are forgotten, since this one may rest on them.
  void add(const std::string& game, const GuideChange& change);
  /// What takes a game, whose file has this text, one change that way; null if there is nothing.
  const GuideChange* next(Way way, const std::string& game, const std::string& text) const;
  /// Notes that `next` has been carried out.
  void step(Way way);

 private:
  std::string game_;
  std::vector<GuideChange> back_;
  std::vector<GuideChange> forward_;
};

}  // namespace vedette
