#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracker/change_map.h"
#include "vision/fit/candidates.h"

namespace vedette {

/// Shares out a search that is too slow for every frame: one part of the table at a time, and only where
/// something has happened.
class SearchSchedule {
 public:
  SearchSchedule(const Camera& camera, std::span<const SearchArea> areas);

  /// The width of a marker on most of the table, at least.
  double usual_px() const { return usual_px_; }

  /// Call it for every frame.
  void watch(const ChangeMap& changes);
  /// The part that has waited longest since it changed, of those that have come to rest. It is then taken to
  /// have been searched.
  std::optional<PixelBox> take_next();
  /// Likewise the whole table; empty if that is out of view.
  std::optional<PixelBox> take_all();

 private:
  struct Part {
    PixelBox box;
    bool is_due = true;  ///< It has changed since it was searched.
    int still_frames = 0;
    int frames_due = 0;
  };

  PixelBox table_;
  double usual_px_ = 0;
  std::vector<Part> parts_;
};

}  // namespace vedette
