#include "files/game_file.h"
#include "files/json_text.h"
#include "report/story/story.h"
#include "store/amendments.h"
#include "store/entries.h"
#include "store/play/game_in_play.h"
#include "store/play/table_commands.h"
#include "store/recording.h"
#include "store/saved_position.h"
#include "store/wall_clock.h"
#include "tests/fuzz/parsers/parsers.h"
#include "tests/fuzz/parsers/two_lines.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

const ScratchFolder& game_folder() {
  static const ScratchFolder folder;
  return folder;
}

/// It starts with its game and its rules.
const std::vector<Entry>& sample_recording() {
  static const std::vector<Entry> entries = load_recording(
      game_folder().write("sample.vedette", sample_files({"tests/store/format-2.vedette"}).front()));
  return entries;
}

const Scenario& scenario_in_folder() {
  static const Scenario scenario = Scenario::load(
      load_game(game_folder().write("game.json", sample_files({"datasets/games/the-ford.json"}).front())));
  return scenario;
}

/// SQLite reads the file itself, so the entries after the game and the rules are given as a JSON list.
void try_entries(const std::string& bytes) {
  std::vector<Entry> entries(sample_recording().begin(), sample_recording().begin() + 2);
  for (const JsonNode list = JsonNode::parse(bytes, "input"); const JsonNode& row : list.items()) {
    entries.push_back(
        {static_cast<EntryKind>(row.at("kind").integer(0, static_cast<int>(EntryKind::kAmendment))),
         row.at("time_s").number(), row.at("json").dump(), row.at("written_at").text()});
  }
  require(!tell_story(entries).turns.empty(), "a story has its deployment");
}

Seeds entries_seeds() {
  std::vector<std::string> rows;
  for (const Entry& entry : std::span(sample_recording()).subspan(2)) {
    rows.push_back(JsonObject()
                       .number("kind", static_cast<int>(entry.kind))
                       .number("time_s", entry.time_s)
                       .text("written_at", entry.written_at)
                       .json("json", entry.json)
                       .dump());
  }
  return {json_list(rows)};
}

void try_amendment(const std::string& bytes) {
  std::vector<Entry> entries = sample_recording();
  entries.push_back(amendment_entry(JsonNode::parse(bytes, "input"), entries));
  read_back(entries.back().json, [&](const std::string& /*json*/) { return tell_story(entries); });
}

void try_table_command(const std::string& bytes) {
  if (may_leave_its_folder(bytes)) return;
  GameInPlay game(scenario_in_folder());
  game.place(in_two_lines(game.scenario().game()));
  const JsonNode request = JsonNode::parse(bytes, "input");
  if (!is_table_command(request)) throw InputError("It is a command for the referee.");
  obey_table_command(game, request, {});
}

Seeds table_command_seeds() {
  return {R"({"command": "select", "unit": "44th"})",
          R"({"command": "tape", "from_mm": [1, 2], "to_mm": [300, 400]})",
          R"({"command": "units", "units": "cm"})",
          R"({"command": "seat", "side": "French", "edge": "left"})",
          R"({"command": "save_position", "name": "dawn"})",
          R"({"command": "lay_out", "name": "dawn", "on": true})"};
}

void try_position(const std::string& bytes) {
  const Game& game = scenario_in_folder().game();
  const std::filesystem::path path = game_folder().write("position.json", bytes);
  if (!is_recording(path)) load_position(path, game);
}

Seeds position_seeds() {
  const std::string frame =
      R"({"frame": 1, "stands": [{"marker": 1, "x_mm": 5, "y_mm": 6, "heading_deg": 7}]})";
  return {frame, frame + "\n" + frame + "\n"};
}

void try_time(const std::string& bytes) {
  const double utc_s = read_utc_s(bytes);
  require(std::isfinite(utc_s) && !date_text(utc_s).empty() && !utc_text(utc_s).empty(),
          "a time can be written");
}

}  // namespace

std::vector<Parser> record_parsers() {
  return {
      {"entries", try_entries, entries_seeds},
      {"amendment", try_amendment,
       [] {
         return Seeds{R"({"event": 1, "text": "They marched.", "to_turn": 1})",
                      R"({"of": "demo-volley", "hits": 2})", R"({"part": "title", "text": "The ford"})",
                      R"({"photograph": 1, "strike": true})"};
       }},
      {"table_command", try_table_command, table_command_seeds},
      {"position", try_position, position_seeds},
      {"time", try_time, [] { return Seeds{"2026-03-14T19:30:05.250Z"}; }},
  };
}

}  // namespace vedette::test
