// House rules, a rule set of one's own, mistakes in rule files, the schema and the sheet.

#include "rules/book/rule_files.h"

#include <map>
#include <regex>
#include <set>

#include <fmt/format.h>

#include "files/game_file.h"
#include "model/text.h"
#include "rules/book/sheet.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string made_up() { return source_path("tests/rules/pike_and_plume.json").generic_string(); }

RuleSet read_rules(const std::string& name) {
  RuleFiles files;
  files.add(name, {}, nullptr);
  return files.read();
}

class HouseRules : public testing::Test {
 protected:
  /// A file whose second line is `members`.
  std::string house(const std::string& members, const std::string& base = "one-brain-cell") const {
    return folder.write("house.json", fmt::format("{{\"extends\": \"{}\",\n{}}}", base, members))
        .generic_string();
  }
  Tabletop firefight(const std::string& members) const {
    return std::move(Tabletop(house(members)).facing("regulars", "regulars", 200));
  }

  ScratchFolder folder;
};

TEST_F(HouseRules, ChangeAddAndRemoveLines) {
  EXPECT_EQ(firefight(R"("shooting": {"arc": {"line": {"set": 15}}})").plan().half_arc_deg, 15);
  EXPECT_EQ(firefight(R"("shooting": {"modifiers": {"first-volley": null}})").answers().hit_on, 5);
  EXPECT_EQ(firefight(R"("shooting": {"dice": {"enfilade": {"when": true, "times": 3}}})").answers().dice,
            12);
  EXPECT_EQ(firefight(R"("weapons": {"musket": {"bands": {"short": "25 cm"}}})").answers().band, "short");
  EXPECT_EQ(firefight(R"("measuring": {"touch_mm": 10})").across("hedge", 411).answers().hit_on, 5);
  Tabletop smoke = firefight(
      R"("shooting": {"modifiers": {"smoke": {"when": "range > 8 and figures >= 12", "add": -2, "why": "smoke"}}})");
  EXPECT_EQ(smoke.answers().hit_on, 6);
  EXPECT_THAT(smoke.why(), HasSubstr("smoke: -2"));
}

TEST_F(HouseRules, ANewTypeCanBeLikeAnOldOne) {
  Tabletop table(house(
      R"("types": {"highlanders": {"like": "grenadiers", "figures": 10}}, "traits": {"small": "tiny", "tiny": "figures < 11"})"));
  EXPECT_THAT(table.facing("highlanders", "regulars", 0).melee(), ElementsAre(10, 3, 12, 1));
  EXPECT_THAT(table.odds("morale").summary, HasSubstr("2D3"));
}

TEST_F(HouseRules, AGunThatMayNotFireCanisterFiresShot) {
  Tabletop table(house(R"("shooting": {"cannot": {"spent": {"when": "fire:canister", "why": "none left"}}})",
                       "macduff-2012"));
  table.facing("foot-artillery", "infantry", inches(12));
  EXPECT_TRUE(table.answers().can_fire);
  EXPECT_EQ(table.answers().band, "half");
}

TEST_F(HouseRules, PairedDiceAreNotRolledAgain) {
  Tabletop table(
      house(R"("melee": {"hit_on": 4, "reroll_misses": {"fury": {"why": "fury"}}})", "macduff-2012"));
  table.facing("infantry marks.fired", "infantry", 0);
  EXPECT_THAT(table.odds("melee", "a", "b").why, testing::Contains("a: fury (reminder, not applied)"));
  EXPECT_THAT(table.send("melee unit=a target=b rolls=[1,1,1,1] target_rolls=[1,1,1,6]"),
              HasSubstr("a lost to b"));
}

TEST_F(HouseRules, AreSavedWithTheGame) {
  Tabletop table = firefight(R"("name": "Club night", "shooting": {"arc": 10})");
  const std::string saved = table.scenario().saved_rules();
  std::filesystem::remove(folder / "house.json");
  const Scenario reopened = Scenario::reopen(table.scenario().game(), saved);
  EXPECT_EQ(reopened.rules_name(), "Club night");
  EXPECT_EQ(quick_reference(reopened.rules()), quick_reference(table.scenario().rules()));
}

