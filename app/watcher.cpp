#include "app/watcher.h"

#include <utility>

#include "app/interrupt.h"
#include "calibration/calibration_file.h"

namespace vedette {

Watcher::Watcher(Source& source, const Game& game, TrackerOptions options, bool paced)
    : source_(source),
      tracker_(game, std::move(options)),
      move_detector_(game),
      paced_(paced && !source.is_live()),
      thread_([this] { watch(); }) {}

Watcher::~Watcher() {
  // The source may be waiting for a camera, and only this ends its wait.
  if (!finished_) interrupt();
  thread_.join();
}

std::vector<Sighting> Watcher::take(double wait_s) {
  std::unique_lock lock(mutex_);
  reported_.wait_for(lock, std::chrono::duration<double>(wait_s),
                     [&] { return !sightings_.empty() || ended_; });
  if (ended_ && sightings_.empty()) {
    finished_ = true;
    if (failure_) std::rethrow_exception(failure_);
  }
  return std::exchange(sightings_, {});
}

void Watcher::watch() {
  std::exception_ptr failure;
  try {
    follow_frames();
  } catch (...) {
    failure = std::current_exception();
  }
  // Even after a failure, a move that was under way was really made.
  report({.moves = move_detector_.finish(), .calibration = calibration_json()});
  const std::lock_guard lock(mutex_);
  failure_ = failure;
  ended_ = true;
  reported_.notify_one();
}

void Watcher::follow_frames() {
  constexpr double kPhotographS = 1.5;
  std::optional<double> started_s;
  while (!interrupted()) {
    const std::optional<Frame> frame = source_.next();
    if (!frame) return;
    if (!started_s) started_s = steady_now_s() - frame->time_s;
    if (!frame->is_photograph) wait_until(*started_s + frame->time_s);

    const bool was_calibrated = tracker_.calibration().has_value();
    Sighting sighting{tracker_.update(*frame)};
    sighting.moves = move_detector_.update(sighting.frame->poses);
    if (!was_calibrated || sighting.frame->knocked || frame->is_photograph) {
      sighting.calibration = calibration_json();
    }
    report(std::move(sighting));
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

void Watcher::report(Sighting sighting) {
  const std::lock_guard lock(mutex_);
  sightings_.push_back(std::move(sighting));
  reported_.notify_one();
}

}  // namespace vedette
