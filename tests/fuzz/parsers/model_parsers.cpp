#include <fmt/format.h>

#include "files/army.h"
#include "files/army_file.h"
#include "files/collection/army_update.h"
#include "files/command_list.h"
#include "files/game_file.h"
#include "files/gluing_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "files/roster/csv.h"
#include "files/roster/sheet.h"
#include "files/typed_sizes.h"
#include "model/command.h"
#include "model/limits.h"
#include "model/words.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/files/made_up_lists.h"
#include "tests/fuzz/parsers/parsers.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

JsonNode json_in(const std::string& bytes) { return JsonNode::parse(bytes, "input"); }

/// Choosing among a thousand codes would take most of the fuzzer's time.
Dictionary short_dictionary(std::string_view name) {
  Dictionary dictionary = made_up_dictionary(name.find('X') == 1 ? name : "4X4_50");
  dictionary.name = name;
  dictionary.codes.resize(30);
  return dictionary;
}

Seeds typed_json_seeds() {
  return {
      "// A comment\r\n{\"a\": [ /* [mm] */ 1, -2.5e3, \"\\\"]\\u00e9\",], # more\n \"B\": {\"c\": null, "
      "\"d\": {}}, \"e\":\u00A0true}"};
}

Seeds game_seeds() {
  return sample_files({"datasets/games/the-ford.json", "datasets/games/wagon-escort.json"});
}
Seeds army_seeds() { return sample_files({"tests/files/army-format-1.json"}); }

Seeds roster_seeds() {
  Seeds seeds =
      sample_files({"datasets/games/wagon-escort-british.csv", "datasets/games/wagon-escort-french.csv"});
  seeds.emplace_back(
      "sep=;\nName;Brigade;Width (in);Depth;Shape;Marker ids;Marker at;Marker size;Marker "
      "height;Hidden;Arrives;Notes\r\n"
      "\"Béarn; \"\"2nd\"\"\";First;1 1/2;3,5 cm;oval;4 7-9;left tab;12;0;yes;3;=\"007\"\r\n");
  return seeds;
}

void try_text(const std::string& bytes) {
  const std::string clean = to_clean_utf8(bytes);
  require(to_clean_utf8(clean) == clean, "clean text stays as it is");
  require(read_back(json_line(clean), json_in).text() == clean, "clean text is UTF-8");
  const std::string lower = lower_case(clean);
  require(to_clean_utf8(lower) == lower && lower_case(lower) == lower && same_word(lower, clean),
          "lower case is the same word");
}

void try_json(const std::string& bytes) {
  require_round_trip(bytes, [](const std::string& text) { return json_in(text).dump(); });
  require(read_back(laid_out_json(json_in(bytes).json()), json_in).dump() == json_in(bytes).dump(),
          "laying out changes no value");
}

void try_json_edit(const std::string& bytes) {
  const JsonNode root = json_in(bytes);
  std::vector<std::string> keys{"new"};
  for (const JsonNode& member : root.members()) keys.push_back(member.key());
  keys.resize(std::min<std::size_t>(keys.size(), 8));
  for (const std::string& key : keys) {
    JsonEdit edit(bytes, "input");
    edit.set(edit.root(), key, 7);
    const JsonNode edited = read_back(edit.text(), json_in);
    const Json removal{{key, nullptr}};
    require(edited.at(key).dump() == "7" &&
                changed_json(edited.json(), removal) == changed_json(root.json(), removal),
            "an edit changes only its value");
  }
}

void try_csv(const std::string& bytes) {
  const std::string text = to_clean_utf8(bytes);
  for (const char separator : csv_separators(text)) {
    for (const TableRow& row : split_csv(text, separator, kMostRosterRows))
      require(!row.cells.back().empty() && row.cells.size() <= row.width,
              "a row ends with its last filled cell");
  }
}

void try_roster(const std::string& bytes) {
  const bool has_problem = !roster_reading_json(bytes, {}).at("problem").get<std::string>().empty();
  roster_reading_lines(bytes, {});
  if (has_problem) {
    require(input_error_of([&] { import_roster(bytes, {}, short_dictionary); }) != "no error",
            "a problem stops the import");
  }
  const FileEdit first = import_roster(bytes, {}, short_dictionary);
  read_back(first.text, [](const std::string& text) { return read_army(json_in(text)); });
  const FileEdit again = read_back(first.text, [&](const std::string& text) {
    return import_roster(bytes, {.earlier = text}, short_dictionary);
  });
  require(again.to_print.empty(), "a roster that is imported again keeps its markers");
}

/// A changed zip file fails its checksum, so it is the parts that are changed. Form feeds part them.
void try_xlsx(const std::string& bytes) {
  std::vector<std::string> parts(1);
  for (const char byte : bytes) {
    if (byte == '\f') {
      parts.emplace_back();
    } else {
      parts.back() += byte;
    }
  }
  parts.resize(3);
  try_roster(xlsx_of({parts[0]}, parts[1], parts[2]));
}

void try_roster_choices(const std::string& bytes) {
  // g++ 12 destroys a member in nested braces twice if a later one throws.
  RosterOptions options{.words = {.types = {"regulars"}}};
  options.choices = read_roster_choices(json_in(bytes));
  const std::string list = "Unit,Type,Size\nA,foot,24\nA,foot,24\n,,48\n";
  roster_reading_lines(list, options);
  read_back(import_roster(list, options, short_dictionary).text,
            [](const std::string& text) { return read_army(json_in(text)); });
}

/// Tries each reader of the same text, and refuses it only if all do.
void try_each(const std::vector<std::function<void()>>& readers) {
  int accepted = 0;
  for (const auto& read : readers) accepted += input_error_of(read) == "no error" ? 1 : 0;
  if (accepted == 0) throw InputError("No reader accepts it.");
}

