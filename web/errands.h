#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include "web/route.h"

namespace vedette {

/// Work that the server's threads hand to one other thread, such as the game's. That thread never waits for
/// a page.
class Errands {
 public:
  /// Waits until `work` has been done, and returns or throws what it did. If it is not begun within
  /// `patience_s`, or the queue is closed, it never will be, and the reply says so.
  WebReply ask(const std::function<WebReply()>& work, double patience_s = 10);

  /// Does the first errand, waiting up to `wait_s` for one. Returns whether there was one.
  bool do_one(double wait_s = 0);
  /// Turns away all errands from now on.
  void close();

 private:
  using Errand = std::packaged_task<WebReply()>;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::shared_ptr<Errand>> waiting_;
  bool closed_ = false;
};

/// Errands with a thread of their own, so that however many pages ask for pictures, they take one core.
class ErrandRunner {
 public:
  ErrandRunner();
  ~ErrandRunner();
  ErrandRunner(const ErrandRunner&) = delete;
  ErrandRunner& operator=(const ErrandRunner&) = delete;

  WebReply ask(const std::function<WebReply()>& work) { return errands_.ask(work); }

 private:
  Errands errands_;
  std::jthread thread_;
};

}  // namespace vedette
