#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "vision/frame.h"
#include "vision/photograph.h"

namespace vedette {

struct SourceOptions {
  /// Asked several times a second while waiting for a frame, from any thread. Once it is true, `next` returns
  /// nothing. This is how Ctrl-C ends the wait for a camera that has gone quiet.
  std::function<bool()> should_stop;
  /// Given a sentence for the user when something is amiss but frames go on: a camera was unplugged, a
  /// photograph was skipped. Called only from within `next`.
  std::function<void(const std::string&)> on_warning;
  /// A camera or stream that is silent for this long is closed and opened again.
  double stall_s = 5;
  /// How long to go on trying to open it again before the frames end.
  double patience_s = std::numeric_limits<double>::infinity();
  /// Given a sentence for a log, on any thread, whenever a camera has been started: the mode that it granted.
  std::function<void(const std::string&)> on_mode;
};

/// Where frames come from. They are decoded on a thread of their own, into buffers that are used again once
/// nothing refers to them, so a frame's pixels stay valid for as long as it is kept.
class Source {
 public:
  virtual ~Source() = default;

  /// Waits for the next frame; empty at the end. A file gives every frame; a live source gives its newest.
  virtual std::optional<Frame> next() = 0;
  /// A camera or a stream, which sets its own pace.
  virtual bool is_live() const = 0;
};

/// Opens a camera (an index or a device path), a stream URL, the address that a phone's app shows, a video, a
/// photograph or a folder of photographs, and waits for its first frame. Throws InputError.
std::unique_ptr<Source> open_source(const std::string& name, const SourceOptions& options = {});

}  // namespace vedette
