#include "store/recording.h"

#include <csignal>
#include <random>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "model/whole_file.h"
#include "report/story/story.h"
#include "rules/counted_stands.h"
#include "store/database.h"
#include "store/play_times.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;
using test::input_error_of;
using test::Sitting;
using test::skirmish;
using testing::HasSubstr;

class Recording : public testing::Test {
 protected:
  test::ScratchFolder folder;
  fs::path path = folder / "a game? 100% #1 é.vedette";
};

TEST_F(Recording, IsOneFileWithAWriteAheadLogAndAVersion) {
  Sitting(path).advance("red", 100);
  EXPECT_EQ(recorded_scenario(load_recording(path)).saved_rules(), skirmish().saved_rules());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  Database database(path, Database::Access::kRead);
  EXPECT_EQ(database.integer("PRAGMA user_version"), 3);
  EXPECT_EQ(database.integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
}

TEST_F(Recording, CarriesOnTheSameGameWhereItStopped) {
  GameState before;
  {
    Sitting first(path);
    first.advance("red", 150);
    first.enter(R"({"id": "volley", "command": "fire", "unit": "white", "target": "red", "seed": 3})");
    first.enter(R"({"command": "casualties", "unit": "white", "hits": 2})");
    before = first.battle.state();
  }
  const std::vector<Entry> earlier = load_recording(path);
  Sitting second(path, skirmish({"[700, 300]", "[700, 350]"}));
  EXPECT_TRUE(second.battle.state() == before);
  EXPECT_EQ(second.battle.state().units[1].figures, 8);
  EXPECT_EQ(second.battle.stands()[0].pose, (Pose{{300, 250}, 90}));
  EXPECT_EQ(second.battle.start_s(), earlier.back().time_s);
  EXPECT_TRUE(second.enter(R"({"id": "volley", "command": "note", "text": "Again."})").is_repeated);

  const std::vector<Entry> all = load_recording(path);
  for (std::size_t index = 0; index < earlier.size(); ++index)
    EXPECT_EQ(all.at(index).json, earlier[index].json);
  EXPECT_EQ(recorded_scenario(all).game().terrain[0].points_mm[2].y, 350);
}

TEST_F(Recording, IsNeverOverwrittenByAnotherGame) {
  Sitting(path).advance("red", 100);
  const std::string bytes = read_file(path, "recording");
  for (const auto& change :
       {std::pair("Skirmish", "Ambush"), {"\"marker\": 2", "\"marker\": 3"}, {": 12,", ": 9,"}}) {
    EXPECT_THAT(input_error_of([&] { GameRecorder recorder(path, skirmish(change)); }),
                HasSubstr("holds another game"));
  }
  EXPECT_EQ(read_file(path, "recording"), bytes);
}

TEST_F(Recording, AFalseStartLeavesTheFileFreeForAnyGame) {
  GameRecorder(path, skirmish()).finish();
  GameRecorder(path, skirmish({"Skirmish", "Ambush"})).finish();
  EXPECT_EQ(recorded_scenario(load_recording(path)).game().name, "Ambush");
}

TEST_F(Recording, LeavesOtherFilesAlone) {
  Database(folder / "other.db", Database::Access::kWrite).run("CREATE TABLE accounts (name TEXT)");
  for (const fs::path& other :
       {folder / "other.db", folder.write("notes.txt", "My notes."), folder.write("x", "x")}) {
    const std::string bytes = read_file(other, "file");
    EXPECT_THAT(input_error_of([&] { RecordingWriter writer(other); }),
                HasSubstr("give --record a new name"));
    EXPECT_THAT(input_error_of([&] { load_recording(other); }), HasSubstr("Cannot read"));
    EXPECT_FALSE(is_recording(other));
    EXPECT_EQ(read_file(other, "file"), bytes);
  }
  EXPECT_THAT(input_error_of([&] { RecordingWriter writer(folder / "no" / "such"); }),
              HasSubstr("Cannot record"));
  EXPECT_THAT(input_error_of([&] { load_recording(path); }), HasSubstr("no recording"));
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(Recording, HasOneWriterAtATime) {
  const RecordingWriter first(path);
  EXPECT_THAT(input_error_of([&] { RecordingWriter second(path); }), HasSubstr("Another Vedette"));
}

TEST_F(Recording, PassesOverNewKindsOfEntryButRefusesANewFormat) {
  Sitting(path).advance("red", 100);
  const std::size_t known = load_recording(path).size();
  Database database(path, Database::Access::kWrite);
  database.run("INSERT INTO log (time_s, kind, json) VALUES (9, 'hologram', '{}')");
  EXPECT_EQ(load_recording(path).size(), known);
  database.run("PRAGMA user_version = 4");
  EXPECT_THAT(input_error_of([&] { load_recording(path); }), HasSubstr("later Vedette"));
  EXPECT_THAT(input_error_of([&] { RecordingWriter writer(path); }), HasSubstr("later Vedette"));
}

TEST_F(Recording, OfFormat1TakesPhotographsAndKeepsItsLog) {
  fs::copy_file(test::source_path("tests/store/format-1.vedette"), path);
  const std::size_t earlier = load_recording(path).size();
  RecordingWriter writer(path, RecordingWriter::Purpose::kAmend);
  const std::string bytes("\xFF\xD8\0\x01", 4);
  writer.add({.kind = EntryKind::kPhotograph, .json = "{}", .jpeg = bytes});
  writer.flush();
  EXPECT_EQ(load_recording(path).at(earlier).jpeg, bytes);
  EXPECT_EQ(Database(path, Database::Access::kRead).integer("PRAGMA user_version"), 3);
}

/// In it, one stand of the Redcoats lies far along from the other two. They fire twice at a target that only
/// that stand brings into their arc, the second time with seeded dice.
TEST_F(Recording, FromBeforeStraysIsCarriedOnWithWhatRestedOnOne) {
  fs::copy_file(test::source_path("tests/store/format-2-before-strays.vedette"), path);
  const std::vector<Entry> entries = load_recording(path);
  const Scenario scenario = recorded_scenario(entries);
  int figures = 12;
  for (const Entry& entry : entries) {
    if (is_event(entry, "volley")) figures -= parse_entry(entry).at("hits").integer(0, 12);
  }
  ASSERT_LT(figures, 11);
  EXPECT_EQ(tell_story(entries).end().state.units[1].figures, figures);
  {
    Sitting again(path, scenario);
    EXPECT_EQ(again.battle.state().units[1].figures, figures);
    again.place(again.battle.log()[0].command->stands);
    EXPECT_EQ(
        notices_due(scenario.game(), again.battle.state(), again.battle.stands(), again.battle.log().table())
            .size(),
        1U)
        << "from now on the stand is a stray";
    again.enter(R"({"command": "next_turn"})");
    EXPECT_TRUE(again.battle.state().units[0].strays.contains(3));
    EXPECT_THROW(again.enter(R"({"command": "fire", "unit": "red", "target": "white", "seed": 1})"),
                 InputError);
    again.enter(R"({"command": "undo"})");
    again.enter(R"({"command": "note", "text": "Carried on."})");
  }
  const Sitting once_more(path, scenario);
  EXPECT_EQ(once_more.battle.state().units[1].figures, figures);
  EXPECT_TRUE(once_more.battle.state().units[0].strays.contains(3));
}

TEST_F(Recording, KnowsWherePlayStoppedHoweverTheTableWasCleared) {
  {
    Sitting first(path);
    first.advance("red", 150);
    first.enter(R"({"command": "note", "text": "Time to go."})");
    first.push("white", 300);
    first.place({});
    first.begin(GameStage::kPackingUp, 2.5);
  }
  Sitting(path).place({{1, {{20, 20}, 0}}});
  const std::vector<StandPose> stands = last_position(load_recording(path));
  EXPECT_EQ(stands, (std::vector<StandPose>{{1, {{300, 250}, 90}}, {2, {{300, 500}, 270}}}));
}

TEST_F(Recording, ShowsAMoveThatAKillKeptFromBeingReported) {
  Sitting sitting(path);
  sitting.advance("red", 150);
  const Move open = sitting.push("white", 80);
  const std::vector<Move> moves = unfinished_moves(load_recording(path), skirmish().game());
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].unit, "white");
  EXPECT_NEAR(moves[0].distance_mm, 80, 1e-6);
  sitting.report(open);
  sitting.begin(GameStage::kPaused);
  sitting.push("red", 90);
  sitting.begin(GameStage::kPlaying);
  EXPECT_TRUE(unfinished_moves(load_recording(path), skirmish().game()).empty());
}

