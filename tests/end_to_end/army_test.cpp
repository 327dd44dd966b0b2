#include <gmock/gmock.h>

#include "files/army_file.h"
#include "files/game_file.h"
#include "model/whole_file.h"
#include "tests/support/program.h"

namespace vedette {
namespace {

using test::refused;
using test::run_vedette;
using testing::HasSubstr;

std::string text_of_pdf(const std::filesystem::path& pdf) {
  return test::Process({"pdftotext", pdf, "-"}).wait().out;
}

TEST(ArmyCommands, TwoMembersBringArmiesThatShareSomeMarkers) {
  const test::ScratchFolder folder;
  const std::string game =
      folder.write("game.json", R"({"rules": "one-brain-cell", "armies": ["red.json", "blue.json"],
                                                         "tokens": [{"kind": "pointer"}]})");
  ASSERT_EQ(
      run_vedette({"army", "import", folder.write("red.csv", "Unit;Type;Marker\nGuards;regulars;1-4\n")})
          .status,
      0);
  ASSERT_EQ(
      run_vedette({"army", "import",
                   folder.write("blue.csv", "Unit,Type,Marker\nScouts,lights,4 5\nLine,regulars,6-9\n")})
          .status,
      0);
  ASSERT_EQ(run_vedette({"army", "assign", game}).status, 0);
  EXPECT_TRUE(refused(run_vedette({"markers", "--game", game, "-o", folder / "all.pdf"}), "only that one"));

  const std::string red = read_file(folder / "red.json", "army");
  const std::string blue = read_file(folder / "blue.json", "army");
  EXPECT_THAT(run_vedette({"army", "clashes", game}).out, HasSubstr("Scouts, stand 1: marker 4"));
  EXPECT_TRUE(refused(run_vedette({"army", "renumber", game, "-o", folder / "red.json"}), "would destroy"));
  EXPECT_EQ(read_file(folder / "blue.json", "army"), blue);

  EXPECT_THAT(run_vedette({"army", "renumber", game, "-o", folder / "reprint.pdf"}).err,
              HasSubstr("Wrote 1 marker "));
  EXPECT_THAT(text_of_pdf(folder / "reprint.pdf"), HasSubstr("Scouts"));
  EXPECT_EQ(read_file(folder / "red.json", "army"), red);
  EXPECT_EQ(markers_used(*load_game(game).file).size(), 11);

  // The roster still says 4, but the stand now bears another marker.
  const std::string mended = read_file(folder / "blue.json", "army");
  EXPECT_THAT(run_vedette({"army", "import", folder / "blue.csv"}).err, HasSubstr("0 of them new"));
  EXPECT_EQ(read_file(folder / "blue.json", "army"), mended);
}

TEST(ArmyCommands, ALargeArmyPrintsByItselfOrInPart) {
  const test::ScratchFolder folder;
  const std::string roster = folder.write("horde.csv", "Unit,Stands\nLeft,60\nRight,60\nGuard,2\n");
  EXPECT_THAT(run_vedette({"army", "import", roster, "--pdf", folder / "all.pdf", "--paper", "letter"}).err,
              HasSubstr("Wrote 122 markers"));
  EXPECT_THAT(text_of_pdf(folder / "all.pdf"), HasSubstr("4X4_250"));
  const auto print = [&](const std::string& only) {
    return run_vedette(
        {"markers", "--army", folder / "horde.json", "-o", folder / "some.pdf", "--only", only});
  };
  EXPECT_THAT(print("guard").err, HasSubstr("Wrote 2 markers"));
  EXPECT_TRUE(refused(print("gaurd"), "write \"guard\""));
  EXPECT_TRUE(refused(print("17"), "no marker 17"));
}

TEST(ArmyCommands, AnArmyThatIsChangedIsKeptAsItWas) {
  const test::ScratchFolder folder;
  const std::string army = folder / "red.json";
  const std::string roster = folder.write("red.csv", "Unit,Stands\n44th,4\n");
  for (int again = 0; again < 2; ++again) ASSERT_EQ(run_vedette({"army", "import", roster}).status, 0);
  EXPECT_FALSE(std::filesystem::exists(army + ".before"));

  for (const std::string name : {".before", ".before-2"}) {
    const std::string glued = read_file(army, "army");
    const std::string other = folder.write("other.csv", "Unit,Stands\nHurons" + name + ",2\n");
    EXPECT_THAT(run_vedette({"army", "import", other, "-o", army}).err, HasSubstr(army + name));
    EXPECT_EQ(read_file(army + name, "army"), glued);
  }
}

TEST(ArmyCommands, AnImportSaysHowItReadsAndTakesAnswersAsFlags) {
  const test::ScratchFolder folder;
  const std::string roster = folder.write("list.txt", "Unit\tType\tSize\nLine\tfoot\t24\nSpares\tfoot\t3\n");
  const test::Finished asked = run_vedette({"army", "import", roster, "--rules", "one-brain-cell"});
  EXPECT_TRUE(refused(asked, "\"Size\" may be"));
  EXPECT_THAT(asked.err, HasSubstr("--word \"type:foot=WORD\""));
  EXPECT_THAT(
      run_vedette({"army", "import", roster, "--rules", "one-brain-cell", "--column", "Size=figures", "--row",
                   "3=out", "--word", "type:foot=regulars", "--base", "40x50", "--per-stand", "foot=6"})
          .err,
      HasSubstr("Row 2: Line (regulars), 24 figures on 4 stands of 40x50 mm"));
}

TEST(ArmyCommands, AnImportDestroysNothing) {
  const test::ScratchFolder folder;
  const std::string roster = folder.write("game.csv", "Unit,Type\nA,dragons\n");
  const std::string game = folder.write("game.json", R"({"rules": "one-brain-cell"})");
  EXPECT_TRUE(refused(run_vedette({"army", "import", roster}), "no army file"));
  EXPECT_TRUE(refused(run_vedette({"army", "import", roster, "-o", roster}), "destroy"));
  EXPECT_TRUE(
      refused(run_vedette({"army", "import", roster, "-o", folder / "a.json", "--game", game}), "row 2"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.json"));
}

TEST(ArmyCommands, TheExamplesArmyFilesAreThoseOfTheirRosters) {
  const test::ScratchFolder folder;
  for (const std::string side : {"british", "french"}) {
    const std::string stem = test::source_path("datasets/games/wagon-escort-" + side);
    const std::string stored = read_file(stem + ".json", "army");
    const std::string copy = folder.write("copy.json", stored);
    ASSERT_EQ(run_vedette({"army", "import", stem + ".csv", "-o", copy, "--rules", "one-brain-cell"}).status,
              0);
    EXPECT_EQ(read_file(copy, "army"), stored);
  }
}

}  // namespace
}  // namespace vedette
