#include "app/interrupt.h"

#include <atomic>
#include <csignal>

namespace vedette {
namespace {

std::atomic<bool> was_interrupted{false};

void note_interrupt(int /*signal*/) { interrupt(); }

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
#ifdef SIGHUP
  // Under nohup it is to stay ignored.
  if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
#endif
}

void interrupt() { was_interrupted = true; }

bool interrupted() { return was_interrupted; }

}  // namespace vedette
