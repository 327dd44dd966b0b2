#include "rules/measuring/field.h"

#include <functional>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "model/pose_error.h"
#include "rules/geometry/shortest.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

constexpr Circle kNowhere{{}, -1e12};

/// Whether two lists of stands measure alike: a stand that is held is where it was seen.
bool same_places(const std::vector<CountedStand>& a, const std::vector<CountedStand>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const CountedStand& one, const CountedStand& other) {
                      return one.stand == other.stand && one.at.pose == other.at.pose &&
                             one.at.sigma_mm == other.at.sigma_mm && one.at.sigma_deg == other.at.sigma_deg &&
                             one.at.sigma_shared_mm == other.at.sigma_shared_mm &&
                             one.at.sigma_scale == other.at.sigma_scale && one.slide_mm == other.slide_mm;
                    });
}

}  // namespace

Field::Field(Scenario scenario)
    : scenario_(std::move(scenario)),
      rules_(&scenario_.rules()),
      relief_(scenario_.relief()),
      pieces_(pieces_of(scenario_)),
      units_(scenario_.game().units.size()),
      bodies_(units_.size()),
      extents_(units_.size(), kNowhere),
      all_bodies_(units_.size() + pieces_.size()),
      new_poses_(units_.size()) {
  for (const Piece& piece : pieces_) {
    index_.insert(bodies_.size(), piece.bounds);
    extents_.push_back(piece.bounds);
    bodies_.push_back({piece.bounds, 0, true, &piece, piece.shape});
  }
  std::iota(all_bodies_.begin(), all_bodies_.end(), 0);
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    const std::vector<Stand>& stands = scenario_.game().units[unit].stands;
    for (std::size_t place = 0; place < stands.size(); ++place)
      place_of_marker_[stands[place].marker] = {unit, place};
  }
}

Field::Field(Scenario scenario, const GameState& state, std::span<const StandPose> stands)
    : Field(std::move(scenario)) {
  update(state, stands);
}

void Field::sort_poses(std::span<const StandPose> stands) {
  const std::vector<Unit>& listed = scenario_.game().units;
  constexpr int kNeverSeen = -1;
  for (std::size_t i = 0; i < units_.size(); ++i)
    new_poses_[i].assign(listed[i].stands.size(), {.marker = kNeverSeen});
  for (const StandPose& stand : stands) {
    const auto found = place_of_marker_.find(stand.marker);
    if (found == place_of_marker_.end()) continue;
    const auto [unit, place] = found->second;
    new_poses_[unit][place] = stand;
  }
  for (std::size_t i = 0; i < units_.size(); ++i) {
    std::erase_if(new_poses_[i], [&](const StandPose& pose) {
      return pose.marker == kNeverSeen || (pose.state == StandState::kLost && !is_partly_marked(listed[i]));
    });
  }
}

std::optional<GameState> Field::state_after_swaps(const GameState& state) const {
  std::optional<GameState> swapped;
  for (std::size_t i = 0; i < units_.size(); ++i) {
    const int model = model_on_table(scenario_.game(), i, state.units[i], new_poses_[i]);
    if (model == state.units[i].model) continue;
    if (!swapped) swapped = state;
    take_model(scenario_, i, model, swapped->units[i]);
  }
  return swapped;
}

/// Says whether the unit covers other ground than it did.
bool Field::recount(std::size_t index, const UnitState& state, Changes& changes) {
  FieldUnit& unit = units_[index];
  unit.poses = new_poses_[index];
  std::vector<CountedStand> stands = counted_stands(scenario_.game(), index, state, unit.poses);
  const bool doubtful = std::any_of(stands.begin(), stands.end(), std::mem_fn(&CountedStand::doubtful));
  changes.doubts = std::exchange(unit.doubtful, doubtful) != doubtful || changes.doubts;
  unit.stands.swap(stands);
  return !same_places(stands, unit.stands);
}

Field::Changes Field::update(const GameState& given, std::span<const StandPose> stands) {
  sort_poses(stands);
  const std::optional<GameState> swapped = state_after_swaps(given);
  const GameState& state = swapped ? *swapped : given;
  Changes changes;
  const bool restates_all = state_.units.empty() || state.overrides != state_.overrides ||
                            state.modifiers != state_.modifiers || state.turns_kept != state_.turns_kept ||
                            state.values != state_.values;
  for (std::size_t i = 0; i < units_.size(); ++i) {
    const bool restated = restates_all || state.units[i] != state_.units[i];
    if (!restated && new_poses_[i] == units_[i].poses) continue;
    if (recount(i, state.units[i], changes) || restated) changes.units.push_back(i);
  }
  if (state != state_) state_ = state;
  for (const std::size_t index : changes.units) place(index, changes);
  if (!changes.units.empty()) find_who_touches_a_leader(changes);
  largest_sigma_mm_ = 0;
  for (const FieldUnit& unit : units_) {
    if (unit.position)
      largest_sigma_mm_ = std::max(largest_sigma_mm_, unit.footprint().corner_sigma_on_ground_mm());
  }
  largest_sigma_scale_ = 0;
  for (const StandPose& stand : stands) {
    if (stand.state != StandState::kLost)
      largest_sigma_scale_ = std::max(largest_sigma_scale_, stand.sigma_scale);
  }
  return changes;
}

