#pragma once

#include "model/error.h"
#include "platform/interrupt.h"

namespace vedette {

/// Ctrl-C came before a command had anything to show for its work.
class Interrupted : public InputError {
 public:
  Interrupted() : InputError("Stopped before the end, so nothing has changed.") {}
};

inline void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

}  // namespace vedette
