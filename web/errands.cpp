#include "web/errands.h"

#include <algorithm>

namespace vedette {

WebReply Errands::ask(const std::function<WebReply()>& work, double patience_s) {
  const auto errand = std::make_shared<Errand>(work);
  std::future<WebReply> reply = errand->get_future();
  std::unique_lock lock(mutex_);
  waiting_.push_back(errand);
  changed_.notify_all();
  changed_.wait_for(lock, std::chrono::duration<double>(patience_s),
                    [&] { return closed_ || std::count(waiting_.begin(), waiting_.end(), errand) == 0; });
  if (waiting_.remove(errand) > 0) {
    return refusal(503, closed_ ? "The game has ended, so that was not done; start it again."
                                : "Vedette is too busy, so that was not done; try again.");
  }
  lock.unlock();
  return reply.get();
}

bool Errands::do_one(double wait_s) {
  std::unique_lock lock(mutex_);
  if (wait_s > 0) {
    changed_.wait_for(lock, std::chrono::duration<double>(wait_s),
                      [&] { return closed_ || !waiting_.empty(); });
  }
  if (closed_ || waiting_.empty()) return false;
  const std::shared_ptr<Errand> errand = waiting_.front();
  waiting_.pop_front();
  changed_.notify_all();
  lock.unlock();
  (*errand)();
  return true;
}

void Errands::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

ErrandRunner::ErrandRunner()
    : thread_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) errands_.do_one(60);
      }) {}

ErrandRunner::~ErrandRunner() {
  thread_.request_stop();
  errands_.close();
}

}  // namespace vedette
