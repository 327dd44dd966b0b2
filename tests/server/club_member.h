#pragma once

#include <optional>
#include <set>

#include <fmt/format.h>

#include "files/collection/army_links.h"
#include "files/json_build.h"
#include "server/guide/game_editor.h"
#include "server/guide/stored_collection.h"
#include "tests/support/files.h"

namespace vedette::test {

/// Sends the guide's requests as its pages do, and keeps the last reply.
class ClubMember {
 public:
  using Query = std::map<std::string, std::string>;

  ClubMember() { restart(); }

  void restart() {
    editor.emplace(folder.path(), [](const std::string&) { return false; });
    editor->adopt_games();
  }

  StoredCollection collection() { return StoredCollection(editor->folder()); }

  void open(const std::string& file) { draft = editor->game_json(editor->open(file)); }

  void new_game(const std::string& name, const std::vector<std::string>& armies = {}, bool agreed = false) {
    Json game = collection().next_game();
    game["name"] = name;
    for (const std::string& army : armies) pick(game, army);
    draft =
        editor->game_json(editor->save({.query = {{"agreed", agreed ? "1" : "0"}}, .body = json_line(game)}));
  }

  void pick(Json& game, const std::string& army) {
    const Json own = collection().armies.at(army);
    for (const Json& unit : items_in(own, "units"))
      game["units"].push_back(picked_unit(army, text_in(unit, "id"), ""));
  }

  void edit(const std::function<void(Json&)>& change, const Query& query = {}) {
    Json game = draft["game"];
    change(game);
    draft = editor->game_json(editor->save(request(query, json_line(game))));
  }

  void import(const std::string& side, const std::string& list, Query query = {}) {
    query.insert({{"side", side}, {"name", side + ".csv"}, {"marking", "every"}});
    draft = editor->game_json(editor->import_army(request(query, list)));
  }

  Json preview(const std::string& side, const std::string& list, Query query = {}) {
    query.insert({{"side", side}, {"name", side + ".csv"}, {"marking", "every"}});
    return Json::parse(editor->preview_import(request(query, list)).body);
  }

  void go(EditHistory::Way way, const Query& query = {}) {
    draft = editor->game_json(editor->go(way, request(query)));
  }

  void print() {
    editor->marker_sheets(request({}));
    open(draft["file"]);
  }

  WebRequest request(Query query, std::string body = "") const {
    query.insert({{"file", text_in(draft, "file")}, {"version", text_in(draft, "version")}});
    return {.query = std::move(query), .body = std::move(body)};
  }

  /// Of the open game's unit that has this name.
  std::vector<int> markers_of(const std::string& name) const {
    for (const Json& unit : items_in(draft, "units")) {
      if (unit["name"] == name) return unit["markers"];
    }
    return {};
  }

  std::vector<int> to_print() const { return draft["to_print"]; }

  ScratchFolder folder;
  std::optional<GameEditor> editor;
  Json draft;
};

/// An army file with a unit of one stand for each marker.
inline std::string visitors_army(const std::string& name, const std::vector<int>& markers,
                                 bool on_tabs = false) {
  Json army = json_object("format", "vedette-army/1", "name", name, "dictionary", "4X4_1000");
  for (const int marker : markers) {
    const Json stand = json_object("marker", marker, "marker_offset_mm", Json::array({0, on_tabs ? -32 : 0}));
    army["units"].push_back(
        json_object("id", fmt::format("{} {}", name, marker), "stands", Json::array({stand})));
  }
  return json_line(army);
}

/// The printed markers that a change would have to swap; none if it is simply made.
inline std::vector<std::string> swaps_asked_by(const std::function<void()>& change) {
  try {
    change();
  } catch (const UnagreedSwaps& swaps) {
    return swaps.sentences;
  }
  return {};
}

}  // namespace vedette::test
