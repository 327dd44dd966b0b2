#include "report/prose/account.h"

#include <regex>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "model/words.h"
#include "report/prose/fighting.h"
#include "report/story/amendment_check.h"
#include "report/story/episode_outline.h"
#include "report/story/tallies.h"
#include "tests/report/random_battle.h"
#include "tests/support/pattern.h"

namespace vedette {
namespace {

using test::contains_pattern;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kHedge = "apparently|probably|seem|presumably|likely|look|not show|no sign";

std::string whole_text(const Account& account) {
  std::vector<std::string> parts{account.title, account.byline, account.result,
                                 paragraph(account.introduction)};
  for (const Chapter& chapter : account.chapters) {
    parts.insert(parts.end(), {chapter.label + ": " + chapter.heading + ".", paragraph(chapter.paragraphs),
                               paragraph(chapter.notes)});
    for (const MainFight& fight : chapter.fights) parts.push_back(fight.caption + ".");
  }
  parts.insert(parts.end(), {paragraph(account.conclusion), account.luck});
  return paragraph(parts);
}

std::vector<Episode> episodes_as_told(const BattleOutline& battle, const Room& room) {
  std::vector<Episode> told;
  for (const ChapterOutline& chapter : battle.chapters(room)) {
    for (const FieldThread& thread : chapter.threads)
      told.insert(told.end(), thread.episodes.begin(), thread.episodes.end());
  }
  return told;
}

/// Nothing that a unit did or suffered is told after something that the log has later.
void expect_order_of_the_log(const Story& story, std::span<const Episode> told) {
  std::map<std::size_t, double> told_until_s;
  for (const Episode& episode : told) {
    std::map<std::size_t, double> until_s = told_until_s;
    for (const ToldEvent* event : episode.events) {
      std::vector<std::size_t> units = story.camp_of(*event, false);
      if (event->kind == "volley" || event->kind == "melee")
        std::ranges::copy(story.camp_of(*event, true), std::back_inserter(units));
      for (const std::size_t unit : units) {
        EXPECT_GE(event->time_s, told_until_s[unit]) << event->text << " In turn " << event->turn;
        until_s[unit] = std::max(until_s[unit], event->time_s);
      }
    }
    told_until_s = until_s;
  }
}

/// Each count and each length in an episode's sentences is one of its own.
void expect_only_its_own_figures(Voice& voice, const Episode& episode) {
  std::set<std::string> counts{in_words(episode.lost_by(episode.units)),
                               in_words(episode.lost_by(episode.enemies))};
  for (const auto& [unit, lost] : episode.losses) counts.insert(in_words(std::abs(lost)));
  std::set<std::string> lengths;
  for (const ShotFired& shot : episode.shots) lengths.insert(voice.names.length(shot.range_mm));
  for (const Sequel& sequel : episode.sequels)
    lengths.insert(voice.names.length(sequel.retreat ? sequel.retreat->length_mm() : 0));
  for (const Stride& stride : episode.strides) {
    for (const double length_mm :
         {stride.gap_mm, stride.length_mm(), voice.names.ground().way_out_mm(*stride.to).value_or(0)})
      lengths.insert(voice.names.length(length_mm));
  }
  static const std::regex figure(R"((\w+) (figure|hit|casualt)|enemy’s (\w+)|(\d+("| cm)))");
  const std::string text = paragraph(tell_episode(voice, episode));
  for (auto found = std::sregex_iterator(text.begin(), text.end(), figure); found != std::sregex_iterator();
       ++found) {
    const std::smatch& match = *found;
    EXPECT_THAT(match[4].matched ? lengths : counts, Contains(match.str(1) + match.str(3) + match.str(4)))
        << text;
  }
}

void expect_losses_of_the_game(const BattleOutline& battle) {
  const Story& story = battle.ground().story();
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    int told = 0;
    for (const Episode& episode : battle.episodes()) told += episode.lost_by({unit});
    const UnitState& end = story.end().state.units[unit];
    EXPECT_EQ(told, *story.unit(unit).figures - end.figures + end.hits) << story.unit(unit).name;
    const bool is_told_lost = std::ranges::any_of(battle.episodes(), [&](const Episode& each) {
      return each.sequel_of(unit) != nullptr && is_final(each.sequel_of(unit)->fate) &&
             !each.sequel_of(unit)->is_guess;
    });
    EXPECT_EQ(is_told_lost, end.status == UnitStatus::kLost) << story.unit(unit).name;
  }
}

