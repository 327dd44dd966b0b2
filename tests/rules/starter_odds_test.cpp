// The odds of each starter set, against every way that its dice can fall.

#include <functional>
#include <map>

#include <gmock/gmock.h>

#include "model/error.h"
#include "rules/play/apply_command.h"
#include "tests/rules/tabletop.h"
#include "tests/support/pattern.h"

namespace vedette::test {
namespace {

using Visit = std::function<void(const Step&, double chance)>;

/// Enters faces one at a time until the command takes them, and so visits every whole throw.
void throw_every_way(Tabletop& table, const Command& command, std::vector<int> Command::*faces, int sides,
                     double chance, const Visit& visit) {
  try {
    visit(apply_command(table.scenario(), table.game(), table.stands(), command), chance);
  } catch (const InputError& error) {
    ASSERT_THAT(std::string(error.what()), test::contains_pattern("^(Too few|No) dice were entered"));
    for (int face = 1; face <= sides; ++face) {
      Command longer = command;
      (longer.*faces).push_back(face);
      throw_every_way(table, longer, faces, sides, chance / sides, visit);
    }
  }
}

const Distribution& distribution(const Odds& odds, const std::string& name) {
  return std::ranges::find(odds.distributions, name, [](const auto& each) { return each.first; })->second;
}

void expect_every_throw_to_agree(Tabletop table, CommandKind kind, int sides) {
  const Odds odds = table.odds(kind == CommandKind::kFire ? "fire" : "melee", "a", "b");
  ASSERT_TRUE(odds.possible) << odds.summary;
  Command command{.id = "x", .kind = kind, .unit = "a", .target = "b"};
  if (kind == CommandKind::kMelee) command.target_hits = 0;
  std::map<int, double> chances;
  throw_every_way(table, command, &Command::rolls, sides, 1, [&](const Step& step, double chance) {
    chances[static_cast<int>(step.events.front().figure("hits"))] += chance;
  });
  ASSERT_GT(chances.size(), 1U);
  const Distribution& hits = distribution(odds, "hits");
  for (int each = 0; each <= std::max(hits.most(), chances.rbegin()->first); ++each)
    EXPECT_NEAR(hits.chance(each), chances[each], 1e-12) << each << " hits";
  EXPECT_NEAR(figure(odds, "expected_hits"), hits.mean(), 1e-12);
  if (kind == CommandKind::kFire) {
    EXPECT_NEAR(table.answers().expected_hits, hits.mean(), 1e-12);
  }
}

Tabletop squads(const std::string& a, const std::string& b, double gap_mm = 100) {
  return std::move(Tabletop("starter-hit-and-save").facing(a, b, gap_mm));
}

TEST(StarterOdds, HitAndSave) {
  expect_every_throw_to_agree(squads("veterans figures=1", "troopers"), CommandKind::kFire, 6);
  expect_every_throw_to_agree(squads("marksmen figures=1", "veterans", 500), CommandKind::kFire, 6);
  expect_every_throw_to_agree(squads("raiders figures=1 weapon=repeater stats.shots=1", "raiders"),
                              CommandKind::kFire, 6);
  expect_every_throw_to_agree(squads("raiders figures=1 weapon=cannon stats.shots=1", "strider"),
                              CommandKind::kFire, 6);
  Tabletop charged = squads("veterans figures=2", "raiders", 0);
  charged.send("declare unit=b target=a name=charge");
  EXPECT_NEAR(figure(charged.odds("melee", "a", "b"), "expected_hits"), 2 * 4 / 6.0 * 4 / 6, 1e-12);
  // Raiders who charge hit on 3, wound veterans on 5 with a second chance, and meet a save of 3.
  EXPECT_NEAR(figure(squads("raiders figures=1", "veterans", 0).odds("melee", "a", "b"), "expected_hits"),
              3 * 4 / 6.0 * 5 / 9 * 2 / 6, 1e-12);
}

TEST(StarterOdds, HitAndSaveByHand) {
  // A veteran hits on 3, and rolls a 1 again: 4/6 + 1/6 x 4/6. He wounds on 3, and the trooper saves on 5.
  EXPECT_NEAR(squads("veterans figures=1", "troopers").answers().expected_hits, 7 / 9.0 * 4 / 6 * 4 / 6,
              1e-12);
  // At far range a marksman hits on 4. His 6 needs no wound; the rest wound on 4. The save of 3 is pierced
  // to 4.
  EXPECT_NEAR(squads("marksmen figures=1 moved", "veterans", 500).answers().expected_hits,
              (1 / 6.0 + 2 / 6.0 / 2) / 2, 1e-12);
  // Seven carbines, and a repeater whose three shots count a 6 twice. Raiders have no save.
  EXPECT_NEAR(squads("troopers", "raiders").answers().expected_hits, (7 * 3 / 6.0 + 3 * 4 / 6.0) * 4 / 6,
              1e-12);
  // Two shots of a cannon, which wound on 3, leave a save of 5, and do three hits each.
  EXPECT_NEAR(squads("strider", "strider").answers().expected_hits, 2 * 0.5 * 4 / 6 * 4 / 6 * 3, 1e-12);
}

TEST(StarterOdds, Ranks) {
  const auto blocks = [](const std::string& a, double gap_mm) {
    return std::move(Tabletop("starter-ranks").facing(a, "guards", gap_mm));
  };
  expect_every_throw_to_agree(blocks("archers stats.volley=2", 300), CommandKind::kFire, 6);
  expect_every_throw_to_agree(blocks("riders stats.blows=2", 0), CommandKind::kMelee, 6);
  // Riders hit on 3, and the guards' 4 is one worse against their charge.
  EXPECT_NEAR(figure(blocks("riders", 0).odds("melee", "a", "b"), "expected_hits"), 8 * 4 / 6.0 * 4 / 6,
              1e-9);
}

TEST(StarterOdds, Skirmish) {
  Tabletop table("starter-skirmish");
  table.unit("a", "irregulars figures=2", {{500, 200}, 90}, 2).unit("b", "section", {{590, 440}, 270});
  // The nearer figure is at close range, and the other at far.
  EXPECT_NEAR(table.answers().expected_hits, (0.4 + 0.3) * 0.6, 1e-12);
  expect_every_throw_to_agree(std::move(table), CommandKind::kFire, 10);
}

TEST(StarterOdds, Ships) {
  Tabletop table("starter-ships");
  table.unit("a", "sloop", {{500, 200}, 0}).unit("b", "frigate", {{500, 330}, 90});
  // Four guns rake a stern, and so hit on 2; a 6 counts twice.
  EXPECT_NEAR(table.answers().expected_hits, 4 * 1.0, 1e-12);
  expect_every_throw_to_agree(std::move(table), CommandKind::kFire, 6);
}

TEST(StarterOdds, Elements) {
  for (const auto& [kind, a, b, gap_mm] : {std::tuple(CommandKind::kMelee, "shieldwall", "warriors", 0),
                                           {CommandKind::kMelee, "shieldwall", "slingers", 0},
                                           {CommandKind::kFire, "archers", "outriders", 100}}) {
    SCOPED_TRACE(b);
    Tabletop table("starter-elements");
    const Odds odds =
        table.facing(a, b, gap_mm).odds(kind == CommandKind::kFire ? "fire" : "melee", "a", "b");
    std::map<std::string, double> chances;
    double wins = 0;
    for (int faces = 0; faces < 64; ++faces) {
      const Command command{.id = "x",
                            .kind = kind,
                            .unit = "a",
                            .target = "b",
                            .rolls = {faces % 8 + 1},
                            .target_rolls = {faces / 8 + 1}};
      const std::vector<Event> events =
          apply_command(table.scenario(), table.game(), table.stands(), command).events;
      wins += events.front().figure("score") > events.front().figure("against") ? 1 / 64.0 : 0;
      for (const Event& event : events) {
        EXPECT_NE(event.kind, "casualty");
        if (!event.word("rule").empty()) chances[event.unit + ":" + event.word("rule")] += 1 / 64.0;
      }
    }
    EXPECT_NEAR(figure(odds, "win_chance"), wins, 1e-12);
    EXPECT_EQ(odds.then.size(), chances.size());
    for (const Odds::Chance& each : odds.then)
      EXPECT_NEAR(each.chance, chances[each.name], 1e-12) << each.name;
  }
  // D8+6 is at least twice D8+5 with a 6, 7 or 8 against a 1, and with an 8 against a 2.
  Tabletop table("starter-elements");
  EXPECT_NEAR(figure(table.facing("shieldwall", "warriors", 0).odds("melee", "a", "b"), "b:doubled"),
              4 / 64.0, 1e-12);
}

}  // namespace
}  // namespace vedette::test
