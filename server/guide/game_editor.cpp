#include "server/guide/game_editor.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/collection/numbering.h"
#include "files/file_keys.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/drawing.h"
#include "model/error.h"
#include "model/side_colours.h"
#include "overlay/print/marker_sheet.h"
#include "rules/fit_to_rules.h"
#include "rules/roster_words.h"
#include "server/guide/army_import.h"
#include "server/guide/kept_scan.h"
#include "server/guide/stored_collection.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

Json read_game_json(const std::string& text, const std::string& source) {
  const JsonNode root = JsonNode::parse(text, source);
  check_keys(root);
  marker_slots(root);
  return plain_json(root.json());
}

bool has_links(const Json& game) {
  return std::ranges::any_of(items_in(game, "units"), [](const Json& unit) { return unit.contains("army"); });
}

/// Without what only ties it to the collection, which is no reason to write a file that was merely opened.
Json without_links(Json game) {
  for (Json& unit : items_in(game, "units")) unit.erase("army");
  if (game.contains("table")) game["table"].erase("name");
  return game;
}

void require_agreement(const std::vector<std::string>& swaps, const WebRequest& request) {
  if (!swaps.empty() && request.integer("agreed", 0, 0, 1) == 0) throw UnagreedSwaps(swaps);
}

/// Those of "1,2,3".
std::vector<int> numbers_in(const std::string& list, const std::string& source) {
  const JsonNode listed = JsonNode::parse("[" + list + "]", source);
  std::vector<int> numbers;
  for (const JsonNode& number : listed.items()) numbers.push_back(number.integer(0, 100000));
  return numbers;
}

Json unit_summary_json(const Unit& unit, const Json& typed_game) {
  return json_object("id", unit.id, "name", unit.name, "side", unit.side, "type", unit.type, "figures",
                     unit.figures.value_or(0), "hidden", unit.hidden, "markers",
                     json_array(unit.stands, [](const Stand& stand) { return stand.marker; }), "elsewhere",
                     entry_with_id(items_in(typed_game, "units"), unit.id) == nullptr);
}

Json markers_to_print(Json game, const PrintRecord& record) {
  Json ids = Json::array();
  for (const MarkerBearer& bearer : bearers_in(game)) {
    if (record.needs_printing(bearer)) ids.push_back(*bearer.id());
  }
  return ids;
}

Json swaps_to_make(Json game, const PrintRecord& record) {
  Json swaps = Json::array();
  for (const MarkerBearer& bearer : bearers_in(game)) {
    const IssuedMarker* marker = record.find(bearer);
    if (marker != nullptr && marker->replaces)
      swaps.push_back(json_object("marker", marker->id, "text", swap_sentence(bearer, *marker->replaces)));
  }
  return swaps;
}

}  // namespace

std::vector<std::string> GameEditor::settle(Json& game, const std::string& file,
                                            StoredCollection& collection) const {
  // The rules and the army files that it names, with nothing that could be at odds with them.
  Json frame = json_object("dictionary", dictionary_in(game));
  for (const char* key : {"rules", "supplements", "armies"}) set_member(frame, key, member_of(game, key));
  const Scenario named = folder_.scenario_of(json_line(frame), "");
  const bool is_made_up = member_of(game, "made_up") == true ||
                          (has_made_up_camera_(file) && !member_of(game, "table").contains("name"));
  const GameStanding standing{file, is_made_up, !file.empty() && is_there(folder_.recording_of(file, false)),
                              named.game().units};
  std::vector<std::string> swaps = settle_game(game, standing, collection, load_dictionary);
  fit_to_rules(game, named.rules());
  return swaps;
}

OpenedGame GameEditor::open(const std::string& file, bool may_rewrite) {
  std::string text = folder_.read(file);
  Json typed = read_game_json(text, file);
  if (const std::string remark = may_rewrite ? drop_unfit_ground(typed, folder_) : ""; !remark.empty()) {
    folder_.scenario_of(json_line(typed), file);
    folder_.put(file, laid_out_json(typed));
    OpenedGame opened = open(file);
    opened.remarks.push_back(remark);
    return opened;
  }
  // A word that the rules lack is a mistake if it was typed, and not if the rules have changed under it.
  if (!has_links(typed)) folder_.scenario_of(text, file);
  StoredCollection collection(folder_);
  Json game = typed;
  if (!settle(game, file, collection).empty()) {
    return {
        file,
        version_of(text),
        folder_.scenario_of(text, file),
        {"Some printed markers of this game's armies clash; its next change will say which must give way."}};
  }
  const Scenario scenario = folder_.scenario_of(laid_out_json(game), "");
  const bool is_current = are_alike(without_links(game), without_links(typed));
  if (is_current && !has_links(typed) && has_links(game)) {
    for (const Json& unit : items_in(game, "units"))
      set_member(collection.kit["adopted"][file], text_in(unit, "id"), member_of(unit, "army"));
  }
  if (!collection.kit.contains("next_game")) collection.keep_kit_of(game);
  collection.save();
  if (is_current || !may_rewrite) return {file, version_of(text), scenario};
  text = laid_out_json(game);
  folder_.put(file, text);
  return {file, version_of(text), scenario, {"This game now has the changes that were made to its armies."}};
}

