#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "vision/source.h"

namespace vedette {

/// Decodes one kind of source, a frame at a time, on whichever thread asks.
class Reader {
 public:
  virtual ~Reader() = default;

  /// Puts the next picture into `frame.grey`, using its memory if it has the right size. A reader of files
  /// also sets the time. False at the end, when told to stop, or when a live source has gone or stalled.
  virtual bool read(Frame& frame) = 0;
  virtual bool is_live() const = 0;
};

/// Opens a reader or throws InputError. Both of the options' callbacks are set, and may be called from any
/// thread.
using ReaderOpener = std::function<std::unique_ptr<Reader>(const SourceOptions&)>;

/// How long any wait goes without asking `should_stop`.
inline constexpr std::chrono::milliseconds kStopCheckInterval{50};

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A source that runs a reader on a thread of its own. It returns once the first frame has been read, and
/// throws InputError if there is none. A live reader that fails is opened again. `name` is for messages.
std::unique_ptr<Source> read_ahead(const std::string& name, const ReaderOpener& open,
                                   const SourceOptions& options);

}  // namespace vedette
