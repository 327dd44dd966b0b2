// Vedette.exe [ARGUMENTS] runs `bin\vedette.exe setup ARGUMENTS`, or opens the pages of the one that is
// running. Vedette.exe --quit stops that one without asking, and returns when it has gone.

#include <filesystem>

#include "packaging/windows/launcher/launcher_window.h"
#include "packaging/windows/launcher/resources.h"
#include "platform/system.h"
#include "platform/windows/com.h"
// It needs windows.h first.
#include <commctrl.h>

namespace vedette {
namespace {

/// Whether the mutex is now this program's. One that a killed launcher left counts.
bool take_mutex(const OwnedHandle& mutex, DWORD longest_wait_ms) {
  return WaitForSingleObject(mutex.get(), longest_wait_ms) != WAIT_TIMEOUT;
}

/// The other launcher's window, waited for while it starts or ends. Null once this is the only launcher.
HWND other_launcher(const OwnedHandle& running) {
  constexpr DWORD kMomentMs = 100;
  while (!take_mutex(running, kMomentMs)) {
    if (const HWND window = FindWindowW(L"" LAUNCHER_CLASS, nullptr)) return window;
  }
  return nullptr;
}

int quit_other_launcher(const OwnedHandle& running) {
  constexpr DWORD kLongestMs = 40000;
  const HWND other = other_launcher(running);
  if (other == nullptr) return 0;
  PostMessageW(other, WM_COMMAND, LAUNCHER_QUIT_AT_ONCE, 0);
  return take_mutex(running, kLongestMs) ? 0 : 1;
}

void open_other_launcher(HWND other) {
  ShowWindow(other, SW_RESTORE);
  SetForegroundWindow(other);
  PostMessageW(other, WM_COMMAND, LAUNCHER_OPEN, 0);
}

int launch(const std::wstring& arguments) {
  // The installer looks for it too.
  const OwnedHandle running = own_handle(CreateMutexW(nullptr, FALSE, L"VedetteRunning"));
  if (arguments.starts_with(L"--quit")) return quit_other_launcher(running);
  if (const HWND other = other_launcher(running)) {
    open_other_launcher(other);
    return 0;
  }
  // Explorer runs a program in a zip by copying out that one file.
  const std::filesystem::path program = program_folder() / "bin" / "vedette.exe";
  if (std::error_code ignored; !std::filesystem::exists(program, ignored)) {
    MessageBoxW(
        nullptr,
        L"The rest of Vedette is not beside this file.\n\nIf it is in a zip, right-click the zip, choose "
        L"\"Extract All\", and start Vedette in the new folder. Otherwise, install Vedette again.",
        L"Vedette", MB_ICONWARNING);
    return 1;
  }
  // Vedette inherits this, so that it is the launcher that tells of a crash or a missing DLL.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  InitCommonControls();
  show_launcher(program, arguments);
  return 0;
}

}  // namespace
}  // namespace vedette

// NOLINTBEGIN(readability-identifier-naming): Windows' names.
int WINAPI wWinMain(HINSTANCE /*hInstance*/, HINSTANCE /*hPrevInstance*/, LPWSTR lpCmdLine,
                    int /*nShowCmd*/) {
  return vedette::launch(lpCmdLine);
}
// NOLINTEND(readability-identifier-naming)
