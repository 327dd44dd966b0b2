#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/files.h"

namespace vedette::test {

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// A program running in the background. It is killed if the test ends first. The test fails if it dies of a
/// signal that the test did not send, or prints a sanitizer's report.
class Process {
 public:
  /// `words[0]` is looked up on PATH.
  explicit Process(std::vector<std::string> words);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  /// What it has written to standard output and standard error so far.
  std::string out() const;
  std::string err() const;
  bool has_ended() const;
  Finished wait();

 private:
  std::string command_;
  ScratchFolder output_;
  pid_t pid_ = 0;
  mutable std::vector<int> signals_sent_;
};

/// The words that run this build's `vedette` with these arguments.
std::vector<std::string> vedette_with(std::vector<std::string> arguments);

/// Runs `vedette` to its end.
Finished run_vedette(std::vector<std::string> arguments);

/// Whether a command refused its input as it should: status 2, no output, and one last line that holds
/// `words`.
testing::AssertionResult refused(const Finished& finished, const std::string& words);

}  // namespace vedette::test
