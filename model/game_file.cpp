#include "model/game_file.h"

#include <set>

#include <fmt/format.h>

#include "model/table_file.h"
#include "model/text.h"

namespace vedette {
namespace {

std::string word_or(const JsonNode& node, std::string_view key, std::string_view fallback) {
  return lower_case(trimmed(node.text_or(key, fallback)));
}

Terrain read_terrain(const JsonNode& node) {
  node.allow_only({"name", "kind", "outline_mm", "line_mm", "height_mm", "fortified"});
  Terrain piece;
  const std::size_t kind = node.at("kind").choice(terrain_kind_names());
  piece.kind = static_cast<TerrainKind>(kind);
  piece.name = node.text_or("name", terrain_kind_names()[kind]);
  const JsonNode& points = node.at(is_area(piece.kind) ? "outline_mm" : "line_mm");
  for (const JsonNode& point : points.items()) piece.points_mm.push_back(point.point());
  const std::size_t fewest = is_area(piece.kind) ? 3 : 2;
  if (piece.points_mm.size() < fewest) {
    points.fail(fmt::format("\"{}\" has too few points; give it at least {}", piece.name, fewest));
  }
  piece.height_mm = node.number_or("height_mm", 0, 0, 1000);
  piece.fortified = node.boolean_or("fortified", false);
  return piece;
}

Unit read_unit(const JsonNode& node, MarkerIds& marker_ids) {
  node.allow_only({"id", "name", "side", "type", "weapon", "formation", "quality", "troops", "figures",
                   "moved", "has_fired", "disordered", "with_leader", "stands"});
  Unit unit;
  unit.id = node.at("id").text();
  unit.name = node.text_or("name", unit.id);
  unit.side = node.at("side").text();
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
  for (const JsonNode& stand : node.items_of("stands")) unit.stands.push_back(read_stand(stand, marker_ids));
  return unit;
}

}  // namespace

Game read_game(const JsonNode& root) {
  if (const JsonNode* format = root.find("format"))
    format->choice(std::vector<std::string>{"vedette-game/1"});
  root.allow_only({"format", "name", "rules", "supplements", "dictionary", "table", "terrain", "units"});
  Game game;
  game.name = root.text_or("name", "Untitled game");
  game.rules = root.text_or("rules", "");
  for (const JsonNode& supplement : root.items_of("supplements"))
    game.supplements.push_back(supplement.text());
  if (const JsonNode* dictionary = root.find("dictionary"))
    game.dictionary = read_dictionary_name(*dictionary);

  MarkerIds marker_ids(game.dictionary);
  if (const JsonNode* table = root.find("table")) game.table = read_table(*table, marker_ids);
  for (const JsonNode& piece : root.items_of("terrain")) game.terrain.push_back(read_terrain(piece));
  std::set<std::string> unit_ids;
  for (const JsonNode& node : root.items_of("units")) {
    game.units.push_back(read_unit(node, marker_ids));
    if (!unit_ids.insert(game.units.back().id).second) {
      node.fail(fmt::format("two units have the id \"{}\"; give each its own", game.units.back().id));
    }
  }
  return game;
}

Game load_game(const std::filesystem::path& path) {
  Game game = read_game(JsonNode::load(path, "game file"));
  game.folder = path.parent_path();
  return game;
}

}  // namespace vedette
