#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace vedette {

struct ReportOptions {
  std::optional<int> turn;      ///< The only map to write.
  std::string picture_address;  ///< Where a blog post's pictures will be.
  bool photographs = false;     ///< For a time-lapse.
  bool for_players = false;
};

/// Writes a recording in the form that the output's extension names, and says what it wrote. Throws
/// InputError.
void write_report(const std::filesystem::path& recording, const std::filesystem::path& output,
                  const ReportOptions& options = {});

}  // namespace vedette
