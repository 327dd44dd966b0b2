#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace vedette {

/// Something for the players to know, while the work goes on.
///
/// Any unit may be hidden, so no warning is about two. What several units show, each shows in a warning of
/// its own, and these share a subject.
struct Warning {
  std::string sentence;
  /// Of the stands or the token that it names, or whose being on the table it gives away.
  std::vector<int> markers;
  /// If set, only the first warning on it is worth telling.
  std::string subject;
  bool is_about_scale = false;  ///< A length taped on the table is its cause or its cure.
  friend bool operator==(const Warning&, const Warning&) = default;
};

/// Picks the warnings to tell to one audience.
class WarningFilter {
 public:
  /// The sentences that are news. A warning about a secret marker is as if it had never come.
  std::vector<std::string> news(std::span<const Warning> warnings, const std::set<int>& secret_markers = {});

 private:
  std::set<std::string> told_subjects_;
};

/// For someone who may know everything, and has been told nothing yet.
inline std::vector<std::string> sentences_of(std::span<const Warning> warnings) {
  return WarningFilter().news(warnings);
}

}  // namespace vedette
