#pragma once

#include <string>

#include "platform/windows/win32.h"

namespace vedette {

/// Setting this event has the effect of Ctrl-C on the Vedette of that process id. Either side may be the
/// first to ask for it. Windows' own Ctrl-C reaches only programs that share a console.
inline OwnedHandle stop_event_of(DWORD process_id) {
  const std::wstring name = L"VedetteStop" + std::to_wstring(process_id);
  return own_handle(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
}

}  // namespace vedette
