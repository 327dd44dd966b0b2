#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace vedette {

class RunLog;

/// Writes a line of a command's result to standard output, at once. Throws if it cannot be written.
void print_line(std::string_view line);
/// The same for a game, which must outlast whatever reads its output. It warns of the first line to be lost.
void print_line_or_drop(std::string_view line);
/// Writes a line of progress or an error to standard error.
void tell(std::string_view line);
/// As `tell`, for something amiss that does not stop the command.
void warn(std::string_view line);

/// From now until the program ends, `log` gets all that is told and warned.
void log_console_to(std::shared_ptr<RunLog> log);
/// A line for that log alone, if there is one.
void log_quietly(std::string_view line);

/// While the result lasts, `print_line_or_drop`, `tell` and `warn` wait for no terminal or pipe that has
/// stopped taking lines. The lines wait instead, as many as a Spool holds.
[[nodiscard]] std::shared_ptr<void> spool_console();

/// Tells how far a job has got (so many of so many), once it has taken a second, and then every second.
std::function<void(int, int)> progress_of(std::string doing);

}  // namespace vedette
