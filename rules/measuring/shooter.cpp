#include "rules/measuring/shooter.h"

#include <algorithm>

#include <fmt/format.h>

namespace vedette {
namespace {

/// The type's, with those that the game file gives the unit. The usual weapon comes last, and takes all the
/// figures that are left.
std::vector<Arm> arms_of(const RuleSet& rules, const Unit& unit, const UnitState& state) {
  std::vector<Arm> arms = rules.type(state.type).arms;
  for (const auto& given : unit.arms) {
    std::erase_if(arms, [&](const Arm& arm) { return arm.figures > 0 && arm.weapon == given.first; });
    if (given.second > 0) arms.push_back({given.first, given.first, given.second});
  }
  arms.push_back({state.weapon, state.weapon, kMostAttackDice});
  return arms;
}

class MountMaker {
 public:
  MountMaker(const Scenario& scenario, const UnitState& state, std::size_t unit, const Shooter& whole)
      : scenario_(scenario),
        rules_(scenario.rules()),
        state_(state),
        unit_(unit),
        whole_(whole),
        arms_(arms_of(rules_, scenario.game().units[unit], state)) {}

  std::vector<Mount> make(std::span<const CountedStand> stands) && {
    const bool by_figure = rules_.shooting.by_figure.value({&whole_.profile.facts}) != 0 &&
                           !scenario_.game().units[unit_].loose_mm;
    if (!by_figure && arms_.size() == 1) return {};
    for (const Arm& arm : arms_) {
      if (arm.figures == 0) add(arm, 1, *whole_.position);
    }
    if (by_figure) {
      add_figures(stands);
      return std::move(mounts_);
    }
    // Special weapons are picked up, so their figures are the last to fall.
    int left = state_.figures;
    for (const Arm& arm : arms_) {
      const int figures = std::min(left, arm.figures);
      if (figures > 0) add(arm, figures, *whole_.position);
      left -= figures;
    }
    return std::move(mounts_);
  }

 private:
  /// The arms go to the first figures of the stands as they are listed, so each is lost with its own stand.
  void add_figures(std::span<const CountedStand> stands) {
    const Unit& unit = scenario_.game().units[unit_];
    std::vector<Stand> listed = all_stands(unit);
    std::erase_if(listed, [&](const Stand& stand) { return !stand.goes_with(state_.model); });
    const int count = static_cast<int>(listed.size());
    const int full = std::max(state_.figures, unit.full_figures.value_or(0));
    int left = state_.figures;
    for (int place = 0; place < count; ++place) {
      const auto stand = std::ranges::find(stands, listed[place].marker,
                                           [](const CountedStand& each) { return each.stand.marker; });
      if (stand == stands.end()) continue;
      const int first = (place * full + count - 1) / count;
      const int end = std::min(((place + 1) * full + count - 1) / count, first + left);
      left -= end - first;
      const Position position = position_of_base(whole_.footprint().bases[stand - stands.begin()]);
      int arms_first = 0;
      for (const Arm& arm : arms_) {
        const int figures = std::min(end, arms_first + arm.figures) - std::max(first, arms_first);
        arms_first += arm.figures;
        if (figures <= 0 || !add(arm, figures, position)) continue;
        Mount& figure = mounts_.back();
        figure.is_figure = true;
        figure.has_marker = stand->stand.marker >= 0;
        figure.number = figure.has_marker ? stand->stand.marker : place + 1;
        figure.id = fmt::format("{}-{}", figure.has_marker ? "marker" : "figure", figure.number);
      }
    }
  }

  /// A figure touches no more than its unit does.
  Position position_of_base(const Base& base) const {
    std::vector<const Piece*> pieces;
    pieces.reserve(whole_.position->neighbours.size());
    for (const Position::Neighbour& neighbour : whole_.position->neighbours)
      pieces.push_back(neighbour.piece);
    return position_of(footprint_of_base(whole_.footprint(), base), pieces, scenario_);
  }

  /// Says whether it has anything to shoot with.
  bool add(const Arm& arm, int firing, Position position) {
    if (arm.bearing_deg != 0) position.footprint = turned(std::move(position.footprint), -arm.bearing_deg);
    Mount mount{{std::move(position), whole_.profile}, arm.id, arm.id};
    UnitFacts& facts = mount.profile.facts;
    facts[UnitFact::kFiring] = firing;
    if (&arm != &arms_.back()) {
      facts[UnitFact::kWeapon] = rules_.vocabulary[UnitFact::kWeapon].place_of(arm.weapon);
      set_own_stats(scenario_, unit_, rules_.type(state_.type), facts);
      set_stats(rules_, rules_.weapon(arm.weapon).stats, facts);
      set_stats(rules_, arm.stats, facts);
    }
    if (const Mark* fired = rules_.mark("fired"); fired != nullptr && arm.figures == 0) {
      mount.fired_mark = arm.fired_mark();
      facts.values[fired->slot] = state_.mark(mount.fired_mark);
    }
    derive_traits(rules_, false, facts);
    arm_profile(rules_, rules_.weapon(arm.weapon), arm.half_arc_deg, &*mount.position, mount.profile);
    if (mount.profile.fires.empty()) return false;
    mounts_.push_back(std::move(mount));
    return true;
  }

  const Scenario& scenario_;
  const RuleSet& rules_;
  const UnitState& state_;
  std::size_t unit_;
  const Shooter& whole_;
  std::vector<Arm> arms_;
  std::vector<Mount> mounts_;
};

}  // namespace

std::vector<Mount> mounts_of(const Scenario& scenario, const UnitState& state, std::size_t unit,
                             const Shooter& whole, std::span<const CountedStand> stands) {
  return MountMaker(scenario, state, unit, whole).make(stands);
}

}  // namespace vedette
