#pragma once

#include <optional>
#include <string>

#include "overlay/screen/viewer.h"
#include "wire/command_socket.h"
#include "wire/pattern_message.h"

namespace vedette {

/// The overlay's end of its talk with `calibrate projector`.
class PatternFollower {
 public:
  PatternFollower(std::string name, std::string following);

  /// Passes a message of the `pattern` topic on to the viewer.
  void take(const std::string& message, Viewer& viewer, double now_s);
  /// Acknowledges the last one, once the viewer has drawn it.
  void answer(const Viewer& viewer, double now_s);

 private:
  std::string following_;
  PatternShown shown_;
  bool owes_answer_ = false;
  std::string kept_;  ///< The last result, which is sent more than once.
  std::optional<Requester> sender_;
};

}  // namespace vedette
