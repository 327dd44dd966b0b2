// What a correction does to the rest of a report.

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/words.h"
#include "report/atlas/map_scene.h"
#include "report/exports/html_report.h"
#include "report/story/amendment_check.h"
#include "report/story/tallies.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Corrected : public testing::Test {
 protected:
  Story story(Audience audience = Audience::kUmpire) const {
    return tell_story(load_recording(path), audience);
  }
  int figures(std::size_t unit) const { return story().end().state.units[unit].figures; }
  double y_of(int turn, std::size_t unit) const { return story().turns.at(turn).end.units[unit].centre_mm.y; }

  std::vector<std::string> told(const std::string& kind, int turn = 1) const {
    std::vector<std::string> texts;
    const Story whole = story();
    for (const ToldEvent& event : whole.turns.at(turn).events) {
      if (event.kind == kind) texts.push_back(event.text);
    }
    return texts;
  }

  /// `changes` are members of JSON, for the event of this kind that comes after `earlier` others.
  void correct(const std::string& kind, const std::string& changes, int earlier = 0) {
    for (const ToldEvent& event : story().log) {
      if (event.kind == kind && earlier-- == 0)
        return amend(fmt::format(R"("event": {}, {})", event.number, changes));
    }
    ADD_FAILURE() << "no " << kind;
  }

  void amend(const std::string& members, Audience audience = Audience::kUmpire) {
    const Amend request = read_amend(JsonNode::parse("{" + members + "}", "request"));
    add_to_recording(path, {checked_amendment(request, load_recording(path), audience).entry});
  }

  void fire(int hits) {
    sitting.enter(
        fmt::format(R"({{"command": "fire", "unit": "red", "target": "white", "hits": {}}})", hits));
  }

  void fight() {
    sitting.advance("red", 360);
    sitting.enter(R"({"command": "melee", "unit": "red", "target": "white", "hits": 2, "target_hits": 3})");
  }

  void add_note_and_photograph() {
    sitting.enter(R"({"command": "note", "text": "Drums."})");
    sitting.recorder.note(photograph_entry({.request = "picture", .jpeg = "x"}, sitting.battle.time_s()));
    sitting.recorder.flush();
  }

  /// For each turn, how many notes and photographs it has.
  std::vector<int> asides() const {
    std::vector<int> counts;
    for (const Turn& turn : story().turns)
      counts.push_back(static_cast<int>(std::ranges::count(turn.events, "note", &ToldEvent::kind) +
                                        std::ssize(turn.photographs)));
    return counts;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
  test::Sitting sitting{path};
};

TEST_F(Corrected, ACountTypedIntoVedettesSentenceIsCorrectedAsANumber) {
  fire(3);
  correct("volley", R"("text": )" + json_line(with_replaced(told("volley").at(0), "3 hits", "1 hit")));
  EXPECT_THAT(told("casualty"), ElementsAre("Béarn lost 1 figure."));
  EXPECT_EQ(figures(1), 9);
}

TEST_F(Corrected, WordsNeverGiveAnotherNumberThanTheGameHas) {
  fire(3);
  EXPECT_THAT(test::input_error_of([&] { correct("volley", R"("text": "A ragged volley, for one hit.")"); }),
              HasSubstr("correct the number itself"));
  correct("volley", R"("text": "A crashing volley, for 3 hits.")");
  correct("volley", R"("hits": 1)");
  EXPECT_THAT(told("volley"), ElementsAre(HasSubstr(": 1 hit.")));
  correct("volley", R"("hits": 3)");
  EXPECT_THAT(told("volley"), ElementsAre("A crashing volley, for 3 hits."));

  const std::string account = fmt::format("{}", fmt::join(write_account(story()).conclusion, "\n"));
  EXPECT_THAT(test::input_error_of([&] {
                amend(R"("part": "conclusion", "text": )" +
                      json_line(with_replaced(with_replaced(account, "3", "1"), "three", "one")));
              }),
              HasSubstr("words alone"));
}

TEST_F(Corrected, EitherSidesHitsDecideAMelee) {
  fight();
  correct("melee", R"("target_hits": 1)");
  EXPECT_THAT(told("melee"), ElementsAre("Redcoats beat Béarn, by 2 hits to 1."));
  correct("melee", R"("hits": 1)");
  EXPECT_THAT(told("melee"), ElementsAre("Redcoats drew with Béarn, by 1 hit to 1."));
  EXPECT_THAT((std::array{figures(0), figures(1)}), ElementsAre(11, 9));
}

TEST_F(Corrected, ALostMeleeStaysLostWithoutItsCasualties) {
  fight();
  correct("casualty", R"("strike": true)");
  EXPECT_THAT(told("melee"), ElementsAre("Redcoats lost to Béarn, by 2 hits to 3."));
  EXPECT_THAT(told("casualty"), ElementsAre("Béarn lost 2 figures."));
  EXPECT_THAT((std::array{figures(0), figures(1)}), ElementsAre(12, 8));
}

