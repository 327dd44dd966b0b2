#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "platform/system.h"

namespace vedette {

/// What has happened since Vedette was started, with times, in a form that may be sent to a stranger. Nothing
/// here throws because a file cannot be written. Any thread may use it.
class RunLog {
 public:
  /// Past this, its middle is dropped.
  static constexpr std::size_t kMostBytes = std::size_t{512} << 10;

  /// It is also written to "vedette.log" in `folder`, and the last run's becomes "vedette-previous.log"; but
  /// not if there is no folder, or another Vedette is writing there.
  explicit RunLog(std::string version = "", const std::filesystem::path& folder = {});

  /// Each line is kept `without_secrets`, unless it is the same as the last.
  void add(std::string_view lines);

  std::string text() const;
  /// Empty if there is none.
  std::string previous_text() const { return previous_; }
  const std::string& version() const { return version_; }

 private:
  void take_over(const std::filesystem::path& folder);
  // These need the mutex.
  void add_line(std::string_view line);
  void write(std::string_view more);

  std::string version_;
  std::string previous_;
  std::filesystem::path file_;
  std::unique_ptr<SystemHold> claim_;

  mutable std::mutex mutex_;  ///< Guards all below.
  std::string text_;
  std::string last_line_;
  bool is_file_behind_ = true;
};

/// Such as "Debian GNU/Linux 12 (bookworm), 4 threads, AVX2, OpenCV 4.6.0".
std::string system_description();

}  // namespace vedette
