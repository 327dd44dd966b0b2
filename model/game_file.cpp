#include "model/game_file.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/army.h"
#include "model/army_file.h"
#include "model/game_file_scenario.h"
#include "model/stand_file.h"
#include "model/text.h"

namespace vedette {
namespace {

std::string word_or(const JsonNode& node, std::string_view key, std::string_view fallback) {
  return lower_case(trimmed(node.text_or(key, fallback)));
}

std::vector<Vec2> read_terrain_points(const JsonNode& node, TerrainKind kind, const std::string& name) {
  const JsonNode* outline = node.find("outline_mm");
  const JsonNode* line = node.find("line_mm");
  if (line != nullptr && (outline != nullptr || is_area(kind))) {
    line->fail(fmt::format(R"("{}" {}; give it only "outline_mm")", name,
                           is_area(kind) ? "is an area" : "has two shapes"));
  }
  if (is_area(kind)) return read_outline(node.at("outline_mm"), name);
  if (outline == nullptr) return read_points(node.at("line_mm"), name, 2);
  // A wall round a field is a line that ends where it starts.
  std::vector<Vec2> points = read_outline(*outline, name);
  points.push_back(points.front());
  return points;
}

Terrain read_terrain(const JsonNode& node) {
  node.allow_only(
      {"name", "kind", "outline_mm", "line_mm", "height_mm", "fortified", "going", "cover", "blocks_sight"});
  Terrain piece;
  const std::size_t kind = node.at("kind").choice(terrain_kind_names());
  piece.kind = static_cast<TerrainKind>(kind);
  piece.name = node.text_or("name", terrain_kind_names()[kind]);
  piece.points_mm = read_terrain_points(node, piece.kind, piece.name);
  piece.height_mm = node.number_or("height_mm", 0, 0, 1000);
  piece.fortified = node.boolean_or("fortified", false);
  if (const JsonNode* going = node.find("going"))
    piece.going = static_cast<Going>(going->choice(going_names()));
  if (const JsonNode* cover = node.find("cover")) piece.cover = cover->boolean();
  if (const JsonNode* blocks_sight = node.find("blocks_sight")) piece.blocks_sight = blocks_sight->boolean();
  return piece;
}

std::map<std::string, int> read_marks(const JsonNode& node) {
  std::map<std::string, int> marks;
  for (const JsonNode& mark : node.members()) {
    const bool is_count = mark.kind() == JsonNode::Kind::kNumber;
    marks[lower_case(trimmed(mark.key()))] = is_count ? mark.integer(0, 1000) : mark.boolean() ? 1 : 0;
  }
  return marks;
}

Unit read_unit(const JsonNode& node, const std::string& usual_side, MarkerIds& marker_ids) {
  node.allow_only({"id",          "name",         "side",         "type",  "weapon",    "formation",
                   "quality",     "troops",       "figures",      "moved", "has_fired", "disordered",
                   "with_leader", "stands",       "full_figures", "marks", "brigade",   "hidden",
                   "reserve",     "arrives_turn", "loose_mm"});
  Unit unit;
  unit.id = node.at("id").text();
  unit.name = node.text_or("name", unit.id);
  unit.side = usual_side.empty() ? node.at("side").text() : node.text_or("side", usual_side);
  unit.type = word_or(node, "type", "");
  unit.weapon = word_or(node, "weapon", "");
  unit.formation = word_or(node, "formation", "");
  unit.quality = word_or(node, "quality", unit.quality);
  unit.troops = word_or(node, "troops", "");
  if (const JsonNode* figures = node.find("figures")) unit.figures = figures->integer(0, 1000);
  unit.moved = node.boolean_or("moved", false);
  unit.has_fired = node.boolean_or("has_fired", false);
  unit.disordered = node.boolean_or("disordered", false);
  unit.with_leader = node.boolean_or("with_leader", false);
  if (const JsonNode* full = node.find("full_figures"))
    unit.full_figures = full->integer(std::max(1, unit.figures.value_or(1)), 1000);
  if (const JsonNode* marks = node.find("marks")) unit.marks = read_marks(*marks);
  unit.hidden = node.boolean_or("hidden", false);
  unit.reserve = node.boolean_or("reserve", false);
  if (const JsonNode* turn = node.find("arrives_turn")) unit.arrives_turn = turn->integer(1, kLastTurn);
  read_stands(node, marker_ids, unit);
  unit.typed = std::make_shared<const JsonNode>(node);
  return unit;
}

void read_units(std::span<const JsonNode> nodes, const std::string& usual_side, MarkerIds& marker_ids,
                Game& game) {
  std::set<std::string> unit_ids;
  for (const JsonNode& node : nodes) {
    game.units.push_back(read_unit(node, usual_side, marker_ids));
    if (!unit_ids.insert(game.units.back().id).second) {
      node.fail(fmt::format("two units have the id \"{}\"; give each its own", game.units.back().id));
    }
  }
}

Token read_token(const JsonNode& node, MarkerIds& marker_ids) {
  node.allow_only({"kind", "marker", "marker_mm"});
  Token token{static_cast<TokenKind>(node.at("kind").choice(token_kind_names()))};
  Stand& card = token.card;
  card.marker = marker_ids.claim(node.at("marker"));
  card.marker_mm = node.number_or("marker_mm", 24, 8, 60);
  card.width_mm = card.depth_mm = 1.5 * card.marker_mm;
  card.marker_height_mm = 0.5;
  if (token.kind == TokenKind::kPointer) card.marker_offset_mm = {0, -1.5 * card.marker_mm};
  return token;
}

void check_markers(const JsonNode& entry, const JsonNode& army, std::span<const JsonNode> earlier) {
  std::vector<int> ids;
  for (const MarkerSlot& slot : clashing_markers(army, earlier)) ids.push_back(*slot.id);
  if (ids.empty()) return;
  const std::string name = read_army(army).name;
  const std::string cause =
      ids.size() == markers_used(army).size()
          ? fmt::format("every marker of {} is in use already, or is of another dictionary", name)
          : fmt::format("{} has {} that {} in use already ({})", name,
                        ids.size() == 1 ? "a marker" : "markers", ids.size() == 1 ? "is" : "are",
                        fmt::join(ids, ", "));
  entry.fail(fmt::format("{}; run `vedette army renumber {} -o reprint.pdf` to change and print only {}",
                         cause, entry.source(),
                         ids.size() == 1 ? "that one" : fmt::format("those {}", ids.size())));
}

/// The entries of a game's own units and brigades, and then of its armies'.
struct Forces {
  std::vector<JsonNode> units;
  std::vector<JsonNode> brigades;
  /// For each of `units`, the entry in its army's file, if that says all that the rules will check.
  std::map<std::size_t, JsonNode> originals;
};

/// JSON that was put together from an entry, so that a mistake in it is laid at that entry's line.
JsonNode parse_as_at(const JsonNode& entry, const std::string& json) {
  return JsonNode::parse(std::string(entry.line() - 1, '\n') + json, entry.source());
}

void add_armies(const JsonNode& root, Game& game, Forces& forces) {
  game.army_files = army_paths(root, game.folder);
  Muster muster(root);
  MarkersInUse in_use;
  in_use.add(root);
  std::vector<JsonNode> files{root};
  for (std::size_t i = 0; i < game.army_files.size(); ++i) {
    const JsonNode& entry = root.items_of("armies")[i];
    const JsonNode army = JsonNode::load(game.army_files[i], "army file");
    read_army(army);
    check_markers(entry, army, files);
    in_use.add(files.emplace_back(army));
    const bool is_bare = entry.kind() == JsonNode::Kind::kText;
    const std::span<const JsonNode> changes = is_bare ? std::span<const JsonNode>() : entry.items_of("units");
    muster.add(army, is_bare ? "" : entry.text_or("side", ""), changes);
    for (const JsonNode& unit : army.items_of("units")) {
      const auto changes_it = [&](const JsonNode& change) {
        return change.at("id").text() == unit.at("id").text();
      };
      if (std::none_of(changes.begin(), changes.end(), changes_it))
        forces.originals[forces.units.size()] = unit;
      forces.units.push_back(parse_as_at(entry, muster.units()[forces.units.size()]));
    }
    while (forces.brigades.size() < muster.brigades().size())
      forces.brigades.push_back(parse_as_at(entry, muster.brigades()[forces.brigades.size()]));
  }
  if (!in_use.dictionary.empty()) game.dictionary = in_use.dictionary;
  game.file = std::make_shared<const JsonNode>(
      JsonNode::parse(muster.game_json(root, game.dictionary), root.source()));
}

}  // namespace

Game read_army(const JsonNode& root) {
  if (!is_army(root)) root.fail("this is no army file; make one from a roster with `vedette army import`");
  root.at("format").choice(std::vector{std::string(kArmyFormat)});
  root.allow_only({"format", "name", "side", "dictionary", "units", "brigades"});
  Game army{.name = root.text_or("name", root.text_or("side", "Untitled army"))};
  if (const JsonNode* dictionary = root.find("dictionary"))
    army.dictionary = read_dictionary_name(*dictionary);
  army.sides = {{root.text_or("side", army.name)}};
  MarkerIds marker_ids(army.dictionary);
  read_units(root.items_of("units"), army.sides.front().name, marker_ids, army);
  read_brigades(root.items_of("brigades"), army);
  army.typed = army.file = std::make_shared<const JsonNode>(root);
  return army;
}

Game read_game(const JsonNode& root, const std::filesystem::path& folder) {
  if (is_army(root))
    root.fail(R"(this is an army, not a game; list it under "armies" in a game file, and give that)");
  if (const JsonNode* format = root.find("format"))
    format->choice(std::vector<std::string>{"vedette-game/1"});
  root.allow_only({"format", "name", "rules", "supplements", "dictionary", "table", "terrain", "units",
                   "armies", "sides", "brigades", "zones", "victory", "last_turn", "tokens"});
  Game game{
      .name = root.text_or("name", "Untitled game"), .rules = root.text_or("rules", ""), .folder = folder};
  game.typed = game.file = std::make_shared<const JsonNode>(root);
  for (const JsonNode& supplement : root.items_of("supplements"))
    game.supplements.push_back(supplement.text());
  if (const JsonNode* dictionary = root.find("dictionary"))
    game.dictionary = read_dictionary_name(*dictionary);
  Forces forces{{root.items_of("units").begin(), root.items_of("units").end()},
                {root.items_of("brigades").begin(), root.items_of("brigades").end()}};
  if (root.find("armies") != nullptr) add_armies(root, game, forces);

  MarkerIds marker_ids(game.dictionary);
  if (const JsonNode* table = root.find("table")) game.table = read_table(*table, marker_ids);
  for (const JsonNode& piece : root.items_of("terrain")) game.terrain.push_back(read_terrain(piece));
  read_units(forces.units, "", marker_ids, game);
  for (const JsonNode& token : root.items_of("tokens")) game.tokens.push_back(read_token(token, marker_ids));
  read_brigades(forces.brigades, game);
  read_scenario(root, game);
  for (const auto& [unit, entry] : forces.originals)
    game.units[unit].typed = std::make_shared<const JsonNode>(entry);
  return game;
}

Game load_game(const std::filesystem::path& path) {
  return read_game(JsonNode::load(path, "game file"), path.parent_path());
}

}  // namespace vedette
