// The guesses that end a turn, and what the players make of them.

#include <fmt/format.h>

#include "report/story/tallies.h"
#include "rules/book/rule_set.h"
#include "tests/seats/club_game.h"

namespace vedette {
namespace {

using test::british;
using test::ClubGame;
using test::french;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::size_t kBuffs = 0;
constexpr std::size_t kBearn = 4;
constexpr const char* kNextTurn = R"("command": "next_turn")";
constexpr const char* kBuffsBeatBearn = R"("command": "settle", "turn": 1, "facts": [
    {"command": "melee", "unit": "b1", "target": "f1", "hits": 3, "target_hits": 1, "outcome": "won"},
    {"command": "roll", "name": "morale", "unit": "f1", "outcome": "routs"}])";

void march(ClubGame& game, const std::string& unit, double north_mm) {
  game.shift(unit, {0, north_mm});
  game.let_pass(5);
}

void charge_and_drive_back(ClubGame& game, double back_mm) {
  march(game, "b1", 239 - game.scenario().game().units[kBuffs].stands[0].depth_mm);
  march(game, "f1", back_mm);
}

Story story_of(ClubGame& game, Audience audience = Audience::kUmpire) {
  game.save();
  return tell_story(load_recording(game.recording()), audience);
}

/// Each as "kind unit", with a question mark if it is a guess.
std::vector<std::string> outline_of(const Turn& turn) {
  std::vector<std::string> lines;
  for (const ToldEvent& event : turn.events) {
    if (event.unit.empty() || event.kind == "warning" || event.kind == "reminder" ||
        event.kind == "consequence" || event.kind == "reveal")
      continue;
    lines.push_back(event.kind + " " + event.unit + (event.detail_or("guessed", false) ? "?" : ""));
  }
  return lines;
}

TEST(Settling, ContactIsAMeleeAndTheUnitThatRunsHasLostItAndRouted) {
  ClubGame game;
  EXPECT_TRUE(game.battle().guess(1).is_quiet());
  charge_and_drive_back(game, 330);
  const TurnGuess guess = game.battle().guess(1);
  ASSERT_EQ(guess.melees.size(), 1U);
  EXPECT_THAT(guess.melees[0].units, ElementsAre(kBuffs, kBearn));
  EXPECT_EQ(guess.melees[0].result, "won");
  EXPECT_EQ(guess.units[kBearn].fate, UnitFate::kRouted);
  const Story story = story_of(game);
  EXPECT_THAT(outline_of(story.turns[1]), ElementsAre("move b1", "melee b1?", "roll f1?", "move f1"));
  EXPECT_EQ(story.end().state.units[kBearn].morale, "routed");
  EXPECT_EQ(story.end().state.units[kBearn].figures, 12);
  EXPECT_EQ(game.unit("f1").morale, "steady");
}

TEST(Settling, AMeleeThatWasEnteredIsNotGuessed) {
  ClubGame game;
  charge_and_drive_back(game, 0);
  game.enter(british(), R"("command": "melee", "unit": "b1", "target": "f1", "hits": 2, "target_hits": 0)");
  game.enter(french(), R"("command": "roll", "name": "morale", "unit": "f1", "outcome": "falls-back")");
  march(game, "f1", 330);
  EXPECT_TRUE(game.battle().guess(1).is_quiet());
  EXPECT_THAT(outline_of(story_of(game).turns[1]), Not(Contains(HasSubstr("?"))));
}

TEST(Settling, AStandThatLeavesIsLostOnceToTheEnemyInFront) {
  ClubGame game;
  march(game, "b1", 30);
  game.take_off(9);
  game.let_pass(8);
  game.enter(british(), kNextTurn);
  const UnitGuess hurt = game.battle().guess(1).units[kBearn];
  EXPECT_EQ(hurt.figures_gone, 6);
  ASSERT_THAT(hurt.shooters, Not(IsEmpty()));
  EXPECT_EQ(hurt.shooters[0], kBuffs);
  march(game, "b2", 30);
  EXPECT_FALSE(game.battle().guess(2).units[kBearn].has_loss());
  Story story = story_of(game);
  EXPECT_THAT(outline_of(story.turns[1]), ElementsAre("move b1", "volley b1?", "casualty f1?"));
  EXPECT_EQ(story.end().state.units[kBearn].figures, 6);

  game.enter(french(), R"("command": "settle", "turn": 1, "markers_lost": [9], "facts": [
      {"command": "fire", "unit": "b1", "target": "f1", "hits": 6}])");
  EXPECT_EQ(game.unit("f1").figures, 6);
  EXPECT_THAT(game.battle().view(french()).missing, IsEmpty());
  story = story_of(game);
  EXPECT_THAT(outline_of(story.turns[1]), ElementsAre("move b1", "volley b1", "casualty f1"));
  for (const int turn : {1, 2}) EXPECT_EQ(story.turns[turn].end.state.units[kBearn].figures, 6);
}