TEST_F(HouseRules, EachMistakeIsGivenWithItsLineAndItsCure) {
  for (const auto& [members, complaint] :
       {std::pair(R"("shoting": {})", R"(write "shooting")"),
        {R"("shooting": {"modifiers": {"covr": {"add": -2}}})", R"(write "cover")"},
        {R"("shooting": {"modifiers": {"covr": null}})", "to remove"},
        {R"("shooting": {"modifiers": {"cover": {"add": 1, "set": 2}}})", "does two things"},
        {R"("shooting": {"modifiers": {"x": {"why": "x"}}})", "does nothing"},
        {R"("shooting": {"hit_on": "4 +"})", "the end comes too soon"},
        {R"("shooting": {"hit_on": "up(4"})", "\")\" is missing"},
        {R"("shooting": {"hit_on": "figurs"})", R"(write "figures")"},
        {R"("shooting": {"hit_on": "militia"})", R"(write "type:militia")"},
        {R"("shooting": {"hit_on": "type:malitia"})", R"(write "militia")"},
        {R"("shooting": {"arc": "target.figures"})", "is not known at this point"},
        {R"("shooting": {"hit_on": "led"})", "is not known at this point"},
        {R"("shooting": 3)", "curly brackets"},
        {R"("movement": {"dice": "2 D"})", "is no roll"},
        {R"("formations": {"line": {"arc": 30}})", "has no settings"},
        {R"("rolls": {"again": {"name": "Again", "like": "rally"}})", "itself like another"},
        {R"("traits": {"x": "y", "y": "x"})", "in a circle"},
        {R"("traits": {"figures": 1})", "already means something"},
        {R"("types": {"dragoons": {"weapon": "musket"}})", R"(give it its "class")"},
        {R"("weapons": {"bow": {"bands": {"long": -1}}})", "must be over 0"},
        {R"("consequences": {"hit": {"morale": {"rolls_due": ["moral"]}}})", R"(write "morale")"},
        {R"("consequences": {"hit": {"morale": {"marks": {"haltd": 1}}}})", R"(write "halted")"}}) {
    const std::string path = house(members);
    EXPECT_THAT(input_error_of([&] { read_rules(path); }),
                AllOf(HasSubstr("house.json, line 2:"), HasSubstr(complaint)))
        << members;
  }
  EXPECT_THAT(input_error_of([&] { read_rules(house("", "one-brain-sell")); }),
              HasSubstr(R"(line 1: there is no rule set "one-brain-sell"; write "one-brain-cell")"));
  EXPECT_THAT(input_error_of([&] { read_rules(house("", "house.json")); }), HasSubstr("in a circle"));
}

TEST_F(HouseRules, AWrongValueUnderAnyKeyIsRefusedWithItsLine) {
  const std::regex value(R"x("(\w+)": ("([^"\\]|\\.)*"|[-0-9.]+|true|false))x");
  std::set<std::string> keys_tried{"comment"};
  for (const char* id :
       {"one-brain-cell", "awi-1812", "macduff-2012", "model-major-general", "quebec-1690"}) {
    const std::string text(shipped_text(std::string("sets/") + id));
    for (std::sregex_iterator found(text.begin(), text.end(), value); found != std::sregex_iterator();
         ++found) {
      const auto line = 1 + std::count(text.begin(), (*found)[2].first, '\n');
      const bool is_description =
          found->str(2).find(' ') != std::string::npos && found->str(1) != "when" && found->str(1) != "why";
      if (is_description || !keys_tried.insert(found->str(1)).second) continue;
      const std::string path =
          folder.write("broken.json", std::string(text).replace(found->position(2), found->length(2), "[[]]"))
              .generic_string();
      EXPECT_THAT(input_error_of([&] { read_rules(path); }), HasSubstr(fmt::format("line {}:", line)))
          << found->str();
    }
  }
}

/// Adds each key under `node`, with a file's members with it misspelt.
void misspell_keys(const JsonNode& node, const std::string& opening, const std::string& closing,
                   std::map<std::string, std::string>& misspelt) {
  for (const JsonNode& member : node.members()) {
    const std::string& key = member.key();
    if (key.size() > 2 && key != "comment" && key != "$schema")
      misspelt.try_emplace(key, fmt::format(R"({}"{}q": {}{})", opening, key, member.dump(), closing));
    if (member.kind() == JsonNode::Kind::kObject)
      misspell_keys(member, fmt::format(R"({}"{}": {{)", opening, key), closing + "}", misspelt);
  }
}

TEST_F(HouseRules, NoMisspeltKeyOrNameIsPassedOver) {
  std::set<std::string> tried;
  for (const std::string id : {"one-brain-cell", "model-major-general"}) {
    std::map<std::string, std::string> misspelt;
    for (const std::string& name : {std::string("common"), "sets/" + id})
      misspell_keys(JsonNode::parse(shipped_text(name), name), "", "", misspelt);
    for (const auto& [key, members] : misspelt) {
      if (!tried.insert(key).second) continue;
      const std::string path = house(members, id);
      std::string said;
      const std::string refusal =
          input_error_of([&] { said = fmt::format("{}", fmt::join(read_rules(path).warnings, " ")); });
      EXPECT_THAT(said + refusal,
                  AllOf(HasSubstr("house.json, line 2:"), HasSubstr("write \"" + lower_case(key) + "\"")))
          << members;
    }
  }
  EXPECT_GT(tried.size(), 200U);
}

TEST_F(HouseRules, ANewNameIsQueriedOnlyIfItLooksLikeASlip) {
  const auto warnings_of = [&](const std::string& members, const std::string& base = "one-brain-cell") {
    return Tabletop(house(members, base)).scenario().warnings();
  };
  EXPECT_THAT(warnings_of(R"("weapons": {"musket": {"bands": {"lnog": 18}}})"),
              ElementsAre(HasSubstr(R"(line 2: "lnog" is taken as new; to change "long", write "long".)"),
                          HasSubstr("at lnog range")));
  EXPECT_THAT(warnings_of(R"("weapons": {"muskets": {}, "musket": {}, "carbine": {}})"), IsEmpty());
  for (const char* id : {"one-brain-cell", "awi-1812", "macduff-2012", "model-major-general"})
    EXPECT_THAT(Tabletop(id, R"("supplements": ["quebec-1690"])").scenario().warnings(), IsEmpty()) << id;
}

TEST_F(HouseRules, AreReadAlikeHoweverTheyWereSavedOrNamed) {
  const std::string clean = R"json({"extends": "one-brain-cell", "dice": {"Dx": [1, 2]},
      "types": {"rangers": {"like": "lights", "weapon": "rifle"}},
      "movement": {"dice": {"charge": {"add": "2Dx + D4"}}, "going": {"obstacle": {"on": ["rough"], "cost": "5 cm"}}},
      "shooting": {"halving": {"moved": {"when": "moved and not target.type:rangers|natives", "round": "up"}}}})json";
  const std::string typed = R"json(// Tuesday nights
      {"Extends": "One-Brain-Cell", "DICE": {"Dx": [1, 2,]}, /* new troops */
      "Types": {"Rangers": {"Like": "LIGHTS", "Weapon": "Rifle",},},
      "Movement": {"Dice": {"Charge": {"ADD": "2dX + d4"}}, "Going": {"Obstacle": {"On": ["Rough"], "Cost": "5 CM"}}},
      "Shooting": {"Halving": {"Moved": {"When": "Moved AND NOT Target.Type:Rangers|Natives", "Round": "Up"}}},})json";
  const std::string windows = std::regex_replace(typed, std::regex("\n"), "\r\n");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : windows) utf16 += {letter, '\0'};
  const std::string sheet = quick_reference(read_rules(folder.write("clean.json", clean).generic_string()));
  std::filesystem::create_directory(folder / "Club Règles");
  for (const std::string& bytes : {typed, "\xEF\xBB\xBF" + windows, utf16}) {
    folder.write("Club Règles/Правила 火曜日.JSON", bytes);
    EXPECT_EQ(quick_reference(read_rules(house("", "Club Règles/Правила 火曜日.JSON"))), sheet);
  }
}

