#include "model/game_file.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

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

Unit read_unit(const JsonNode& node, MarkerIds& marker_ids) {
  node.allow_only({"id",           "name",    "side",    "type",      "weapon",     "formation",   "quality",
                   "troops",       "figures", "moved",   "has_fired", "disordered", "with_leader", "stands",
                   "full_figures", "marks",   "brigade", "hidden",    "reserve",    "arrives_turn"});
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
  if (const JsonNode* full = node.find("full_figures"))
    unit.full_figures = full->integer(std::max(1, unit.figures.value_or(1)), 1000);
  if (const JsonNode* marks = node.find("marks")) unit.marks = read_marks(*marks);
  unit.hidden = node.boolean_or("hidden", false);
  unit.reserve = node.boolean_or("reserve", false);
  if (const JsonNode* turn = node.find("arrives_turn")) unit.arrives_turn = turn->integer(1, kLastTurn);
  for (const JsonNode& stand : node.items_of("stands")) unit.stands.push_back(read_stand(stand, marker_ids));
  return unit;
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

}  // namespace

Game read_game(const JsonNode& root) {
  if (const JsonNode* format = root.find("format"))
    format->choice(std::vector<std::string>{"vedette-game/1"});
  root.allow_only({"format", "name", "rules", "supplements", "dictionary", "table", "terrain", "units",
                   "sides", "brigades", "zones", "victory", "last_turn", "tokens"});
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
    game.units.back().typed = std::make_shared<const JsonNode>(node);
    if (!unit_ids.insert(game.units.back().id).second) {
      node.fail(fmt::format("two units have the id \"{}\"; give each its own", game.units.back().id));
    }
  }
  for (const JsonNode& token : root.items_of("tokens")) game.tokens.push_back(read_token(token, marker_ids));
  read_scenario(root, game);
  game.typed = game.file = std::make_shared<const JsonNode>(root);
  return game;
}

Game load_game(const std::filesystem::path& path) {
  Game game = read_game(JsonNode::load(path, "game file"));
  game.folder = path.parent_path();
  return game;
}

}  // namespace vedette
