#include "model/file_names.h"

#include "model/whole_file.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

TEST(FileNames, AreNeverThoseOfWindowsDevices) {
  for (const std::string stem : {"con", "prn", "aux", "nul", "com1", "lpt9", "com²"})
    EXPECT_EQ(portable_stem(stem), stem + "-1");
  for (const char* stem : {"", "auxilia", "com", "com10", "con-1", "коń"})
    EXPECT_EQ(portable_stem(stem), stem);
}

TEST(FileNames, AreInUseWhateverTheirCase) {
  const ScratchFolder folder;
  folder.write("Évora.JSON", "");
  EXPECT_TRUE(is_name_in_use(folder.path(), "évora.json"));
  EXPECT_FALSE(is_name_in_use(folder.path(), "evora.json"));
  EXPECT_FALSE(is_name_in_use(folder / "absent", "évora.json"));
}

TEST(WholeFiles, ThatCannotBeReadToTheEndAreAnError) {
  const char* opens_but_gives_nothing = "/proc/self/mem";
  if (!std::filesystem::exists(opens_but_gives_nothing)) GTEST_SKIP() << "It needs Linux.";
  EXPECT_THAT(input_error_of([&] { read_file(opens_but_gives_nothing, "game file"); }),
              testing::HasSubstr("Cannot read"));
}

}  // namespace
}  // namespace vedette::test
