#include "sim/score.h"

#include <algorithm>
#include <limits>
#include <map>
#include <ostream>

#include <fmt/format.h>

namespace vedette {
namespace {

constexpr double kVisibleShare = 0.9;
constexpr double kPartlyVisibleShare = 0.6;
constexpr double kHarmlessMm = 3;
constexpr double kSureSigmas = 4;
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// A stand that was seen in the right place.
struct Match {
  const TrueStand* truth;
  const StandPose* report;
};

double heading_error_deg(const TrueStand& truth, const StandPose& report) {
  return std::abs(turn_deg(truth.pose.heading_deg, report.pose.heading_deg));
}

bool in_right_place(const TrueStand& truth, const StandPose& report) {
  return distance(truth.pose.position_mm, report.pose.position_mm) <= 10 &&
         heading_error_deg(truth, report) <= 20 &&
         std::abs(truth.z_mm - report.z_mm) <= std::max(5.0, 3 * report.sigma_z_mm);
}

void add_errors(std::span<const Match> matches, Score& score) {
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const auto [truth, report] = matches[i];
    const Vec2 error_mm = report->pose.position_mm - truth->pose.position_mm;
    const double error_deg = heading_error_deg(*truth, *report);
    score.position_mm.values.push_back(length(error_mm));
    score.heading_deg.values.push_back(error_deg);
    score.sigma_mm.values.push_back(report->sigma_mm);
    score.within_two_sigma.add(std::abs(error_mm.x) <= 2 * report->sigma_mm);
    score.within_two_sigma.add(std::abs(error_mm.y) <= 2 * report->sigma_mm);
    score.within_two_sigma.add(error_deg <= 2 * report->sigma_deg);
    for (const Match& other : matches.first(i)) {
      score.distance_mm.values.push_back(
          std::abs(distance(report->pose.position_mm, other.report->pose.position_mm) -
                   distance(truth->pose.position_mm, other.truth->pose.position_mm)));
    }
  }
}

}  // namespace

double Tally::share() const { return total > 0 ? static_cast<double>(hits) / total : kNotANumber; }

double Errors::p95() const {
  if (values.empty()) return kNotANumber;
  std::vector<double> ranked = values;
  const auto rank = ranked.begin() + (ranked.size() * 95 + 99) / 100 - 1;
  std::nth_element(ranked.begin(), rank, ranked.end());
  return *rank;
}

void Score::add(std::span<const TrueStand> truth, std::span<const StandPose> reported) {
  std::map<int, const StandPose*> unmatched;
  for (const StandPose& report : reported) {
    if (report.state != StandState::kLost) unmatched[report.marker] = &report;
  }
  std::vector<Match> matches;
  for (const TrueStand& stand : truth) {
    const auto entry = unmatched.extract(stand.marker);
    if (stand.moving) continue;
    const StandPose* report = entry ? entry.mapped() : nullptr;
    const bool seen = report != nullptr && report->state == StandState::kSeen;
    const bool right = report != nullptr && in_right_place(stand, *report);
    if (seen && (!right || stand.in_view == 0)) ++wrong;
    if (seen) {
      const double off_mm = distance(stand.pose.position_mm, report->pose.position_mm);
      if (off_mm > std::max(kHarmlessMm, kSureSigmas * report->sigma_mm)) ++overconfident;
      worst_mm = std::max(worst_mm, off_mm);
    }
    if (stand.knocked) continue;
    if (stand.in_view >= kPartlyVisibleShare) {
      (stand.in_view >= kVisibleShare ? found : partly_found).add(seen && right);
    }
    if (stand.under_hand) held.add(right);
    if (seen && right) matches.push_back({&stand, report});
  }
  wrong += static_cast<int>(unmatched.size());
  add_errors(matches, *this);
}

std::ostream& operator<<(std::ostream& out, const Score& score) {
  return out << fmt::format(
             "found {}/{}, partly hidden {}/{}, held {}/{}, wrong {}, overconfident {}, worst {:.1f} mm; 95% "
             "within {:.3f} mm and {:.3f} "
             "degrees, distances {:.3f} mm, sigma {:.3f} mm; within two sigma {:.3f}",
             score.found.hits, score.found.total, score.partly_found.hits, score.partly_found.total,
             score.held.hits, score.held.total, score.wrong, score.overconfident, score.worst_mm,
             score.position_mm.p95(), score.heading_deg.p95(), score.distance_mm.p95(), score.sigma_mm.p95(),
             score.within_two_sigma.share());
}

}  // namespace vedette
