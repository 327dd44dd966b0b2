#pragma once

#include <filesystem>
#include <optional>

#include "packaging/windows/launcher/transcript.h"
#include "platform/windows/win32.h"

namespace vedette {

/// `vedette setup`, with no console to be seen. It is killed if this is destroyed or the launcher dies.
class RunningVedette {
 public:
  /// `arguments` are quoted as on a command line. Throws std::system_error if it cannot be started.
  RunningVedette(const std::filesystem::path& program, const std::wstring& arguments);

  /// As Ctrl-C would.
  void ask_to_stop() const { SetEvent(stop_.get()); }
  /// Reads what it has printed, and returns its exit status if it has ended.
  std::optional<DWORD> poll(DWORD longest_wait_ms = 0);
  const Transcript& transcript() const { return transcript_; }

 private:
  OwnedHandle job_;
  OwnedHandle output_;
  OwnedHandle process_;
  OwnedHandle stop_;
  Transcript transcript_;
};

}  // namespace vedette
