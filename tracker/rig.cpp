#include "tracker/rig.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {

Rig::Rig(const Game& game, std::vector<TrackerOptions> cameras, bool others)
    : fusion_(game), pictures_(cameras.size()) {
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    if (cameras[i].calibration) fusion_.place_markers(cameras[i].calibration->table_markers);
    trackers_.emplace_back(game, std::move(cameras[i]), std::to_string(i + 1),
                           cameras.size() == 1 && !others);
  }
}

void Rig::look(std::span<const Frame> frames, double time_s, std::size_t first) {
  for (std::size_t i = 0; i < frames.size(); ++i) look_through(first + i, frames[i], time_s);
  // The frames that complete a survey are tracked as well, since a photograph has no next frame.
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (!trackers_[first + i].awaits_markers() || !is_surveyed()) continue;
    trackers_[first + i].place_markers(table_markers());
    look_through(first + i, frames[i], time_s);
  }
}

void Rig::look_through(std::size_t camera, const Frame& frame, double time_s) {
  CameraSightings sightings = trackers_[camera].look(frame);
  sightings.captured_s = time_s;
  const std::shared_ptr<const TableCalibration>& calibration = trackers_[camera].calibration();
  const std::lock_guard lock(mutex_);
  if (calibration != pictures_[camera].calibration) fusion_.place_markers(calibration->table_markers);
  pictures_[camera] = {frame, calibration};
  fusion_.hear(std::move(sightings));
}

void Rig::hear(CameraSightings sightings) {
  for (std::size_t i = 0; i < trackers_.size(); ++i) {
    if (sightings.camera != std::to_string(i + 1)) continue;
    throw InputError(fmt::format("The game's own camera is called {}; give this one another --name.", i + 1));
  }
  const std::lock_guard lock(mutex_);
  fusion_.hear(std::move(sightings));
}

Tracked Rig::fuse(double time_s) {
  const std::lock_guard lock(mutex_);
  return fusion_.fuse(time_s);
}

std::vector<CameraPicture> Rig::pictures() const {
  const std::lock_guard lock(mutex_);
  std::vector<CameraPicture> pictures = pictures_;
  std::erase_if(pictures, [](const CameraPicture& picture) { return picture.frame.grey.empty(); });
  return pictures;
}

MarkerMap Rig::table_markers() const {
  const std::lock_guard lock(mutex_);
  return fusion_.table_markers();
}

bool Rig::is_surveyed() const {
  const std::lock_guard lock(mutex_);
  return fusion_.is_surveyed();
}

}  // namespace vedette
