#include "packaging/windows/launcher/launcher_window.h"

#include <system_error>
#include <utility>

#include <shlobj.h>

#include "packaging/windows/launcher/resources.h"
#include "packaging/windows/launcher/running_vedette.h"
#include "platform/system.h"
// It needs windows.h first.
#include <shellapi.h>

namespace vedette {
namespace {

constexpr UINT kPollMs = 200;
/// How long Vedette has to finish its files.
constexpr ULONGLONG kLongestStopMs = 30000;

// NOLINTNEXTLINE(performance-no-int-to-ptr): the system's macro.
const wchar_t* resource_name(int number) { return MAKEINTRESOURCEW(number); }

bool open_with_shell(HWND owner, const std::wstring& target) {
  constexpr INT_PTR kLastErrorCode = 32;
  return reinterpret_cast<INT_PTR>(
             ShellExecuteW(owner, nullptr, target.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > kLastErrorCode;
}

void show_log_in_explorer(HWND owner) {
  const std::filesystem::path log = settings_folder() / "vedette.log";
  if (std::error_code ignored; !std::filesystem::exists(log, ignored)) {
    MessageBoxW(owner, (L"Vedette has written no log yet. It will be " + log.native()).c_str(), L"Vedette",
                MB_ICONINFORMATION);
    return;
  }
  ITEMIDLIST* item = ILCreateFromPathW(log.c_str());
  if (item == nullptr || FAILED(SHOpenFolderAndSelectItems(item, 0, nullptr, 0)))
    open_with_shell(owner, log.parent_path().native());
  ILFree(item);
}

/// Status 2 is for bad input, which Vedette's last words explain.
std::string cause_of_end(DWORD status, const std::string& last_words) {
  if (status == STATUS_DLL_NOT_FOUND)
    return "A file of Vedette's is missing. Install it again, or extract all of its zip.";
  if (status == 2) return last_words;
  return "Start again to carry your game on. The log may say more.\n\n" + last_words;
}

class LauncherWindow {
 public:
  LauncherWindow(std::filesystem::path program, std::wstring arguments)
      : program_(std::move(program)), arguments_(std::move(arguments)) {}

  /// Returns whether the message was dealt with.
  bool handle(HWND window, UINT message, WPARAM detail) {
    window_ = window;
    switch (message) {
      case WM_INITDIALOG:
        SendDlgItemMessageW(window_, LAUNCHER_DETAIL, EM_SETMARGINS, EC_LEFTMARGIN, 0);
        SetTimer(window_, 1, kPollMs, nullptr);
        start();
        return false;  // The focus is left where it is.
      case WM_TIMER:
        follow();
        return true;
      case WM_COMMAND:
        obey(LOWORD(detail));
        return true;
      case WM_ENDSESSION:
        if (detail != 0) stop_before_windows_does();
        return true;
      default:
        return false;
    }
  }

 private:
  void start() {
    is_open_ = false;
    try {
      vedette_.emplace(program_, arguments_);
      say("Vedette is starting…", "It will open in your browser.");
      offer(L"&Open Vedette", false);
    } catch (const std::system_error& error) {
      fail("Windows would not start " + program_.string() + ": " + error.code().message() +
           "\nIf an antivirus program has blocked it, allow it there.");
    }
  }

  void follow() {
    if (!vedette_) return;
    const std::optional<DWORD> status = vedette_->poll();
    if (status == DWORD{0} || is_past_stopping()) return end();
    if (status) return fail(cause_of_end(*status, vedette_->transcript().last_words()));
    const std::string& link = vedette_->transcript().link();
    if (stop_by_ms_ || link.empty() || std::exchange(is_open_, true)) return;
    say("Vedette is running.", "You play in your browser, at " + link.substr(0, link.find('#')) +
                                   "\n\nLeave this window open, or minimise it, until the game is over.");
    offer(L"&Open Vedette", true);
  }

  void obey(int command) {
    if (command == LAUNCHER_OPEN) open();
    if (command == LAUNCHER_LOG) show_log_in_explorer(window_);
    if (command == LAUNCHER_QUIT_AT_ONCE) stop();
    if ((command == LAUNCHER_QUIT || command == IDCANCEL) && !stop_by_ms_ &&
        (!vedette_ || is_sure_of_quitting()))
      stop();
  }

  void open() {
    if (!vedette_) return start();
    if (!is_open_ || stop_by_ms_) return;
    const std::wstring link = to_utf16(vedette_->transcript().link());
    if (!open_with_shell(window_, link))
      MessageBoxW(window_, (L"No browser would open. Start one, and go to " + link).c_str(), L"Vedette",
                  MB_ICONWARNING);
  }

  bool is_sure_of_quitting() const {
    return MessageBoxW(window_,
                       L"Quit Vedette?\n\nA game that is under way is kept, and can be carried on later.",
                       L"Vedette", MB_OKCANCEL | MB_ICONQUESTION) == IDOK;
  }

  void stop() {
    if (!vedette_) return end();
    if (!stop_by_ms_) stop_by_ms_ = GetTickCount64() + kLongestStopMs;
    vedette_->ask_to_stop();
    say("Vedette is stopping…", "It is finishing its files.");
    offer(L"&Open Vedette", false);
  }

  bool is_past_stopping() const { return stop_by_ms_ && GetTickCount64() > *stop_by_ms_; }

  /// The launcher, and so its job, may be ended as soon as this returns.
  void stop_before_windows_does() {
    ShutdownBlockReasonCreate(window_, L"Vedette is finishing its files.");
    stop();
    while (vedette_ && !is_past_stopping() && !vedette_->poll(kPollMs)) {
    }
    ShutdownBlockReasonDestroy(window_);
    end();
  }

  void end() {
    vedette_.reset();
    PostQuitMessage(0);
  }

  void fail(const std::string& cause) {
    vedette_.reset();
    stop_by_ms_.reset();
    say(is_open_ ? "Vedette has stopped unexpectedly." : "Vedette could not start.", cause);
    offer(L"&Start again", true);
    ShowWindow(window_, SW_RESTORE);
    FlashWindow(window_, TRUE);
  }

  void say(const std::string& heading, const std::string& detail) const {
    std::wstring lines;
    for (const wchar_t letter : to_utf16(detail))
      lines += letter == L'\n' ? L"\r\n" : std::wstring(1, letter);
    SetDlgItemTextW(window_, LAUNCHER_HEADING, to_utf16(heading).c_str());
    SetDlgItemTextW(window_, LAUNCHER_DETAIL, lines.c_str());
    // A failure's last words may be long.
    ShowScrollBar(GetDlgItem(window_, LAUNCHER_DETAIL), SB_VERT, vedette_ ? FALSE : TRUE);
  }

  /// The first button. A button that is disabled must not keep the focus.
  void offer(const wchar_t* label, bool is_enabled) const {
    const HWND button = GetDlgItem(window_, LAUNCHER_OPEN);
    SetWindowTextW(button, label);
    EnableWindow(button, is_enabled ? TRUE : FALSE);
    if (GetActiveWindow() == window_) SetFocus(is_enabled ? button : GetDlgItem(window_, LAUNCHER_LOG));
  }

  std::filesystem::path program_;
  std::wstring arguments_;
  HWND window_ = nullptr;
  std::optional<RunningVedette> vedette_;  ///< Empty after a failure.
  bool is_open_ = false;                   ///< It has told of its pages.
  std::optional<ULONGLONG> stop_by_ms_;
};

INT_PTR CALLBACK on_launcher_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_INITDIALOG) SetWindowLongPtrW(window, DWLP_USER, second);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a window keeps a pointer as a number.
  auto* launcher = reinterpret_cast<LauncherWindow*>(GetWindowLongPtrW(window, DWLP_USER));
  return launcher != nullptr && launcher->handle(window, message, first) ? TRUE : FALSE;
}

}  // namespace

void show_launcher(const std::filesystem::path& program, const std::wstring& arguments) {
  // A class of its own lets a second launcher find it.
  WNDCLASSW kind{};
  kind.lpfnWndProc = DefDlgProcW;
  kind.cbWndExtra = DLGWINDOWEXTRA;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.hIcon = LoadIconW(kind.hInstance, resource_name(LAUNCHER_ICON));
  kind.hCursor = LoadCursorW(nullptr, IDC_ARROW);  // NOLINT(performance-no-int-to-ptr): the system's macro.
  kind.lpszClassName = L"" LAUNCHER_CLASS;
  RegisterClassW(&kind);

  LauncherWindow launcher(program, arguments);
  const HWND window = CreateDialogParamW(kind.hInstance, resource_name(LAUNCHER_DIALOG), nullptr,
                                         on_launcher_message, reinterpret_cast<LPARAM>(&launcher));
  if (window == nullptr) return;
  ShowWindow(window, SW_SHOWDEFAULT);
  for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
    if (IsDialogMessageW(window, &message) != 0) continue;
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  DestroyWindow(window);
}

}  // namespace vedette
