#include <future>

#include "platform/system.h"
#include "platform/windows/com.h"
// It needs windows.h first.
#include <shellapi.h>

namespace vedette {

bool has_desktop() {
  USEROBJECTFLAGS station{};
  GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, nullptr);
  if ((station.dwFlags & WSF_VISIBLE) == 0) return false;
  const HWND trial =
      CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
  return trial != nullptr && DestroyWindow(trial) != 0;
}

bool open_in_browser(const std::string& url) {
  // The shell wants a thread of COM's single-threaded kind, which the caller's may not be.
  const auto open = [page = to_utf16(url)] {
    const HRESULT started = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOW request{};
    request.cbSize = sizeof request;
    request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
    request.lpFile = page.c_str();
    request.nShow = SW_SHOWNORMAL;
    const bool is_opened = ShellExecuteExW(&request) != 0;
    if (SUCCEEDED(started)) CoUninitialize();
    return is_opened;
  };
  return std::async(std::launch::async, open).get();
}

}  // namespace vedette
