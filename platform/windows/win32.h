#pragma once

// Windows' own header, and what makes its handles and texts safe to use.

#include <memory>
#include <string>
#include <string_view>

#include <windows.h>

namespace vedette {

inline std::wstring to_utf16(std::string_view text) {
  std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), nullptr, 0),
                    L'\0');
  MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                      static_cast<int>(wide.size()));
  return wide;
}

inline std::string from_utf16(std::wstring_view wide) {
  std::string text(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), nullptr, 0,
                                       nullptr, nullptr),
                   '\0');
  WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                      static_cast<int>(text.size()), nullptr, nullptr);
  return text;
}

/// As Windows compares the names of files and devices.
inline bool is_same_but_for_case(std::wstring_view first, std::wstring_view second) {
  return CompareStringOrdinal(first.data(), static_cast<int>(first.size()), second.data(),
                              static_cast<int>(second.size()), TRUE) == CSTR_EQUAL;
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Null for either of Windows' two ways of saying that there is no handle.
inline OwnedHandle own_handle(HANDLE handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the system's macro.
  return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// A function of one of Windows' own libraries, which stays loaded; null if this Windows lacks it.
template <typename Function>
Function* system_function(const wchar_t* library, const char* name) {
  const HMODULE loaded = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (loaded == nullptr) return nullptr;
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(loaded, name)));
}

}  // namespace vedette
