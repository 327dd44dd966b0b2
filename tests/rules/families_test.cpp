// The mechanisms that other families of rules need, as the starter sets use them.

#include <fmt/format.h>

#include "battle/view/measured_view.h"
#include "files/game_file.h"
#include "files/poses_json.h"
#include "rules/book/rule_files.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/survey.h"
#include "rules/play/worked_example.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string house(const ScratchFolder& folder, const std::string& base, const std::string& members) {
  return folder.write("house.json", fmt::format("{{\"extends\": \"{}\",\n{}}}", base, members))
      .generic_string();
}

/// Rules each close call of "a" against "b" the other way, and checks that this gives what it promised.
void expect_rulings_to_keep_their_word(Tabletop& table, std::string_view limit) {
  const Pair pair = table.pair();
  ASSERT_GT(std::ranges::count(pair.close_calls, limit, &CloseCall::limit), 0) << table.why();
  for (const CloseCall& call : pair.close_calls) {
    if (call.limit != limit) continue;
    std::string words = "override unit=a target=b";
    if (call.mount != kWholeUnit)
      words += " name=" + table.measurer().field().unit(pair.from).mounts[call.mount].id;
    for (const auto& [key, value] : ruling_for(pair.answers, call))
      words += fmt::format(" values.{}={}", key, value);
    table.send(words);
    EXPECT_EQ(table.answers().dice, call.otherwise.dice) << words;
    EXPECT_NEAR(table.answers().expected_hits, call.otherwise.expected_hits, 1e-9) << words;
    EXPECT_EQ(table.answers().aspect, call.otherwise.aspect) << words;
    table.send("undo");
  }
}

TEST(Stages, AreEnteredOneAfterAnotherAndToldAsTheyFell) {
  Tabletop table("starter-hit-and-save");
  table.facing("veterans figures=3", "troopers", 100);
  EXPECT_EQ(table.odds("fire", "a", "b").throws.at(0).text,
            "3 dice: to hit 3+ with re-rolls, to wound 3+, save 5+");
  EXPECT_THAT(input_error_of([&] { table.send("fire unit=a target=b rolls=[1,4,6]"); }),
              HasSubstr("then a D6 for each that comes to “To wound”"));
  EXPECT_THAT(table.send("fire unit=a target=b rolls=[1,4,6,3,2,3,5,5,4]"),
              HasSubstr("1 hit (to hit 3, to wound 2, save 1)."));
  EXPECT_EQ(table.state("b").figures, 7);
}

TEST(Stages, MistakesAreRefusedWithTheirLine) {
  const ScratchFolder folder;
  for (const auto& [members, told] :
       {std::pair(R"("shooting": {"natural": {"one": {"faces": [7]}}})", "from 1 to 6"),
        {R"("shooting": {"then": {"save": {"natural": {"one": {"skips": "wound"}}}}})", "only a later stage"},
        {R"("shooting": {"then": {"ward": {"name": "Ward"}}})", R"(give it its "needs")"},
        {R"("shooting": {"natural": {"x": {"faces": 6, "why": "x"}}})", "does nothing"},
        {R"("shooting": {"against": 2})", R"(only for the method "totals")"},
        {R"("types": {"troopers": {"arms": {"x": {"weapon": "canon"}}}})", R"(write "cannon")"}}) {
    EXPECT_THAT(input_error_of([&, typed = members] {
                  Tabletop(house(folder, "starter-hit-and-save", typed)).scenario();
                }),
                AllOf(HasSubstr("line 2"), HasSubstr(told)));
  }
}

TEST(Scores, AreTheHitsUnderFoughtAndAreWarnedOfWhereThereAreNone) {
  const ScratchFolder folder;
  Tabletop table(
      house(folder, "one-brain-cell",
            R"("consequences": {"fought": {"x": {"when": "against >= 2 * score + 1", "why": "is crushed"}},
                          "moved": {"y": {"when": "score > 1", "why": "never"}}})"));
  table.facing("regulars", "regulars", 0);
  EXPECT_THAT(table.scenario().warnings(), ElementsAre(HasSubstr("line 3: no dice have been thrown here")));
  EXPECT_THAT(table.send("melee unit=a target=b hits=3 target_hits=1"),
              AllOf(HasSubstr("b: is crushed"), Not(HasSubstr("a: is crushed"))));
}

