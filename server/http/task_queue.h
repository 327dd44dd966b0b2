#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include "server/http/route.h"

namespace vedette {

/// Work that the server's threads hand to one other thread, such as the game's. That thread never waits for
/// a page.
class TaskQueue {
 public:
  /// Waits until `work` has been done, and returns or throws what it did. If it is not begun within
  /// `patience_s`, or the queue is closed, it never will be, and the reply says so.
  WebReply ask(const std::function<WebReply()>& work, double patience_s = 10);

  /// Does the first task, waiting up to `wait_s` for one. Returns whether there was one.
  bool do_one(double wait_s = 0);
  /// Turns away all tasks from now on.
  void close();

 private:
  using Task = std::packaged_task<WebReply()>;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::shared_ptr<Task>> waiting_;
  bool closed_ = false;
};

/// A queue with a thread of their own, so that however many pages ask for pictures, they take one core.
class TaskThread {
 public:
  TaskThread();
  ~TaskThread();
  TaskThread(const TaskThread&) = delete;
  TaskThread& operator=(const TaskThread&) = delete;

  WebReply ask(const std::function<WebReply()>& work) { return tasks_.ask(work); }

 private:
  TaskQueue tasks_;
  std::jthread thread_;
};

}  // namespace vedette
