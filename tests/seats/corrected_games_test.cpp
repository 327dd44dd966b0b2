// Random games, corrected at random through the routes that the pages use.

#include <gmock/gmock.h>

#include "files/json_build.h"
#include "files/roster/zip.h"
#include "model/error.h"
#include "model/words.h"
#include "report/exports/exports.h"
#include "report/exports/html_report.h"
#include "server/site/report_routes.h"
#include "tests/seats/random_play.h"
#include "tests/support/pattern.h"

namespace vedette::test {
namespace {

/// A game that has been played, and its report as the guide serves it next day.
class CorrectedEvening {
 public:
  using Query = std::map<std::string, std::string>;

  CorrectedEvening(const std::string& rules, unsigned seed) : game(rules), play(seed) {
    const std::vector<std::string> red{"b1", "b2", "b3"};
    const std::vector<std::string> white{"f1", "f2", "f3"};
    for (int step = 0; step < 70; ++step) {
      const bool is_red = play.below(2) == 0;
      const int choice = play.below(12);
      if (choice < 2) {
        play.move(game, play.any_of(is_red ? red : white));
        game.let_pass(4);
      } else if (choice == 2) {
        game.send(french(), play.request(game.battle().view(french()), {"fh"}, red, true));
      } else if (choice == 3 && play.below(3) == 0) {
        game.send(umpire_seat(), play.undo_from(game.battle().log_for(umpire_seat(), 6)));
      } else if (choice < 7) {
        game.send(umpire_seat(),
                  fmt::format(R"("command": "{}", "unit": "{}", "target": "{}", "hits": {}{})",
                              choice == 4 ? "melee" : "fire", play.any_of(is_red ? red : white),
                              play.any_of(is_red ? white : red), play.below(5),
                              choice == 4 ? fmt::format(R"(, "target_hits": {})", play.below(4)) : ""));
      } else {
        game.send(umpire_seat(),
                  play.request(game.battle().view({}), is_red ? red : white, is_red ? white : red));
      }
    }
    game.save();
  }

  std::string ask(const std::string& method, const std::string& path, const Seat& seat, Query query,
                  const std::string& body = "") {
    const auto route = std::ranges::find_if(
        routes_, [&](const Route& each) { return each.method == method && each.path == path; });
    query.emplace("id", std::to_string(++requests_));
    return route->answer({seat, query, body}).body;
  }

  Json items(const Seat& seat = umpire_seat()) {
    return Json::parse(ask("GET", "/r/contents", seat, {})).at("items");
  }
  Story story() const { return tell_story(load_recording(game.recording())); }

