#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

namespace vedette {

/// Writes on a thread of its own to something that may stop taking text: a pipe that nobody reads, or a
/// terminal in which Ctrl-S was pressed.
class Spool {
 public:
  static constexpr std::size_t kMostWaitingBytes = 1 << 20;

  /// `write` may take any time, and says whether it could.
  explicit Spool(std::function<bool(std::string_view)> write);
  /// Waits for all to be written, or after Ctrl-C for a moment only.
  ~Spool();
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;

  /// Waits a moment for the text to be written, so that two spools keep their order, unless earlier text is
  /// still waiting. False if it is lost: too much is waiting, or the write failed.
  bool add(std::string_view text);

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;  ///< The thread keeps it if it has to be left behind.
  std::thread thread_;
};

}  // namespace vedette
