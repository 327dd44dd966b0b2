#include "server/site/latest_table.h"

#include <limits>
#include <random>

namespace vedette {

std::vector<TableCalibration> TableInView::calibrations() const {
  std::vector<TableCalibration> found;
  for (const CameraPicture& picture : pictures) {
    if (picture.calibration) found.push_back(*picture.calibration);
  }
  return found;
}

LatestTable::LatestTable() : news_(static_cast<int>(std::random_device()() % 1'000'000'000)) {}

void LatestTable::note_news() {
  const std::lock_guard lock(mutex_);
  ++news_;
  ++changes_;
  posted_.notify_all();
}

int LatestTable::await_news(const WebRequest& request) {
  const int after = request.integer("after", -1, -1, std::numeric_limits<int>::max());
  std::unique_lock lock(mutex_);
  // Short, since a reply with no news is how a page knows that it is still up to date.
  posted_.wait_for(lock, std::chrono::seconds(1), [&] { return closed_ || news_ != after; });
  return news_;
}

void LatestTable::note_change() {
  const std::lock_guard lock(mutex_);
  ++changes_;
  posted_.notify_all();
}

bool LatestTable::await_change(std::uint64_t after, double wait_s) {
  std::unique_lock lock(mutex_);
  return posted_.wait_for(lock, std::chrono::duration<double>(wait_s), [&] {
    return closed_ || changes_ != after;
  }) && !closed_;
}

std::uint64_t LatestTable::changes() const {
  const std::lock_guard lock(mutex_);
  return changes_;
}

void LatestTable::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  posted_.notify_all();
}

void LatestTable::set(const Game& game) {
  auto copy = std::make_shared<const Game>(game);
  const std::lock_guard lock(mutex_);
  view_.game = std::move(copy);
}

void LatestTable::set(Drawing drawing) {
  auto shared = std::make_shared<const Drawing>(std::move(drawing));
  const std::lock_guard lock(mutex_);
  view_.drawing.swap(shared);
  ++news_;
  ++changes_;
  posted_.notify_all();
}

void LatestTable::set(std::vector<CameraPicture> pictures) {
  const std::lock_guard lock(mutex_);
  view_.pictures.swap(pictures);
  ++view_.pictures_so_far;
}

TableInView LatestTable::view() const {
  const std::lock_guard lock(mutex_);
  return view_;
}

}  // namespace vedette
