#include "app/terminal/console.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <string>
#include <system_error>

#include <fmt/format.h>

#include "app/terminal/spool.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "server/problem/run_log.h"

namespace vedette {
namespace {

bool write_line(std::FILE* stream, std::string_view line) {
  const std::string whole = std::string(line) + '\n';  // One write, so that threads do not interleave.
  return std::fwrite(whole.data(), 1, whole.size(), stream) == whole.size() && std::fflush(stream) == 0;
}

struct ConsoleSpools {
  Spool output{direct_writer(StandardStream::kOutput)};
  Spool error{direct_writer(StandardStream::kError)};
};

/// Null if nobody holds any and `make` is false.
std::shared_ptr<ConsoleSpools> console_spools(bool make) {
  static std::mutex mutex;
  static std::weak_ptr<ConsoleSpools> in_use;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<ConsoleSpools> spools = in_use.lock();
  if (!spools && make) in_use = spools = std::make_shared<ConsoleSpools>();
  return spools;
}

bool write_or_spool(std::FILE* stream, std::string_view line) {
  const std::shared_ptr<ConsoleSpools> spools = console_spools(false);
  if (!spools) return write_line(stream, line);
  return (stream == stdout ? spools->output : spools->error).add(std::string(line) + '\n');
}

/// Returns the log in use, which `next` replaces unless it is null.
std::shared_ptr<RunLog> console_log(std::shared_ptr<RunLog> next = nullptr) {
  static std::mutex mutex;
  static std::shared_ptr<RunLog> in_use;
  const std::scoped_lock lock(mutex);
  if (next) in_use = std::move(next);
  return in_use;
}

}  // namespace

void print_line(std::string_view line) {
  if (!write_line(stdout, line)) throw std::system_error(errno, std::generic_category(), "standard output");
}

void print_line_or_drop(std::string_view line) {
  static std::atomic<bool> has_warned = false;
  if (!write_or_spool(stdout, line) && !has_warned.exchange(true))
    warn("Standard output cannot be written, so the game goes on without printing there.");
}

void tell(std::string_view line) {
  log_quietly(line);
  write_or_spool(stderr, line);
}

void warn(std::string_view line) { tell("Warning: " + std::string(line)); }

void log_console_to(std::shared_ptr<RunLog> log) { console_log(std::move(log)); }

void log_quietly(std::string_view line) {
  if (const std::shared_ptr<RunLog> log = console_log()) log->add(line);
}

std::shared_ptr<void> spool_console() { return console_spools(true); }

std::function<void(int, int)> progress_of(std::string doing) {
  return [doing = std::move(doing), next_s = steady_now_s() + 1](int done, int whole) mutable {
    if (steady_now_s() < next_s) return;
    next_s = steady_now_s() + 1;
    tell(fmt::format("{}: {} of {}", doing, done, whole));
  };
}

}  // namespace vedette
