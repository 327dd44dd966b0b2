// The log of a battle, and taking back what is in it.

#include <fmt/format.h>

#include "store/recorded_actions.h"
#include "tests/battle/requests.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"
#include "wire/rules_json.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

Tabletop firefight() { return std::move(Tabletop("one-brain-cell").facing("regulars", "regulars", 200)); }

Request request(const std::string& json) { return read_request(JsonNode::parse(json, "request")); }

/// A new battle that has taken in another's actions from the entries that record them.
Battle restored(Battle& battle, const Scenario& scenario) {
  std::vector<Entry> entries;
  for (const Action& action : battle.take_actions())
    std::ranges::move(entries_of(scenario, action), std::back_inserter(entries));
  Battle again(scenario);
  for (RecordedAction& each : read_actions(scenario, entries)) again.restore(std::move(each.action));
  return again;
}

TEST(Log, ARepeatedIdIsAppliedOnce) {
  Tabletop table = firefight();
  const Request losses = request(R"({"id": "x", "command": "casualties", "unit": "a", "hits": 2})");
  EXPECT_FALSE(insist(table.battle(), losses).is_repeated);
  EXPECT_TRUE(insist(table.battle(), losses).is_repeated);
  EXPECT_EQ(table.state("a").figures, 10);
}

TEST(Undo, TakesBackTheSendersLastCommandAndLeavesTheCamerasMoves) {
  Tabletop table = firefight();
  table.send("fire unit=a target=b hits=3");
  table.move("b", {0, 30});
  EXPECT_THAT(table.send("undo"), HasSubstr("Taken back: a fired at b"));
  EXPECT_EQ(table.state("b").figures, 12);
  EXPECT_EQ(table.state("a").mark("has_fired"), 0);
  EXPECT_EQ(table.state("b").mark("moved"), 1);
  table.send("undo of=2");
  EXPECT_EQ(table.game(), opening_state(table.scenario()));
}

TEST(Undo, WaitsToBeAgreedWhenALaterCommandRestsOnIt) {
  Tabletop table = firefight();
  table.send("casualties unit=a hits=3");
  table.send("fire unit=a target=b rolls=[6,6,6]");
  const GameState before = table.game();
  const Reply reply =
      table.battle().submit(request(R"({"id": "u", "command": "undo", "of": "1"})"), umpire_seat());
  EXPECT_THAT(reply.refusal, HasSubstr("would be taken back too: a fired at b"));
  EXPECT_THAT(reply.would_undo, ElementsAre(Field(&NamedAction::id, "1"), Field(&NamedAction::id, "2")));
  EXPECT_EQ(table.game(), before);
  insist(table.battle(), request(R"({"id": "u", "command": "undo", "of": "1", "agreed": true})"));
  EXPECT_EQ(table.game(), opening_state(table.scenario()));
}

TEST(Undo, ReachesACommandOfAnyAgeInALongGame) {
  Tabletop table("one-brain-cell");
  table.facing("regulars figures=1000", "regulars", 200);
  int figures = 1000;
  for (int count = 0; count < 400; ++count) {
    table.send(fmt::format("casualties id=loss{} unit=a hits={}", count, 1 + count % 2));
    figures -= 1 + count % 2;
    if (count % 13 != 12) continue;
    // Early, middling and recent ones in turn, and none twice.
    const int undone = count % 3 == 0 ? count / 13 : count % 3 == 1 ? count / 26 * 13 + 11 : count;
    table.send(fmt::format("undo of=loss{}", undone));
    figures += 1 + undone % 2;
    ASSERT_EQ(table.state("a").figures, figures) << count;
  }
}

TEST(Log, ReplaysToTheSameStateFromItsTextAndTheSavedRules) {
  Tabletop table("one-brain-cell");
  table.facing("regulars figures=60", "regulars figures=900", 200);
  for (int turn = 0; turn < 20; ++turn) {
    table.move("a", {1.0 / 3, 2}, 0.1);
    table.send("fire unit=a target=b seed=" + std::to_string(turn));
    table.send("casualties id=slip" + std::to_string(turn) + " unit=a hits=1");
    table.send("next_turn");
  }
  table.send("set unit=b values.formation=column values.moved=true");
  const int figures = table.state("a").figures;
  table.send("undo");
  table.send("undo of=slip19");
  EXPECT_EQ(table.state("a").figures, figures + 1);

  const Scenario reopened = Scenario::reopen(table.scenario().game(), table.scenario().saved_rules());
  for (const auto& [resumed, how] :
       std::array{std::pair(restored(table.battle(), reopened), "restored"),
                  std::pair(judged_again(table.battle(), reopened), "judged again")}) {
    EXPECT_EQ(resumed.state(), table.game()) << how;
    EXPECT_EQ(resumed.log().table(), table.battle().log().table()) << how;
  }
}

TEST(Undo, ThatNamesAHiddenTargetIsSecret) {
  Tabletop table = firefight();
  table.send("declare unit=a target=b");
  table.send("undo");
  EXPECT_FALSE(table.events().front().secret);

  Tabletop ambush("one-brain-cell");
  ambush.facing("regulars", "regulars hidden", 200).send("declare unit=a target=b");
  const auto declared = [&](const Seat& seat) {
    return state_json(ambush.scenario(), ambush.battle().view(seat).state)["units"][0]["declared_target"];
  };
  EXPECT_TRUE(declared({Role::kPlayers}).is_null());
  EXPECT_EQ(declared(umpire_seat()).get<std::string>(), "b");
  EXPECT_THAT(ambush.send("undo"), HasSubstr("a will fire at b"));
  EXPECT_TRUE(ambush.events().front().secret);
}

}  // namespace
}  // namespace vedette::test
