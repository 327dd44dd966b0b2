#include "server/problem/run_log.h"

#include <algorithm>
#include <fstream>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <glib.h>
#include <opencv2/core/utility.hpp>

#include "model/error.h"
#include "model/text.h"
#include "model/whole_file.h"
#include "model/words.h"
#include "server/problem/private_text.h"
#include "store/wall_clock.h"

namespace vedette {

RunLog::RunLog(std::string version, const std::filesystem::path& folder) : version_(std::move(version)) {
  if (!folder.empty()) take_over(folder);
  add(fmt::format("Vedette {} on {}. Times are in UTC.", version_, system_description()));
}

void RunLog::take_over(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  try {
    claim_ = claim_file(folder / "vedette.log.lock");
    if (!claim_) return;
    file_ = folder / "vedette.log";
    previous_ = read_file(file_, "log", 2 * kMostBytes);
    // It is copied, since a file that is open in an editor cannot always be renamed.
    write_file(folder / "vedette-previous.log", previous_);
  } catch (const std::runtime_error&) {
    return;  // There was no last run, or the folder cannot be written.
  }
}

void RunLog::add(std::string_view lines) {
  const std::string safe = printable(without_secrets(lines));
  const std::lock_guard lock(mutex_);
  for (std::size_t start = 0; start < safe.size();) {
    const std::size_t end = std::min(safe.find('\n', start), safe.size());
    add_line(trimmed(std::string_view(safe).substr(start, end - start)));
    start = end + 1;
  }
}

void RunLog::add_line(std::string_view line) {
  constexpr std::size_t kMostLetters = 1000;
  if (line.empty() || std::exchange(last_line_, line) == line) return;
  const std::string dated = fmt::format("{}  {}\n", utc_text(utc_now_s()), first_letters(line, kMostLetters));
  text_ += dated;
  if (text_.size() > kMostBytes) {
    const std::size_t from = text_.find('\n', kMostBytes / 8) + 1;
    text_.replace(from, text_.find('\n', kMostBytes / 2) - from, "(Some lines have been dropped here.)");
    is_file_behind_ = true;
  }
  if (!file_.empty()) write(dated);
}

/// The file is closed again at once, so that a crash loses nothing.
void RunLog::write(std::string_view more) {
  std::ofstream file(file_, std::ios::binary | (is_file_behind_ ? std::ios::trunc : std::ios::app));
  file << (is_file_behind_ ? text_ : more) << std::flush;
  is_file_behind_ = file.fail();
}

std::string RunLog::text() const {
  const std::lock_guard lock(mutex_);
  return text_;
}

std::string system_description() {
  const std::unique_ptr<char, void (*)(void*)> name(g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME), g_free);
  return fmt::format("{}, {} threads, {}OpenCV {}", name ? name.get() : "an unknown system",
                     std::thread::hardware_concurrency(),
                     cv::checkHardwareSupport(CV_CPU_AVX2) ? "AVX2, " : "", cv::getVersionString());
}

}  // namespace vedette