TEST(Ranks, QuartersPartAtTheCornersAndGoByTheLeaderPoint) {
  // The front of "b" runs from (470, 400) to (530, 400), and it faces down the table.
  const auto aspect_of_leader_at = [](Vec2 leader) {
    Tabletop table("starter-ranks");
    table.unit("a", "riders", {leader + Vec2{20, 0}, 180}).unit("b", "spears", {{500, 420}, 270});
    return table.answers().aspect;
  };
  EXPECT_EQ(aspect_of_leader_at({629, 300}), Aspect::kFront);
  EXPECT_EQ(aspect_of_leader_at({631, 300}), Aspect::kFlank);
  EXPECT_EQ(aspect_of_leader_at({631, 540}), Aspect::kFlank);
  EXPECT_EQ(aspect_of_leader_at({629, 540}), Aspect::kRear);
}

TEST(Ranks, AChargeThatBeganOnTheLineIsTooCloseToCallUntilItIsRuled) {
  Tabletop table("starter-ranks");
  table.unit("a", "riders", {{649.8, 300}, 180}).unit("b", "spears", {{500, 420}, 270}).sigmas(0.5, 0.1);
  expect_rulings_to_keep_their_word(table, "aspect");
  table.move("a", {-99.8, 120});
  EXPECT_THAT(table.odds("melee", "b", "a").unsure_charge, ElementsAre("a", "b"));
  EXPECT_EQ(figure(table.odds("melee", "a", "b"), "dice"), 8);
  table.send("override unit=a target=b values.aspect=flank");
  EXPECT_THAT(table.odds("melee", "a", "b").too_close, IsEmpty());
  EXPECT_EQ(figure(table.odds("melee", "a", "b"), "dice"), 12);
}

TEST(Ranks, TheArcOpensFromTheCornersAndAChargeRunsFromTheLeader) {
  Tabletop table("starter-ranks");
  // Its front runs from (380, 220) to (620, 220).
  table.unit("a", "archers", {{500, 200}, 90}, 4).unit("b", "spears", {{780, 331}, 270});
  EXPECT_TRUE(table.answers().in_arc);
  EXPECT_LT(table.pair().gap_mm, inches(9));
  EXPECT_EQ(table.answers().charge_chance, 0) << "its corner is near enough, and its leader is not";
  table.stand(5).pose.position_mm.y = 329;
  EXPECT_FALSE(table.answers().in_arc);
}

TEST(Ranks, SightGoesByTheHeightsOfBothUnitsAndOfWhatLiesBetween) {
  const auto shot = [](const std::string& between, const std::string& target, bool on_hill = false) {
    Tabletop table("starter-ranks");
    table.facing("archers", target, 300).unit("a2", between, {{500, 400}, 90}, 3);
    if (on_hill) table.across("hill", 150, 230);
    const Answers answers = table.answers();
    return answers.blocked ? "blocked" : answers.cover ? "screened" : "clear";
  };
  EXPECT_STREQ(shot("spears", "spears"), "blocked");
  EXPECT_STREQ(shot("hounds", "spears"), "screened");
  EXPECT_STREQ(shot("spears", "riders"), "screened");
  EXPECT_STREQ(shot("riders", "giant"), "clear");
  EXPECT_STREQ(shot("riders", "spears", true), "clear");
  EXPECT_STREQ(shot("giant", "spears", true), "blocked");
}

TEST(Elements, EachPairOfALineFightsByItselfWithItsOverlaps) {
  Tabletop table("starter-elements");
  table.facing("shieldwall", "warriors", 1)
      .unit("a2", "archers", {{561, 200}, 90})
      .unit("a3", "archers", {{439, 200}, 90});
  table.unit("b2", "warriors", {{439, 241}, 270}).unit("a4", "shieldwall", {{500, 159}, 90});
  // One for the overlap on the right, none for the friend with its own fight, and one for the second rank.
  EXPECT_THAT(table.melee(), ElementsAre(1, 8, 1, 5));
  EXPECT_EQ(table.odds("melee", "a", "b").throws.size(), 2U);
  EXPECT_THAT(table.send("melee unit=b target=a rolls=[1] target_rolls=[4]"),
              HasSubstr("b: is doubled, and destroyed"));
  EXPECT_EQ(table.state("b").status, UnitStatus::kLost);
  EXPECT_EQ(table.state("a2").mark("fought"), 0);
}

