#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name.
namespace CLI {
class App;
}

namespace vedette {

/// A command of the program and its arguments. It keeps CLI11, which is slow to compile, in one file.
class CommandLine {
 public:
  /// Where an argument's value is put. It must outlive the parse: keep it in the closure given to `on_run`.
  using Target = std::variant<std::string*, std::filesystem::path*, int*, double*, std::optional<int>*,
                              std::optional<double>*, std::vector<std::string>*>;

  explicit CommandLine(CLI::App& app) : app_(&app) {}

  /// Adds a command under this one, or returns the one that already has the name.
  CommandLine command(const std::string& name, const std::string& help);
  /// `name` is "--game", "-o,--output", or "SOURCE" for an argument given by position.
  CommandLine& required(const std::string& name, Target target, const std::string& help);
  CommandLine& optional(const std::string& name, Target target, const std::string& help);
  CommandLine& flag(const std::string& name, bool* target, const std::string& help);
  /// What the command does. It throws InputError for exit status 2, and anything else for 1.
  void on_run(std::function<void()> action);
  /// The same for a command that Ctrl-C is the ordinary way to end, so that its status is then 0.
  void on_run_until_stopped(std::function<void()> action);

  /// Of the program; a command has none.
  std::string version() const;

  /// Parses the arguments, runs the command that they name, and returns the exit status.
  static int run(int argc, char** argv, const std::string& version,
                 const std::function<void(CommandLine)>& add_commands);

 private:
  CLI::App* app_;
};

}  // namespace vedette