bool Field::has_rough_scale() const { return is_rough_scale(largest_sigma_scale_); }

std::string Field::measured_text(double length_mm, int decimals) const {
  return (has_rough_scale() ? "about " : "") + scenario_.length_text(length_mm, decimals);
}

Position Field::position_at(Footprint footprint) const {
  std::vector<const Piece*> pieces;
  for (const std::size_t index : bodies_near(
           {footprint.bounds.centre, footprint.bounds.radius + neighbourhood_mm(footprint, *rules_)})) {
    if (bodies_[index].piece != nullptr) pieces.push_back(bodies_[index].piece);
  }
  return position_of(std::move(footprint), pieces, scenario_);
}

void Field::place(std::size_t index, Changes& changes) {
  FieldUnit& unit = units_[index];
  Body& body = bodies_[index];
  const auto note_place = [&] {
    changes.places.push_back({body.bounds.centre, body.bounds.radius + 3 * body.sigma_mm});
  };
  if (unit.position) {
    index_.remove(index, body.bounds);
    note_place();
  }
  unit.position.reset();
  body = {};
  extents_[index] = kNowhere;
  const UnitState& state = state_.units[index];
  if (!unit.stands.empty() && state.status == UnitStatus::kInPlay) {
    unit.position = position_at(make_footprint(unit.stands, rules_->least_agreement));
  }
  unit.profile =
      profile_of(scenario_, state_, index, unit.position ? &*unit.position : nullptr, unit.touches_leader);
  unit.mounts.clear();
  if (!unit.position) return;
  unit.mounts = mounts_of(scenario_, state, index, unit, unit.stands);
  if (!unit.mounts.empty()) {
    unit.profile.fires.clear();
    unit.profile.longest_range_mm = -1;
  }
  const Footprint& footprint = unit.footprint();
  body = {
      footprint.bounds, footprint.corner_sigma_mm, unit.fights() && !state.hidden, nullptr, {footprint.hull}};
  if (body.present) extents_[index] = {body.bounds.centre, body.bounds.radius + kSigmas * body.sigma_mm};
  index_.insert(index, body.bounds);
  note_place();
}

void Field::find_who_touches_a_leader(Changes& changes) {
  std::vector<bool> touches(units_.size());
  for (std::size_t leader = 0; leader < units_.size(); ++leader) {
    if (!units_[leader].position || !units_[leader].profile.is_leader) continue;
    const Footprint& own = units_[leader].footprint();
    for (const std::size_t other : bodies_near({own.bounds.centre, own.bounds.radius + rules_->touch_mm})) {
      if (other < units_.size() && units_[other].fights() && scenario_.are_friends(leader, other) &&
          are_within(own, units_[other].footprint(), rules_->touch_mm))
        touches[other] = true;
    }
  }
  for (std::size_t index = 0; index < units_.size(); ++index) {
    if (std::exchange(units_[index].touches_leader, touches[index]) == touches[index]) continue;
    place(index, changes);
    const auto later = std::ranges::lower_bound(changes.units, index);
    if (later == changes.units.end() || *later != index) changes.units.insert(later, index);
  }
}

const FieldUnit& Field::placed_unit(std::size_t index) const {
  if (units_[index].position) return units_[index];
  const UnitStatus status = state_.units[index].status;
  throw InputError(
      status == UnitStatus::kInPlay
          ? fmt::format(
                "No stand of {} is on the table; put one where the camera sees it, or place it by hand.",
                name(index))
          : fmt::format("{} is not in play; change its state if it should be.", name(index)));
}

std::vector<int> Field::strays(std::size_t index) const {
  const UnitState& state = state_.units[index];
  if (state.status != UnitStatus::kInPlay) return {};
  std::vector<int> out = strays_of(scenario_.game(), index, state, units_[index].poses).out;
  for (const Stand& stand : scenario_.game().units[index].stands) {
    if (!stand.goes_with(state.model)) std::erase(out, stand.marker);
  }
  return out;
}

const std::string& Field::name(std::size_t body) const {
  if (body >= units_.size()) return bodies_[body].piece->terrain->name;
  const Unit& unit = scenario_.game().units[body];
  return unit.name.empty() ? unit.id : unit.name;
}

}  // namespace vedette