TEST(Elements, OneThatIsFlankedCannotGiveGround) {
  Tabletop table("starter-elements");
  table.facing("warriors", "warriors", 0).unit("a2", "lancers", {{550, 250}, 180});
  EXPECT_THAT(table.melee(), ElementsAre(1, 7, 1, 5));
  EXPECT_THAT(table.send("melee unit=a target=b rolls=[3] target_rolls=[4]"),
              AllOf(HasSubstr("with 10 against 9"), HasSubstr("b: cannot give ground"),
                    Not(HasSubstr("driven back"))));
}

TEST(Elements, AMoveIntoTheZoneAheadOfAnEnemyIsTold) {
  Tabletop table("starter-elements");
  table.facing("warriors", "warriors", 100);
  EXPECT_EQ(table.plan().front_zone_mm, 50);
  EXPECT_THAT(table.move("a", {0, 45}), Not(HasSubstr("zone")));
  EXPECT_THAT(table.move("a", {0, 10}), HasSubstr("ends in an enemy's zone"));
  EXPECT_THAT(table.move("a", {60, 0}), Not(HasSubstr("zone"))) << "it is beside the zone, corner to corner";
}

TEST(Elements, AnOverlapAddsToTheFightAndIsNoFightItself) {
  Tabletop table("starter-elements");
  table.facing("shieldwall", "warriors", 1).unit("a2", "shieldwall", {{561, 200}, 90});
  const Field& field = table.measurer().field();
  EXPECT_EQ(contact_face(field, 0, 1), "front");
  EXPECT_EQ(contact_face(field, 2, 1), "");
  EXPECT_EQ(contact_face(field, 1, 2), "");
  EXPECT_FALSE(enemy_in_contact(field, 2));
  EXPECT_EQ(figure(table.odds("melee", "a", "b"), "modifier"), 6 + 1);
  EXPECT_FALSE(table.odds("melee", "b", "a2").possible);
  EXPECT_THAT(input_error_of([&] { table.send("melee unit=b target=a2 rolls=[8] target_rolls=[1]"); }),
              HasSubstr("they only overlap"));
  EXPECT_EQ(table.state("a2").mark("fought"), 0);
  EXPECT_TRUE(Tabletop("one-brain-cell")
                  .facing("regulars", "regulars", 1)
                  .unit("a2", "regulars", {{561, 200}, 90})
                  .odds("melee", "b", "a2")
                  .possible)
      << "where the rules know no overlaps, any touch is contact";
}

TEST(Elements, EachSideRollsForOrdersOnceATurn) {
  Tabletop table("starter-elements");
  table.facing("archers", "warriors", 100).send("roll name=orders side=Red total=2");
  EXPECT_THAT(input_error_of([&] { table.send("roll name=orders side=Red total=6"); }),
              HasSubstr("has been rolled this turn"));
  table.send("roll name=orders side=Blue total=5");
  EXPECT_EQ(table.game().orders, (std::map<std::string, int>{{"Red", 2}, {"Blue", 5}}));
  EXPECT_THAT(table.why(), HasSubstr(" is in range\n"));
}

Tabletop section_against(const std::string& words, Vec2 target) {
  return std::move(Tabletop("starter-skirmish")
                       .unit("a", words, {{500, 200}, 90}, 6)
                       .unit("b", "irregulars", {target, 270}));
}

TEST(Skirmish, EachFigureHasItsOwnRangeSightAndWeapon) {
  // The figures stand from x = 350 to 650, and the first has the machine gun.
  EXPECT_EQ(section_against("section", {500, 500}).answers().dice, 3 + 5);
  EXPECT_EQ(section_against("section arms.machine-gun=0", {500, 500}).answers().dice, 6);
  EXPECT_EQ(section_against("irregulars arms.machine-gun=2", {500, 500}).answers().dice, 6 + 4);
  Tabletop far = section_against("section", {1080, 200});
  EXPECT_EQ(far.answers().dice, 3 + 3);
  EXPECT_NEAR(far.pair().range_mm, 370, 1e-6);
  EXPECT_THAT(far.why(), HasSubstr("rifle: 3 figures can fire; 2 figures out of range"));

  Tabletop hidden = section_against("section", {500, 500});
  hidden.terrain("building", {{300, 240}, {470, 240}, {470, 260}, {300, 260}});
  EXPECT_EQ(hidden.answers().dice, 4);
  EXPECT_THAT(hidden.why(), HasSubstr("machine gun: 1 figure with no sight of it"));
}

