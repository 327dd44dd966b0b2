#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/exports/exports.h"

namespace vedette {

struct ReportOptions {
  std::optional<int> turn;      ///< The only map to make.
  std::string picture_address;  ///< Where a blog post's pictures will be.
  bool photographs = false;     ///< For a time-lapse.
};

/// A report, made but not yet written.
struct ReportFiles {
  std::vector<NamedFile> files;  ///< Each named by its path. None needs one that comes after it.
  std::string description;       ///< To follow "Wrote".
  std::filesystem::path folder;  ///< One that must be made first, if any.
};

/// A story in the form that the extension of `output` names. Throws InputError.
ReportFiles report_files(const Story& story, const std::filesystem::path& output,
                         const ReportOptions& options, const Progress& progress);

}  // namespace vedette