TEST_F(Corrected, TheLaterOfAVolleysHitsAndItsLossesStandsUntilTheVolleyIsRestored) {
  fire(3);
  correct("casualty", R"("hits": 5)");
  correct("volley", R"("hits": 2)");
  EXPECT_EQ(figures(1), 8);
  correct("casualty", R"("hits": 4)");
  EXPECT_THAT(told("volley"), ElementsAre(HasSubstr("4 hits")));
  correct("volley", R"("restore": true)");
  EXPECT_EQ(figures(1), 7);
}

TEST_F(Corrected, AUnitGoesWithItsLastFigureWheneverThatNowIs) {
  fire(6);
  fire(4);
  ASSERT_THAT(told("unit_lost"), Not(IsEmpty()));
  correct("volley", R"("hits": 2)");
  EXPECT_THAT(told("unit_lost"), IsEmpty());
  EXPECT_EQ(story().end().state.units[1].status, UnitStatus::kInPlay);
  EXPECT_EQ(figures(1), 4);
  correct("volley", R"("hits": 10)");
  EXPECT_EQ(told("volley").size(), 1U) << "there was nothing left to fire at";
  EXPECT_EQ(told("unit_lost").size(), 1U);
  EXPECT_THAT(test::input_error_of([&] { correct("volley", R"("text": "Bang.")", 1); }),
              HasSubstr("Another correction"));
}

TEST_F(Corrected, TheResultFollowsTheLosses) {
  path = folder / "decided.vedette";
  test::Sitting decided(
      path,
      test::skirmish(
          {R"("terrain")",
           R"("victory": [{"side": "British", "name": "Béarn is broken", "goal": "destroy", "units": ["white"]}], "terrain")"}));
  decided.enter(R"({"command": "fire", "unit": "red", "target": "white", "hits": 6})");
  decided.enter(R"({"command": "fire", "unit": "red", "target": "white", "hits": 4})");
  ASSERT_THAT(write_account(story()).result, HasSubstr("British"));
  correct("casualty", R"("strike": true)");
  EXPECT_FALSE(story().end().state.victory);
  EXPECT_THAT(told("victory"), IsEmpty());
  correct("volley", R"("hits": 10)", 1);
  EXPECT_EQ(told("victory").size(), 1U);
  correct("victory", R"("strike": true)");
  EXPECT_FALSE(story().end().state.victory);
}

TEST_F(Corrected, ATestsDiceDecideItAgainButMustBePossible) {
  fire(3);
  sitting.enter(R"({"command": "roll", "name": "morale", "unit": "white", "rolls": [6, 6]})");
  ASSERT_TRUE(story().end().units[1].is_shaken);
  correct("roll", R"("total": 2)");
  EXPECT_FALSE(story().end().units[1].is_shaken);
  EXPECT_THAT(test::input_error_of([&] { correct("roll", R"("total": 40)"); }), HasSubstr("cannot make 40"));
}

TEST_F(Corrected, AMoveThatIsLeftOutIsOnNoMapAndTheNextSetsOutFromItsStart) {
  sitting.advance("red", 50);
  sitting.advance("white", 80);
  sitting.enter(R"({"command": "next_turn"})");
  sitting.advance("red", 50);
  sitting.enter(R"({"command": "next_turn"})");
  sitting.advance("white", 47);
  correct("move", R"("strike": true)", 1);
  EXPECT_EQ(scene_of(story(), 1, 1).marches.size(), 1U);
  EXPECT_THAT((std::array{y_of(0, 1), y_of(1, 1), y_of(2, 1), y_of(3, 1)}), ElementsAre(500, 500, 500, 373));
  EXPECT_EQ(scene_of(story(), 3, 3).marches.at(0).from.centre_mm.y, 500);
  EXPECT_THAT(told("move", 3), ElementsAre("Béarn moved 5\"."));
}

TEST_F(Corrected, WhatIsPutInAnotherTurnTakesItsLossesAndItsGroundWithIt) {
  sitting.advance("red", 50);
  fire(3);
  sitting.enter(R"({"command": "next_turn"})");
  sitting.advance("white", 80);
  correct("volley", R"("to_turn": 2)");
  correct("move", R"("to_turn": 1)", 1);
  EXPECT_THAT(told("casualty", 2), Not(IsEmpty()));
  EXPECT_THAT(strengths_of(story()).of_side.at(1), ElementsAre(10, 10, 7));
  EXPECT_EQ(y_of(1, 1), 420);
}

TEST_F(Corrected, ANoteAndAPhotographBelongToTheTurnThatHasBeenCalled) {
  sitting.begin(GameStage::kDeploying);
  add_note_and_photograph();
  sitting.begin(GameStage::kPlaying);
  EXPECT_THAT(asides(), ElementsAre(2));
  add_note_and_photograph();
  EXPECT_THAT(asides(), ElementsAre(2, 2));
  sitting.advance("red", 50);
  sitting.enter(R"({"command": "next_turn"})");
  add_note_and_photograph();
  EXPECT_THAT(asides(), ElementsAre(2, 2, 2));
  sitting.advance("red", 50);
  EXPECT_THAT(asides(), ElementsAre(2, 2, 2));
}

