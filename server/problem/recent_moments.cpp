#include "server/problem/recent_moments.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace vedette {
namespace {

std::size_t pixels_in(const std::vector<TableMoment>& moments) {
  std::size_t pixels = 0;
  for (const TableMoment& moment : moments) {
    for (const MomentPicture& picture : moment.pictures) pixels += picture.frame.grey.total();
  }
  return pixels;
}

}  // namespace

void RecentMoments::follow(const Scenario& scenario, const std::filesystem::path& recording) {
  const std::lock_guard lock(mutex_);
  if (!evidence_.scenario || evidence_.scenario->game().name != scenario.game().name) evidence_ = {};
  evidence_.scenario = scenario;
  evidence_.recording = recording;
}

void RecentMoments::add(Watching watching, TableMoment moment) {
  constexpr double kApartS = 1;
  constexpr std::size_t kMostPixelsKept = 40'000'000;  // About as much as an e-mail will carry.
  // A projector and a camera both lag, and a photograph may be sent long after it was taken.
  const double code_lasts_s = watching == Watching::kHandHeld ? 120 : 5;
  for (MomentPicture& picture : moment.pictures) picture.frame.original.reset();

  const std::lock_guard lock(mutex_);
  moment.may_show_code = std::abs(moment.utc_s - code_utc_s_) < code_lasts_s;
  log_news(moment);
  std::vector<TableMoment>& moments = evidence_.moments;
  const bool is_otherwise_watched = std::exchange(evidence_.watching, watching) != watching;
  if (std::exchange(evidence_.searched, evidence_.scenario) != evidence_.scenario || is_otherwise_watched)
    moments.clear();
  if (watching != Watching::kHandHeld && moments.size() > 1 &&
      std::abs(moments.back().utc_s - moments[moments.size() - 2].utc_s) < kApartS)
    moments.pop_back();
  moments.push_back(std::move(moment));
  while (moments.size() > kMostMoments || (moments.size() > 1 && pixels_in(moments) > kMostPixelsKept))
    moments.erase(moments.begin());
}

void RecentMoments::log_news(const TableMoment& moment) {
  constexpr double kQuietS = 10;
  for (const MomentPicture& picture : moment.pictures) {
    CameraNews& last = logged_[picture.camera];
    const CameraNews now{picture.frame.grey.size(), picture.sees_table, moment.utc_s};
    if (now.size == last.size && (now.sees_table == last.sees_table || now.utc_s < last.utc_s + kQuietS))
      continue;
    last = now;
    log_.add(fmt::format("Camera {} gives {}x{} pixels, and {} the table. {}", picture.camera, now.size.width,
                         now.size.height, now.sees_table ? "sees" : "does not see", moment.problem));
  }
}

void RecentMoments::note_code_on_table(double utc_s) {
  const std::lock_guard lock(mutex_);
  code_utc_s_ = utc_s;
}

Evidence RecentMoments::evidence() const {
  const std::lock_guard lock(mutex_);
  return evidence_;
}

}  // namespace vedette