TEST_F(HouseRules, AConsequenceMayRestOnACountThroughATrait) {
  Tabletop table = firefight(R"("traits": {"watched": "seen", "seen": "enemies_in_sight"},
      "consequences": {"fired": {"smoke": {"when": "target.watched", "why": "shows its smoke", "warns": true}}})");
  EXPECT_THAT(table.send("fire unit=a target=b hits=0"), HasSubstr("shows its smoke"));
}

TEST(Roster, IsCheckedAgainstTheRules) {
  const auto error_of = [](Tabletop table, const std::string& words) {
    return input_error_of([&] { table.facing("regulars", words, 100).scenario(); });
  };
  EXPECT_THAT(error_of(Tabletop("one-brain-cell"), "regular"),
              AllOf(HasSubstr("game.json, line 5:"), HasSubstr(R"(write "regulars")")));
  EXPECT_THAT(error_of(Tabletop("one-brain-cell"), "regulars formation=square"),
              HasSubstr(R"(cannot be "square" in One Brain Cell)"));
  EXPECT_THAT(error_of(Tabletop("one-brain-cell"), "regulars marks.shock"),
              HasSubstr(R"(cannot be "shock")"));
  EXPECT_THAT(error_of(Tabletop("quebec-1690"), "regulars"), HasSubstr("is a supplement"));
  EXPECT_THAT(error_of(Tabletop("one-brain-cell", R"("supplements": ["awi-1812"])"), "regulars"),
              HasSubstr("is no supplement"));
  EXPECT_THAT(Tabletop("one-brain-cell").facing("regulars", "natives", 100).scenario().warnings(),
              ElementsAre(HasSubstr("line 5: b: natives fight only")));
}

