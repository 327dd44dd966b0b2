#include "store/recording.h"

#include <gmock/gmock.h>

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
  fs::path path = folder / "a game; 100% #1 é.vedette";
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

TEST_F(Recording, WaitsInMemoryWhileAnotherProgramIsWritingToIt) {
  RecordingWriter writer(path);
  writer.add({EntryKind::kCommand, 1, "{}"});
  Database(path, Database::Access::kWrite).transaction([&] { writer.flush(); });
  EXPECT_THAT(writer.problem(), HasSubstr("close the other program"));
  writer.flush();
  EXPECT_EQ(writer.problem(), "");
  EXPECT_EQ(load_recording(path).size(), 1U);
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
