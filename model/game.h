#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.h"

namespace vedette {

class JsonNode;
struct HeightMap;

/// A marker that lies still on the table and tells the camera where it is.
struct TableMarker {
  int id = 0;
  double size_mm = 50;
  Pose pose{{}, 90};
  double height_mm = 0;  ///< The thickness of what it is printed on.
  bool placed = true;    ///< If not, the file gives no position, and `pose` is surveyed from the picture.
};

/// The distance between the centres of two table markers, as measured with a tape.
struct KnownLength {
  int from = 0;
  int to = 0;
  double length_mm = 0;
};

inline constexpr double kRulerMm = 100;

struct Table {
  double width_mm = 1828.8;
  double depth_mm = 1219.2;
  std::vector<TableMarker> markers;
  std::optional<KnownLength> known_length;
  /// What a tape makes of the ruler that is printed with the table markers, which should be kRulerMm long.
  std::optional<double> ruler_mm;
};

enum class TerrainKind {
  kWoods,
  kBuilding,
  kRough,
  kWater,
  kHill,
  kHedge,
  kWall,
  kFence,
  kRoad,
  kStream,
  kBridge,
  kFord,
  kTown,
  kFortification
};

/// The kinds as the game file spells them, in the order of TerrainKind.
const std::vector<std::string>& terrain_kind_names();
/// Whether a piece of this kind has an outline; otherwise it is a line.
bool is_area(TerrainKind kind);

/// How ground is crossed. The rule set says what each going costs whom.
enum class Going { kOpen, kRough, kWoods, kBuilding, kImpassable, kObstacle, kRoad, kBridge, kFord };

/// The goings as files spell them, in the order of Going.
const std::vector<std::string>& going_names();

struct Terrain {
  std::string name;
  TerrainKind kind = TerrainKind::kWoods;
  std::vector<Vec2> points_mm;  ///< The outline, not closed, or the line.
  double height_mm = 0;         ///< Of a hill's flat top, or summit. Of any other piece, above the ground.
  bool fortified = false;
  // Each of these, when left out, is what the rule set gives the kind.
  std::optional<Going> going;
  std::optional<bool> cover;
  std::optional<bool> blocks_sight;
};

/// One base of figures, and the marker on it.
struct Stand {
  int marker = 0;
  double width_mm = 60;
  double depth_mm = 40;
  double marker_mm = 16;
  Vec2 marker_offset_mm;        ///< [right, forward] from the stand's centre to the marker's.
  double marker_height_mm = 3;  ///< Above the ground under the stand.
  double marker_turn_deg = 0;   ///< How crooked it is glued, counter-clockwise.
  bool round = false;           ///< A disc; or, if it is longer one way, a base with round ends.
  int stands_wide = 1;          ///< A movement tray with one marker counts as this many stands abreast,
  int stands_deep = 1;          ///< in this many ranks.
  int model = -1;  ///< Which of its unit's `models` it belongs to; -1 if it is never swapped for another.
  friend bool operator==(const Stand&, const Stand&) = default;

  int counts_as() const { return stands_wide * stands_deep; }
  /// Whether it is on the table while its unit shows that model.
  bool goes_with(int shown_model) const { return model < 0 || model == shown_model; }
  /// Where the marker lies when the stand is at `pose`.
  Pose marker_pose(const Pose& pose) const {
    return {pose.to_table(marker_offset_mm), pose.heading_deg + marker_turn_deg};
  }
};

enum class TokenKind { kPointer, kNextTurn };

/// The kinds as the game file spells them, in the order of TokenKind.
const std::vector<std::string>& token_kind_names();

/// A printed card that players put on the table to ask for something.
struct Token {
  TokenKind kind = TokenKind::kPointer;
  Stand card;  ///< It is tracked as a stand is. A pointer's position is its tip.
};

/// Those of a table's markers that a camera has found, with their own sizes and heights, where it found them.
std::vector<TableMarker> markers_as_found(const Table& table, std::span<const TableMarker> found);

/// The corners of a stand at a pose: front left, rear left, rear right, front right (counter-clockwise).
std::array<Vec2, 4> corners_mm(const Stand& stand, const Pose& pose);
/// The edge of a stand's base, round or not: counter-clockwise, and not closed.
std::vector<Vec2> outline_mm(const Stand& stand, const Pose& pose);

/// What a unit is while one set of its stands is on the table in place of another. Empty words change
/// nothing.
struct SwappedModel {
  std::string type;
  std::string weapon;
  std::string formation;
  friend bool operator==(const SwappedModel&, const SwappedModel&) = default;
};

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
  std::optional<int> full_figures;   ///< Its strength before any loss, if it starts the game below it.
  std::map<std::string, int> marks;  ///< Flags and counters that the rule set names: "shock", "chips".
  std::map<std::string, std::string> stats;  ///< As they were typed, under ids that a rule set may name.
  std::map<std::string, int> arms;  ///< How many figures carry each weapon in place of the usual one.
  std::string brigade;              ///< The id of one of the game's brigades, or empty.
  bool hidden = false;
  bool reserve = false;
  int arrives_turn = 0;              ///< When a reserve comes into play; 0 if the players will say.
  std::vector<SwappedModel> models;  ///< None, or at least two.
  /// The frontage and depth of a loose unit, whose stands are only tokens: one at its centre, or one at each
  /// end.
  std::optional<Vec2> loose_mm;
  /// Those with no marker, numbered by their places in the whole list: -1 for the first. See `all_stands`.
  std::vector<Stand> unmarked_stands;
  std::shared_ptr<const JsonNode> typed;  ///< Its entry in the game file or its army's file; or null.
};

