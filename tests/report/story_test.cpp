#include "report/story/story.h"

#include <fmt/format.h>

#include "app/live/clock_watch.h"
#include "report/atlas/map_scene.h"
#include "report/exports/exports.h"
#include "report/exports/html_report.h"
#include "report/exports/report_files.h"
#include "report/prose/account.h"
#include "report/story/tallies.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::Sitting;
using test::skirmish;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Told : public testing::Test {
 protected:
  Story story(Audience audience = Audience::kUmpire) const {
    return tell_story(load_recording(path), audience);
  }
  std::string prose(int turn) const {
    return fmt::format("{}", fmt::join(write_account(story()).chapters.at(turn).paragraphs, " "));
  }
  double y_of(int turn, std::size_t unit) const { return story().turns.at(turn).end.units[unit].centre_mm.y; }

  /// At 7", with four dice that hit on 4 or more.
  static void fire_first_volley(Sitting& sitting, const std::string& rolls) {
    sitting.advance("white", 200);
    sitting.enter(R"({"id": "volley", "command": "fire", "unit": "red", "target": "white", "rolls": )" +
                  rolls + "}");
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(Told, EachTurnEndsBeforeTheMoveThatBeganTheNext) {
  Sitting sitting(path);
  sitting.advance("red", 100);
  sitting.advance("white", 80);
  sitting.advance("red", 60);
  ASSERT_EQ(story().turns.size(), 3U);
  EXPECT_EQ(scene_of(story(), 1, 1).marches.size(), 2U);
  EXPECT_THAT((std::array{y_of(0, 0), y_of(1, 0), y_of(1, 1), y_of(2, 0)}), ElementsAre(100, 200, 420, 260));
}

TEST_F(Told, AMoveThatIsReportedAfterTheTurnIsCalledBelongsToTheOldTurn) {
  Sitting sitting(path);
  sitting.advance("white", 50);
  const Move late = sitting.push("red", 100);
  sitting.enter(R"({"command": "next_turn"})");
  sitting.report(late);
  sitting.advance("white", 50);
  EXPECT_EQ(scene_of(story(), 1, 1).marches.size(), 2U);
  EXPECT_EQ(scene_of(story(), 2, 2).marches.size(), 1U);
  EXPECT_EQ(y_of(1, 0), 200);
}

TEST_F(Told, TheLastMapIsOfTheTableBeforeItWasPackedUp) {
  Sitting sitting(path);
  sitting.advance("red", 100);
  sitting.begin(GameStage::kPackingUp);
  sitting.place({{1, {{20, 20}, 0}}});
  EXPECT_EQ(y_of(1, 0), 200);
  EXPECT_EQ(y_of(1, 1), 500);
}

TEST_F(Told, TheAccountSaysWhoWentWhereAndWhatTheFireDid) {
  Sitting sitting(path, skirmish({"[[600, 100], [800, 100], [700, 300]]",
                                  "[[200, 250], [400, 250], [400, 350], [200, 350]]"}));
  sitting.advance("white", 200);
  sitting.enter(R"({"command": "fire", "unit": "red", "target": "white", "hits": 3})");
  sitting.enter(R"({"command": "roll", "name": "morale", "unit": "white", "rolls": [6, 6]})");
  EXPECT_THAT(prose(0), HasSubstr("The British began with the Redcoats."));
  EXPECT_THAT(prose(1), AllOf(HasSubstr("Béarn advanced into the Copse, halting 6\" from the Redcoats"),
                              HasSubstr("Béarn lost three figures"), HasSubstr("broke and ran")));
  EXPECT_EQ(write_account(story()).chapters[1].heading, "The flight of Béarn");
}

TEST_F(Told, LuckIsJudgedByTheExactOdds) {
  Sitting sitting(path);
  fire_first_volley(sitting, "[6, 5, 4, 1]");
  const Luck luck = fighting_luck(story(), 0);
  EXPECT_EQ(luck.result, 3);
  EXPECT_NEAR(luck.expected, 2, 1e-9);
  EXPECT_NEAR(luck.better_than, (1 + 4 + 6 + 4 / 2.0) / 16, 1e-9);
  EXPECT_EQ(fighting_luck(story(), 1).throws, 0);
  EXPECT_THAT(strengths_of(story()).of_side, ElementsAre(ElementsAre(12, 12), ElementsAre(10, 7)));
}

Scenario single_models(const std::string& rules, const std::string& type) {
  const auto unit = [&](const char* id, const char* side, int marker) {
    return fmt::format(
        R"({{"id": "{}", "side": "{}", "type": "{}", "stands": [{{"marker": {}, "width_mm": 60, "depth_mm": 40}}]}})",
        id, side, type, marker);
  };
  return Scenario::load(read_game(JsonNode::parse(
      fmt::format(
          R"({{"rules": "{}", "table": {{"width_mm": 900, "depth_mm": 600}}, "units": [{}, {}, {}]}})", rules,
          unit("red", "Town", 1), unit("white", "Hills", 2), unit("pink", "Town", 3)),
      "game.json")));
}

TEST_F(Told, WhereTotalsAreComparedFightsAreWonAndNoHitsAreCounted) {
  Sitting sitting(path, single_models("starter-elements", "warriors"));
  sitting.advance("red", 360);
  sitting.enter(
      R"({"command": "melee", "unit": "red", "target": "white", "rolls": [8], "target_rolls": [1]})");
  const std::vector<ReportTable> armies = orders_of_battle(story());
  EXPECT_THAT(armies.at(0).headings,
              ElementsAre("Unit", "Troops", "Lost", "Fights won", "Moved", "At the end"));
  EXPECT_EQ(armies.at(0).rows.at(0).at(3), "1");
  EXPECT_THAT(armies.at(1).rows.at(0), ElementsAre("white", "warriors", "1", "–", "–", "lost"));
  const Account account = write_account(story());
  EXPECT_THAT(account.luck, AllOf(HasSubstr("with 1 win where"), Not(HasSubstr("hit"))));
  EXPECT_EQ(luck_table(story()).rows.at(0).at(0), "Town, melees won");
  EXPECT_THAT(account.introduction.at(0) + account.conclusion.at(0), Not(HasSubstr("figure")));
}

TEST_F(Told, CorrectingOneUnitsLossesInAMeleeLeavesTheOthers) {
  Sitting sitting(path, single_models("starter-ranks", "spears"));
  sitting.place({{1, {{270, 460}, 90}}, {2, {{300, 500}, 270}}, {3, {{330, 460}, 90}}});
  sitting.enter(
      R"({"command": "melee", "unit": "white", "target": "red", "hits": [0, 2], "target_hits": [1, 0]})");
  const Story told = story();
  const auto casualty = std::ranges::find_if(
      told.log, [](const ToldEvent& event) { return event.kind == "casualty" && event.unit == "pink"; });
  ASSERT_NE(casualty, told.log.end());
  sitting.amend(fmt::format(R"({{"event": {}, "hits": 4}})", casualty->number));
  const std::vector<UnitState> units = story().end().state.units;
  EXPECT_THAT((std::array{units[0].hits, units[1].hits, units[2].hits}), ElementsAre(0, 1, 4));
}

TEST_F(Told, CorrectedHitsReachTheProseTheStrengthsAndTheLuck) {
  Sitting sitting(path);
  fire_first_volley(sitting, "[1, 1, 1, 1]");
  const std::vector<Entry> before = load_recording(path);
  sitting.amend(R"({"of": "volley", "hits": 2})");
  EXPECT_THAT(prose(1), HasSubstr("two figures"));
  EXPECT_EQ(story().end().state.units[1].figures, 8);
  EXPECT_EQ(fighting_luck(story(), 0).result, 2);

  sitting.amend(R"({"of": "volley", "strike": true})");
  EXPECT_EQ(story().end().state.units[1].figures, 10);
  EXPECT_THAT(report_html(story()), Not(HasSubstr("fired at")));
  sitting.amend(R"({"of": "volley", "strike": false, "text": "The redcoats let fly"})");
  EXPECT_THAT(prose(1), HasSubstr("The redcoats let fly."));
  const std::vector<Entry> after = load_recording(path);
  for (std::size_t index = 0; index < before.size(); ++index)
    EXPECT_EQ(after[index].json, before[index].json);
}

TEST_F(Told, OneOfACommandsEventsIsNamedByWhatItSays) {
  Sitting sitting(path);
  fire_first_volley(sitting, "[6, 6, 1, 1]");
  const std::vector<ToldEvent> log = story().log;
  const ToldEvent& casualty = *std::ranges::find(log, "casualty", &ToldEvent::kind);
  sitting.amend(json_line({{"of", "volley"}, {"says", casualty.text}, {"text", "Alas"}}));
  EXPECT_EQ(story().log.at(casualty.number - 1).text, "Alas");
  EXPECT_THAT(test::input_error_of([&] { sitting.amend(R"({"of": "volley", "says": "No", "text": "x"})"); }),
              HasSubstr("no such event"));
}

TEST_F(Told, ThePlayersWordsTakeThePlaceOfVedettesUntilTheyAreTakenBack) {
  Sitting sitting(path);
  sitting.advance("red", 100);
  const std::string own = prose(1);
  sitting.amend(R"({"turn": 1, "text": "Dawn.\n\nDrums.", "heading": "Reveille", "add_note": "It rained."})");
  sitting.amend(R"({"part": "title", "text": "Bloody Copse"})");
  const Account account = write_account(story());
  EXPECT_THAT(account.chapters[1].paragraphs, ElementsAre("Dawn.", "Drums."));
  EXPECT_THAT(account.chapters[1].notes, ElementsAre("It rained."));
  EXPECT_EQ(account.title + "/" + account.chapters[1].heading, "Bloody Copse/Reveille");
  sitting.amend(R"({"turn": 1, "text": ""})");
  EXPECT_EQ(prose(1), own);

  const auto refusal = [&](const char* request) {
    return test::input_error_of([&] { sitting.amend(request); });
  };
  EXPECT_THAT(refusal(R"({"turn": 2, "text": "x"})"), HasSubstr("no turn 2"));
  EXPECT_THAT(refusal(R"({"event": 9, "text": "x"})"), HasSubstr("no event 9"));
  EXPECT_THAT(refusal(R"({"event": 1, "hits": 2})"), HasSubstr("no \"hits\""));
  EXPECT_THAT(refusal(R"({"event": 1})"), HasSubstr("changes nothing"));
  EXPECT_THAT(refusal(R"({"text": "x"})"), HasSubstr("Say what to amend"));
}

TEST_F(Told, PhotographsFallIntoTurnsByTheirTimes) {
  constexpr double kStartS = 1.7e9;
  Sitting sitting(path);
  for (int turn = 1; turn <= 3; ++turn) {
    sitting.recorder.set_clock(kStartS + 600 * turn);
    sitting.advance("red", 30);
    sitting.advance("white", 30);
  }
  for (const double after_s : {1300, 100, 9000, 700, 1250})
    sitting.recorder.note(photograph_entry({.taken_utc_s = kStartS + after_s, .jpeg = "x"}, 0));
  sitting.amend(R"({"photograph": 4, "to_turn": 3})");
  std::vector<std::vector<int>> numbers;
  for (const Turn& turn : story().turns) {
    numbers.emplace_back();
    for (const RecordedPhotograph& photograph : turn.photographs) numbers.back().push_back(photograph.number);
  }
  EXPECT_EQ(numbers, (std::vector<std::vector<int>>{{2}, {}, {5, 1}, {4, 3}}));
}

TEST(ComputerClock, ThatIsSetIsToldFromAComputerThatSlept) {
  const auto texts = [](const ClockReading& now) {
    std::vector<std::string> said;
    for (const Event& event : clock_events({1.7e9, 500, 100}, now)) said.push_back(event.text);
    return said;
  };
  EXPECT_THAT(texts({1.7e9 + 3, 501, 101}), ElementsAre()) << "a time server's nudge";
  EXPECT_THAT(texts({1.7e9 + 900, 1400, 1000}), ElementsAre()) << "the program was held up";
  EXPECT_THAT(texts({1.7e9 + 1201, 1701, 101}), ElementsAre(HasSubstr("slept for 20 minutes")));
  EXPECT_THAT(texts({1.7e9 - 7199, 501, 101}), ElementsAre(HasSubstr("put back by 2 hours;")));
  EXPECT_THAT(texts({1.7e9 + 3 * 86400 + 601, 1101, 101}),
              ElementsAre(HasSubstr("put forward by 3 days"), HasSubstr("slept for 10 minutes")));
}

TEST_F(Told, PhotographsKeepTheirTurnsWhenTheClockIsPutRightOrTheComputerSleeps) {
  // Turns begin every ten minutes by a phone's clock, which is right. The computer's is put right before
  // turn 3.
  constexpr double kStartS = 1.7e9;
  for (const auto& [wrong_by_s, slept_s] : {std::pair(3600.0, 0.0), {-1.6e9, 0}, {0, 5000}, {-900, 5000}}) {
    path = folder / fmt::format("{} {}.vedette", wrong_by_s, slept_s);
    Sitting sitting(path);
    std::vector<double> taken_s;
    ClockReading clocks{kStartS + wrong_by_s};
    for (int turn = 1; turn <= 4; ++turn) {
      const double uptime_s = 600 * turn + (turn > 2 ? slept_s : 0);
      const ClockReading before =
          std::exchange(clocks, {kStartS + uptime_s + (turn > 2 ? 0 : wrong_by_s), uptime_s, 600.0 * turn});
      sitting.recorder.set_clock(clocks.utc_s);
      for (const Event& event : clock_events(before, clocks)) sitting.note(event);
      sitting.advance("red", 30);
      sitting.advance("white", 30);
      taken_s.push_back(kStartS + uptime_s + 300);
    }
    for (const double each_s : taken_s)
      sitting.recorder.note(photograph_entry({.taken_utc_s = each_s, .jpeg = "x"}, 0));
    sitting.recorder.flush();
    const Story told = story();
    EXPECT_NEAR(told.began_utc_s, kStartS + 600, 1) << path;
    for (int turn = 1; turn <= 4; ++turn) {
      ASSERT_EQ(told.turns.at(turn).photographs.size(), 1U) << path;
      EXPECT_EQ(told.turns[turn].photographs[0].number, turn) << path;
    }
  }
}

TEST_F(Told, ATurnThatWasNeverPlayedIsTakenForDamage) {
  Sitting(path).enter(R"({"command": "next_turn"})");
  Database(path, Database::Access::kWrite)
      .run("UPDATE log SET json = json_set(json, '$.turn', 900000000) WHERE kind = 'event'");
  EXPECT_THAT(test::input_error_of([&] { story(); }), HasSubstr("damaged"));
}

TEST(Luck, OfThousandsOfThrowsIsStillExact) {
  std::vector<DiceThrow> throws(4000, {"Blue", ThrowKind::kTest, 0, {0, {0.5, 0.5}}});
  for (int passed = 0; passed < 2000; ++passed) throws[passed].result = 1;
  const Luck luck = luck_of(throws, "Blue", std::array{ThrowKind::kTest});
  EXPECT_NEAR(luck.expected, 2000, 1e-6);
  EXPECT_NEAR(luck.better_than, 0.5, 1e-9);
}

TEST(CameraClock, IsPutRightOnlyIfThePhotographsMissTheGame) {
  const auto error_s = [](double ahead_s) {
    return clock_error_s(std::array{ahead_s + 60, ahead_s + 3000, ahead_s + 7000}, 0, 7200);
  };
  EXPECT_EQ(error_s(200), 0);
  EXPECT_EQ(error_s(3600), 3600);
  EXPECT_EQ(error_s(-5 * 3600), -5 * 3600);
  EXPECT_EQ(error_s(5.5 * 3600), 5.5 * 3600);
  EXPECT_EQ(error_s(-4e8), -4e8 + 60);
}

TEST_F(Told, ThePlayersReportLeavesOutWhatIsStillHidden) {
  Sitting sitting(path, skirmish({R"("id": "white",)", R"("id": "white", "hidden": true,)"}));
  sitting.enter(R"({"command": "note", "unit": "white", "text": "Lying low."})");
  sitting.enter(R"({"command": "casualties", "unit": "red", "hits": 1})");
  const Story known = story(Audience::kPlayers);
  EXPECT_THAT(report_html(known) + export_text(known, "json"),
              AllOf(HasSubstr("Redcoats"), Not(HasSubstr("Béarn")), Not(HasSubstr("Lying"))));
  EXPECT_THAT(report_html(story()), AllOf(HasSubstr("Béarn"), HasSubstr("Lying")));
}

TEST_F(Told, NamesInAnyScriptReachEveryExportAndItsFileNames) {
  const std::string name = "Лейб гвардии 赤備え فوج";
  Sitting(path, skirmish({"Redcoats", name})).advance("red", 100);
  const auto files = [&](const std::string& ending) {
    return report_files(story(), "Бой 合戦: 50%?" + ending, {}, [](int, int) {}).files;
  };
  for (const char* ending : {".html", ".md", ".bbcode", ".svg", ".csv", ".JSON"})
    EXPECT_THAT(files(ending).back().bytes, HasSubstr(name)) << ending;
  EXPECT_EQ(files(".svg").back().name, "Бой 合戦: 50%?-01.svg");
  const std::vector<NamedFile> post = files(".md");
  EXPECT_EQ(post.front().name, "Бой 合戦: 50%?-pictures/deployment.png");
  EXPECT_THAT(post.back().bytes,
              HasSubstr("(%D0%91%D0%BE%D0%B9%20%E5%90%88%E6%88%A6%3A%2050%25%3F-pictures/deployment.png)"));
}

class Exported : public Told {
 protected:
  Exported() {
    Sitting sitting(path, skirmish({"Redcoats", "=1+1 [b]<i>*x*|"}));
    sitting.advance("red", 50);
    sitting.enter(R"({"command": "note", "text": " @SUM(A1), \"so\"\n# [url=x]y[/url] ![a](b)."})");
    sitting.enter(R"({"command": "note", "text": "1. Oops"})");
    sitting.enter(R"({"command": "note", "text": "Undone"})");
    sitting.enter(R"({"command": "undo"})");
  }

  BlogPost post(PostMarkup markup) const {
    return blog_post(story(), markup, "my pictures/", [](int, int) {});
  }
};

TEST_F(Exported, EventsAreAllListedAndNoCellIsAFormula) {
  const std::string csv = export_text(story(), "csv");
  EXPECT_THAT(csv, AllOf(HasSubstr(R"("British","'=1+1 [b]<i>*x*|","'=1+1)"),
                         HasSubstr(R"("' @SUM(A1), ""so"")"), HasSubstr(R"(false,,,"Undone")")));
  const JsonNode json = JsonNode::parse(export_text(story(), "json"), "events");
  ASSERT_EQ(json.at("events").items().size(), 5U);
  EXPECT_EQ(json.at("events").items()[1].at("text").text(), " @SUM(A1), \"so\"\n# [url=x]y[/url] ![a](b).");
  EXPECT_FALSE(json.at("events").items()[3].at("counts").boolean());
}

TEST_F(Exported, APostKeepsUsersTextOutOfItsMarkup) {
  const BlogPost markdown = post(PostMarkup::kMarkdown);
  EXPECT_THAT(markdown.text, AllOf(HasSubstr("](my%20pictures/turn-1.png)"), HasSubstr("> 1&#46; Oops")));
  for (const char* markup : {"[b]", "<i>", "*x*", "\n# [url", "![a]"})
    EXPECT_THAT(markdown.text, Not(HasSubstr(markup)));
  ASSERT_EQ(markdown.pictures.size(), 3U);
  EXPECT_TRUE(markdown.pictures[1].bytes.starts_with("\x89PNG"));
  EXPECT_THAT(post(PostMarkup::kBbCode).text, AllOf(HasSubstr("[img]my%20pictures/turn-1.png[/img]"),
                                                    Not(HasSubstr("[url")), Not(HasSubstr("1 [b]"))));
}

}  // namespace
}  // namespace vedette
