#pragma once

#include <chrono>
#include <string>
#include <thread>

#include "tests/support/program.h"

namespace vedette::test {

inline constexpr const char* kAnyPort = "tcp://127.0.0.1:*";

/// Whether the condition comes true within five minutes, which is long enough for a loaded machine.
template <typename Condition>
bool eventually(Condition condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

/// Waits for a process to write these words to standard error, or to end without.
inline bool says(const Process& process, const std::string& words) {
  const auto has_said = [&] { return process.err().find(words) != std::string::npos; };
  return eventually([&] { return process.has_ended() || has_said(); }) && has_said();
}

/// Waits for the words, and returns the rest of their line, such as the endpoint after "Publishing on ".
inline std::string said_after(const Process& process, const std::string& words) {
  if (!says(process, words)) return "";
  const std::string err = process.err();
  const std::size_t start = err.find(words) + words.size();
  return err.substr(start, err.find('\n', start) - start);
}

}  // namespace vedette::test
