#include <thread>

#include "model/whole_file.h"
#include "platform/system.h"
#include "platform/windows/win32.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::HasSubstr;

OwnedHandle hold_file(const std::filesystem::path& path, DWORD sharing) {
  return own_handle(CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
}

/// As a virus scanner does.
std::jthread hold_for_a_moment(const std::filesystem::path& path) {
  OwnedHandle file = hold_file(path, 0);
  EXPECT_TRUE(file);
  return std::jthread([held = std::move(file)]() mutable {
    Sleep(30);
    held.reset();
  });
}

TEST(HeldFiles, AreWaitedFor) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.write("game.json", "old");
  {
    const std::jthread scanner = hold_for_a_moment(path);
    write_file(path, "new");
  }
  {
    const std::jthread scanner = hold_for_a_moment(path);
    EXPECT_EQ(read_file(path, "file"), "new");
  }
  const std::jthread scanner = hold_for_a_moment(path);
  EXPECT_TRUE(claim_file(path));
}

TEST(HeldFiles, ThatStayOpenAreLeftWholeWithTheCure) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.write("markers.pdf", "old");
  const OwnedHandle viewer = hold_file(path, FILE_SHARE_READ);
  EXPECT_THAT(input_error_of([&] { write_file(path, "new"); }), HasSubstr("open in another program"));
  EXPECT_EQ(read_file(path, "file"), "old");
  EXPECT_FALSE(std::filesystem::exists(folder / "markers.pdf.part"));
}

TEST(HeldFiles, AClaimLeavesSqliteItsLocks) {
  const ScratchFolder folder;
  const auto claim = claim_file(folder / "game.vedette");
  const OwnedHandle file = hold_file(folder / "game.vedette", FILE_SHARE_READ | FILE_SHARE_WRITE);
  EXPECT_TRUE(LockFile(file.get(), 0, 0, MAXDWORD, 0));
}

TEST(WindowsPaths, AreReadAsUtf8) {
  EXPECT_EQ(std::filesystem::path("Zoë 日本 😀").native(), L"Zoë 日本 😀");
  EXPECT_EQ(std::filesystem::path("a\xff-\xe6\x97").native(), L"a\uFFFD-\uFFFD");
}

}  // namespace
}  // namespace vedette::test
