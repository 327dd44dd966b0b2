#include "tracker/sheet_finder.h"

#include <algorithm>

namespace vedette {
namespace {

bool are_too_close(const SheetFinder::Marker& one, const SheetFinder::Marker& other) {
  constexpr double kWidestPitch = 2.2;  // In markers.
  constexpr double kOverlapping = 0.8;
  const Stand& stand = one.track->stand();
  const Vec2 step_mm = other.at_mm - one.at_mm;
  return length(step_mm) < kWidestPitch * one.track->marker_mm() &&
         std::abs(cross(one.forward, step_mm)) < kOverlapping * stand.width_mm &&
         std::abs(dot(one.forward, step_mm)) < kOverlapping * stand.depth_mm;
}

/// A unit whose bases were typed too large is crowded too, but has no copies in it and keeps to itself.
bool is_a_sheet(std::span<const SheetFinder::Marker> crowd, std::span<const SheetFinder::Marker> all) {
  constexpr std::size_t kFewest = 3;
  constexpr int kFewestUnits = 4;
  int units = 0;
  for (auto marker = crowd.begin(); marker != crowd.end(); ++marker)
    units += std::none_of(crowd.begin(), marker,
                          [&](const auto& other) { return other.track->unit() == marker->track->unit(); })
                 ? 1
                 : 0;
  const auto is_copy = [&](const SheetFinder::Marker& marker) {
    return marker.track->fit() != nullptr ||
           std::ranges::count(all, marker.track, &SheetFinder::Marker::track) > 1;
  };
  return crowd.size() >= kFewest && (units >= kFewestUnits || std::ranges::any_of(crowd, is_copy));
}

}  // namespace

std::span<const SheetFinder::Marker> SheetFinder::on_sheets() {
  auto kept = markers_.begin();
  for (auto first = markers_.begin(); first != markers_.end();) {
    auto end = first + 1;
    for (auto member = first; member != end; ++member)
      end = std::partition(end, markers_.end(),
                           [&](const Marker& other) { return are_too_close(*member, other); });
    if (is_a_sheet({first, end}, markers_)) kept = std::rotate(kept, first, end);
    first = end;
  }
  return {markers_.begin(), kept};
}

}  // namespace vedette
