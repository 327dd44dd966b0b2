#include <system_error>
#include <utility>

#include "platform/system.h"
#include "platform/windows/win32.h"

namespace vedette {
namespace {

/// Windows' locks keep others from reading, so the claim is on a byte far past the end of any file, and past
/// the bytes at 1 GB that SQLite locks.
OVERLAPPED claimed_byte() {
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30;
  return place;
}

class FileClaim : public SystemHold {
 public:
  explicit FileClaim(OwnedHandle file) : file_(std::move(file)) {}
  ~FileClaim() override {
    OVERLAPPED place = claimed_byte();
    UnlockFileEx(file_.get(), 0, 1, 0, &place);  // Closing the file would unlock it only by and by.
  }
  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;

 private:
  OwnedHandle file_;
};

/// A virus scanner or OneDrive may have the file to itself for a moment.
OwnedHandle open_patiently(const std::filesystem::path& path) {
  constexpr int kMostTries = 40;
  constexpr DWORD kPauseMs = 50;
  for (int tries = 1;; ++tries) {
    OwnedHandle file = own_handle(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (file) return file;
    const DWORD error = GetLastError();
    if (error != ERROR_SHARING_VIOLATION || tries == kMostTries)
      throw std::system_error(static_cast<int>(error), std::system_category());
    Sleep(kPauseMs);
  }
}

}  // namespace

std::unique_ptr<SystemHold> claim_file(const std::filesystem::path& path) {
  OwnedHandle file = open_patiently(path);
  OVERLAPPED place = claimed_byte();
  const bool is_locked =
      LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0;
  if (!is_locked && GetLastError() == ERROR_LOCK_VIOLATION) return nullptr;
  return std::make_unique<FileClaim>(std::move(file));
}

}  // namespace vedette