TEST(Scenario, WarnsOfAThirdSideThatWasNotDeclared) {
  const auto warnings_with = [](const std::string& sides) {
    const std::string game = R"({"rules": "one-brain-cell", "sides": [)" + sides + R"(], "units": [
        {"id": "a", "side": "British", "type": "regulars"}, {"id": "b", "side": "British.", "type": "regulars"},
        {"id": "c", "side": "French", "type": "regulars"}]})";
    return Scenario::load(read_game(JsonNode::parse(game, "game.json"))).warnings();
  };
  EXPECT_THAT(warnings_with(""), ElementsAre(HasSubstr(R"(on 3 sides ("British", "British.", "French"))")));
  EXPECT_THAT(warnings_with(R"({"name": "British"}, {"name": "British."}, {"name": "French"})"),
              testing::IsEmpty());
}

TEST(MadeUpSet, MeasuresInCentimetresAndBaseWidths) {
  Tabletop table(made_up());
  table.unit("a", "shot", {{500, 200}, 90}, 2).unit("b", "shot", {{500, 360}, 270});
  EXPECT_EQ(table.answers().band, "close");
  EXPECT_DOUBLE_EQ(table.answers().expected_hits, 4 * 0.5);
  EXPECT_THAT(table.why(), HasSubstr("12 cm is in the close band"));
  EXPECT_NEAR(table.plan().bands.back().radius_mm, 300, 1e-9);
  EXPECT_DOUBLE_EQ(
      Tabletop(made_up()).facing("shot", "shot", 160).across("hedge", 300).answers().charge_chance, 0.5);
}

TEST(MadeUpSet, MeasuresToTheNearestVisiblePartWithinTheArc) {
  const auto wide_target = [] {
    return std::move(
        Tabletop(made_up()).unit("a", "shot", {{500, 200}, 90}).unit("b", "shot", {{500, 440}, 270}, 4));
  };
  EXPECT_NEAR(wide_target().pair().range_mm, 200, 1e-9);
  // The house's near right corner is 20 mm to the side and 100 ahead, so its shadow ends 40 mm to the side.
  Tabletop screened = wide_target();
  screened.terrain("building", {{400, 320}, {520, 320}, {520, 350}, {400, 350}});
  EXPECT_LT(distance(screened.pair().line_of_fire.to, {540, 420}), 0.02);
  EXPECT_TRUE(screened.answers().can_fire);
  // The only part in sight is out of arc.
  EXPECT_FALSE(
      wide_target().terrain("building", {{400, 320}, {545, 320}, {545, 350}, {400, 350}}).answers().can_fire);
  // A target that runs away beside the shooter enters the arc where 60 / y = tan(22.5 degrees).
  Tabletop beside(made_up());
  beside.unit("a", "shot", {{500, 200}, 90}).unit("b", "shot", {{580, 340}, 180}, 4);
  EXPECT_NEAR(beside.pair().range_mm, 60 / std::sin(radians(22.5)), 0.02);
}

TEST(MadeUpSet, TakesASupplementToo) {
  Tabletop table(made_up(), R"("supplements": ["quebec-1690"])");
  EXPECT_EQ(table.facing("shot", "shot troops=natives formation=skirmish", 100).answers().hit_on, 8);
  EXPECT_THAT(table.odds("morale").summary, HasSubstr("left to the players"));
}

