#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "files/game_file.h"
#include "model/error.h"
#include "rules/measuring/field.h"
#include "rules/measuring/measurer.h"
#include "vedette/measure.h"

namespace vedette {
namespace {

std::vector<StandPose> checked_poses(const std::vector<StandPlace>& stands) {
  const auto is_sane = [](auto... numbers) { return ((std::abs(numbers) <= 1e6) && ...); };
  std::vector<StandPose> poses;
  std::set<int> markers;
  for (const StandPlace& stand : stands) {
    if (!is_sane(stand.x_mm, stand.y_mm, stand.heading_deg, stand.sigma_mm, stand.sigma_deg, stand.sigma_z_mm,
                 stand.sigma_shared_mm, stand.sigma_scale) ||
        std::min({stand.sigma_mm, stand.sigma_deg, stand.sigma_z_mm, stand.sigma_shared_mm,
                  stand.sigma_scale}) < 0) {
      throw InputError(
          fmt::format("The place of marker {} cannot be: give numbers within a million, and sigmas from 0.",
                      stand.marker));
    }
    if (!markers.insert(stand.marker).second) {
      throw InputError(fmt::format("Marker {} is given twice: keep one.", stand.marker));
    }
    poses.push_back({.marker = stand.marker,
                     .pose = {{stand.x_mm, stand.y_mm}, wrap_heading_deg(stand.heading_deg)},
                     .sigma_mm = stand.sigma_mm,
                     .sigma_deg = stand.sigma_deg,
                     .sigma_z_mm = stand.sigma_z_mm,
                     .sigma_shared_mm = std::min(stand.sigma_shared_mm, stand.sigma_mm),
                     .sigma_scale = stand.sigma_scale});
  }
  return poses;
}

}  // namespace

struct TapeMeasure::Work {
  Scenario scenario;
  GameState state = opening_state(scenario);
  Measurer measurer{scenario, Measurer::Pairs::kAll};

  explicit Work(Scenario loaded) : scenario(std::move(loaded)) {}

  Measurement measurement_of(const Pair& pair) const {
    const std::vector<std::string_view> close = too_close(pair);
    const Answers& answers = pair.answers;
    return {.from = scenario.game().units[pair.from].id,
            .to = scenario.game().units[pair.to].id,
            .range_mm = pair.range_mm,
            .gap_mm = pair.gap_mm,
            .band = std::string(answers.band),
            .in_arc = answers.in_arc,
            .enfilade = answers.enfilade,
            .blocked = answers.blocked,
            .cover = answers.cover,
            .can_fire = answers.can_fire,
            .dice = answers.dice,
            .hit_on = answers.hit_on,
            .expected_hits = answers.expected_hits,
            .charge_chance = answers.charge_chance,
            .too_close = {close.begin(), close.end()},
            .why = measurer.why(pair),
            .approximate = measurer.field().has_rough_scale(),
            .doubtful = pair.doubtful};
  }
};

TapeMeasure::TapeMeasure(const std::filesystem::path& game_file)
    : work_(std::make_unique<Work>(Scenario::load(load_game(game_file)))) {}
TapeMeasure::~TapeMeasure() = default;
TapeMeasure::TapeMeasure(TapeMeasure&& other) noexcept = default;
TapeMeasure& TapeMeasure::operator=(TapeMeasure&& other) noexcept = default;

std::vector<Measurement> TapeMeasure::measure(const std::vector<StandPlace>& stands) {
  work_->measurer.update(work_->state, checked_poses(stands));
  std::vector<Measurement> measurements;
  for (const Pair* pair : work_->measurer.pairs()) measurements.push_back(work_->measurement_of(*pair));
  return measurements;
}

}  // namespace vedette
