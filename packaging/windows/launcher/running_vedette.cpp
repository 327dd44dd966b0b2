#include "packaging/windows/launcher/running_vedette.h"

#include <system_error>

#include "platform/windows/stop_event.h"

namespace vedette {
namespace {

void require_of_windows(BOOL has_succeeded) {
  if (has_succeeded == 0) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// What Vedette starts is left out of the job, or the player's browser would be killed too.
OwnedHandle job_that_dies_with_its_handle() {
  OwnedHandle job = own_handle(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  require_of_windows(
      SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
  return job;
}

}  // namespace

RunningVedette::RunningVedette(const std::filesystem::path& program, const std::wstring& arguments)
    : job_(job_that_dies_with_its_handle()) {
  constexpr DWORD kPipeBytes = 1 << 20;
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  require_of_windows(CreatePipe(&reading, &writing, nullptr, kPipeBytes));
  output_ = own_handle(reading);
  const OwnedHandle their_output = own_handle(writing);
  require_of_windows(SetHandleInformation(writing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  const OwnedHandle their_input = own_handle(CreateFileW(
      L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr));

  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = their_input.get();
  start.hStdOutput = start.hStdError = writing;
  std::wstring command = L'"' + program.native() + L"\" setup " + arguments;
  PROCESS_INFORMATION started{};
  require_of_windows(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                                    CREATE_NO_WINDOW | CREATE_SUSPENDED, nullptr, nullptr, &start, &started));
  process_ = own_handle(started.hProcess);
  const OwnedHandle thread = own_handle(started.hThread);
  stop_ = stop_event_of(started.dwProcessId);
  AssignProcessToJobObject(job_.get(), process_.get());
  AllowSetForegroundWindow(started.dwProcessId);  // So that the browser that it opens comes to the front.
  ResumeThread(thread.get());
}

std::optional<DWORD> RunningVedette::poll(DWORD longest_wait_ms) {
  const bool has_ended = WaitForSingleObject(process_.get(), longest_wait_ms) == WAIT_OBJECT_0;
  DWORD bytes = 0;
  if (PeekNamedPipe(output_.get(), nullptr, 0, nullptr, &bytes, nullptr) != 0 && bytes > 0) {
    std::string text(bytes, '\0');
    if (ReadFile(output_.get(), text.data(), bytes, &bytes, nullptr) != 0)
      transcript_.add({text.data(), bytes});
  }
  DWORD status = 0;
  if (!has_ended || GetExitCodeProcess(process_.get(), &status) == 0) return std::nullopt;
  return status;
}

}  // namespace vedette
