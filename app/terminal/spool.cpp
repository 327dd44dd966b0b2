#include "app/terminal/spool.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "platform/interrupt.h"

namespace vedette {
namespace {

constexpr std::chrono::milliseconds kMoment{100};

}  // namespace

struct Spool::Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::string waiting;
  bool is_writing = false;
  bool has_failed = false;  ///< The last write did.
  bool is_closing = false;

  bool is_idle() const { return waiting.empty() && !is_writing; }

  void write_all(const std::function<bool(std::string_view)>& write) {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return !waiting.empty() || is_closing; });
      if (waiting.empty()) return;
      const std::string text = std::exchange(waiting, {});
      is_writing = true;
      lock.unlock();
      const bool is_written = write(text);
      lock.lock();
      has_failed = !is_written;
      is_writing = false;
      changed.notify_all();
    }
  }
};

Spool::Spool(std::function<bool(std::string_view)> write)
    : queue_(std::make_shared<Queue>()),
      thread_([queue = queue_, write = std::move(write)] { queue->write_all(write); }) {}

Spool::~Spool() {
  std::unique_lock lock(queue_->mutex);
  queue_->is_closing = true;
  queue_->changed.notify_all();
  while (!queue_->changed.wait_for(lock, 10 * kMoment, [this] { return queue_->is_idle(); })) {
    if (!interrupted()) continue;
    thread_.detach();
    return;
  }
  lock.unlock();
  thread_.join();
}

bool Spool::add(std::string_view text) {
  std::unique_lock lock(queue_->mutex);
  if (queue_->waiting.size() >= kMostWaitingBytes) return false;
  const bool was_idle = queue_->is_idle();
  queue_->waiting += text;
  queue_->changed.notify_all();
  if (was_idle) queue_->changed.wait_for(lock, kMoment, [this] { return queue_->is_idle(); });
  return !queue_->has_failed;
}

}  // namespace vedette
