#include "tests/support/program.h"

#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/files.h"
#include "model/text.h"

namespace vedette::test {

Process::Process(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (output_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (output_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("Cannot run " + words[0]);
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

std::string Process::err() const { return read_file(output_ / "err", "error output"); }

Finished Process::wait() {
  int status = 0;
  waitpid(pid_, &status, 0);
  pid_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(output_ / "out", "output"), err()};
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
