#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "rules/geometry/polygons.h"
#include "rules/measuring/pair.h"
#include "rules/measuring/shooter.h"

namespace vedette {

/// A unit as it now stands.
struct FieldUnit : Shooter {
  /// The tracker's, of those of its stands that are not lost or that others are drawn up from.
  std::vector<StandPose> poses;
  std::vector<CountedStand> stands;  ///< What the rules make of them.
  bool doubtful = false;             ///< One of those is.
  bool touches_leader = false;
  std::vector<Mount> mounts;  ///< If it has any, they do all its shooting.

  /// Whether it has pairs: leaders have none.
  bool fights() const { return position && !profile.is_leader; }
  bool is_armed() const { return !profile.fires.empty() || !mounts.empty(); }
  /// One of its mounts, or the whole unit for kWholeUnit.
  const Shooter& shooter(int mount) const {
    return mount == kWholeUnit ? static_cast<const Shooter&>(*this) : mounts[mount];
  }
};

/// The point of a unit that says which quarter of an enemy it is in.
inline Vec2 quarter_point(const RuleSet& rules, const Footprint& unit) {
  return rules.has_leader_point ? unit.centre_front : unit.centre;
}

inline Quarter quarter_of(const RuleSet& rules, const Footprint& target, const Footprint& unit) {
  return quarter_of(target, quarter_point(rules, unit), rules.quarters_from_corners);
}

/// How sure the margin of a Quarter is, for a unit at `point`.
inline double quarter_sigma_mm(const Footprint& target, const Footprint& unit, Vec2 point) {
  return combined(combined(unit.corner_sigma_mm, target.corner_sigma_mm),
                  target.sigma_rad * distance(point, target.centre));
}

/// Something that can be in the way: a unit's hull or a piece of terrain. The units' bodies come first, under
/// the units' own numbers.
struct Body {
  Circle bounds;
  double sigma_mm = 0;   ///< A unit's own. Terrain has none.
  bool present = false;  ///< Leaders and hidden units are in nobody's way.
  const Piece* piece = nullptr;
  Shape shape;

  bool may_block() const { return present && (piece == nullptr || piece->blocks_sight); }
};

/// The table at one moment: the game's state, and where each unit stands among the terrain.
class Field {
 public:
  /// Which units an update changed.
  struct Changes {
    std::vector<std::size_t> units;
    std::vector<Circle> places;  ///< Where their hulls were and are, three sigmas included.
    bool doubts = false;         ///< A unit became doubtful, or ceased to be.
  };

  explicit Field(Scenario scenario);
  Field(Scenario scenario, const GameState& state, std::span<const StandPose> stands);
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  Changes update(const GameState& given, std::span<const StandPose> stands);

  const Scenario& scenario() const { return scenario_; }
  const RuleSet& rules() const { return *rules_; }
  const Relief* relief() const { return relief_; }
  /// As it was given, but that each unit is what its model on the table makes it.
  const GameState& state() const { return state_; }
  /// Of any unit's corner, shared errors included; 0 if all poses are exact.
  double largest_sigma_mm() const { return largest_sigma_mm_; }
  /// Of any stand that is not lost.
  double largest_sigma_scale() const { return largest_sigma_scale_; }
  /// Whether every length that the camera measures is only "about" so long.
  bool has_rough_scale() const;
  /// As `Scenario::length_text`, for a length that the camera measured.
  std::string measured_text(double length_mm, int decimals = 1) const;
  std::size_t unit_count() const { return units_.size(); }
  const FieldUnit& unit(std::size_t index) const { return units_[index]; }
  /// As `unit`, but throws InputError unless it is on the table.
  const FieldUnit& placed_unit(std::size_t index) const;
  /// The markers of the stands that are out of a unit in play, and are not casualties or a spare model.
  std::vector<int> strays(std::size_t index) const;
  const Body& body(std::size_t index) const { return bodies_[index]; }
  /// Holds a body and two sigmas round it; nothing is near it if the body is not `present`. Searches run
  /// through these, which lie closer together in memory than the bodies do.
  const Circle& extent(std::size_t body) const { return extents_[body]; }
  /// The name of a unit or of a piece of terrain.
  const std::string& name(std::size_t body) const;

  std::span<const std::size_t> all_bodies() const { return all_bodies_; }
  std::span<const std::size_t> terrain_bodies() const { return all_bodies().subspan(units_.size()); }
  /// In rising order, the terrain and the units on the table that may overlap the circle.
  std::vector<std::size_t> bodies_near(const Circle& circle) const { return index_.near(circle); }
  /// Where a footprint would stand.
  Position position_at(Footprint footprint) const;

 private:
  void sort_poses(std::span<const StandPose> stands);
  std::optional<GameState> state_after_swaps(const GameState& state) const;
  bool recount(std::size_t index, const UnitState& state, Changes& changes);
  void place(std::size_t index, Changes& changes);
  void find_who_touches_a_leader(Changes& changes);

  Scenario scenario_;
  const RuleSet* rules_;
  const Relief* relief_;
  GameState state_;
  std::vector<Piece> pieces_;
  std::vector<FieldUnit> units_;
  std::vector<Body> bodies_;
  std::vector<Circle> extents_;
  std::vector<std::size_t> all_bodies_;
  NearbyIndex index_;
  double largest_sigma_mm_ = 0;
  double largest_sigma_scale_ = 0;
  /// The unit that a marker is in, and its place among that unit's stands.
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> place_of_marker_;
  std::vector<std::vector<StandPose>> new_poses_;  ///< By unit; kept only to save allocating.
};

}  // namespace vedette