  /// Returns false if it is refused.
  bool amend(Json about, const Json& changes, const Seat& seat = umpire_seat()) {
    about.update(changes);
    try {
      ask("POST", "/r/amend", seat, {}, json_line(about));
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  /// Half the time it is one with numbers.
  Json any_event() {
    const bool wants_numbers = play.below(2) == 0;
    std::vector<Json> events;
    for (const Json& item : items()) {
      if (item["about"].contains("event") && (!wants_numbers || item.contains("numbers")))
        events.push_back(item);
    }
    return play.any_of(events);
  }

  Json any_change_to(const Json& item) {
    const int choice = play.below(6);
    if (item.contains("numbers") && choice < 3)
      return {{play.any_of(item["numbers"])["key"], play.below(13)}};
    if (choice == 3) return {{"to_turn", play.below(story().turns.size())}};
    return choice == 0 ? Json{{"text", "So it went."}} : Json{{"strike", true}};
  }

  ClubGame game;
  RandomPlay play;

 private:
  Routes routes_ =
      report_routes({"/r", Privilege::kPlayer, [this](const WebRequest&) { return game.recording(); }});
  int requests_ = 0;
};

void expect_words_to_agree(const Story& story, const ToldEvent& event) {
  if (event.reworded || event.detail_or("guessed", false)) return;
  if (event.kind == "volley") {
    EXPECT_THAT(event.text, testing::HasSubstr(counted(std::lround(event.figure("hits")), "hit")));
  } else if (event.kind == "melee") {
    EXPECT_THAT(event.text,
                testing::HasSubstr(fmt::format("{} to {}", counted(std::lround(event.figure("hits")), "hit"),
                                               event.figure("target_hits"))));
  } else if (event.kind == "casualty") {
    EXPECT_THAT(event.text, testing::HasSubstr(
                                counted(std::abs(std::lround(event.figure("lost"))),
                                        story.scenario.counts_hits(*event.unit_index) ? "hit" : "figure")));
  }
}

/// What the events say was lost is what the state, from which the tables come, has lost.
void expect_losses_to_add_up(const Story& story) {
  const GameState start = opening_state(story.scenario);
  std::vector<int> lost(start.units.size());
  std::vector<bool> is_gone(start.units.size());
  for (const Turn& turn : story.turns) {
    for (const ToldEvent& event : turn.events) {
      expect_words_to_agree(story, event);
      if (event.kind == "casualty") lost[*event.unit_index] += event.detail_or("lost", 0);
      if (event.kind == "unit_lost") is_gone[*event.unit_index] = true;
    }
  }
  for (std::size_t unit = 0; unit < lost.size(); ++unit) {
    const UnitState& end = story.end().state.units[unit];
    EXPECT_EQ(start.units[unit].figures - end.figures + end.hits, lost[unit]) << story.unit(unit).name;
    EXPECT_EQ(end.status == UnitStatus::kLost, is_gone[unit]) << story.unit(unit).name;
  }
}

/// Of the volleys, melees and rolls that still count.
std::map<int, std::string> results_in(const Story& story) {
  std::map<int, std::string> results;
  for (const ToldEvent& event : story.log) {
    if (event.counts && (event.kind == "volley" || event.kind == "melee" || event.kind == "roll"))
      results[event.number] = event.history.vedettes_text;
  }
  return results;
}

TEST(CorrectedGames, AddUpAfterAnyCorrectionsAndAreAsTheyWereOnceThoseAreTakenBack) {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    CorrectedEvening evening(kRuleSets[seed % kRuleSets.size()], seed);
    const std::string first = report_html(evening.story()) + export_text(evening.story(), "json");
    std::vector<Json> corrected;
    while (corrected.size() < 8) {
      const Json item = evening.any_event();
      const Json change = evening.any_change_to(item);
      SCOPED_TRACE(json_line(item) + json_line(change));
      if (evening.amend(item["about"], change)) corrected.push_back(item["about"]);
      ASSERT_NO_FATAL_FAILURE(expect_losses_to_add_up(evening.story()));
    }
    EXPECT_FALSE(report_html(evening.story()) + export_text(evening.story(), "json") == first);
    for (const Json& about : corrected) ASSERT_TRUE(evening.amend(about, {{"restore", true}}));
    EXPECT_TRUE(report_html(evening.story()) + export_text(evening.story(), "json") == first);
  }
}

TEST(CorrectedGames, LeavingAnythingOutGivesNothingElseAnotherResult) {
  for (unsigned seed = 11; seed <= 14; ++seed) {
    CorrectedEvening evening(kRuleSets[seed % kRuleSets.size()], seed);
    const std::map<int, std::string> recorded = results_in(evening.story());
    ASSERT_GT(recorded.size(), 10U);
    for (int count = 0; count < 6; ++count) {
      evening.amend(evening.any_event()["about"], {{"strike", true}});
      EXPECT_THAT(results_in(evening.story()), testing::IsSubsetOf(recorded)) << seed;
    }
  }
}

TEST(CorrectedGames, ASeatNeitherSeesNorChangesWhatIsHiddenFromIt) {
  CorrectedEvening evening("one-brain-cell", 3);
  const std::string id =
      evening.game.enter(french(), R"("command": "note", "unit": "fh", "text": "Lying low.")");
  evening.game.save();
  const auto page = [&] { return evening.ask("GET", "/r/contents", british(), {{"page", "1"}}); };
  const std::string before = page();
  EXPECT_THAT(before, testing::Not(test::contains_pattern("Ambushers|Lying low")));

  EXPECT_FALSE(evening.amend({{"of", id}}, {{"strike", true}}, british()));
  ASSERT_TRUE(evening.amend({{"of", id}}, {{"text", "Lying lower."}}));
  ASSERT_TRUE(evening.amend({{"turn", 1}}, {{"text", "The Ambushers wait."}, {"secret", true}}));
  EXPECT_TRUE(page() == before);
  EXPECT_THAT(input_error_of([&] {
                evening.ask("GET", "/r", british(), {{"secrets", "1"}});
              }),
              testing::HasSubstr("Only the umpire"));
  EXPECT_THAT(evening.ask("GET", "/r", umpire_seat(), {}), testing::HasSubstr("Lying lower."));
  EXPECT_THAT(evening.ask("GET", "/r", umpire_seat(), {{"secrets", "0"}}),
              testing::Not(testing::HasSubstr("Ambushers")));
}

TEST(CorrectedGames, AChangeThatIsSentTwiceIsMadeOnceAndTheGameCarriesOn) {
  CorrectedEvening evening("one-brain-cell", 4);
  const GameState state = evening.game.battle().state();
  for (int time = 0; time < 2; ++time)
    evening.ask("POST", "/r/amend", players(), {{"id", "once"}}, R"({"turn": 1, "add_note": "Tea."})");
  EXPECT_EQ(evening.story().amendments.notes.size(), 1U);
  evening.game.restart();
  EXPECT_TRUE(evening.game.battle().state() == state);
}

TEST(CorrectedGames, APostComesWithItsPicturesInOneZip) {
  CorrectedEvening evening("one-brain-cell", 5);
  const std::string bytes = evening.ask("GET", "/r", players(), {{"as", "md"}});
  ZipFile zip(bytes, "the zip");
  const std::string post = zip.read("report.md");
  int pictures = 0;
  for (auto at = post.find("]("); at != std::string::npos; at = post.find("](", at + 1), ++pictures)
    EXPECT_TRUE(zip.has(post.substr(at + 2, post.find(')', at) - at - 2)));
  EXPECT_GT(pictures, 1);
  EXPECT_THAT(input_error_of([&] {
                evening.ask("GET", "/r", players(), {{"as", "pdf"}});
              }),
              testing::HasSubstr("ask for one of html"));
}

}  // namespace
}  // namespace vedette::test
