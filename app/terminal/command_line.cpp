#include "app/terminal/command_line.h"

#include <CLI/CLI.hpp>

#include "app/terminal/console.h"
#include "model/error.h"
#include "model/text.h"

namespace vedette {
namespace {

CLI::Option* add_option(CLI::App& app, const std::string& name, CommandLine::Target target,
                        const std::string& help) {
  if (auto* const* path = std::get_if<std::filesystem::path*>(&target)) {
    // CLI11 would read a path with operator>>, which stops at a space.
    const auto store = [into = *path](const std::string& text) { *into = text; };
    return app.add_option_function<std::string>(name, store, help)->type_name("PATH");
  }
  return std::visit([&](auto* into) { return app.add_option(name, *into, help); }, target);
}

/// The cause and the cure of a mistake in the arguments.
std::string usage_problem(CLI::App& program, const CLI::ParseError& error) {
  CLI::App* command = &program;
  std::string words = "vedette";
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    words += " " + command->get_name();
  }
  std::vector<std::string> known;
  for (const CLI::App* sub : command->get_subcommands(nullptr)) known.push_back(sub->get_name());
  const std::vector<std::string> unknown = program.remaining(true);
  if (!known.empty()) {
    return unknown.empty()
               ? "`" + words + "` needs a command; " + suggest("", known) + "."
               : "`" + words + "` has no command \"" + unknown[0] + "\"; " + suggest(unknown[0], known) + ".";
  }
  if (!unknown.empty() && unknown[0].starts_with('-')) {
    for (const CLI::Option* option : command->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
    return "`" + words + "` has no option " + unknown[0] + "; " + suggest(unknown[0], known) + ".";
  }
  return std::string(error.what()) + "; see `" + words + " --help`.";
}

}  // namespace

CommandLine CommandLine::command(const std::string& name, const std::string& help) {
  for (CLI::App* existing : app_->get_subcommands(nullptr)) {
    if (existing->get_name() == name) return CommandLine(*existing);
  }
  app_->require_subcommand(1);
  CLI::App* added = app_->add_subcommand(name, help);
  added->require_subcommand(0, 0);
  return CommandLine(*added);
}

CommandLine& CommandLine::required(const std::string& name, Target target, const std::string& help) {
  add_option(*app_, name, target, help)->required();
  return *this;
}

CommandLine& CommandLine::optional(const std::string& name, Target target, const std::string& help) {
  add_option(*app_, name, target, help);
  return *this;
}

CommandLine& CommandLine::flag(const std::string& name, bool* target, const std::string& help) {
  app_->add_flag(name, *target, help);
  return *this;
}

void CommandLine::on_run(std::function<void()> action) { app_->callback(std::move(action)); }

int CommandLine::run(int argc, char** argv, const std::string& version,
                     const std::function<void(CommandLine)>& add_commands) {
  CLI::App program("Vedette watches a wargames table through a camera and does the measuring.", "vedette");
  program.set_version_flag("--version", version);
  add_commands(CommandLine(program));
  try {
    program.parse(argc, argv);
    return 0;
  } catch (const CLI::Success& help_or_version) {
    return program.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    tell(usage_problem(program, error));
    return 2;
  } catch (const InputError& error) {
    tell(error.what());
    return 2;
  } catch (const std::exception& error) {
    tell(std::string("Vedette failed: ") + error.what());
    return 1;
  }
}

}  // namespace vedette
