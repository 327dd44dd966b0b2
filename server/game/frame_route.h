#pragma once

#include <functional>
#include <optional>

#include "server/http/rate_limit.h"
#include "server/http/task_queue.h"
#include "server/problem/recent_moments.h"
#include "tracker/looks/hand_held_camera.h"

namespace vedette {

/// Takes the photographs of a game that has no other camera. They are read one at a time, on a thread of
/// their own, and handed to the game in that order.
class FrameRoute {
 public:
  /// `clock_s` gives the time for a photograph that has just come.
  FrameRoute(const Game& game, const std::optional<Lens>& lens, std::function<double()> clock_s)
      : camera_(game, lens), lens_(lens), clock_s_(std::move(clock_s)) {}

  /// Only before the first photograph.
  HandHeldCamera& camera() { return camera_; }
  /// `hand_on` gives the reply. `moments` get the photograph, even if it is of no use. Any thread may call
  /// it. Throws InputError.
  WebReply take(const std::string& file, RecentMoments& moments,
                const std::function<WebReply(const CameraReport&)>& hand_on);

 private:
  CameraReport look_at(const Frame& frame, RecentMoments& moments);

  HandHeldCamera camera_;
  std::optional<Lens> lens_;
  int photographs_ = 0;
  std::function<double()> clock_s_;
  RateLimit rate_{60, 2};
  TaskThread thread_;
};

}  // namespace vedette