TEST_F(Recording, AStillTableAddsNothing) {
  Sitting sitting(path);
  const std::size_t opening = load_recording(path).size();
  for (int frame = 0; frame < 20; ++frame) {
    sitting.place({{1, {{300 + 0.1 * (frame % 3), 100}, 90}, 0, StandState::kHeld}, {2, {{300, 500}, 270}}});
  }
  EXPECT_EQ(load_recording(path).size(), opening);
  sitting.place({{1, {{300, 100}, 90}}});
  const std::vector<Entry> entries = load_recording(path);
  const JsonNode poses = parse_entry(entries.at(opening));
  ASSERT_EQ(poses.at("stands").items().size(), 1U);
  EXPECT_EQ(poses.at("stands").items()[0].at("state").text(), "lost");
}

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

TEST_F(Recording, KeepsAllThatWasWrittenThroughKillsAtRandomMoments) {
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

TEST_F(Recording, WaitsInMemoryWhileAnotherProgramIsWritingToIt) {
  RecordingWriter writer(path);
  writer.add({EntryKind::kCommand, 1, "{}"});
  Database(path, Database::Access::kWrite).transaction([&] { writer.flush(); });
  EXPECT_THAT(writer.problem(), HasSubstr("close the other program"));
  writer.flush();
  EXPECT_EQ(writer.problem(), "");
  EXPECT_EQ(load_recording(path).size(), 1U);
}

TEST_F(Recording, KeepsEntriesInOrderWhileTheDiskIsFullAndWritesThemAsRoomIsMade) {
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

TEST_F(Recording, ThatIsDamagedIsRefusedAndLeftAsItIs) {
  Sitting(path).advance("red", 100);
  const std::string whole = read_file(path, "recording");
  constexpr std::size_t kPageBytes = 4096;
  const auto with = [&](std::size_t at, const std::string& bytes) {
    return std::string(whole).replace(at, bytes.size(), bytes);
  };
  for (const std::string& damaged :
       {whole.substr(0, whole.size() - kPageBytes), whole.substr(0, 200),
        with(kPageBytes, std::string(kPageBytes, 'x')), with(whole.find(R"("event":"move")"), "}}}}")}) {
    write_file(path, damaged);
    EXPECT_THAT(input_error_of([&] { load_recording(path); }), HasSubstr(path.string() + " is damaged"));
    EXPECT_THAT(input_error_of([&] { GameRecorder recorder(path, skirmish()); }), HasSubstr("is damaged"));
    EXPECT_TRUE(read_file(path, "recording") == damaged);
  }
}

}  // namespace
}  // namespace vedette
