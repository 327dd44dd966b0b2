#include "tracker/live/camera_loop.h"

#include <algorithm>
#include <utility>

#include "calibration/calibration_file.h"
#include "files/json_build.h"
#include "model/stand_list.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "tracker/rig.h"

namespace vedette {
namespace {

/// The longest that a wait goes without looking for Ctrl-C.
constexpr double kStopCheckS = 0.05;

}  // namespace

CameraLoop::CameraLoop(std::vector<Feed> feeds, const Game& game, bool paced)
    : feeds_(std::move(feeds)),
      others_(std::erase_if(feeds_, [](const Feed& feed) { return !feed.source; }) > 0),
      is_live_(others_ || std::any_of(feeds_.begin(), feeds_.end(),
                                      [](const Feed& feed) { return feed.source->is_live(); })),
      paced_(paced || is_live_),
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

CameraLoop::CameraLoop(Feed feed) : is_live_(feed.source->is_live()), running_(1) {
  feeds_.push_back(std::move(feed));
  threads_.emplace_back([this] { watch(0, 1); });
}

CameraLoop::~CameraLoop() {
  stop();
  for (std::thread& thread : threads_) thread.join();
}

void CameraLoop::stop() {
  stopped_ = true;
  for (const Feed& feed : feeds_) *feed.stopped = true;
}

bool CameraLoop::stopping() const { return stopped_ || interrupted(); }

std::vector<CameraReport> CameraLoop::take(double wait_s) {
  std::unique_lock lock(mutex_);
  reported_.wait_for(lock, std::chrono::duration<double>(wait_s),
                     [&] { return !reports_.empty() || running_ == 0; });
  if (running_ == 0 && reports_.empty()) {
    finished_ = true;
    if (failure_) std::rethrow_exception(failure_);
  }
  taken_.notify_all();
  return std::exchange(reports_, {});
}

Json CameraLoop::hear(const JsonNode& message) {
  const std::lock_guard lock(mutex_);
  const double now_s = steady_now_s() - zero_s_;
  rig_->hear(read_sightings(message, now_s));
  time_s_ = std::max(time_s_, now_s);
  if (running_ > 0) report(rig_->fuse(time_s_));
  Json reply = Json::object();
  if (!message.items_of("survey").empty() && rig_->is_surveyed())
    reply["table_markers"] = marker_map_json(rig_->table_markers());
  return reply;
}

void CameraLoop::watch(std::size_t first, std::size_t count) {
  std::exception_ptr failure;
  try {
    rig_ ? follow_frames(first, count) : pass_pictures_on();
  } catch (...) {
    failure = std::current_exception();
    stop();
  }
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = failure;
  // Even after a failure, a move that was under way was really made.
  if (--running_ == 0) reports_.push_back({.calibration = calibration_json()});
  reported_.notify_one();
}

void CameraLoop::pass_pictures_on() {
  for (; !stopping(); wait_for_room()) {
    std::optional<Frame> frame = feeds_.front().source->next();
    if (!frame) return;
    const std::lock_guard lock(mutex_);
    reports_.push_back({.pictures = {{std::move(*frame)}}});
    reported_.notify_one();
    if (!is_live_) return;
  }
}

void CameraLoop::follow_frames(std::size_t first, std::size_t count) {
  while (count == 0 && !stopping()) wait_until(steady_now_s() + 1);
  std::optional<double> started_s;
  bool has_tracked = false;
  RepeatFilter failures;
  for (; !stopping(); wait_for_room()) {
    std::vector<Frame> frames;
    for (const Feed& feed : std::span(feeds_).subspan(first, count)) {
      std::optional<Frame> frame = feed.source->next();
      if (!frame) return;
      frames.push_back(std::move(*frame));
    }
    const Frame& lead = frames.front();
    if (!started_s) started_s = steady_now_s() - lead.time_s;
    if (!lead.is_photograph && !feeds_[first].source->is_live()) wait_until(*started_s + lead.time_s);
    try {
      track(frames, first);
      has_tracked = true;
    } catch (const std::exception& error) {
      if (!paced_ || !has_tracked) throw;
      if (is_only_thread(count) || failures.is_news("frame", steady_now_s()))
        report_failure(failure_sentence(error, "reading the camera's picture"), is_only_thread(count));
    }
    if (lead.is_photograph) wait_until(steady_now_s() + kPhotographDwellS);
  }
}

void CameraLoop::track(std::span<const Frame> frames, std::size_t first) {
  std::vector<std::string> warnings;
  for (const Feed& feed : std::span(feeds_).subspan(first, frames.size())) {
    for (std::string& warning : feed.take_warnings()) warnings.push_back(std::move(warning));
  }
  // Several threads, each with a camera's clock of its own, need a common one.
  const bool keeps_time = is_only_thread(frames.size());
  std::unique_lock lock(mutex_);
  if (keeps_time) zero_s_ = steady_now_s() - frames.front().time_s;
  const double time_s = keeps_time ? frames.front().time_s : steady_now_s() - zero_s_;
  time_s_ = std::max(time_s_, time_s);
  lock.unlock();
  rig_->look(frames, time_s, first);
  lock.lock();
  report(rig_->fuse(time_s_)).source_warnings = std::move(warnings);
}

void CameraLoop::report_failure(const std::string& sentence, bool is_only_camera) {
  const std::lock_guard lock(mutex_);
  Tracked tracked = rig_->fuse(time_s_);
  if (is_only_camera) {
    tracked.problem = sentence;
    hold_seen_stands(tracked.poses.stands);
  } else {
    tracked.warnings.push_back({sentence});
  }
  report(std::move(tracked));
}

void CameraLoop::wait_until(double steady_s) const {
  while (paced_ && !stopping() && steady_now_s() < steady_s) {
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(steady_s - steady_now_s(), kStopCheckS)));
  }
}

/// Each report holds its pictures, so they must not pile up behind a game that is held up.
void CameraLoop::wait_for_room() {
  constexpr std::size_t kMostWaiting = 8;
  std::unique_lock lock(mutex_);
  while (reports_.size() >= kMostWaiting && !stopping())
    taken_.wait_for(lock, std::chrono::duration<double>(kStopCheckS));
}

CameraReport& CameraLoop::report(Tracked tracked) {
  CameraReport report{.frame = std::move(tracked),
                      .pictures = rig_->pictures(),
                      .table_markers = rig_->table_markers(),
                      .has_other_cameras = others_};
  std::vector<std::shared_ptr<const TableCalibration>> calibrations;
  for (const CameraPicture& picture : report.pictures) {
    if (picture.calibration) calibrations.push_back(picture.calibration);
  }
  // A camera that is being followed has a new calibration in every frame.
  Tracked& frame = *report.frame;
  frame.knock = frame.knocked ? knocks_.line_for(frame.knock, time_s_) : "";
  const bool is_news = calibrations.size() != calibrations_.size() ||
                       (frame.poses.is_photograph && calibrations != calibrations_) || !frame.knock.empty();
  calibrations_ = std::move(calibrations);
  if (is_news) report.calibration = calibration_json();
  reported_.notify_one();
  return reports_.emplace_back(std::move(report));
}

std::string CameraLoop::calibration_json() const {
  std::vector<TableCalibration> calibrations;
  calibrations.reserve(calibrations_.size());
  for (const auto& calibration : calibrations_) calibrations.push_back(*calibration);
  return calibrations.empty() ? "" : calibration_text(calibrations);
}

}  // namespace vedette
