#pragma once

#include <optional>
#include <string>

#include "app/live/camera_loop.h"

namespace vedette {

class LiveGame;

/// Something that works beside the live loop, such as the web server. It is called on the game's thread.
class Aide {
 public:
  virtual ~Aide() = default;

  /// Each report of the cameras, before the game takes it. It may strike moves out.
  virtual void see(LiveGame& /*game*/, CameraReport& /*report*/) {}
  /// Each turn of the loop, fifty times a second or more, after the state has been published.
  virtual void serve(LiveGame& /*game*/) {}
  /// Carries out a request if it is one of this aide's, and returns a JSON object of members for the reply.
  /// Throws InputError.
  virtual std::optional<std::string> answer(LiveGame& /*game*/, const JsonNode& /*request*/) {
    return std::nullopt;
  }
};

}  // namespace vedette
