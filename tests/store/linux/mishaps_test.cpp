// Kills, a full disk, and a file that is taken away while it is open, which Windows does not allow.

#include <csignal>
#include <random>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/whole_file.h"
#include "store/recording.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;
using test::input_error_of;
using test::Sitting;
using test::skirmish;
using testing::HasSubstr;

class RecordingInTrouble : public testing::Test {
 protected:
  test::ScratchFolder folder;
  fs::path path = folder / "a game? 100% #1 é.vedette";
};

/// Writes entries two at a time until it is killed, with a byte down `pipe` after each pair.
[[noreturn]] void write_for_ever(const fs::path& path, int pipe) {
  RecordingWriter writer(path);
  for (;;) {
    writer.add({EntryKind::kCommand, 0, "{}"});
    writer.add({EntryKind::kEvent, 0, std::string(5000, ' ') + "{}"});
    writer.flush();
    if (!writer.problem().empty() || write(pipe, "x", 1) != 1) _exit(1);
  }
}

TEST_F(RecordingInTrouble, KeepsAllThatWasWrittenThroughKillsAtRandomMoments) {
  std::mt19937 random(1);
  std::size_t promised = 0;
  for (int round = 0; round < 15; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) write_for_ever(path, ends[1]);
    close(ends[1]);
    char byte = 0;
    ASSERT_EQ(read(ends[0], &byte, 1), 1);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 10000));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    for (promised += 2; read(ends[0], &byte, 1) == 1;) promised += 2;
    close(ends[0]);

    if (round % 2 == 1) continue;  // The next writer meets the log as the kill left it.
    const std::size_t kept = load_recording(path).size();
    EXPECT_GE(kept, promised);
    EXPECT_EQ(kept % 2, 0U);
  }
}

/// While it lasts, no file of this process can grow past a size.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : usual_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit full{bytes, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, usual_handler_);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;

 private:
  void (*usual_handler_)(int);
  rlimit usual_{};
};

TEST_F(RecordingInTrouble, KeepsEntriesInOrderWhileTheDiskIsFullAndWritesThemAsRoomIsMade) {
  constexpr int kPairs = 40;
  RecordingWriter writer(path);
  for (int pair = 0; pair < kPairs; ++pair) {
    const FullDisk full(1000);
    writer.add({EntryKind::kCommand, 2.0 * pair, "{}"});
    writer.add({EntryKind::kEvent, 2.0 * pair + 1, std::string(20'000, ' ') + "{}"});
    writer.flush();
  }
  EXPECT_THAT(writer.problem(), HasSubstr("make room"));
  EXPECT_EQ(std::ssize(writer.entries()), 2 * kPairs);
  {
    const FullDisk nearly_full(150'000);
    writer.flush();
  }
  EXPECT_THAT(writer.problem(), HasSubstr("make room"));
  const std::size_t so_far = load_recording(path).size();
  EXPECT_GT(so_far, 0U);
  EXPECT_EQ(so_far % 2, 0U) << "a command is written together with its events";

  writer.flush();
  EXPECT_EQ(writer.problem(), "");
  const std::vector<Entry> entries = load_recording(path);
  ASSERT_EQ(std::ssize(entries), 2 * kPairs);
  for (int index = 0; index < 2 * kPairs; ++index) EXPECT_EQ(entries[index].time_s, index);
}

/// A game with a photograph in it, whose file something is about to befall.
class LostRecording : public testing::Test {
 protected:
  LostRecording() {
    fs::create_directory(path.parent_path());
    sitting.emplace(path);
    sitting->recorder.note({.kind = EntryKind::kPhotograph, .json = "{}", .jpeg = jpeg});
    sitting->advance("red", 100);
    earlier = load_recording(path);
  }

  /// Plays on, and expects the whole game in the file `kept`, both in play and afterwards.
  void expect_it_whole_in(const fs::path& kept) {
    sitting->enter(R"({"command": "casualties", "unit": "white", "hits": 2})");
    EXPECT_EQ(sitting->recorder.flush(), "");
    EXPECT_EQ(sitting->recorder.path(), kept);
    const std::vector<Entry> entries = load_recording(kept);
    const auto whole = [](const Entry& entry) {
      return std::tie(entry.kind, entry.time_s, entry.written_at, entry.json, entry.jpeg);
    };
    for (std::size_t index = 0; index < earlier.size(); ++index)
      EXPECT_TRUE(whole(entries.at(index)) == whole(earlier[index])) << index;
    EXPECT_EQ(std::ranges::count(entries, jpeg, &Entry::jpeg), 1);
    EXPECT_EQ(std::ranges::count_if(entries, [](const Entry& entry) { return is_event(entry, "casualty"); }),
              1);
    EXPECT_THAT(input_error_of([&] { RecordingWriter second(kept); }), HasSubstr("Another Vedette"));

    sitting->advance("white", 50);
    const GameState state = sitting->battle.state();
    sitting.reset();
    EXPECT_EQ(Sitting(kept).battle.state(), state);
  }

  test::ScratchFolder folder;
  fs::path path = folder / "club" / "game.vedette";
  std::string jpeg = "\xFF\xD8" + std::string(20'000, '\0');
  std::optional<Sitting> sitting;
  std::vector<Entry> earlier;
};

TEST_F(LostRecording, ThatIsDeletedIsWrittenAgainWhole) {
  fs::remove(path);
  expect_it_whole_in(path);
  EXPECT_EQ(std::distance(fs::directory_iterator(path.parent_path()), {}), 1);
}

TEST_F(LostRecording, WhoseFolderIsDeletedIsWrittenAgainWhole) {
  fs::remove_all(path.parent_path());
  expect_it_whole_in(path);
}

TEST_F(LostRecording, ThatIsReplacedIsWrittenBesideTheOtherFile) {
  fs::rename(folder.write("notes.txt", "My notes."), path);
  expect_it_whole_in(folder / "club" / "game-2.vedette");
  EXPECT_EQ(read_file(path, "file"), "My notes.");
}

TEST_F(LostRecording, ThatIsReplacedByAnotherGamesLeavesThatOneAsItWas) {
  Sitting(folder / "other.vedette", skirmish({"Skirmish", "Ambush"})).advance("white", 30);
  const std::string bytes = read_file(folder / "other.vedette", "recording");
  fs::rename(folder / "other.vedette", path);
  expect_it_whole_in(folder / "club" / "game-2.vedette");
  EXPECT_EQ(recorded_scenario(load_recording(path)).game().name, "Ambush");
  EXPECT_TRUE(read_file(path, "recording") == bytes);
}

}  // namespace
}  // namespace vedette