void GameEditor::adopt_games() {
  const Json adopted = member_of(StoredCollection(folder_).kit, "adopted");
  for (const std::string& file : folder_.game_files()) {
    try {
      const Json typed = read_game_json(folder_.read(file), file);
      if (!adopted.contains(file) && !has_links(typed)) open(file, false);
    } catch (const InputError&) {
      continue;  // The first page tells of its mistake.
    }
  }
}

std::string GameEditor::text_to_change(const WebRequest& request) const {
  std::string text = folder_.read(request.text("file"));
  if (version_of(text) != request.text("version")) {
    throw InputError("The game has been changed elsewhere since this page opened it; reload the page.");
  }
  return text;
}

OpenedGame GameEditor::commit(Json game, std::vector<std::string> swaps, const WebRequest& request,
                              StoredCollection& collection, const std::optional<FileChange>& with) {
  std::string file = request.text("file");
  const std::optional<std::string> before =
      file.empty() ? std::nullopt : std::optional(text_to_change(request));
  std::ranges::move(settle(game, file, collection), std::back_inserter(swaps));
  const std::string remark = drop_unfit_ground(game, folder_);
  const std::string text = laid_out_json(game);
  const Scenario scenario = folder_.scenario_of(text, "");
  require_agreement(swaps, request);
  collection.keep_kit_of(game);
  if (member_of(collection.kit, "adopted").contains(file)) collection.kit["adopted"].erase(file);
  GuideChange change{request.text("step"), collection.save()};
  if (with) {
    folder_.put(with->file, with->after);
    change.files.push_back(*with);
  }
  if (file.empty()) file = folder_.name_for_game(scenario.game().name);
  folder_.put(file, text);
  change.files.push_back({file, before, text});
  if (before && (change.files.size() > 1 || before != text)) history_.add(file, change);
  return {file, version_of(text), scenario,
          remark.empty() ? std::vector<std::string>() : std::vector{remark}};
}

OpenedGame GameEditor::save(const WebRequest& request) {
  adopt_games();
  StoredCollection collection(folder_);
  return commit(read_game_json(request.body, "The game"), {}, request, collection);
}

OpenedGame GameEditor::import_army(const WebRequest& request) {
  text_to_change(request);
  adopt_games();
  const Scenario scenario = open(request.text("file")).scenario;
  StoredCollection collection(folder_);
  Json game = plain_json(scenario.game().typed->json());
  ArmyImport import(request, scenario, collection);
  import.add_to(game);
  collection.set_put_away(import.update().file, false);
  return commit(game, import.update().swaps, request, collection);
}

WebReply GameEditor::preview_import(const WebRequest& request) {
  adopt_games();
  const Scenario scenario = open(request.text("file")).scenario;
  StoredCollection collection(folder_);
  const std::size_t armies = collection.armies.size();
  Json game = plain_json(scenario.game().typed->json());
  ArmyImport import(request, scenario, collection);
  Json json = Json::object();
  try {
    import.add_to(game);
    const ArmyUpdate& update = import.update();
    std::vector<std::string> swaps = update.swaps;
    std::ranges::move(settle(game, request.text("file"), collection), std::back_inserter(swaps));
    folder_.scenario_of(json_line(game), "");
    const auto named_json = [](const NamedUnit& unit) {
      return json_object("id", unit.id, "name", unit.name);
    };
    for (const Json& army : collection.armies_json()) {
      if (army["file"] == update.file) json["army"] = army;
    }
    add_members(json, "replaces", collection.armies.size() == armies ? update.file : "", "changes",
                update.changes, "names_gone", json_array(update.names_gone, named_json), "new_names",
                json_array(update.new_names, named_json), "swaps", swaps, "to_print",
                markers_to_print(game, collection.printed).size());
  } catch (const InputError& error) {
    json["problem"] = error.what();
  }
  json.update(import.reading_json());
  return json_reply(json);
}

OpenedGame GameEditor::drop_unit(const WebRequest& request) {
  Json game = plain_json(open(request.text("file")).scenario.game().typed->json());
  StoredCollection collection(folder_);
  const auto army = collection.armies.find(request.text("army"));
  if (army == collection.armies.end()) throw InputError("There is no such army; reload the page.");
  drop_from_army(army->second, request.text("unit"));
  return commit(game, {}, request, collection);
}

OpenedGame GameEditor::take_scan(const OpenedGame& game, const TableScan& scan) {
  Json json = plain_json(game.scenario.game().typed->json());
  json["ground"] = keep_scan(folder_, game.file, game.scenario.game(), scan);
  StoredCollection collection(folder_);
  return commit(json, {}, {.query = {{"file", game.file}, {"version", game.version}, {"step", "Terrain"}}},
                collection);
}