void try_roster_cell(const std::string& bytes) {
  const RosterCell cell{to_clean_utf8(bytes), "Base", "input"};
  const auto within = [](double value) {
    require(value >= 1 && value <= 100, "a cell's value is in its range");
  };
  try_each({[&] { within(cell.count(1, 100)); },
            [&] {
              within(cell.size(1, 100).first_mm);
              within(cell.size(1, 100).second_mm.value_or(1));
            },
            [&] { within(cell.abreast_and_deep(100)[1]); }, [&] { cell.ids(); },
            [&] {
              cell.word({"light-gun", "lights"});
            }});
}

void try_typed_size(const std::string& bytes) {
  const auto above_0 = [](double value) { require(value > 0 && value < 1e6, "a size is in its range"); };
  try_each({[&] { above_0(typed_length_mm(bytes, "--ceiling", 1, 9000)); },
            [&] { above_0(typed_table_mm(bytes, "--table").y); },
            [&] { above_0(typed_resolution_px(bytes, "--camera").y); },
            [&] { above_0(typed_throw_ratio(bytes)); }});
}

void try_game(const std::string& bytes) {
  if (may_leave_its_folder(bytes)) return;
  // This is how a recording holds a game.
  require_round_trip(bytes, [](const std::string& text) {
    return read_game(json_in(text), source_path("datasets/games")).file->dump();
  });
}

void try_army(const std::string& bytes) {
  const Game army = read_army(json_in(bytes));
  Json host = Json::parse(R"({"units": [{"id": "gun", "side": "Red", "stands": [{"marker": 8}]}]})");
  Collection collection;
  update_army({bytes}, {.side = "Blue"}, host, collection);
  settle_game(host, {}, collection, short_dictionary);
  const Game game = read_game(read_back(json_line(host), json_in));
  require(game.units.size() == army.units.size() + 1, "an army joins a game whole");
}

void try_assigning(const std::string& bytes) {
  const std::string text = assign_markers(bytes, {}, short_dictionary).text;
  for (const JsonNode root = read_back(text, json_in); const MarkerSlot& slot : marker_slots(root))
    require(slot.id.has_value(), "every marker is given an id");
}

void try_gluing(const std::string& bytes) {
  const std::vector<Stand> glued{{.marker = 140, .marker_offset_mm = {1, 2}, .marker_turn_deg = 3},
                                 {.marker = 8}};
  require_round_trip(bytes, [&](const std::string& text) { return with_gluing(text, "input", glued); });
}

void try_poses(const std::string& bytes) {
  require_round_trip(bytes,
                     [](const std::string& text) { return track_line(read_pose_frame(json_in(text))); });
}

void try_commands(const std::string& bytes) {
  for (const JsonNode list = parse_command_list(bytes, "input"); const JsonNode& node : list.items()) {
    require_round_trip(node.dump(), [](const std::string& text) {
      return json_line(command_json(read_command(json_in(text), "id")));
    });
  }
}

}  // namespace

std::vector<Parser> model_parsers() {
  using namespace std::string_literals;
  return {
      {"text", try_text,
       [] {
         return Seeds{
             "\xEF\xBB\xBF"
             "BÉARN\r\nГвардия 𝄞\r",
             "\xFF\xFE"
             "B\0\xE9\0\x34\xD8\x1E\xDD"s,
             "B\xE9 \x80"};
       }},
      {"json", try_json, typed_json_seeds},
      {"json_edit", try_json_edit, typed_json_seeds},
      {"csv", try_csv, roster_seeds},
      {"roster", try_roster, roster_seeds},
      {"xlsx", try_xlsx,
       [] { return Seeds{fmt::format("{}\f{}\f{}", kXlsxSheet, kXlsxStrings, kXlsxStyles)}; }},
      {"ods", try_roster, [] { return Seeds{flat_ods_of(kOdsRows)}; }},
      {"battlescribe", try_roster,
       [] {
         return Seeds{kBattleScribe, kNewRecruitJson};
       }},
      {"army_forge", try_roster, [] { return Seeds{kArmyForge}; }},
      {"zip", try_roster,
       [] {
         return Seeds{zip_of({{"a.ros", kBattleScribe}})};
       }},
      {"roster_choices", try_roster_choices,
       [] {
         return Seeds{
             R"({"headings_row": 1, "columns": {"Size": "figures"}, "rows": {"3": "more", "4": "out"},
             "bases": {"*": {"size": "25 round", "figures_per_stand": 12}}, "words": {"type": {"foot": "regulars"}}})"};
       }},
      {"roster_cell", try_roster_cell,
       [] {
         return Seeds{"1 1/2\" x ¾in round", "12 figs", "3x2", "4, 7 10-12", "Light Gun"};
       }},
      {"typed_size", try_typed_size,
       [] {
         return Seeds{"7’6”", "180 × 120,5 cm", "1920x1080", "Full HD", "1.2:1"};
       }},
      {"game", try_game, game_seeds},
      {"army", try_army, army_seeds},
      {"assigning", try_assigning,
       [] {
         return Seeds{
             R"({"table": {"markers": [{}]}, "tokens": [{"marker": null}], "units": [{"stands": [{"marker": 1}, {"tray": [2, 1]}]}]})"};
       }},
      {"gluing", try_gluing, army_seeds},
      {"poses", try_poses,
       [] {
         return Seeds{
             track_line({12, 0.4, {{7, {{512.25, 300.5}, 88.75}, 40, StandState::kHeld, 0.25, 0.5}, {8}}})};
       }},
      {"commands", try_commands, [] { return sample_files({"tests/fuzz/commands.jsonl"}); }},
  };
}

}  // namespace vedette::test
