#include "server/http/task_queue.h"

#include <algorithm>

namespace vedette {

WebReply TaskQueue::ask(const std::function<WebReply()>& work, double patience_s) {
  const auto task = std::make_shared<Task>(work);
  std::future<WebReply> reply = task->get_future();
  std::unique_lock lock(mutex_);
  waiting_.push_back(task);
  changed_.notify_all();
  changed_.wait_for(lock, std::chrono::duration<double>(patience_s),
                    [&] { return closed_ || std::count(waiting_.begin(), waiting_.end(), task) == 0; });
  if (waiting_.remove(task) > 0) {
    return refusal(503, closed_ ? "The game has ended, so that was not done; start it again."
                                : "Vedette is too busy, so that was not done; try again.");
  }
  lock.unlock();
  return reply.get();
}

bool TaskQueue::do_one(double wait_s) {
  std::unique_lock lock(mutex_);
  if (wait_s > 0) {
    changed_.wait_for(lock, std::chrono::duration<double>(wait_s),
                      [&] { return closed_ || !waiting_.empty(); });
  }
  if (closed_ || waiting_.empty()) return false;
  const std::shared_ptr<Task> task = waiting_.front();
  waiting_.pop_front();
  changed_.notify_all();
  lock.unlock();
  (*task)();
  return true;
}

void TaskQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

TaskThread::TaskThread()
    : thread_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) tasks_.do_one(60);
      }) {}

TaskThread::~TaskThread() {
  thread_.request_stop();
  tasks_.close();
}

}  // namespace vedette