void expect_melees_of_the_log(std::span<const Episode> told) {
  for (const Episode& episode : told) {
    for (const ToldEvent* event : episode.events) {
      if (event->kind != "melee" || episode.is_guess) continue;
      const bool is_its_own = std::ranges::count(episode.units, *event->unit_index) > 0;
      const std::string result = event->word("result");
      EXPECT_EQ(episode.upshot, result == "tied"                  ? Upshot::kTied
                                : (result == "won") == is_its_own ? Upshot::kWon
                                                                  : Upshot::kLost);
    }
  }
}

void expect_enemies_where_they_stood(const test::RandomBattle& game, std::span<const Episode> told) {
  for (const Episode& episode : told) {
    for (const Stride& stride : episode.strides) {
      const auto move =
          std::ranges::find(episode.events, stride.to, [](const ToldEvent* each) { return &each->after; });
      ASSERT_NE(move, episode.events.end());
      if (stride.enemy == nullptr) continue;
      EXPECT_LT(distance(game.centres_at_moves().at((*move)->time_s).at(stride.enemy->unit),
                         stride.enemy->centre_mm),
                0.5)
          << (*move)->text;
    }
  }
}

void expect_tables_to_add_up(const Story& story, const std::string& conclusion) {
  for (const ReportTable& table : orders_of_battle(story)) {
    for (const auto& [heading, wording] : {std::pair("Lost", "{} of "), std::pair("Hits taken", "{} hit")}) {
      const std::size_t column = std::ranges::find(table.headings, heading) - table.headings.begin();
      int sum = 0;
      for (std::size_t row = 0; row + 1 < table.rows.size() && column < table.headings.size(); ++row)
        sum += table.rows[row][column] == "–" ? 0 : std::stoi(table.rows[row][column]);
      if (sum == 0) continue;
      EXPECT_EQ(table.rows.back()[column], std::to_string(sum));
      EXPECT_THAT(conclusion, testing::AnyOf(HasSubstr(fmt::format(fmt::runtime(wording), sum)),
                                             HasSubstr(fmt::format(fmt::runtime(wording), in_words(sum)))));
    }
  }
}

/// Counts runs of four plain words, which leaves out names and figures.
void expect_no_stock_phrase(const std::string& text) {
  std::map<std::string, int> uses;
  std::vector<std::string> run;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
      run.clear();
    else
      run.push_back(word);
    if (run.size() >= 4) ++uses[paragraph(std::span(run).last(4))];
  }
  for (const auto& [phrase, count] : uses) EXPECT_LE(count, 5) << phrase;
}

void expect_whole_account(const Story& story, const Account& account) {
  int next_turn = 0;
  std::size_t fights = 0;
  for (const Chapter& chapter : account.chapters) {
    EXPECT_EQ(chapter.first_turn, std::exchange(next_turn, chapter.last_turn + 1));
    for (const MainFight& fight : chapter.fights) EXPECT_EQ(&account.chapter_of(fight.turn), &chapter);
    fights += chapter.fights.size();
  }
  EXPECT_EQ(next_turn, std::ssize(story.turns));
  EXPECT_LE(fights, 5U);
  EXPECT_THAT(whole_text(account), Not(contains_pattern(R"([{}]|  | [,.;]|,[,.]|\. [a-z])")));
  expect_no_stock_phrase(whole_text(account));
}

class RandomAccount : public testing::TestWithParam<const char*> {};

TEST_P(RandomAccount, AgreesWithTheLogInEveryFigureAndOrder) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    SCOPED_TRACE(seed);
    const test::ScratchFolder folder;
    test::RandomBattle game(folder / "game.vedette", GetParam(), seed);
    game.play(9);
    const Story story = tell_story(load_recording(folder / "game.vedette"));
    const BattleOutline battle(story);
    ASSERT_TRUE(std::ranges::any_of(battle.episodes(), &Episode::does_harm));
    expect_losses_of_the_game(battle);
    for (const Room& room : {Room(), Room{2, 3, 1}, Room{1, 1000, 1}}) {
      const std::vector<Episode> told = episodes_as_told(battle, room);
      expect_order_of_the_log(story, told);
      expect_melees_of_the_log(told);
      expect_enemies_where_they_stood(game, told);
      Voice voice{StoryNames(battle.ground())};
      for (const Episode& episode : told) expect_only_its_own_figures(voice, episode);
    }
    const Account account = write_account(story);
    const Account brief = write_account(story, Telling::kShort);
    expect_whole_account(story, account);
    expect_whole_account(story, brief);
    expect_tables_to_add_up(story, paragraph(account.conclusion));
    EXPECT_LT(letter_count(whole_text(brief)), 4000U);
    EXPECT_LE(brief.chapters.size(), 5U);
    if (std::string_view(GetParam()) != "wagon-escort") {
      EXPECT_THAT(whole_text(account), Not(contains_pattern("musket|march|powder")));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shipped, RandomAccount,
                         testing::Values("wagon-escort", "starter-elements", "starter-ships",
                                         "starter-skirmish", "starter-ranks", "starter-hit-and-save"),
                         [](const auto& game) { return with_replaced(game.param, "-", "_"); });