TEST(Skirmish, AWeaponIsLostWithItsFigureAndTheFallenDoNotFire) {
  Tabletop table = section_against("section", {500, 500});
  table.send("casualties unit=a hits=2");
  EXPECT_EQ(table.answers().dice, 3 + 3) << "they have not been lifted yet";
  table.stand(1).state = table.stand(2).state = StandState::kLost;
  EXPECT_EQ(table.answers().dice, 4);
}

TEST(Skirmish, CoverComesFromWhatTheShotCrossesButNotFromWhatItIsFiredOver) {
  const auto with_wall_at = [](double y_mm) {
    return Tabletop("starter-skirmish")
        .facing("lone-hand", "irregulars", 300)
        .across("wall", y_mm)
        .answers()
        .cover;
  };
  EXPECT_TRUE(with_wall_at(380));
  EXPECT_FALSE(with_wall_at(222));
  Tabletop table("starter-skirmish");
  table.facing("lone-hand", "irregulars", 300).unit("b2", "irregulars", {{500, 400}, 270});
  EXPECT_TRUE(table.answers().cover && table.answers().can_fire);
  table.stand(3).pose.position_mm.x = 600;
  EXPECT_FALSE(table.answers().cover);
}

TEST(Skirmish, ARulingOnOneFigureLeavesTheOthersAsMeasured) {
  Tabletop table = section_against("section", {530 + 60 + inches(20) + 0.2, 200});
  expect_rulings_to_keep_their_word(table.sigmas(0.5, 0.1), "range");
  const Pair pair = table.pair();
  EXPECT_THAT(table.measurer().what_to_tape(pair, pair.close_calls.at(0)),
              HasSubstr("For the figure on marker 4"));
}

TEST(Skirmish, AScatteredTeamIsWarned) {
  Tabletop table = section_against("section", {500, 800});
  table.stand(6).pose.position_mm.x += inches(2.4);
  EXPECT_THAT(table.move("a", {0, 20}), Not(HasSubstr("scattered")));
  table.stand(6).pose.position_mm.x += inches(0.2);
  EXPECT_THAT(table.move("a", {0, 20}), HasSubstr("is scattered"));
}

TEST(Skirmish, ATemplateFallsWhereItCoversMostAndTellsOfOthersUnderIt) {
  Tabletop table("starter-skirmish");
  table.unit("a", "lone-hand weapon=launcher", {{380, 200}, 90})
      .unit("b", "irregulars", {{500, 500}, 270}, 3);
  table.unit("a2", "irregulars", {{500, 560}, 90});
  EXPECT_EQ(table.answers().dice, 3);
  EXPECT_EQ(table.pair().blast.value().centre_mm, (Vec2{500, 500}));
  EXPECT_THAT(table.why(), HasSubstr("the template covers 1 base of a2 too"));
  table.stand(2).pose.position_mm.x = 500 + 30 + inches(1.75) + 0.2;
  expect_rulings_to_keep_their_word(table.sigmas(0.5, 0.1), "template");
}

TEST(Skirmish, ATemplateHitsNoMoreFiguresThanAreAlive) {
  Tabletop table("starter-skirmish");
  table.unit("a", "lone-hand weapon=launcher", {{380, 200}, 90})
      .unit("b", "irregulars figures=3", {{500, 500}, 270}, 3);
  table.send("casualties unit=b hits=2");
  EXPECT_EQ(table.answers().dice, 1);
  EXPECT_THAT(table.why(),
              AllOf(HasSubstr("covers 1 base of b"), HasSubstr("b has only 1 figure left on 3 bases")));
}

TEST(Skirmish, AReasonOrAThrowThatIsOfSomeFiguresSaysWhich) {
  Tabletop table = section_against("irregulars", {500, 500});
  table.terrain("wall", {{300, 300}, {460, 300}});
  EXPECT_THAT(table.why(), AllOf(HasSubstr("rifle, only on markers 1 and 2: cover: -2"),
                                 HasSubstr("rifle, each: far range"), Not(HasSubstr("each: cover"))));
  const Odds odds = table.odds("fire", "a", "b");
  ASSERT_EQ(odds.throws.size(), 2U);
  EXPECT_EQ(odds.throws[0].figures, "on markers 1 and 2");
  EXPECT_THAT(odds.throws[0].figures_mm, ElementsAre(Vec2{350, 200}, Vec2{410, 200}));
  EXPECT_EQ(odds.throws[1].figures, "on markers 3, 4, 5 and 6");
}

