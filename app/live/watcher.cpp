#include "app/live/watcher.h"

#include <algorithm>
#include <utility>

#include "calibration/calibration_file.h"
#include "model/json_text.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "tracker/rig.h"

namespace vedette {

Feed open_feed(const std::string& name, SourceOptions source_options, TrackerOptions options) {
  Feed feed{.options = std::move(options)};
  source_options.should_stop = [stopped = feed.stopped, asked = std::move(source_options.should_stop)] {
    return *stopped || (asked && asked());
  };
  feed.source = open_source(name, source_options);
  return feed;
}

Watcher::Watcher(std::vector<Feed> feeds, const Game& game, bool paced)
    : feeds_(std::move(feeds)),
      others_(std::erase_if(feeds_, [](const Feed& feed) { return !feed.source; }) > 0),
      is_live_(others_ || std::any_of(feeds_.begin(), feeds_.end(),
                                      [](const Feed& feed) { return feed.source->is_live(); })),
      paced_(paced || is_live_),
      move_detector_(game),
      zero_s_(steady_now_s()) {
  std::vector<TrackerOptions> cameras;
  cameras.reserve(feeds_.size());
  for (const Feed& feed : feeds_) cameras.push_back(feed.options);
  rig_ = std::make_unique<Rig>(game, std::move(cameras), others_);

  const std::lock_guard lock(mutex_);
  if (!is_live_) threads_.emplace_back([this] { watch(0, feeds_.size()); });
  for (std::size_t i = 0; is_live_ && i < feeds_.size(); ++i)
    threads_.emplace_back([this, i] { watch(i, 1); });
  if (others_) threads_.emplace_back([this] { watch(0, 0); });
  running_ = threads_.size();
}

Watcher::~Watcher() {
  stop();
  for (std::thread& thread : threads_) thread.join();
}

void Watcher::stop() {
  stopped_ = true;
  for (const Feed& feed : feeds_) *feed.stopped = true;
}

bool Watcher::stopping() const { return stopped_ || interrupted(); }

std::vector<CameraReport> Watcher::take(double wait_s) {
  std::unique_lock lock(mutex_);
  reported_.wait_for(lock, std::chrono::duration<double>(wait_s),
                     [&] { return !reports_.empty() || running_ == 0; });
  if (running_ == 0 && reports_.empty()) {
    finished_ = true;
    if (failure_) std::rethrow_exception(failure_);
  }
  return std::exchange(reports_, {});
}

std::string Watcher::hear(const JsonNode& message) {
  const std::lock_guard lock(mutex_);
  const double now_s = steady_now_s() - zero_s_;
  rig_->hear(read_sightings(message, now_s));
  time_s_ = std::max(time_s_, now_s);
  if (running_ > 0) report();
  JsonObject reply;
  if (!message.items_of("survey").empty() && rig_->is_surveyed())
    reply.json("table_markers", marker_map_text(rig_->table_markers()));
  return reply.dump();
}

std::vector<Move> Watcher::close_moves(const std::string& unit_id) {
  const std::lock_guard lock(mutex_);
  return move_detector_.finish(unit_id);
}

void Watcher::watch(std::size_t first, std::size_t count) {
  std::exception_ptr failure;
  try {
    follow_frames(first, count);
  } catch (...) {
    failure = std::current_exception();
    stop();
  }
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = failure;
  // Even after a failure, a move that was under way was really made.
  if (--running_ == 0)
    reports_.push_back({.moves = move_detector_.finish(), .calibration = calibration_json()});
  reported_.notify_one();
}

void Watcher::follow_frames(std::size_t first, std::size_t count) {
  constexpr double kPhotographS = 1.5;
  while (count == 0 && !stopping()) wait_until(steady_now_s() + 1);
  std::optional<double> started_s;
  while (!stopping()) {
    std::vector<Frame> frames;
    for (const Feed& feed : std::span(feeds_).subspan(first, count)) {
      std::optional<Frame> frame = feed.source->next();
      if (!frame) return;
      frames.push_back(std::move(*frame));
    }
    const Frame& lead = frames.front();
    if (!started_s) started_s = steady_now_s() - lead.time_s;
    if (!lead.is_photograph && !feeds_[first].source->is_live()) wait_until(*started_s + lead.time_s);

    // One thread keeps its frames' own time. Several, each with a clock of its own, need a common one.
    const bool keeps_time = count == feeds_.size() && !others_;
    std::unique_lock lock(mutex_);
    if (keeps_time) zero_s_ = steady_now_s() - lead.time_s;
    const double time_s = keeps_time ? lead.time_s : steady_now_s() - zero_s_;
    lock.unlock();
    rig_->look(frames, time_s, first);
    lock.lock();
    time_s_ = std::max(time_s_, time_s);
    report();
    lock.unlock();
    if (lead.is_photograph) wait_until(steady_now_s() + kPhotographS);
  }
}

void Watcher::wait_until(double steady_s) const {
  while (paced_ && !stopping() && steady_now_s() < steady_s) {
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(steady_s - steady_now_s(), 0.05)));
  }
}

void Watcher::report() {
  CameraReport report{
      .frame = rig_->fuse(time_s_), .pictures = rig_->pictures(), .table_markers = rig_->table_markers()};
  report.moves = move_detector_.update(report.frame->poses);
  std::vector<std::shared_ptr<const TableCalibration>> calibrations;
  for (const CameraPicture& picture : report.pictures) {
    if (picture.calibration) calibrations.push_back(picture.calibration);
  }
  if (calibrations != calibrations_) {
    calibrations_ = std::move(calibrations);
    report.calibration = calibration_json();
  }
  reports_.push_back(std::move(report));
  reported_.notify_one();
}

std::string Watcher::calibration_json() const {
  std::vector<TableCalibration> calibrations;
  calibrations.reserve(calibrations_.size());
  for (const auto& calibration : calibrations_) calibrations.push_back(*calibration);
  return calibrations.empty() ? "" : calibration_text(calibrations);
}

}  // namespace vedette
