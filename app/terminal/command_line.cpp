#include "app/terminal/command_line.h"

#include <algorithm>
#include <charconv>
#include <system_error>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/terminal/console.h"
#include "app/terminal/stopping.h"
#include "model/text.h"
#include "platform/system.h"

namespace vedette {
namespace {

template <typename Number>
Number typed_number(const std::string& name, const std::string& text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const std::from_chars_result read =
      std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
  if (read.ec == std::errc() && read.ptr == end) return number;
  throw InputError(
      name + " cannot be \"" + text + "\"; write " +
      (std::is_integral_v<Number> ? "a whole number, such as 2." : "a number alone, such as 2 or 1.5."));
}

/// Adds an option for each kind of target. CLI11 would stop a path at a space, and has no plain words for a
/// number that is none.
struct OptionAdder {
  CLI::App& app;
  const std::string& name;
  const std::string& help;

  CLI::Option* operator()(std::string* into) const { return app.add_option(name, *into, help); }
  CLI::Option* operator()(std::vector<std::string>* into) const { return app.add_option(name, *into, help); }
  CLI::Option* operator()(std::filesystem::path* into) const {
    return add("PATH", [into, flag = name.substr(name.find(',') + 1)](const std::string& text) {
      // As from a script's variable that is not set; it must not pass for an option left out.
      if (text.empty()) throw InputError(flag + " is empty; give it the name of a file or a folder.");
      *into = text;
    });
  }
  CLI::Option* operator()(int* into) const { return add_number<int>(into); }
  CLI::Option* operator()(double* into) const { return add_number<double>(into); }
  template <typename Number>
  CLI::Option* operator()(std::optional<Number>* into) const {
    return add_number<Number>(into);
  }

  template <typename Number, typename Into>
  CLI::Option* add_number(Into* into) const {
    return add("NUMBER",
               [into, flag = name](const std::string& text) { *into = typed_number<Number>(flag, text); });
  }
  CLI::Option* add(const std::string& kind, const std::function<void(const std::string&)>& store) const {
    return app.add_option_function<std::string>(name, store, help)->type_name(kind);
  }
};

/// What is wrong with the arguments of a command that has been found.
std::string argument_mistake(const CLI::App& command, const std::vector<std::string>& unknown,
                             const CLI::ParseError& error) {
  const std::string said = error.what();
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name();
    const std::string meaning = " (" + option->get_description() + ")";
    if (said.starts_with(name + " is required")) return fmt::format("needs {}{}", name, meaning);
    if (!said.starts_with(name + ":")) continue;
    return option->count() > 1 ? fmt::format("takes {} only once", name)
                               : fmt::format("needs something after {}{}", name, meaning);
  }
  if (unknown.empty()) return "cannot take these arguments (" + said + ")";
  return "did not expect \"" + unknown[0] + "\" (a name with spaces goes in quotes)";
}

/// The cause and the cure of a mistake in the arguments.
std::string usage_problem(CLI::App& program, const CLI::ParseError& error) {
  CLI::App* command = &program;
  std::string words = "vedette";
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    words += " " + command->get_name();
  }
  const std::string named = "`" + words + "` ";
  std::vector<std::string> known;
  for (const CLI::App* sub : command->get_subcommands(nullptr)) known.push_back(sub->get_name());
  const std::vector<std::string> unknown = program.remaining(true);
  if (unknown.empty() && command == &program)
    return named + "needs a command; start with `vedette setup` or `vedette demo`, or see `vedette --help`.";
  if (!known.empty()) {
    return unknown.empty()
               ? named + "needs a command; " + suggest("", known) + "."
               : named + "has no command \"" + unknown[0] + "\"; " + suggest(unknown[0], known) + ".";
  }
  const auto flag =
      std::ranges::find_if(unknown, [](const std::string& word) { return word.starts_with('-'); });
  if (flag == unknown.end())
    return named + argument_mistake(*command, unknown, error) + "; see `" + words + " --help`.";
  for (const CLI::Option* option : command->get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  const std::string typed = flag->substr(0, flag->find('='));
  return named + "has no option " + typed + "; " + suggest(typed, known) + ".";
}

/// The arguments from last to first, as CLI11 wants them. `help run` is taken for `run --help`.
std::vector<std::string> arguments_backwards(int argc, char** argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::ranges::reverse(words);
  return words;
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
  std::visit(OptionAdder{*app_, name, help}, target)->required();
  return *this;
}

CommandLine& CommandLine::optional(const std::string& name, Target target, const std::string& help) {
  std::visit(OptionAdder{*app_, name, help}, target);
  return *this;
}

CommandLine& CommandLine::flag(const std::string& name, bool* target, const std::string& help) {
  app_->add_flag(name, *target, help);
  return *this;
}

void CommandLine::on_run(std::function<void()> action) { app_->callback(std::move(action)); }

void CommandLine::on_run_until_stopped(std::function<void()> action) {
  on_run([action = std::move(action)] {
    catch_interrupts();
    try {
      action();
    } catch (const Interrupted&) {
      tell("Stopped.");
    }
  });
}

std::string CommandLine::version() const { return app_->version(); }

int CommandLine::run(int argc, char** argv, const std::string& version,
                     const std::function<void(CommandLine)>& add_commands) {
  CLI::App program("Vedette watches a wargames table through a camera and does the measuring.", "vedette");
  program.allow_windows_style_options(false);  // Or there a path that begins with / is an option.
  program.set_version_flag("--version", version);
  add_commands(CommandLine(program));
  program.footer("New here? Try `vedette demo`, then `vedette setup`. `vedette COMMAND --help` says more.");
  try {
    program.parse(arguments_backwards(argc, argv));
    return 0;
  } catch (const CLI::Success& help_or_version) {
    return program.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    tell(usage_problem(program, error));
    return 2;
  } catch (const Interrupted& stop) {
    tell(stop.what());
    return 1;
  } catch (const InputError& error) {
    tell(error.what());
    return 2;
  } catch (const std::exception& error) {
    // As after `| head`, whose reader has had all that it wants.
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    if (system != nullptr && system->code() == std::errc::broken_pipe) return 1;
    tell(std::string("Vedette failed: ") + error.what());
    return 1;
  }
}

}  // namespace vedette
