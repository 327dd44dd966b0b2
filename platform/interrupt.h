#pragma once

namespace vedette {

/// Has the effect of Ctrl-C. A signal handler may call it.
void interrupt();
/// Any thread may ask.
bool interrupted();

}  // namespace vedette