TEST(Settling, CreditsAShooterWithAStandThatWasLiftedBeforeTheSheet) {
  ClubGame game;
  march(game, "b1", 30);
  game.take_off(9);
  game.let_pass(8);
  game.enter(french(), R"("command": "stand_lost", "marker": 9)");
  game.enter(french(), R"("command": "settle", "turn": 1, "facts": [
      {"command": "fire", "unit": "b1", "target": "f1", "hits": 1}])");
  ASSERT_EQ(game.unit("f1").figures, 5);
  const ReportTable table = orders_of_battle(story_of(game)).at(0);
  const auto column = std::ranges::find(table.headings, "Hits scored") - table.headings.begin();
  EXPECT_EQ(table.rows.at(0).at(column), "7");
}

TEST(Settling, AStandThatComesBackWasNoLoss) {
  ClubGame game;
  march(game, "b1", 30);
  game.take_off(9);
  game.let_pass(8);
  game.enter(british(), kNextTurn);
  game.put_back(9);
  march(game, "b2", 30);
  EXPECT_FALSE(game.battle().guess(1).units[kBearn].has_loss());
  EXPECT_THAT(outline_of(story_of(game).turns[1]), ElementsAre("move b1"));
}

TEST(Settling, UnderEverySetItIsToldWhereItHappenedOwesNothingAndOutlastsARestart) {
  for (const char* rules :
       {"none", "one-brain-cell", "awi-1812", "macduff-2012", "model-major-general", "starter-elements",
        "starter-hit-and-save", "starter-ranks", "starter-ships", "starter-skirmish"}) {
    SCOPED_TRACE(rules);
    ClubGame game(rules);
    charge_and_drive_back(game, 80);
    game.enter(british(), kNextTurn);
    game.restart();
    EXPECT_FALSE(game.battle().guess(1).is_quiet());
    const GameState before = game.battle().state();
    game.enter(british(), kBuffsBeatBearn);
    for (const UnitState& unit : game.battle().state().units)
      EXPECT_TRUE(unit.rolls_due.empty() && !unit.must_move);
    EXPECT_TRUE(game.unit("f1").morale == "routed" || game.unit("f1").status == UnitStatus::kLost);
    const GameState after = game.battle().state();
    game.restart();
    EXPECT_EQ(game.battle().state(), after);
    EXPECT_TRUE(game.battle().guess(1).is_quiet());

    const Story story = story_of(game);
    const std::vector<std::string> told = outline_of(story.turns[1]);
    EXPECT_THAT(std::vector(told.begin(), told.begin() + 2), ElementsAre("move b1", "melee b1"));
    EXPECT_EQ(told.back(), "move f1");
    EXPECT_THAT(story.throws, IsEmpty());
    const UnitState& bearn = story.turns[1].end.state.units[kBearn];
    EXPECT_EQ(bearn.figures - bearn.hits, 9);

    game.enter(british(), R"("command": "undo")");
    EXPECT_EQ(game.battle().state(), before);
    EXPECT_FALSE(game.battle().guess(1).is_quiet());
  }
}

TEST(Settling, TwoWhoConfirmAtOnceAreHeardOnce) {
  ClubGame game;
  charge_and_drive_back(game, 80);
  const std::string after = fmt::format(R"(, "after": "{}")", game.battle().view(french()).version);
  game.enter(british(), kBuffsBeatBearn + after);
  for (const std::string& more : {after, std::string(), after + R"(, "agreed": true)"})
    EXPECT_TRUE(game.send(french(), kBuffsBeatBearn + more).is_stale);
  EXPECT_EQ(game.unit("f1").figures, 9);
  game.enter(french(), R"("command": "settle", "turn": 1, "agreed": true, "facts": [
      {"command": "casualties", "unit": "b2", "hits": 2}])");
  EXPECT_EQ(game.unit("b2").figures, 22);
  game.enter(french(), kNextTurn);
  EXPECT_THAT(game.log_of(french()), Not(Contains(HasSubstr("was due"))));
}

