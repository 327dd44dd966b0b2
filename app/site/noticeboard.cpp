#include "app/site/noticeboard.h"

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

Noticeboard::Noticeboard() : news_(static_cast<int>(std::random_device()() % 1'000'000'000)) {}

void Noticeboard::post_news() {
  const std::lock_guard lock(mutex_);
  ++news_;
  posted_.notify_all();
}

int Noticeboard::await_news(const WebRequest& request) {
  const int after = request.integer("after", -1, -1, std::numeric_limits<int>::max());
  std::unique_lock lock(mutex_);
  // Short, since a reply with no news is how a page knows that it is still up to date.
  posted_.wait_for(lock, std::chrono::seconds(1), [&] { return closed_ || news_ != after; });
  return news_;
}

void Noticeboard::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  posted_.notify_all();
}

void Noticeboard::pin(const Game& game) {
  auto copy = std::make_shared<const Game>(game);
  const std::lock_guard lock(mutex_);
  view_.game = std::move(copy);
}

void Noticeboard::pin(Drawing drawing) {
  auto shared = std::make_shared<const Drawing>(std::move(drawing));
  const std::lock_guard lock(mutex_);
  view_.drawing.swap(shared);
  ++news_;
  posted_.notify_all();
}

void Noticeboard::pin(std::vector<CameraPicture> pictures) {
  const std::lock_guard lock(mutex_);
  view_.pictures.swap(pictures);
  ++view_.pictures_so_far;
}

TableInView Noticeboard::view() const {
  const std::lock_guard lock(mutex_);
  return view_;
}

}  // namespace vedette
