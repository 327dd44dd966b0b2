#pragma once

#include <objbase.h>
#include <wrl/client.h>

#include "platform/windows/win32.h"

namespace vedette {

using Microsoft::WRL::ComPtr;

/// From now on any thread may use COM.
inline void start_com() {
  [[maybe_unused]] static const HRESULT started = [] {
    CO_MTA_USAGE_COOKIE for_ever = nullptr;
    return CoIncrementMTAUsage(&for_ever);
  }();
}

/// Another of an object's interfaces; null if it has no such.
template <typename Interface>
ComPtr<Interface> interface_of(IUnknown& object) {
  ComPtr<Interface> found;
  object.QueryInterface(IID_PPV_ARGS(found.GetAddressOf()));
  return found;
}

/// Frees a text that COM has allocated, and returns a copy.
inline std::wstring take_com_text(wchar_t* text) {
  std::wstring copy = text != nullptr ? text : L"";
  CoTaskMemFree(text);
  return copy;
}

}  // namespace vedette
