#include "calibration/warning.h"

#include <algorithm>

namespace vedette {

std::vector<std::string> WarningFilter::news(std::span<const Warning> warnings,
                                             const std::set<int>& secret_markers) {
  std::vector<std::string> sentences;
  for (const Warning& warning : warnings) {
    if (std::ranges::any_of(warning.markers, [&](int marker) { return secret_markers.contains(marker); }))
      continue;
    if (warning.subject.empty() || told_subjects_.insert(warning.subject).second)
      sentences.push_back(warning.sentence);
  }
  return sentences;
}

}  // namespace vedette