OpenedGame GameEditor::settle_proposals(const WebRequest& request) {
  const Scenario scenario = folder_.scenario_of(text_to_change(request), "");
  const ScanNotes notes(folder_, request.text("file"), scenario.game());
  StoredCollection collection(folder_);
  return commit(read_game_json(request.body, "The game"), {}, request, collection,
                notes.without_proposals(numbers_in(request.text("proposals"), "The list of proposals")));
}

OpenedGame GameEditor::renew_scan(const WebRequest& request) {
  const Scenario scenario = folder_.scenario_of(text_to_change(request), "");
  StoredCollection collection(folder_);
  return commit(plain_json(scenario.game().typed->json()), {}, request, collection,
                ScanNotes(folder_, request.text("file"), scenario.game()).renewed());
}

OpenedGame GameEditor::go(EditHistory::Way way, const WebRequest& request) {
  const std::string file = request.text("file");
  const GuideChange* next = history_.next(way, file, text_to_change(request));
  if (next == nullptr) throw InputError("There is no such change left; reload the page.");
  GuideChange change = *next;
  // The kit also changes with other games and on the first page, and is then left as it is.
  const auto is_stale = [&](const FileChange& each) {
    return folder_.text_if_there(each.file) != each.before;
  };
  std::erase_if(change.files,
                [&](const FileChange& each) { return each.file == kKitFile && is_stale(each); });
  if (const auto stale = std::ranges::find_if(change.files, is_stale); stale != change.files.end())
    throw InputError(
        fmt::format("{} has been changed elsewhere since; make the change by hand.", stale->file));
  require_agreement(
      swaps_between(read_game_json(*change.files.back().before, file),
                    read_game_json(*change.files.back().after, file), PrintRecord::load(folder_.path())),
      request);
  for (const FileChange& each : change.files) folder_.put(each.file, each.after);
  history_.step(way);
  OpenedGame game = open(file);
  game.step = change.step;
  return game;
}

std::string GameEditor::unplayed_demo(const std::string& demo) {
  JsonEdit edit(demo, "The demo");
  edit.set(edit.root(), "made_up", true);
  const std::string text = edit.text();
  for (const std::string& file : folder_.game_files()) {
    if (folder_.read(file) == text && !is_there(folder_.recording_of(file, false))) return file;
  }
  std::string file = folder_.name_for_game(folder_.scenario_of(text, "").game().name);
  folder_.put(file, text);
  return file;
}

WebReply GameEditor::army_file(const WebRequest& request) {
  return {army_of_side(*open(request.text("file")).scenario.game().file, request.text("side"))};
}

WebReply GameEditor::marker_sheets(const WebRequest& request) {
  const Scenario scenario = open(request.text("file")).scenario;
  const std::vector<int> only = numbers_in(request.text("only"), "The list of markers");
  const Vec2 page_mm = paper_size_mm(request.text("paper").empty() ? "a4" : request.text("paper"));
  const MarkerSheets sheets =
      draw_marker_sheets(scenario.game(), load_dictionary(scenario.game().dictionary), page_mm, only);
  note_printed_from(folder_.path() / request.text("file"), only);
  return {sheets.pdf, "application/pdf"};
}

OpenedGame GameEditor::note_swapped(const WebRequest& request) {
  OpenedGame opened = open(request.text("file"));
  Json game = plain_json(opened.scenario.game().typed->json());
  PrintRecord record = PrintRecord::load(folder_.path());
  record.note_swapped(bearers_in(game));
  record.save(folder_.path());
  return opened;
}

Json GameEditor::game_json(const OpenedGame& game) {
  StoredCollection collection(folder_);
  const Game& whole = game.scenario.game();
  const Json typed = plain_json(whole.typed->json());
  const std::string text = folder_.read(game.file);
  const auto summary_of = [&](const Unit& unit) { return unit_summary_json(unit, typed); };
  const std::vector<SideColour> colours = side_colours(whole, game.scenario.sides());
  const auto colour_of = [&](const std::string& side) {
    return json_object("side", side, "colour",
                       side_colour_name(colours[side_index(game.scenario.sides(), side)]));
  };
  return {{"file", game.file},
          {"version", game.version},
          {"game", typed},
          {"whole_game", whole.army_files.empty() ? Json() : whole.file->json()},
          {"ground", ScanNotes(folder_, game.file, whole).json()},
          {"words", roster_words_json(whole)},
          {"units", json_array(whole.units, summary_of)},
          {"colours", json_array(game.scenario.sides(), colour_of)},
          {"briefing", whole.briefing},
          {"warnings", game.scenario.warnings()},
          {"remarks", game.remarks},
          {"to_print", markers_to_print(typed, collection.printed)},
          {"swaps", swaps_to_make(typed, collection.printed)},
          {"armies", collection.armies_json()},
          {"tables", json_array(items_in(collection.kit, "tables"), std::identity())},
          {"can_undo", history_.next(EditHistory::Way::kBack, game.file, text) != nullptr},
          {"can_redo", history_.next(EditHistory::Way::kForward, game.file, text) != nullptr},
          {"step", game.step}};
}

}  // namespace vedette
