#pragma once

// A fault is met again at every frame, and is worth one line.

#include <exception>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace vedette {

/// Words why the table cannot be seen: when that begins, and when it is over.
class ProblemNarrator {
 public:
  /// Call it often, with an empty `problem` while all is well. Returns a line for the terminal, or nothing.
  std::string line_for(const std::string& problem, double now_s);

 private:
  std::set<std::string> said_;  ///< Since all was last well.
  double said_s_ = 0;
  double last_amiss_s_ = 0;
  bool was_ever_well_ = false;
};

/// Picks out the first of a run of like mishaps.
class RepeatFilter {
 public:
  /// False if the same subject came up within the last minute.
  bool is_news(const std::string& subject, double now_s);

 private:
  std::map<std::string, double> last_s_;
};

/// Thins out a run of knocks, as of a boom that sways or a table that is leant on. Each that it lets through
/// makes it wait four times as long for the next, until there has been a long calm.
class KnockFilter {
 public:
  /// Call it for every knock. Returns what to tell of it, or nothing.
  std::string line_for(const std::string& knock, double now_s);

 private:
  std::optional<double> last_knock_s_;
  double quiet_until_s_ = 0;
  double wait_s_ = 0;
  int untold_ = 0;
};

/// An InputError's own sentence. Of any other error, that Vedette failed at `doing`, with what a programmer
/// would want to know.
std::string failure_sentence(const std::exception& error, const std::string& doing);

}  // namespace vedette