TEST(Skirmish, AFigureFarFromItsTeamIsSaidNotToFire) {
  Tabletop table = section_against("irregulars", {500, 500});
  table.stand(6).pose.position_mm = {1000, 700};
  EXPECT_EQ(table.answers().dice, 5);
  EXPECT_THAT(table.why(), HasSubstr("the figure on marker 6 is far from the rest"));
}

TEST(Stages, SayWhatIsRolledAgainAndWhatIsNotThrown) {
  Tabletop table("starter-hit-and-save");
  table.facing("raiders", "troopers", 0);
  EXPECT_THAT(table.odds("melee", "a", "b").why,
              AllOf(testing::Contains("a: to wound, raiders charging: failures are rolled again"),
                    testing::Contains("b: save, none is thrown")));
}

TEST(Ranks, OneTestIsCalledForOnce) {
  Tabletop table("starter-ranks");
  table.facing("spears", "guards", 0).send("melee unit=a target=b hits=1 target_hits=4");
  EXPECT_EQ(std::ranges::count(table.events(), "consequence", &Event::kind), 1);
  EXPECT_THAT(table.state("a").rolls_due, ElementsAre("heart"));
}

TEST(Ranks, AUnitInAMeleeIsNotSaidToBeFreeToCharge) {
  Tabletop table("starter-ranks");
  table.facing("spears", "guards", 0).unit("b2", "guards", {{620, 200}, 180});
  EXPECT_THAT(table.odds("charge", "a", "b2").summary, HasSubstr("a is in contact with b."));
  table.battle().place(table.stands());
  std::vector<std::string> chargers;
  for (const Threat& threat : MeasuredView(table.battle().view(umpire_seat())).drawing().threats) {
    if (threat.kind == Threat::Kind::kCharge) chargers.push_back(threat.from);
  }
  EXPECT_THAT(chargers, ElementsAre("b2"));
}

TEST(Ships, TheWindIsRolledOnceATurnWhoeverRollsIt) {
  Tabletop table("starter-ships");
  table.facing("frigate", "frigate", 300).send("roll name=wind side=Red rolls=[1]");
  for (const std::string who : {"side=Red", "side=Blue", "unit=b"}) {
    EXPECT_THAT(input_error_of([&] { table.send("roll name=wind rolls=[1] " + who); }),
                HasSubstr("has been rolled this turn"));
  }
  EXPECT_FALSE(table.odds("wind", "b").possible);
  EXPECT_THAT(table.send("roll name=wind side=Blue outcome=veers"), HasSubstr("had already been rolled"));
  table.move("a", {0, 20});
  table.send("roll name=wind side=Red rolls=[1]");  // Nobody keeps the turns, so this may be the next.
  table.send("next_turn");
  table.send("roll name=wind side=Blue rolls=[1]");
  EXPECT_EQ(table.game().values.at("wind"), 90);
}

TEST(Ships, ABroadsideThatHasFiredIsSaidToHaveBeforeItIsEnteredAgain) {
  Tabletop table("starter-ships");
  table.unit("a", "frigate", {{500, 400}, 90}).unit("b", "two-decker", {{700, 400}, 90});
  table.unit("b2", "two-decker", {{300, 400}, 90}).send("fire unit=a target=b hits=1");
  EXPECT_TRUE(table.odds("fire", "a", "b").fires_again);
  EXPECT_TRUE(table.measurer().fires_again(table.pair()));
  EXPECT_FALSE(table.odds("fire", "a", "b2").fires_again);
}

TEST(Ships, AHitIsNotCalledCertainWhileAMissIsPossible) {
  Tabletop table("starter-ships");
  table.unit("a", "two-decker", {{500, 400}, 0}).unit("b", "frigate", {{500, 520}, 90});
  EXPECT_THAT(table.odds("fire", "a", "b").summary, HasSubstr("over 99.9% for at least one"));
}

