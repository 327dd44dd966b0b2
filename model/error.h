#pragma once

#include <stdexcept>

namespace vedette {

/// Something the user gave cannot be used. The message is one sentence that names the cause and the cure;
/// the program prints it and exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vedette
