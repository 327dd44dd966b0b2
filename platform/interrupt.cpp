#include "platform/interrupt.h"

#include <atomic>

namespace vedette {
namespace {

std::atomic<bool> was_interrupted{false};

}  // namespace

void interrupt() { was_interrupted = true; }

bool interrupted() { return was_interrupted; }

}  // namespace vedette
