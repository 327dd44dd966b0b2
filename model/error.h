#pragma once

#include <stdexcept>
#include <string>

namespace vedette {

/// Something the user gave cannot be used. The message is one sentence that names the cause and the cure;
/// the program prints it and exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One that has a place in a file. The message is "`source`, line `line`: `problem`."
class FileMistake : public InputError {
 public:
  FileMistake(const std::string& in, int at, const std::string& what)
      : InputError(in + ", line " + std::to_string(at) + ": " + what + "."),
        source(in),
        line(at),
        problem(what) {}

  std::string source;
  int line;
  std::string problem;
};

}  // namespace vedette
