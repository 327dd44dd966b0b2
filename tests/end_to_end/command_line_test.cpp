// The command line in the hands of someone who is no programmer.

#include "model/whole_file.h"
#include "tests/end_to_end/still_game.h"

namespace vedette::test {
namespace {

TEST(CommandLineMistakes, EachGetsItsCauseAndItsCure) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> answers{
      {{}, "start with `vedette setup`"},
      {{"rnu"}, R"(write "run")"},
      {{"calibrate"}, "lens"},
      {{"run", "0"}, "needs --game (The game file)"},
      {{"run", "0", "--game"}, "needs something after --game"},
      {{"run", "0", "--gmae=ford.json"}, R"(no option --gmae; write "--game")"},
      {{"run", "0", "--game", "a.json", "--game", "b.json"}, "--game only once"},
      {{"detect", "my", "table.jpg"}, "goes in quotes"},
      {{"replay", "a.vedette", "--speed", "1,5"}, "such as 2 or 1.5"},
      {{"replay", "a.vedette", "--turn", "1.5"}, "a whole number"}};
  for (const auto& [words, answer] : answers) EXPECT_TRUE(refused(run_vedette(words), answer)) << answer;
  EXPECT_THAT(run_vedette({"help", "calibrate", "lens"}).out, testing::HasSubstr("--chessboard"));
}

class FileNames : public StillGame {};

TEST_F(FileNames, MayHoldSpacesAndAnyScript) {
  const std::filesystem::path club = folder / "Клуб 将棋 100%";
  std::filesystem::create_directory(club);
  std::filesystem::rename(game, club / "брод é.json");
  game = club / "брод é.json";
  frame = club / "写真 %d.png";
  recording = club / "παρτίδα #1?.vedette";
  const Finished run = Process(run_words({"--record", recording})).wait();
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run_vedette({"report", recording, "-o", club / "отчёт 1.html"}).status, 0);
  EXPECT_EQ(run_vedette({"markers", "--game", game, "-o", club / "علامات 1.pdf"}).status, 0);
  for (const char* name : {"παρτίδα #1?.vedette", "отчёт 1.html", "علامات 1.pdf"})
    EXPECT_GT(std::filesystem::file_size(club / name), 1000U) << name;
}

TEST_F(FileNames, AnOutputIsCheckedBeforeTheWorkAndReplacesNothingThatIsNeeded) {
  const std::string photograph = folder.write("table.png", "Never read.");
  const std::vector<std::vector<std::string>> writers{
      {"plan"},
      {"calibrate", "lens", photograph, "--chessboard", "9x6"},
      {"calibrate", "table", photograph, "--game", game}};
  const auto writing = [](std::vector<std::string> words, const std::string& output) {
    words.insert(words.end(), {"-o", output});
    return run_vedette(words);
  };
  for (const std::vector<std::string>& words : writers) {
    EXPECT_TRUE(refused(writing(words, game), "would destroy a game file"));
    EXPECT_TRUE(refused(writing(words, folder / "absent/out"), "there is no folder"));
  }
  EXPECT_TRUE(refused(writing(writers.back(), photograph), "a file that this command reads"));
  EXPECT_EQ(read_file(game, "game"), DemoBattle::game_file());
}

TEST_F(FileNames, AnOutputReplacesOnlyItsOwnKindWithoutKeepingACopy) {
  const std::string output = folder.write("red.csv", "Unit\n44th\n");
  const auto keeps = [&](std::vector<std::string> words, const std::string& ending) {
    const std::string old = read_file(output, "file");
    words.insert(words.end(), {"-o", output});
    const auto outcome = run_vedette(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err.find(output + ending) != std::string::npos &&
           read_file(output + ending, "copy") == old;
  };
  EXPECT_TRUE(keeps({"markers", "--game", game}, ".before"));
  EXPECT_FALSE(keeps({"markers", "--game", game, "--only", "table"}, ".before-2"));
  EXPECT_TRUE(keeps({"plan"}, ".before-2"));
  folder.write("red.csv", read_file(output, "picture") + "retouched");
  EXPECT_TRUE(keeps({"plan"}, ".before-3"));
}

TEST_F(FileNames, AnEmptyOneIsRefused) {
  EXPECT_TRUE(refused(run_vedette({"run", frame, "--game", game, "--record", ""}), "--record is empty"));
}

TEST_F(FileNames, TheDemoGoesHomeIfItCannotWriteWhereItWasStarted) {
  std::vector<std::string> words = vedette_with({"demo", "--headless"});
  words.insert(words.begin(), {"env", "--chdir=/proc", "HOME=" + folder.path().string()});
  const Process demo(words);
  ASSERT_TRUE(says(demo, "Publishing on")) << demo.err();
  EXPECT_TRUE(std::filesystem::exists(folder / "vedette-demo/game.vedette"));
}

}  // namespace
}  // namespace vedette::test
