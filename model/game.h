#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// A marker that lies still on the table and tells the camera where it is.
struct TableMarker {
  int id = 0;
  double size_mm = 50;
  Pose pose{{}, 90};
  double height_mm = 0;  ///< The thickness of what it is printed on.
};

struct Table {
  double width_mm = 1828.8;
  double depth_mm = 1219.2;
  std::vector<TableMarker> markers;
};

enum class TerrainKind { kWoods, kBuilding, kRough, kWater, kHill, kHedge, kWall, kFence, kRoad, kStream };

/// The kinds as the game file spells them, in the order of TerrainKind.
const std::vector<std::string>& terrain_kind_names();
/// Whether a piece of this kind has an outline; otherwise it is a line.
bool is_area(TerrainKind kind);

struct Terrain {
  std::string name;
  TerrainKind kind = TerrainKind::kWoods;
  std::vector<Vec2> points_mm;  ///< The outline, not closed, or the line.
  double height_mm = 0;         ///< Of a hill's flat top.
  bool fortified = false;
};

/// One base of figures, and the marker on it.
struct Stand {
  int marker = 0;
  double width_mm = 60;
  double depth_mm = 40;
  double marker_mm = 16;
  Vec2 marker_offset_mm;        ///< [right, forward] from the stand's centre to the marker's.
  double marker_height_mm = 3;  ///< Above the ground under the stand.
};

/// The corners of a stand at a pose: front left, rear left, rear right, front right (counter-clockwise).
std::array<Vec2, 4> corners_mm(const Stand& stand, const Pose& pose);

struct Unit {
  std::string id;
  std::string name;
  std::string side;
  std::string type;
  std::string weapon;     ///< Empty: the rule set's default for the type.
  std::string formation;  ///< Empty: the rule set's default for the type.
  std::string quality = "regular";
  std::string troops;  ///< A supplement's own class of troops.
  std::optional<int> figures;
  bool moved = false;
  bool has_fired = false;
  bool disordered = false;
  bool with_leader = false;
  std::vector<Stand> stands;
};

/// What the game file says: the table, the terrain, the armies and the rules.
struct Game {
  std::string name;
  std::string rules;
  std::vector<std::string> supplements;
  std::string dictionary = "4X4_100";
  Table table;
  std::vector<Terrain> terrain;
  std::vector<Unit> units;
  std::filesystem::path folder;  ///< Where the file was, for the paths in it.
};

/// The height of the ground at a point: that of the highest hill there, or 0.
double ground_height_mm(const std::vector<Terrain>& terrain, Vec2 point_mm);

}  // namespace vedette
