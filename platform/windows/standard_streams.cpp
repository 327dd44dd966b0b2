#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <io.h>

#include "platform/system.h"
#include "platform/windows/win32.h"

namespace vedette {
namespace {

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps a handle as a number.
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// Null if the stream is closed.
OwnedHandle copy_of(std::FILE* stream) {
  HANDLE copy = nullptr;
  if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN) return nullptr;
  DuplicateHandle(GetCurrentProcess(), handle_of(stream), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return own_handle(copy);
}

bool is_console(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

/// The console belongs to the terminal, so it is left as it was found.
class Utf8Console {
 public:
  explicit Utf8Console(std::FILE* stream) : screen_(copy_of(stream)) {
    GetConsoleMode(screen_.get(), &mode_);
    SetConsoleMode(screen_.get(), mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
  }
  ~Utf8Console() {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page_);
    SetConsoleMode(screen_.get(), mode_);
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;

 private:
  OwnedHandle screen_;
  UINT code_page_ = GetConsoleOutputCP();
  DWORD mode_ = 0;
};

class MutedStandardError : public SystemHold {
 public:
  MutedStandardError() {
    _lock_file(stderr);
    std::fflush(stderr);
    kept_ = _dup(_fileno(stderr));
    const int nowhere = _open("NUL", _O_WRONLY | _O_BINARY | _O_NOINHERIT);
    if (nowhere < 0) return;
    if (kept_ >= 0) _dup2(nowhere, _fileno(stderr));
    _close(nowhere);
  }
  ~MutedStandardError() override {
    std::fflush(stderr);  // Into a file or a pipe, Windows buffers it.
    if (kept_ >= 0) {
      _dup2(kept_, _fileno(stderr));
      _close(kept_);
    }
    _unlock_file(stderr);
  }
  MutedStandardError(const MutedStandardError&) = delete;
  MutedStandardError& operator=(const MutedStandardError&) = delete;

 private:
  int kept_ = -1;
};

}  // namespace

void fill_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN)
      std::freopen("NUL", stream == stdin ? "r" : "w", stream);
    // What is typed still has its line ends made plain.
    if (stream != stdin || !is_console(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  if (is_console(stdout) || is_console(stderr)) {
    static const Utf8Console console(is_console(stdout) ? stdout : stderr);
  }
}

std::function<bool(std::string_view)> direct_writer(StandardStream stream) {
  _lock_file(stderr);  // It is not muted meanwhile.
  const std::shared_ptr<void> copy = copy_of(stream == StandardStream::kOutput ? stdout : stderr);
  _unlock_file(stderr);
  return [copy](std::string_view text) {
    while (!text.empty()) {
      DWORD written = 0;
      const auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), MAXDWORD));
      if (WriteFile(copy.get(), text.data(), size, &written, nullptr) == 0 || written == 0) return false;
      text.remove_prefix(written);
    }
    return true;
  };
}

std::unique_ptr<SystemHold> mute_standard_error() { return std::make_unique<MutedStandardError>(); }

}  // namespace vedette
