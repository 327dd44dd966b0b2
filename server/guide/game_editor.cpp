#include "server/guide/game_editor.h"

#include <algorithm>

#include "files/army.h"
#include "files/json_build.h"
#include "model/error.h"
#include "model/text.h"
#include "overlay/print/marker_sheet.h"
#include "rules/roster_words.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

Json unit_summary_json(const Unit& unit, const JsonNode& typed_game) {
  const auto is_it = [&](const JsonNode& typed) { return typed.text_or("id", "") == unit.id; };
  return json_object("id", unit.id, "name", unit.name, "side", unit.side, "type", unit.type, "figures",
                     unit.figures.value_or(0), "hidden", unit.hidden, "markers",
                     json_array(unit.stands, [](const Stand& stand) { return stand.marker; }), "elsewhere",
                     std::ranges::none_of(typed_game.items_of("units"), is_it));
}

}  // namespace

OpenedGame GameEditor::open(const std::string& file) const {
  const std::string text = folder_.read(file);
  return {file, text, folder_.scenario_of(text, file)};
}

std::string GameEditor::text_to_change(const WebRequest& request) const {
  std::string text = folder_.read(request.text("file"));
  if (version_of(text) != request.text("version")) {
    throw InputError("The game has been changed elsewhere since this page opened it; reload the page.");
  }
  return text;
}

OpenedGame GameEditor::save(const WebRequest& request) {
  if (!request.text("file").empty()) text_to_change(request);
  FileEdit edit = assign_markers(request.body, {}, load_dictionary);
  OpenedGame game = open(folder_.save(request.text("file"), edit.text));
  game.remarks = std::move(edit.remarks);
  game.to_print = std::move(edit.to_print);
  return game;
}

OpenedGame GameEditor::import_army(const WebRequest& request) {
  const std::string text = text_to_change(request);
  const std::string side = request.text("side");
  FileEdit army{request.body};
  if (!is_army_file(request.body)) {
    const RosterOptions options{.source = request.text("name"),
                                .side = side,
                                .words = roster_words(folder_.scenario_of(text, "").game()),
                                .others = {text}};
    army = import_roster(request.body, options, load_dictionary);
  }
  const FileEdit edit = add_army(text, army.text, side, load_dictionary);
  OpenedGame game = open(folder_.save(request.text("file"), edit.text));
  for (const FileEdit* each : {&std::as_const(army), &edit}) {
    game.remarks.insert(game.remarks.end(), each->remarks.begin(), each->remarks.end());
    game.to_print.insert(game.to_print.end(), each->to_print.begin(), each->to_print.end());
  }
  return game;
}

OpenedGame GameEditor::unplayed_copy(const std::string& text) {
  for (const std::string& file : folder_.game_files()) {
    if (folder_.read(file) == text && !is_there(folder_.recording_of(file, false))) return open(file);
  }
  return open(folder_.save("", text));
}

WebReply GameEditor::army_file(const WebRequest& request) const {
  return {army_of_side(*open(request.text("file")).scenario.game().file, request.text("side"))};
}

WebReply GameEditor::marker_sheets(const WebRequest& request) const {
  const Scenario scenario = open(request.text("file")).scenario;
  const JsonNode listed = JsonNode::parse("[" + request.text("only") + "]", "The list of markers");
  std::vector<int> only;
  for (const JsonNode& marker : listed.items()) only.push_back(marker.integer(0, 100000));
  const Vec2 page_mm = paper_size_mm(request.text("paper").empty() ? "a4" : request.text("paper"));
  return {draw_marker_sheets(scenario.game(), load_dictionary(scenario.game().dictionary), page_mm, only).pdf,
          "application/pdf"};
}

WebReply GameEditor::words(const WebRequest& request) const {
  return {json_line(roster_words_json(folder_.scenario_of(request.body, "").game()))};
}

Json opened_game_json(const OpenedGame& game) {
  const JsonNode typed = JsonNode::parse(game.text, game.file);
  const auto summary_of = [&](const Unit& unit) { return unit_summary_json(unit, typed); };
  const Game& whole = game.scenario.game();
  return {{"file", game.file},
          {"version", version_of(game.text)},
          {"game", typed.json()},
          {"whole_game", whole.army_files.empty() ? Json() : whole.file->json()},
          {"words", roster_words_json(whole)},
          {"units", json_array(whole.units, summary_of)},
          {"warnings", game.scenario.warnings()},
          {"remarks", game.remarks},
          {"to_print", game.to_print}};
}

}  // namespace vedette
