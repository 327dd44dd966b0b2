// Recordings that earlier builds saved, and that every later one must go on opening.

#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "store/database.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::Sitting;
using testing::ElementsAre;

class SavedGame : public testing::Test {
 protected:
  void take_a_copy_of(const std::string& name) {
    std::filesystem::copy_file(test::source_path("tests/store/" + name), path);
  }
  Sitting carry_on() const { return Sitting(path, recorded_scenario(load_recording(path))); }

  std::int64_t format() const {
    return Database(path, Database::Access::kRead).integer("PRAGMA user_version");
  }
  std::vector<std::string> stored_lines(const std::string& kinds = "%") const {
    std::vector<std::string> lines;
    Database(path, Database::Access::kRead)
        .run("SELECT json FROM log WHERE kind LIKE ? ORDER BY seq", {kinds},
             [&](const Database::Row& row) { lines.push_back(row.text(0)); });
    return lines;
  }

  static std::vector<Event> events_of(const Battle& battle) {
    std::vector<Event> events;
    for (std::size_t place = 0; place < battle.log().size(); ++place)
      std::ranges::copy(battle.log()[place].events, std::back_inserter(events));
    return events;
  }

  static std::vector<std::string> units_of(const Battle& battle) {
    std::vector<std::string> units;
    for (const Unit& listed : battle.scenario().game().units) {
      const UnitState& unit = battle.state().units[units.size()];
      units.push_back(fmt::format("{} {} {} {} {}{}", listed.id, unit.figures,
                                  unit_status_names()[static_cast<std::size_t>(unit.status)], unit.formation,
                                  unit.morale, unit.hidden ? " hidden" : ""));
    }
    return units;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(SavedGame, OfFormat2OpensWithTheEventsThatItsOwnBuildGave) {
  take_a_copy_of("format-2-long.vedette");
  const std::vector<std::string> lines = stored_lines("event");
  const std::vector<Event> events = events_of(carry_on().battle);
  std::map<std::string, int> counts;
  for (const Event& event : events) ++counts[event.kind];
  EXPECT_EQ(counts,
            (std::map<std::string, int>{
                {"casualty", 45}, {"consequence", 50}, {"melee", 3},     {"modifier", 3}, {"move", 72},
                {"note", 3},      {"override", 3},     {"phase", 3},     {"retire", 2},   {"reveal", 1},
                {"roll", 26},     {"set", 4},          {"setting", 1},   {"stage", 6},    {"stand_lost", 3},
                {"turn", 18},     {"undo", 7},         {"unit_lost", 2}, {"volley", 42},  {"warning", 8}}));
  ASSERT_EQ(events.size(), lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index)
    EXPECT_EQ(events[index].text, JsonNode::parse(lines[index], "event").at("text").text());
  EXPECT_EQ(events[0].text, "Six-pounder moved 0.9\".");
  EXPECT_EQ(events[18].text, "Taken back: Troupes de la Marine fired at Grenadiers from 10.4\": 3 hits.");
  EXPECT_EQ(events[70].text, "Set for Abenaki: formation column.");
  EXPECT_TRUE(events[70].secret);
  EXPECT_EQ(events[71].text, "The umpire rules on 44th Foot against Béarn: cover true.");
  EXPECT_EQ(events[301].text, "Montreal militia: must test its morale.");
  EXPECT_EQ(stored_lines("event"), lines);
}

TEST_F(SavedGame, OfFormat2OpensInTheStateThatItsOwnBuildGave) {
  take_a_copy_of("format-2-long.vedette");
  const Sitting sitting = carry_on();
  EXPECT_EQ(sitting.battle.state().turn, 19);
  EXPECT_EQ(phase_name(sitting.battle.scenario(), sitting.battle.state()), "Charges and evasions");
  EXPECT_THAT(units_of(sitting.battle),
              ElementsAre("44th 29 in-play unformed steady", "grenadiers 7 in-play line steady",
                          "rangers 14 in-play skirmish steady", "gun 0 lost unlimbered steady",
                          "bearn 0 lost unformed steady", "marines 22 in-play line steady",
                          "militia 18 in-play line steady", "abenaki 23 in-play column steady"));
}

TEST_F(SavedGame, OfFormat2IsCarriedOnAsFormat3) {
  take_a_copy_of("format-2-long.vedette");
  const std::vector<std::string> earlier = stored_lines();
  ASSERT_EQ(format(), 2);
  GameState state;
  {
    Sitting sitting = carry_on();
    sitting.enter(R"({"command": "casualties", "unit": "44th", "hits": 2})");
    sitting.enter(R"({"command": "next_turn"})");
    state = sitting.battle.state();
  }
  EXPECT_EQ(state.turn, 20);
  EXPECT_EQ(state.units[0].figures, 27);
  EXPECT_EQ(format(), 3);
  EXPECT_EQ(carry_on().battle.state(), state);
  std::vector<std::string> lines = stored_lines();
  lines.resize(earlier.size());
  EXPECT_TRUE(lines == earlier);
}

/// In it, the hidden Scouts form column, Béarn advances, and the Redcoats fire with a ruling and a modifier.
/// A loss of theirs is then entered and taken back.
class SavedGameOfFormat3 : public SavedGame {
 protected:
  SavedGameOfFormat3() { take_a_copy_of("format-3.vedette"); }
};

TEST_F(SavedGameOfFormat3, OpensInTheStateInWhichItWasLeft) {
  ASSERT_EQ(format(), 3);
  const Sitting sitting = carry_on();
  const Battle& battle = sitting.battle;
  EXPECT_THAT(units_of(battle), ElementsAre("red 12 in-play line steady", "white 7 in-play line steady",
                                            "scouts 8 in-play column steady hidden"));
  const GameState& state = battle.state();
  EXPECT_EQ(state.turn, 1);
  EXPECT_EQ(state.units[0].mark("has_fired"), 1);
  EXPECT_EQ(state.units[1].moves.at(0).distance_mm, 200);
  EXPECT_THAT(state.units[1].rolls_due, ElementsAre("morale"));
  EXPECT_EQ(state.overrides, (std::vector<Override>{{.from = 0, .to = 1, .band = "short"}}));
  EXPECT_EQ(
      state.modifiers,
      (std::vector<UmpireModifier>{{.applies_to = "fire", .side = "British", .add = -1, .why = "Rain"}}));
  EXPECT_EQ(battle.stands().at(1).pose, (Pose{{300, 300}, 270}));
  EXPECT_TRUE(battle.log().is_undone(battle.log().place_of("slip").value()));

  const auto heard_by = [&](const Seat& seat) {
    std::string told;
    for (const HeardEvent& heard : battle.log_for(seat, 100))
      told += fmt::format("{}({}) ", heard.event.kind, heard.event.by);
    return told;
  };
  const std::string open =
      "move() override(Umpire) modifier(Umpire) volley(British) casualty(British) "
      "consequence(British) casualty(French) consequence(French) undo(French) ";
  EXPECT_EQ(heard_by({Role::kSide, "British"}), open);
  EXPECT_EQ(heard_by({Role::kSide, "French"}), "set(French) " + open);
}

TEST_F(SavedGameOfFormat3, IsResumedFromItsEffectsAndNotJudgedAgain) {
  const GameState state = carry_on().battle.state();
  Database(path, Database::Access::kWrite)
      .run(
          "UPDATE log SET json = json_set(json, '$.files[0].shooting.cannot.limbered.when', "
          "'formation:line') "
          "WHERE kind = 'rules'");
  Sitting sitting = carry_on();
  EXPECT_EQ(sitting.battle.state(), state);
  EXPECT_THAT(test::input_error_of([&] { test::judged_again(sitting.battle, sitting.battle.scenario()); }),
              testing::HasSubstr("cannot fire"))
      << "these rules would have refused the volley";
  sitting.enter(R"({"command": "casualties", "unit": "white", "hits": 1})");
  sitting.enter(R"({"command": "undo"})");
  EXPECT_EQ(sitting.battle.state(), state);
  sitting.enter(R"({"command": "undo"})", {Role::kSide, "British"});
  EXPECT_EQ(sitting.battle.state().units[1].figures, 10) << "the volley can still be taken back";
}

}  // namespace
}  // namespace vedette
