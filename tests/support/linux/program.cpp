#include "tests/support/program.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/text.h"
#include "model/whole_file.h"

namespace vedette::test {
namespace {

bool holds_sanitizers_report(const std::string& err) {
  // UndefinedBehaviorSanitizer may print only the second.
  return err.find("Sanitizer:") != std::string::npos || err.find(": runtime error: ") != std::string::npos;
}

}  // namespace

Process::Process(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) {
    argv.push_back(word.data());
    command_ += word + " ";
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (output_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (output_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  // It must not inherit the signals that this program ignores, as under nohup.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t every_signal;
  sigfillset(&every_signal);
  posix_spawnattr_setsigdefault(&attributes, &every_signal);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&pid_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("Cannot run " + words[0]);
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  try {
    wait();
  } catch (const InputError& error) {
    ADD_FAILURE() << error.what();
  }
}

void Process::signal(int number) const {
  if (has_ended()) return;
  signals_sent_.push_back(number);
  kill(pid_, number);
}

std::string Process::out() const { return read_file(output_ / "out", "output"); }

std::string Process::err() const { return read_file(output_ / "err", "error output"); }

bool Process::has_ended() const {
  siginfo_t ending{};
  return pid_ == 0 || waitid(P_PID, pid_, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

Finished Process::wait() {
  if (pid_ == 0) throw std::logic_error("A process was waited for twice.");
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = 0;
  Finished finished{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
  if (WIFSIGNALED(status) && std::ranges::count(signals_sent_, WTERMSIG(status)) == 0) {
    ADD_FAILURE() << command_ << "died of signal " << WTERMSIG(status) << ":\n" << finished.err;
  } else if (holds_sanitizers_report(finished.err)) {
    ADD_FAILURE() << command_ << "printed a sanitizer's report:\n" << finished.err;
  }
  return finished;
}

std::vector<std::string> vedette_with(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), VEDETTE_PROGRAM);
  return arguments;
}

Finished run_vedette(std::vector<std::string> arguments) {
  return Process(vedette_with(std::move(arguments))).wait();
}

testing::AssertionResult refused(const Finished& finished, const std::string& words) {
  const std::string_view said = trimmed(finished.err);
  const std::string_view last_line = said.substr(said.rfind('\n') + 1);
  if (finished.status == 2 && finished.out.empty() && last_line.find(words) != std::string_view::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << finished.status << ", output \"" << finished.out
                                     << "\", error \"" << finished.err << "\"";
}

}  // namespace vedette::test
