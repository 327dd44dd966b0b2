#pragma once

#include <map>
#include <optional>

#include "platform/camera_device.h"

namespace vedette {

/// Finds the sharpest position of a lens: across its whole range in wide steps, then in ever finer ones about
/// the best so far.
class FocusSearch {
 public:
  explicit FocusSearch(const ControlSetting& range) : range_(range) {}

  void note(int position, double sharpness) { sharpness_at_[position] = sharpness; }
  /// The position to try next; empty once `best` is known.
  std::optional<int> next() const;
  /// At least one position must have been noted.
  int best() const;

 private:
  ControlSetting range_;
  std::map<int, double> sharpness_at_;
};

}  // namespace vedette