TEST(Ships, EachWeaponHasItsOwnArcAndFiresOnceATurn) {
  Tabletop table("starter-ships");
  table.unit("a", "frigate", {{500, 400}, 90}).unit("b", "two-decker", {{700, 400}, 90});
  table.unit("b2", "two-decker", {{300, 400}, 90}).unit("b3", "two-decker", {{500, 700}, 0});
  table.unit("b4", "two-decker", {{500, 100}, 0});
  table.send("next_turn");
  EXPECT_EQ(table.answers("a", "b3").dice, 1);
  EXPECT_FALSE(table.answers("a", "b4").in_arc);
  EXPECT_EQ(table.odds("fire", "a", "b").throws.at(0).name, "starboard");
  EXPECT_THAT(table.send("fire unit=a target=b hits=1"), Not(HasSubstr("already")));
  EXPECT_FALSE(table.answers().can_fire);
  EXPECT_EQ(table.answers("a", "b2").dice, 6);
  EXPECT_THAT(table.send("fire unit=a target=b2 rolls=[1,1,1,1,5,6]"),
              AllOf(HasSubstr("2 hits"), Not(HasSubstr("already"))));
  EXPECT_THAT(input_error_of([&] { table.send("override unit=a target=b4 values.in_arc=true"); }),
              HasSubstr("name the one that this is for: port, starboard, bow"));
  table.send("next_turn");
  EXPECT_EQ(table.answers().dice, 6);
}

TEST(Ships, RakingGoesByTheTargetsBearing) {
  const auto facing = [](double heading_deg) {
    return std::move(Tabletop("starter-ships")
                         .unit("a", "frigate", {{500, 400}, 90})
                         .unit("b", "sloop", {{800, 400}, heading_deg}));
  };
  EXPECT_EQ(facing(90).answers().hit_on, 5);
  EXPECT_EQ(facing(170).answers().hit_on, 4);
  EXPECT_EQ(facing(350).answers().hit_on, 3);
  Tabletop close = facing(25.1);
  expect_rulings_to_keep_their_word(close.sigmas(0.3, 0.4), "bearing");
}

TEST(Ships, TheWindIsTheWholeGamesAndOneRollShiftsItOnce) {
  Tabletop table("starter-ships", R"("values": {"wind": 90})");
  table.unit("a", "frigate", {{500, 400}, 90})
      .unit("a2", "sloop", {{200, 400}, 270})
      .unit("b", "sloop", {{900, 400}, 0});
  EXPECT_EQ(table.plan().move_mm, 160);
  EXPECT_EQ(table.plan("a2").move_mm, 30);
  table.send("roll name=wind side=Red rolls=[1]");
  table.send("next_turn");
  EXPECT_EQ(table.game().values.at("wind"), 135);
  EXPECT_EQ(table.plan().move_mm, 200);
  EXPECT_EQ(table.send("set values.wind=270"), "The wind: now towards the near edge.\n");
  EXPECT_EQ(table.plan().move_mm, 30);
  table.send("undo");
  EXPECT_EQ(table.plan().move_mm, 200);
  EXPECT_THAT(input_error_of([&] { table.send("set values.wnid=1"); }), HasSubstr(R"(write "wind")"));
}

TEST(Starters, EachHasAnExampleGameWithAShotInIt) {
  int starters = 0;
  for (const std::string& id : shipped_rule_ids()) {
    if (!id.starts_with("starter")) continue;
    SCOPED_TRACE(id);
    ++starters;
    const Scenario scenario = Scenario::load(load_game(source_path("datasets/games/" + id + ".json")));
    EXPECT_THAT(scenario.warnings(), IsEmpty());
    Measurer measurer(scenario, Measurer::Pairs::kWithinReach);
    measurer.update(
        opening_state(scenario),
        read_pose_frame(JsonNode::load(source_path("datasets/games/" + id + "-start.json"), "poses")).stands);
    EXPECT_TRUE(
        std::ranges::any_of(measurer.pairs(), [](const Pair* pair) { return pair->answers.can_fire; }));
  }
  EXPECT_EQ(starters, 5);
}

TEST(WorkedShot, IsAtTheRangeThatWasAskedForUnderEverySet) {
  for (const auto& [id, type, bearing_deg] : {std::tuple("one-brain-cell", "regulars", 0),
                                              {"macduff-2012", "infantry", 0},
                                              {"starter-skirmish", "section", 0},
                                              {"starter-ships", "sloop", 90}}) {
    RuleFiles files;
    files.add(id, {}, nullptr);
    ExampleSetting setting{.stands = 3, .range = 4, .bearing_deg = 1.0 * bearing_deg};
    setting.units[0].type = setting.units[1].type = type;
    const Odds open = work_example(files, setting).fire;
    EXPECT_TRUE(open.possible) << id;
    EXPECT_NEAR(figure(open, "range_mm"), 4 * files.read().unit_mm, 1e-6) << id;
    setting.in_cover = true;
    EXPECT_LE(figure(work_example(files, setting).fire, "expected_hits"), figure(open, "expected_hits"))
        << id;
  }
}

}  // namespace
}  // namespace vedette::test
