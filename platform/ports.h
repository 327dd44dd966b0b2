#pragma once

namespace vedette {

/// Whether a listener should set SO_REUSEADDR. Linux needs it to take a port that was let go a moment ago. On
/// Windows it would let two programs listen at one port.
#ifdef _WIN32
inline constexpr bool kListenersReuseAddress = false;
#else
inline constexpr bool kListenersReuseAddress = true;
#endif

}  // namespace vedette
