#include <atomic>
#include <mutex>
#include <thread>

#include "platform/interrupt.h"
#include "platform/system.h"
#include "platform/windows/stop_event.h"

namespace vedette {
namespace {

/// Windows ends the program as soon as its handler returns, so the handler waits for the program to end
/// itself.
void interrupt_and_wait() {
  constexpr DWORD kLongestMs = 20000;
  interrupt();
  Sleep(kLongestMs);
}

BOOL WINAPI on_console_event(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    interrupt_and_wait();
    return TRUE;
  }
  constexpr double kPatienceS = 3;
  static constinit std::atomic<double> first_s{0};
  if (first_s == 0) first_s = uptime_s();
  interrupt();
  return uptime_s() - first_s < kPatienceS ? TRUE : FALSE;  // The next handler is Windows', which ends it.
}

LRESULT CALLBACK on_session_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_CLOSE) {
    interrupt();  // From taskkill, or the Task Manager.
  } else if (message == WM_ENDSESSION && first != 0) {
    interrupt_and_wait();
  } else {
    return DefWindowProcW(window, message, first, second);
  }
  return 0;
}

/// A program that has loaded user32.dll is told of logging off and shutting down only through a window.
void listen_through_hidden_window() {
  WNDCLASSW kind{};
  kind.lpfnWndProc = on_session_message;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.lpszClassName = L"VedetteSession";
  RegisterClassW(&kind);
  CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance,
                  nullptr);
  for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

void listen_for_stop_event(const OwnedHandle& stop) {
  if (WaitForSingleObject(stop.get(), INFINITE) == WAIT_OBJECT_0) interrupt();
}

}  // namespace

void catch_interrupts() {
  static std::once_flag once;
  std::call_once(once, [] {
    SetConsoleCtrlHandler(on_console_event, TRUE);
    std::thread(listen_for_stop_event, stop_event_of(GetCurrentProcessId())).detach();
    std::thread(listen_through_hidden_window).detach();
  });
}

}  // namespace vedette
