#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "platform/clock.h"
#include "vision/source.h"

namespace vedette {

/// Decodes one kind of source, a frame at a time, on whichever thread asks.
class Reader {
 public:
  virtual ~Reader() = default;

  /// Puts the next picture into `frame.grey` and `frame.original`, using their memory if it can. A reader of
  /// files also sets the time. False at the end, when told to stop, or when a live source has gone or
  /// stalled.
  virtual bool read(Frame& frame) = 0;
  virtual bool is_live() const = 0;
};

/// The original that came with a used frame, to be filled again, or else a new one.
template <typename Original>
Original& original_to_fill(Frame& frame) {
  if (dynamic_cast<Original*>(frame.original.get()) == nullptr) frame.original = std::make_shared<Original>();
  return static_cast<Original&>(*frame.original);
}

/// Opens a reader or throws InputError. The options' `should_stop` and `on_warning` are set, and may be
/// called from any thread.
using ReaderOpener = std::function<std::unique_ptr<Reader>(const SourceOptions&)>;

/// How long any wait goes without asking `should_stop`.
inline constexpr std::chrono::milliseconds kStopCheckInterval{50};

inline double seconds_since(double steady_s) { return steady_now_s() - steady_s; }

/// A source that runs a reader on a thread of its own. It returns once the first frame has been read, and
/// throws InputError if there is none. A live reader that fails is opened again. `name` is for messages.
std::unique_ptr<Source> read_ahead(const std::string& name, const ReaderOpener& open,
                                   const SourceOptions& options);

}  // namespace vedette