TEST_F(Corrected, BetweenTurnsThatNobodyCallsTheyGoWithTheNearerMove) {
  sitting.advance("red", 50);
  sitting.advance("white", 50);
  add_note_and_photograph();
  sitting.battle.set_time(300);
  add_note_and_photograph();
  sitting.battle.set_time(330);
  sitting.advance("red", 50);
  EXPECT_THAT(asides(), ElementsAre(0, 2, 2));
}

TEST_F(Corrected, ANoteOnAUnitNamesIt) {
  sitting.advance("red", 50);
  sitting.enter(R"({"command": "note", "unit": "white", "text": "Out of powder."})");
  EXPECT_THAT(write_account(story()).chapter_of(1).notes, ElementsAre("Béarn: Out of powder."));
}

TEST_F(Corrected, AnAddedNoteCanBeRewordedMovedLeftOutAndBroughtBack) {
  sitting.advance("red", 50);
  amend(R"("turn": 1, "add_note": "It rained.")");
  amend(R"("note": 1, "text": "It poured.", "to_turn": 0)");
  EXPECT_THAT(write_account(story()).chapter_of(0).notes, ElementsAre("It poured."));
  amend(R"("note": 1, "strike": true)");
  EXPECT_THAT(report_html(story()), Not(HasSubstr("It poured.")));
  amend(R"("note": 1, "restore": true)");
  EXPECT_THAT(write_account(story()).chapter_of(1).notes, ElementsAre("It rained."));
  EXPECT_THAT(test::input_error_of([&] { amend(R"("note": 2, "strike": true)"); }), HasSubstr("no note 2"));
}

TEST_F(Corrected, NobodysWordsAreWrittenOverUnseenOrLost) {
  amend(R"("part": "title", "text": "Mine", "was": "")");
  EXPECT_THAT(test::input_error_of([&] { amend(R"("part": "title", "text": "Yours", "was": "")"); }),
              HasSubstr("Somebody else"));
  amend(R"("part": "title", "text": "Yours", "was": "Mine")");
  amend(R"("part": "title", "restore": true)");
  EXPECT_THAT(story().amendments.parts.at("title").earlier_texts, ElementsAre("Mine", "Yours"));
}

TEST_F(Corrected, TheUmpiresOwnAccountStaysOutOfThePlayersReport) {
  amend(R"("part": "introduction", "text": "The ambush is in the copse.", "secret": true)");
  EXPECT_THAT(report_html(story()), HasSubstr("The ambush"));
  EXPECT_THAT(report_html(story(Audience::kPlayers)), Not(HasSubstr("The ambush")));
  EXPECT_THAT(test::input_error_of(
                  [&] { amend(R"("part": "title", "text": "x", "secret": true)", Audience::kPlayers); }),
              HasSubstr("Only the umpire"));
}

TEST_F(Corrected, WhatTheReportDoesNotTellCannotBeCorrected) {
  sitting.enter(R"({"command": "note", "text": "Oops."})");
  sitting.enter(R"({"command": "undo"})");
  sitting.enter(R"({"command": "next_turn"})");
  for (const char* kind : {"note", "undo", "turn"})
    EXPECT_THAT(test::input_error_of([&] { correct(kind, R"("strike": true)"); }),
                HasSubstr("does not tell of that"))
        << kind;
}

TEST_F(Corrected, AGuessCanBeGivenItsResultLeftOutAndBroughtBack) {
  sitting.advance("red", 360);
  const auto guess = [&](const std::string& changes) {
    const Story whole = story();
    const std::vector<ToldEvent>& events =
        whole.guesses_left_out.empty() ? whole.turns.at(1).events : whole.guesses_left_out;
    const auto melee = std::ranges::find(events, "melee", &ToldEvent::kind);
    ASSERT_NE(melee, events.end());
    amend(fmt::format(R"("guess": {}, {})", json_line(melee->command), changes));
  };
  guess(R"("hits": 2, "outcome": "won")");
  EXPECT_THAT(told("melee"), ElementsAre(HasSubstr(" beat ")));
  EXPECT_EQ(figures(0) + figures(1), 20);
  guess(R"("strike": true)");
  EXPECT_THAT(told("melee"), IsEmpty());
  EXPECT_EQ(figures(0) + figures(1), 22);
  guess(R"("strike": false)");
  EXPECT_EQ(figures(0) + figures(1), 20);
}

TEST_F(Corrected, ThePublishedPageCanEditNothing) {
  fire(1);
  for (const char* words : {"Correct this report", "contentEditable", "corrections", "fetch("})
    EXPECT_THAT(report_html(story()), Not(HasSubstr(words)));
}

}  // namespace
}  // namespace vedette
