#include "platform/system.h"

#include <cstdio>
#include <system_error>

#include "model/whole_file.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

TEST(FileClaims, AreOneAtATimeAndHinderNoReader) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.write("Zoë 日本.vedette", "so far");
  std::unique_ptr<SystemHold> claim = claim_file(path);
  EXPECT_TRUE(claim);
  EXPECT_FALSE(claim_file(path));
  EXPECT_EQ(read_file(path, "file"), "so far");
  claim.reset();
  EXPECT_TRUE(claim_file(path));
  EXPECT_THROW(claim_file(folder / "absent" / "game.vedette"), std::system_error);
}

TEST(StandardError, IsMutedOnlyMeanwhileAndNeverForADirectWriter) {
  testing::internal::CaptureStderr();
  {
    const auto write = direct_writer(StandardStream::kError);
    const auto muted = mute_standard_error();
    std::fputs("muted ", stderr);
    EXPECT_TRUE(write("direct "));
  }
  std::fputs("after", stderr);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "direct after");
}

}  // namespace
}  // namespace vedette::test
