#pragma once

#include <string>

#include "model/error.h"

namespace vedette {

/// The game cannot be recorded under the name that was given, though it could be under a new one. The
/// sentence gives the command line's cure.
class UnusableRecording : public InputError {
 public:
  UnusableRecording(const std::string& why, const std::string& cure)
      : InputError(why + "; " + cure), why_(why) {}

  /// The sentence without its cure.
  const std::string& why() const { return why_; }

 private:
  std::string why_;
};

}  // namespace vedette
