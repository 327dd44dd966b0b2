#pragma once

#include <functional>
#include <map>
#include <set>

#include "wire/broadcast.h"
#include "wire/command_socket.h"
#include "wire/pattern_message.h"

namespace vedette {

/// The calibrator's end of its talk with the overlays. They all stay dark until it is destroyed.
class OverlayLink {
 public:
  /// With no `commands`, the answers come to any free port beside `publish`. An overlay has `patience_s` for
  /// each.
  OverlayLink(const std::string& publish, const std::string& commands, double patience_s);
  ~OverlayLink();
  OverlayLink(const OverlayLink&) = delete;
  OverlayLink& operator=(const OverlayLink&) = delete;

  /// Waits for the overlay of this name, or with no name for the only one there is. Throws InputError.
  void choose(const std::string& name);
  /// Call it often. Returns the picture's size once the pattern is on show. Throws InputError if it never is.
  std::optional<Vec2> show(const DotPattern& pattern);
  /// Has the overlay keep its calibration. Returns why it could not, or nothing.
  std::string hand_over(const Projector& projector, const Drawing& table);

 private:
  void exchange();
  /// Whether it came true in time. Ctrl-C ends the wait.
  bool exchange_until(double wait_s, const std::function<bool()>& condition);
  void change_order();

  Publisher publisher_;
  CommandListener listener_;
  double patience_s_;
  PatternOrder order_;
  double ordered_s_ = 0;
  double repeat_s_ = 0;
  std::optional<PatternShown> answer_;
  std::map<std::string, std::set<std::string>> processes_;  ///< Under each name that has answered.
};

}  // namespace vedette
