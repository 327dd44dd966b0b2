#include "report/story/episode_stakes.h"

#include <algorithm>

#include "model/unit_order.h"

namespace vedette {
namespace {

/// From 0, for what was sure to happen, to 1.
double surprise_of(const Episode& episode) {
  double surprise = 0;
  if (episode.win_chance && episode.upshot == Upshot::kWon) surprise = 1 - *episode.win_chance;
  if (episode.win_chance && episode.upshot == Upshot::kLost) surprise = *episode.win_chance;
  for (const ShotFired& shot : episode.shots) surprise = std::max(surprise, 1 - 2 * shot.chance);
  for (const Sequel& sequel : episode.sequels) surprise = std::max(surprise, sequel.chance.value_or(0));
  return surprise;
}

}  // namespace

Stakes::Stakes(const Battleground& ground) : ground_(ground) {
  constexpr double kHitsToAUnit = 8;
  constexpr double kWorthOfAGoal = 2;
  const Scenario& scenario = ground.story().scenario;
  const std::vector<Unit>& units = scenario.game().units;
  worth_.assign(units.size(), 1);
  for (std::size_t unit = 0; unit < units.size(); ++unit)
    share_per_loss_.push_back(
        1 / (scenario.counts_hits(unit) ? kHitsToAUnit : std::max(1, units[unit].figures.value_or(1))));
  for (const VictoryCondition& goal : scenario.game().victory) {
    for (const std::string& id : goal.units) {
      const std::size_t unit = scenario.unit_index(id);
      const bool is_singled_out =
          std::ssize(goal.units) < std::ranges::count(units, units[unit].side, &Unit::side);
      if (is_singled_out) worth_[unit] = std::max(worth_[unit], 1 + kWorthOfAGoal / goal.at_least);
    }
  }
}

double Stakes::harm(const Episode& episode, std::size_t unit) const {
  constexpr std::array kOfFate{0.0, 0.05, 0.1, 0.05, 0.3, 0.7, 1.0, 1.0, 1.0, 0.6};
  const Sequel* sequel = episode.sequel_of(unit);
  const double stands = episode.stands_lost.contains(unit) ? episode.stands_lost.at(unit) : 0;
  const double share =
      std::clamp(episode.lost_by({unit}) * share_per_loss_[unit] +
                     stands / static_cast<double>(all_stands(ground_.story().unit(unit)).size()),
                 -1.0, 1.0);
  return worth_[unit] *
         std::min(1.3, share + (sequel != nullptr ? kOfFate.at(static_cast<std::size_t>(sequel->fate)) : 0));
}

double Stakes::swing(const Episode& episode, int camp) const {
  double swing = 0;
  for (const std::size_t unit : episode.all_units()) {
    const double gain = episode.kind == EpisodeKind::kCapture     ? 1.5
                        : episode.kind == EpisodeKind::kExit      ? 2 * (worth_[unit] - 1)
                        : episode.kind == EpisodeKind::kRally     ? 0.3 * worth_[unit]
                        : episode.kind == EpisodeKind::kVanishing ? 0
                                                                  : -harm(episode, unit);
    swing += ground_.camp_of_unit(unit) == camp ? gain : -gain;
  }
  return swing;
}

double Stakes::weight_of_move(const Stride& stride) const {
  constexpr double kCloseMm = 250;
  constexpr std::array kOfManner{0.0, 0.1, 0.5, 0.2, 0.35, 1.3, 1.3, 0.9};
  const double of_manner = kOfManner.at(static_cast<std::size_t>(stride.manner));
  if (stride.manner < Manner::kAcross) return of_manner;
  return of_manner + std::min(0.4, stride.length_mm() / 1000) + (stride.passage.piece != nullptr ? 0.2 : 0) +
         (stride.enemy != nullptr && stride.gap_mm < kCloseMm ? 0.2 : 0) +
         (is_prize(stride.to->unit) ? 0.9 : 0);
}

double Stakes::weight(const Episode& episode) const {
  constexpr std::array kOfKind{0.0, 2.5, 0.7, 3.0, 0.8, 0.8, 1.4, 1.8, 0.7, 2.0, 2.0, 4.0, 5.0, 3.0, 1000.0};
  double weight = kOfKind.at(static_cast<std::size_t>(episode.kind)) + (episode.is_first_fire ? 1 : 0);
  if (episode.kind == EpisodeKind::kMove) {
    for (const Stride& stride : episode.strides) weight = std::max(weight, weight_of_move(stride));
    return weight * (1 + 0.15 * std::min<double>(3, static_cast<double>(episode.strides.size() - 1)));
  }
  if (episode.kind == EpisodeKind::kFire && !episode.does_harm()) weight -= 0.3;
  for (const std::size_t unit : episode.all_units())
    weight += 4 * std::max(0.0, harm(episode, unit)) +
              (episode.kind == EpisodeKind::kExit ? 4 * (worth_[unit] - 1) : 0);
  return weight;
}

std::optional<int> Stakes::leader(std::span<const Episode> episodes) const {
  const std::vector<std::string>& sides = ground_.story().scenario.sides();
  if (const std::optional<Victory>& victory = ground_.story().end().state.victory) {
    const int side = ground_.story().side_named(victory->side);
    return side < std::ssize(sides) ? std::optional(ground_.camp_of_side(side)) : std::nullopt;
  }
  std::optional<int> leader;
  double best = kClearLead;
  for (int side = 0; side < std::ssize(sides); ++side) {
    double lead = 0;
    for (const Episode& episode : episodes) lead += swing(episode, side);
    if (ground_.camp_of_side(side) != side || lead < best) continue;
    best = lead;
    leader = side;
  }
  return leader;
}

const Episode* Stakes::turning_point(std::span<const Episode> episodes) const {
  constexpr double kLeastSwing = 0.5;
  constexpr int kFewestTurns = 3;
  const std::optional<int> camp = leader(episodes);
  if (!camp || ground_.story().turns.back().number < kFewestTurns) return nullptr;
  const Episode* found = nullptr;
  double best = 0;
  double lead = 0;
  for (const Episode& episode : episodes) {
    const double gain = swing(episode, *camp);
    const double score = gain * (1 + surprise_of(episode) / 2) / (1 + std::max(0.0, lead) / 2);
    lead += gain;
    if (gain < kLeastSwing || score <= best || episode.kind == EpisodeKind::kOwnWords) continue;
    best = score;
    found = &episode;
  }
  return found;
}

}  // namespace vedette
