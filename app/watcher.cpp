#include "app/watcher.h"

#include <utility>

#include "app/interrupt.h"
#include "calibration/calibration_file.h"

namespace vedette {

Watcher::Watcher(std::vector<Feed> feeds, const Game& game, bool paced)
    : source_(std::move(feeds.front().source)),
      tracker_(game, std::move(feeds.front().options)),
      move_detector_(game),
      paced_(paced && !source_->is_live()),
      thread_([this] { watch(); }) {}

Watcher::~Watcher() {
  // The source may be waiting for a camera, and only this ends its wait.
  if (!finished_) interrupt();
  thread_.join();
}

std::vector<CameraReport> Watcher::take(double wait_s) {
  std::unique_lock lock(mutex_);
  reported_.wait_for(lock, std::chrono::duration<double>(wait_s),
                     [&] { return !reports_.empty() || ended_; });
  if (ended_ && reports_.empty()) {
    finished_ = true;
    if (failure_) std::rethrow_exception(failure_);
  }
  return std::exchange(reports_, {});
}

void Watcher::watch() {
  std::exception_ptr failure;
  try {
    follow_frames();
  } catch (...) {
    failure = std::current_exception();
  }
  // Even after a failure, a move that was under way was really made.
  hand_over({.moves = move_detector_.finish(), .calibration = calibration_json()});
  const std::lock_guard lock(mutex_);
  failure_ = failure;
  ended_ = true;
  reported_.notify_one();
}

void Watcher::follow_frames() {
  constexpr double kPhotographS = 1.5;
  std::optional<double> started_s;
  while (!interrupted()) {
    const std::optional<Frame> frame = source_->next();
    if (!frame) return;
    if (!started_s) started_s = steady_now_s() - frame->time_s;
    if (!frame->is_photograph) wait_until(*started_s + frame->time_s);

    const bool was_calibrated = tracker_.calibration().has_value();
    CameraReport report{tracker_.update(*frame)};
    report.moves = move_detector_.update(report.frame->poses);
    if (!was_calibrated || report.frame->knocked || frame->is_photograph) {
      report.calibration = calibration_json();
    }
    const std::optional<TableCalibration>& calibration = tracker_.calibration();
    report.pictures = {{*frame, calibration ? std::make_shared<TableCalibration>(*calibration) : nullptr}};
    hand_over(std::move(report));
    if (frame->is_photograph) wait_until(steady_now_s() + kPhotographS);
  }
}

void Watcher::wait_until(double steady_s) const {
  while (paced_ && !interrupted() && steady_now_s() < steady_s) {
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(steady_s - steady_now_s(), 0.05)));
  }
}

std::string Watcher::calibration_json() const {
  return tracker_.calibration() ? calibration_text(*tracker_.calibration()) : "";
}

void Watcher::hand_over(CameraReport report) {
  const std::lock_guard lock(mutex_);
  reports_.push_back(std::move(report));
  reported_.notify_one();
}

}  // namespace vedette