enum class SideColour { kBlue, kRed, kPurple, kGrey, kGreen, kOrange, kYellow };

/// Sides that are allies are never in a pair, and win or lose together.
struct Side {
  std::string name;
  std::vector<std::string> allies;
  std::string player;  ///< Who commands it, or empty.
  std::string aim;     ///< What it wants, in the players' words, or empty.
  std::optional<SideColour> colour;
};

struct Brigade {
  std::string id;
  std::string name;
  std::string leader;  ///< A unit's id, or empty.
};

enum class ZoneKind { kExit, kObjective, kCasualty };

/// The kinds as the game file spells them, in the order of ZoneKind.
const std::vector<std::string>& zone_kind_names();

/// A part of the table that means something to the scenario.
struct Zone {
  std::string name;
  ZoneKind kind = ZoneKind::kObjective;
  std::vector<Vec2> outline_mm;
  std::string side;         ///< Whose exit or casualty zone it is; who holds an objective at the start.
  int points = 0;           ///< For holding an objective.
  int counts_as_units = 0;  ///< Towards the break point of a side that held an objective and lost it.
};

enum class Goal { kExit, kDestroy, kHold, kPoints, kSurvive };

/// One way to win.
struct VictoryCondition {
  std::string name;
  std::string side;
  Goal goal = Goal::kExit;
  std::vector<std::string> units;  ///< To bring off or to destroy.
  std::vector<std::string> zones;  ///< To hold.
  int at_least = 1;                ///< Units, zones or points.
  int after_turn = 0;              ///< It is not judged until this turn is over.
  bool has_own_name = true;        ///< Or else `name` only describes the goal.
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
  std::vector<Side> sides;       ///< Only those that the file describes; any unit may name another.
  std::vector<Brigade> brigades;
  std::vector<Zone> zones;
  std::vector<VictoryCondition> victory;
  int last_turn = 0;  ///< 0 if the game has no set length.
  std::vector<Token> tokens;
  std::vector<std::filesystem::path> army_files;  ///< Those that units were read from.
  /// The whole game as one file, with its armies' units written into it; or null.
  std::shared_ptr<const JsonNode> file;
  /// The game file as it was typed, so that later checks can name a line; or null.
  std::shared_ptr<const JsonNode> typed;
  std::map<std::string, double> values;  ///< Those of the whole game, such as the wind, when it starts.
  /// If the ground has been measured, that overrules the heights of drawn hills. Otherwise null.
  std::shared_ptr<const HeightMap> ground;
  std::string briefing;  ///< The scenario in the players' words, a paragraph to a line.
  /// The file's note stands in for it, which was not written for the players and may tell of an ambush.
  bool is_briefing_a_note = false;
};

/// Whether two sides are the same, or allies.
bool are_friends(const Game& game, const std::string& side, const std::string& other_side);
/// Whether a zone is everyone's, or that of this side or its allies.
bool is_open_to(const Game& game, const Zone& zone, const std::string& side);

/// The height of the ground at a point: that of the highest hill there, or 0.
double ground_height_mm(const std::vector<Terrain>& terrain, Vec2 point_mm);
/// The same in a game, whose ground may have been measured.
double ground_height_mm(const Game& game, Vec2 point_mm);
/// A hill with a height, which lifts what stands on it.
inline bool is_raised(const Terrain& piece) {
  return piece.kind == TerrainKind::kHill && piece.height_mm > 0;
}

}  // namespace vedette