TEST(UntypedAccount, TellsEveryGuessAsOneAndInOrder) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const test::ScratchFolder folder;
    test::RandomBattle game(folder / "game.vedette", "wagon-escort", seed, false);
    game.play_untyped(8);
    const Story story = tell_story(load_recording(folder / "game.vedette"));
    const BattleOutline battle(story);
    const std::vector<Episode> told = episodes_as_told(battle, {});
    ASSERT_TRUE(std::ranges::any_of(told, &Episode::is_fight));
    expect_order_of_the_log(story, told);
    Voice voice{StoryNames(battle.ground())};
    for (const Episode& episode : told) {
      if (episode.has_guess()) {
        EXPECT_THAT(paragraph(tell_episode(voice, episode)), contains_pattern(kHedge));
      }
    }
    const Account account = write_account(story);
    expect_whole_account(story, account);
    expect_tables_to_add_up(story, paragraph(account.conclusion));
    EXPECT_THAT(whole_text(account), Not(contains_pattern("figure|musket|marched|without loss")));
  }
}

class Written : public testing::Test {
 protected:
  Story story() const { return tell_story(load_recording(path)); }
  Account account() const { return write_account(story()); }

  static void march_for_four_turns(test::Sitting& sitting) {
    for (int turn = 1; turn <= 4; ++turn) {
      sitting.advance("red", 30);
      sitting.advance("white", 30);
    }
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(Written, ItOpensWithTheBriefingThePlayersAndTheirAims) {
  const test::Sitting sitting(
      path,
      test::skirmish({R"("terrain":)", R"("briefing": "Dawn, 1757.\nThe fort is hungry.", "last_turn": 8,
    "sides": [{"name": "British", "player": "First", "aim": "Reach the fort"}, {"name": "French", "player": "Second"}],
    "victory": [{"side": "French", "goal": "destroy"}, {"side": "French", "goal": "survive"}], "terrain":)"}));
  EXPECT_THAT(account().introduction,
              testing::ElementsAre("Dawn, 1757.", "The fort is hungry.",
                                   AllOf(HasSubstr("First commanded the British and Second the French."),
                                         HasSubstr("“Reach the fort.”"),
                                         HasSubstr("The French needed to destroy the Redcoats, or else keep "
                                                   "Béarn in action until the end of turn 8."))));
}

TEST_F(Written, AGameGoesOnUntilItIsWonOrPackedUp) {
  test::Sitting sitting(path);
  march_for_four_turns(sitting);
  EXPECT_THAT(paragraph(account().conclusion), HasSubstr("The game goes on"));
  sitting.enter(R"({"command": "casualties", "unit": "white", "hits": 10})");
  sitting.begin(GameStage::kPackingUp);
  EXPECT_THAT(paragraph(account().conclusion),
              AllOf(HasSubstr("with no verdict"), HasSubstr("The British had had the better"),
                    HasSubstr("10 of 10 figures")));
}

TEST_F(Written, QuietTurnsShareAChapterUnlessThePlayersHaveWrittenUpSome) {
  test::Sitting sitting(path);
  march_for_four_turns(sitting);
  sitting.enter(R"({"command": "note", "unit": "red", "text": "Fresh from the paint table."})");
  ASSERT_EQ(account().chapters.size(), 2U);
  EXPECT_EQ(account().chapters[1].label, "Turns 1–4");
  EXPECT_THAT(account().chapters[1].notes, testing::ElementsAre("Redcoats: Fresh from the paint table."));

  Story amended = story();
  amended.amendments.turns[2] = {.text = "Mud.", .last_turn = 3};
  for (const Telling telling : {Telling::kFull, Telling::kShort}) {
    const Account written = write_account(amended, telling);
    ASSERT_EQ(written.chapters.size(), 4U);
    EXPECT_EQ(written.chapter_of(3).label + paragraph(written.chapter_of(3).paragraphs), "Turns 2–3Mud.");
  }
}

TEST_F(Written, ARetreatFollowsItsCauseAndADistanceIsToWhereTheEnemyStood) {
  test::Sitting sitting(path);
  sitting.enter(R"({"command": "next_phase"})");
  sitting.advance("red", 260);
  sitting.enter(R"({"command": "fire", "unit": "red", "target": "white", "hits": 3})");
  sitting.enter(R"({"command": "roll", "name": "morale", "unit": "white", "rolls": [4, 5]})");
  Move back = sitting.push("white", -60);
  back.distance_mm = 60;
  sitting.report(back);
  EXPECT_THAT(paragraph(account().chapters.at(1).paragraphs),
              contains_pattern("4\" from Béarn.* three figures.* gave ground"));
}

TEST_F(Written, AGuessIsToldAsOneAndTheSameFactIsNot) {
  test::Sitting sitting(path);
  sitting.enter(R"({"command": "fire", "unit": "red", "target": "white", "hits": 2})");
  sitting.enter(R"({"command": "casualties", "unit": "red", "hits": 1})");
  sitting.advance("red", 360);
  sitting.enter(R"({"command": "melee", "unit": "red", "target": "white", "hits": 3, "target_hits": 1})");
  sitting.enter(R"({"command": "roll", "name": "morale", "unit": "white", "rolls": [6, 6]})");
  const auto is_hedged = contains_pattern(kHedge);
  Story told = story();
  EXPECT_THAT(whole_text(write_account(told)), Not(is_hedged));

  for (ToldEvent& event : told.turns[1].events) event.with("guessed", event.kind != "move");
  const BattleOutline battle(told);
  ASSERT_GE(battle.episodes().size(), 3U);
  Voice voice{StoryNames(battle.ground())};
  for (const Episode& episode : battle.episodes())
    EXPECT_THAT(tell_episode(voice, episode), testing::Each(is_hedged));
  EXPECT_THAT(write_account(told).chapters[1].fights.at(0).caption, is_hedged);
}

TEST(NightGame, IsToldRoundItsWagons) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path night =
      test::shared_path("cases/report/report-retreat-before-melee/night.vedette");
  const test::ScratchFolder folder;
  std::filesystem::copy_file(night, folder / "night.vedette");
  const Story story = tell_story(load_recording(folder / "night.vedette"));
  const BattleOutline battle(story);
  expect_order_of_the_log(story, episodes_as_told(battle, {}));
  expect_losses_of_the_game(battle);
  const Account account = write_account(story);
  expect_whole_account(story, account);
  EXPECT_THAT(paragraph(account.conclusion),
              AllOf(HasSubstr("Not one wagon got through"), HasSubstr("47 of 74 figures")));
  ASSERT_NE(battle.turning_point(), nullptr);
  EXPECT_TRUE(std::ranges::any_of(battle.turning_point()->enemies,
                                  [&](std::size_t unit) { return battle.stakes().is_prize(unit); }));
  EXPECT_LT(letter_count(whole_text(write_account(story, Telling::kShort))), 4000U);

  const Story open = tell_story(load_recording(folder / "night.vedette"), Audience::kPlayers);
  const Account told = write_account(open);
  EXPECT_THAT(paragraph(told.introduction) + paragraph(told.chapters[0].paragraphs),
              Not(contains_pattern("northern woods|Coureurs")));
}

TEST(NightGame, FewerHitsInventNoFightToAccountForTheStandsThatWent) {
  SKIP_WITHOUT_SHARED();
  const test::ScratchFolder folder;
  const std::filesystem::path path = folder / "night.vedette";
  std::filesystem::copy_file(test::shared_path("cases/report/report-retreat-before-melee/night.vedette"),
                             path);
  const Story story = tell_story(load_recording(path));
  const auto melee = std::ranges::find(story.log, "melee", &ToldEvent::kind);
  ASSERT_EQ(melee->figure("hits"), 8);
  add_to_recording(
      path, {checked_amendment({.event = melee->number, .hits = 2}, load_recording(path), Audience::kUmpire)
                 .entry});
  EXPECT_THAT(whole_text(write_account(tell_story(load_recording(path)))),
              Not(contains_pattern("apparently|probably|it seems")));
}

}  // namespace
}  // namespace vedette
