// Each limit lets through what is at it, and refuses what is past it.

#include "model/limits.h"

#include <functional>

#include <fmt/format.h>

#include "files/army.h"
#include "files/game_file.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "model/command.h"
#include "model/whole_file.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/files/repeated.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

/// `read` is given how many of the thing to read.
void expect_limit(std::size_t most, const std::string& things, const std::function<void(std::size_t)>& read) {
  EXPECT_EQ(input_error_of([&] { read(most); }), "no error") << things;
  EXPECT_THAT(input_error_of([&] { read(most + 1); }),
              testing::HasSubstr(fmt::format("over {} {}", most, things)));
}

JsonNode json_of(const std::string& text) { return JsonNode::parse(text, "file.json"); }
void read_game_of(const std::string& members) { read_game(json_of("{" + members + "}")); }
void read_roster_of(const std::string& csv) { import_roster(csv, {}, made_up_dictionary); }

std::string list_of(const std::string& key, std::size_t count, const std::string& item) {
  return fmt::format(R"("{}": [{}])", key, repeated(count, item, ","));
}

std::string unit_of(const std::string& id, std::size_t stands) {
  return fmt::format(R"({{"id": "{}", "side": "Red", {}}})", id,
                     list_of("stands", stands, R"({"marker": "none"})"));
}

std::string hedge_of(std::size_t points) {
  return R"({"kind": "hedge", )" + list_of("line_mm", points, "[#, 0]") + "}";
}

TEST(Limits, OfAnyJson) {
  expect_limit(kDeepestNesting, "deep",
               [](std::size_t n) { json_of(std::string(n, '[') + std::string(n, ']')); });
  expect_limit(kMostKeysOfAnObject, "keys",
               [](std::size_t n) { json_of("{" + repeated(n, R"("#": 0)", ",") + "}"); });
  EXPECT_THAT(input_error_of([] { json_of("[" + repeated(kMostJsonValues, "0", ",") + "]"); }),
              testing::HasSubstr("over 1000000 values"));
}

TEST(Limits, OfAFile) {
  const ScratchFolder folder;
  const std::filesystem::path film = folder.write("film.json", "");
  std::filesystem::resize_file(film, (32 << 20) + 1);
  EXPECT_THAT(input_error_of([&] { load_game(film); }),
              testing::HasSubstr("over 32 MB, too large for a game file"));
}

TEST(Limits, OfUnitsAndStands) {
  expect_limit(kMostUnits, "units",
               [](std::size_t n) { read_game_of(list_of("units", n, R"({"id": #, "side": "Red"})")); });
  expect_limit(kMostUnits, "brigades",
               [](std::size_t n) { read_game_of(list_of("brigades", n, R"({"id": #})")); });
  expect_limit(kMostStandsOfAUnit, "entries",
               [](std::size_t n) { read_game_of(list_of("units", 1, unit_of("a", n))); });
  expect_limit(kMostStands, "stands", [](std::size_t n) {
    read_game_of(R"("units": [)" + repeated(n / 100 - 1, unit_of("#", 100), ",") + "," +
                 unit_of("last", 100 + n % 100) + "]");
  });
  expect_limit(kMostStands, "stands", [](std::size_t n) {
    read_pose_frame(json_of(
        "{" + list_of("stands", n, R"({"marker": #, "x_mm": 0, "y_mm": 0, "heading_deg": 0})") + "}"));
  });
}

TEST(Limits, CountTheArmiesOfAGameTogether) {
  const ScratchFolder folder;
  expect_limit(kMostUnits, "units", [&](std::size_t n) {
    const std::string head = R"({"format": "vedette-army/1", )";
    folder.write("red.json", head + list_of("units", n / 2, R"({"id": #})") + "}");
    folder.write("blue.json", head + list_of("units", n - n / 2, R"({"id": #})") + "}");
    load_game(folder.write("game.json", R"({"armies": ["red.json", "blue.json"]})"));
  });
}

TEST(Limits, OfTerrain) {
  expect_limit(kMostTerrainPieces, "entries",
               [](std::size_t n) { read_game_of(list_of("terrain", n, hedge_of(2))); });
  expect_limit(kMostPointsOfAShape, "points",
               [](std::size_t n) { read_game_of(list_of("terrain", 1, hedge_of(n))); });
  expect_limit(kMostPointsOfAGame, "points", [](std::size_t n) {
    read_game_of(R"("terrain": [)" + repeated(n / 1000 - 1, hedge_of(1000), ",") + "," +
                 hedge_of(1000 + n % 1000) + "]");
  });
}

TEST(Limits, OfTheOtherListsOfAGame) {
  const std::string start = R"("dictionary": "4X4_1000", "units": [{"id": "a", "side": "Red"}], )";
  for (const auto& list : {std::pair("supplements", R"("rain")"),
                           {"tokens", R"({"kind": "pointer", "marker": #})"},
                           {"sides", R"({"name": "Red"})"},
                           {"zones", R"({"kind": "exit", "outline_mm": [[0, 0], [9, 0], [9, 9]]})"},
                           {"victory", R"({"side": "Red", "goal": "exit"})"}}) {
    expect_limit(kMostListed, "entries",
                 [&](std::size_t n) { read_game_of(start + list_of(list.first, n, list.second)); });
  }
  expect_limit(kMostListed, "entries", [&](std::size_t n) {
    read_game_of(start + R"("table": {)" + list_of("markers", n, R"({"id": #})") + "}");
  });
  expect_limit(kMostListed, "sides",
               [](std::size_t n) { read_game_of(list_of("units", n, R"({"id": #, "side": #})")); });
  EXPECT_THAT(input_error_of([] { read_game_of(list_of("armies", kMostListed + 1, R"("#.json")")); }),
              testing::HasSubstr("over 200 entries"));
}

TEST(Limits, OfTextAreInLettersOfAnyScript) {
  expect_limit(kLongestName, "letters", [](std::size_t n) {
    read_game_of(
        fmt::format(R"("note": "{0}{0}", "units": [{{"id": "a", "side": "{0}"}}])", repeated(n, "足")));
  });
  expect_limit(kLongestNote, "letters", [](std::size_t n) {
    read_command(json_of(R"({"command": "note", "text": ")" + repeated(n, "足") + R"("})"), "id");
  });
  expect_limit(kLongestName, "letters", [](std::size_t n) { read_roster_of("Unit\n" + repeated(n, "足")); });
  expect_limit(kLongestNote, "letters",
               [](std::size_t n) { read_roster_of("Unit,Notes\nA," + repeated(n, "足")); });
}

TEST(Limits, OfARoster) {
  const std::string head = "Unit,Stands,Marker,Paint\n";
  expect_limit(kMostRosterRows, "rows", [&](std::size_t n) {
    read_roster_of(head + "A,1,none\n" + repeated(n - 2, ",,,red\n,,,\n"));
  });
  expect_limit(kMostRosterColumns, "columns", [](std::size_t n) {
    read_roster_of("Unit" + repeated(n - 1, ",Paint") + std::string(16000, ',') + "\nA");
  });
  expect_limit(kMostUnits, "units",
               [&](std::size_t n) { read_roster_of(head + repeated(n, "Unit #,1,none\n")); });
  expect_limit(kMostStandsOfAUnit, "stands",
               [&](std::size_t n) { read_roster_of(head + "A,1,none\n" + repeated(n - 1, ",1,none\n")); });
  expect_limit(kMostStands, "stands", [&](std::size_t n) {
    read_roster_of(head + repeated(n / 100, "Unit #,100,none\n") + repeated(n % 100, "Last,1,none\n"));
  });
}

}  // namespace
}  // namespace vedette::test