TEST(Template, PointsToItsBlanksAndOnceFilledInAppliesTheSupplementsNumbers) {
  const ScratchFolder folder;
  const std::string blank(shipped_text("template"));
  EXPECT_THAT(input_error_of([&] { read_rules(folder.write("book.json", blank).generic_string()); }),
              HasSubstr(R"(book.json, line 9: "figures" holds)"));
  std::string filled = std::regex_replace(blank, std::regex(R"("roll": "\?")"), R"("roll": "D20")");
  filled = std::regex_replace(filled, std::regex(R"x("(set|short|long)": "\?")x"), R"("$1": 5)");
  std::replace(filled.begin(), filled.end(), '?', '1');
  Tabletop table(folder.write("book.json", filled).generic_string(), R"("supplements": ["quebec-1690"])");
  table.facing("tribal troops=natives formation=skirmish with_leader",
               "foot troops=new-englanders marks.advanced marks.facing_war_cries marks.leader_fell", 100);
  table.across("woods", 100, 500)
      .unit("a-chief", "commander", {{500, 160}, 90})
      .unit("a2", "foot", {{600, 200}, 90})
      .send("set unit=b values.morale=shaken");
  EXPECT_THAT(table.why(),
              AllOf(HasSubstr("aimed fire by Canadians or natives: +2\n"), Not(HasSubstr("reminder"))));
  EXPECT_EQ(table.melee()[1], 1 + 4 + 2 + 3);
  EXPECT_EQ(table.odds("morale").distributions[0].second.least(), 1 + 1 + 1 + 2);
  EXPECT_EQ(table.odds("morale", "b").distributions[0].second.least(), 1 + 1 - 1 - 2);
}

/// Adds the places in `value` where a key is not in `schema`.
void find_unknown_keys(const JsonNode& root, const JsonNode& schema, const JsonNode& value,
                       std::vector<std::string>& unknown) {
  if (const JsonNode* link = schema.find("$ref"))
    return find_unknown_keys(root, root.at("$defs").at(link->text().substr(8)), value, unknown);
  if (value.kind() != JsonNode::Kind::kObject) return;
  if (const JsonNode* choices = schema.find("anyOf"))
    return find_unknown_keys(root, choices->items().back(), value, unknown);
  for (const JsonNode& member : value.members()) {
    const JsonNode* known = schema.find("properties") != nullptr ? schema.at("properties").find(member.key())
                                                                 : schema.find("additionalProperties");
    if (known != nullptr) {
      find_unknown_keys(root, *known, member, unknown);
    } else if (member.key() != "comment" && member.key() != "$schema") {
      unknown.push_back(fmt::format("{}, line {}", member.source(), member.line()));
    }
  }
}

TEST(Schema, KnowsEveryKeyOfEveryShippedFile) {
  const JsonNode schema = JsonNode::parse(shipped_text("schema"), "schema");
  std::vector<std::string> unknown;
  for (const ShippedFile& file : shipped_files()) {
    if (file.name != "schema" && !file.name.starts_with("games/"))
      find_unknown_keys(schema, schema, JsonNode::parse(file.text, std::string(file.name)), unknown);
  }
  find_unknown_keys(schema, schema, JsonNode::load(made_up(), "rule file"), unknown);
  EXPECT_THAT(unknown, IsEmpty());
  find_unknown_keys(schema, schema,
                    JsonNode::parse(R"({"shooting": {"arc": {"line": {"sett": 1}}}})", "typo"), unknown);
  EXPECT_THAT(unknown, ElementsAre("typo, line 1"));
}

TEST(Sheet, ComesFromTheDataAndCreditsTheAuthor) {
  EXPECT_THAT(shipped_rule_ids(),
              ElementsAre("none", "awi-1812", "macduff-2012", "model-major-general", "one-brain-cell",
                          "quebec-1690", "starter-elements", "starter-hit-and-save", "starter-ranks",
                          "starter-ships", "starter-skirmish"));
  for (const std::string& id : shipped_rule_ids()) {
    if (id == kNoRules) continue;
    const RuleSet rules = read_rules(id);
    ASSERT_EQ(rules.credits.size(), 1U) << id;
    EXPECT_THAT(quick_reference(rules), HasSubstr(rules.credits.front()));
  }
  EXPECT_THAT(quick_reference(read_rules("one-brain-cell")),
              AllOf(HasSubstr("- musket: short to 4\", medium to 10\", long to 16\""),
                    HasSubstr("- arc of fire: 30 degrees each side (ruling)")));
  EXPECT_THAT(quick_reference(read_rules(made_up())), HasSubstr("- arquebus: close to 2 bw, far to 5 bw"));
}

}  // namespace
}  // namespace vedette::test
