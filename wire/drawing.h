#pragma once

// The "draw" member of a state: all that a screen needs, in table millimetres, with no rules to know.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/game.h"

namespace vedette {

using Outline = std::vector<Vec2>;

/// A range band or a charge's reach.
struct Limit {
  double distance_mm = 0;
  std::string label;
};

struct DrawnUnit {
  std::string id;
  std::string name;
  int side = 0;                 ///< Its place among the drawing's sides.
  std::vector<Outline> stands;  ///< Front left, rear left, rear right, front right.
  Pose front;                   ///< The centre front and the facing. Arcs and charges start here.
  double frontage_mm = 0;
  double half_arc_deg = 0;    ///< 180 is all round.
  Vec2 measuring_point_mm;    ///< The centre of the bands.
  std::vector<Limit> bands;   ///< Nearest first.
  std::vector<Limit> charge;  ///< Straight ahead over open ground, nearest first.
};

/// What one unit could do to another.
struct Threat {
  enum class Kind { kFire, kBlockedFire, kCharge };
  Kind kind = Kind::kFire;
  std::string from;
  std::string to;
  Vec2 from_mm;
  Vec2 to_mm;
  std::string label;
  bool enfilade = false;
  bool too_close = false;
};

struct DrawnZone {
  std::string name;
  Outline outline_mm;
};

struct Drawing {
  Vec2 table_mm{Table().width_mm, Table().depth_mm};
  std::vector<std::string> sides;
  std::vector<Terrain> terrain;
  std::vector<DrawnZone> zones;
  std::vector<Outline> markers;  ///< The black squares, which the projector must leave dark.
  std::vector<DrawnUnit> units;
  std::vector<Threat> threats;  ///< For each unit, its best shot comes first.
  std::string focus;            ///< The id of the unit that the players are busy with.
  std::string heading;          ///< The turn and the phase.
  std::vector<std::string> notices;
  std::string problem;  ///< Why the picture is not up to date, with the cure.

  const DrawnUnit* find_unit(std::string_view id) const;
};

std::string drawing_json(const Drawing& drawing);

/// The drawing in a state message. Throws InputError if the message is not one.
Drawing read_state_drawing(std::string_view message);

}  // namespace vedette