TEST(Settling, OneFactThatIsRefusedLeavesAllOut) {
  ClubGame game;
  const GameState before = game.battle().state();
  const auto refusal_of = [&](const Seat& seat, const std::string& fact,
                              const std::string& more = R"("turn": 1)") {
    return game
        .send(seat, fmt::format(R"("command": "settle", {}, "facts": [
        {{"command": "casualties", "unit": "b1", "hits": 1}}, {}])",
                                more, fact))
        .refusal;
  };
  const std::string loss = R"({"command": "casualties", "unit": "f1", "hits": 1})";
  EXPECT_THAT(refusal_of({}, loss), HasSubstr("may only look"));
  EXPECT_THAT(refusal_of(british(), loss, R"("turn": 2)"), HasSubstr("It is turn 1"));
  EXPECT_THAT(refusal_of(british(), loss, R"("turn": 1, "markers_lost": [7])"), HasSubstr("did not leave"));
  EXPECT_THAT(refusal_of(british(), loss + "," + loss), HasSubstr("twice"));
  EXPECT_THAT(refusal_of(british(), R"({"command": "casualties", "unit": "fh", "hits": 1})"),
              HasSubstr("no unit"));
  EXPECT_THAT(refusal_of(british(), R"({"command": "melee", "unit": "b1", "target": "b2"})"),
              HasSubstr("no enemy"));
  EXPECT_THAT(
      refusal_of(british(), R"({"command": "roll", "name": "morale", "unit": "f2", "outcome": "routs"})"),
      HasSubstr("not yours"));
  EXPECT_THAT(
      refusal_of(british(), R"({"command": "roll", "name": "morale", "unit": "b2", "outcome": "sulks"})"),
      HasSubstr("cannot be"));
  EXPECT_EQ(game.battle().state(), before);
}

TEST(Settling, AHiddenUnitIsInNoGuessAndItsLossesStaySecret) {
  ClubGame game;
  march(game, "b1", 30);
  game.take_off(7);
  march(game, "fh", 60);
  game.let_pass(40);
  const TurnGuess guess = game.battle().guess(1);
  const std::size_t hidden = game.scenario().unit_index("fh");
  EXPECT_FALSE(guess.units[hidden].has_loss());
  for (const UnitGuess& unit : guess.units) EXPECT_THAT(unit.shooters, Not(Contains(hidden)));
  game.enter(
      french(),
      R"("command": "settle", "turn": 1, "facts": [{"command": "casualties", "unit": "fh", "hits": 2}])");
  EXPECT_THAT(game.log_of(french()), Contains(HasSubstr("Ambushers lost 2")));
  EXPECT_THAT(outline_of(story_of(game, Audience::kPlayers).turns[1]), ElementsAre("move b1"));
  game.enter(french(), R"("command": "undo")");
  for (const HeardEvent& heard : game.battle().log_for(british(), 100))
    EXPECT_THAT(heard.event.text + heard.event.command,
                Not(testing::AnyOf(HasSubstr("Ambushers"), HasSubstr("fh"))));
}

TEST(Deploying, ShufflesBeforeThePlayersSayThatTheyAreDeployingAreNoMoves) {
  ClubGame game;
  march(game, "b1", -40);
  march(game, "f2", 40);
  game.enter(british(), R"("command": "stage", "stage": "deploying")");
  EXPECT_THAT(game.unit("b1").moves, IsEmpty());
  game.enter(british(), R"("command": "stage", "stage": "playing")");
  march(game, "b1", 60);
  EXPECT_EQ(game.battle().state().turn, 1);
  const Story story = story_of(game);
  EXPECT_THAT(outline_of(story.turns[1]), ElementsAre("move b1"));
  EXPECT_NEAR(story.opening().units[kBuffs].centre_mm.y, 440, 1);
}

}  // namespace
}  // namespace vedette
