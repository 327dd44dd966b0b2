#include "tracker/test_sheet/tape_check.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/error.h"

namespace vedette {
namespace {

/// A smaller error may be half the tape's, and shows no cause.
constexpr double kPlainErrorMm = 2 * kTapeErrorMm;
/// Nor is a smaller one put down to a slip in the taping, which would leave the check unfinished.
constexpr double kLeastSlipMm = 8;
/// No camera that has found the table misplaces one card by so much.
constexpr double kWildErrorMm = 60;

using CheckedPairs = std::span<const CheckedPair>;

void refuse_odd_pairs(std::span<const TapedPair> taped) {
  std::set<std::pair<int, int>> given;
  for (const TapedPair& pair : taped) {
    const auto [first, last] = std::minmax(pair.from, pair.to);
    if (first == last || first < 0 || last >= kTestCardCount)
      throw InputError("A distance is between two different cards, from A to D; name two.");
    if (!given.emplace(first, last).second) {
      throw InputError(fmt::format("The distance from {} to {} is given twice; give it once.",
                                   card_letter(first), card_letter(last)));
    }
  }
}

CheckedPair checked_pair(const TapedPair& taped, const SeenCard& from, const SeenCard& to) {
  const double measured_mm = length(to.cross_mm - from.cross_mm);
  const double by_scale_mm = std::max(from.sigma_scale, to.sigma_scale) * measured_mm;
  return {taped, measured_mm, 2 * std::hypot(from.own_sigma_mm, to.own_sigma_mm, by_scale_mm)};
}

/// Whether some three of the cards span enough of the table to speak for it.
bool are_spread_out(const SeenCards& cards, const Table& table) {
  constexpr double kLeastShare = 0.15;  // Its very corners give a half.
  for (std::size_t first = 0; first < cards.size(); ++first) {
    const auto at = [&](std::size_t step) {
      return in_plan(cards.at((first + step) % cards.size())->cross_mm);
    };
    if (std::abs(cross(at(1) - at(0), at(2) - at(0))) / 2 > kLeastShare * table.width_mm * table.depth_mm)
      return true;
  }
  return false;
}

/// The largest error that is left once what a cause would give each pair has been taken off.
template <typename ErrorMmOf>
double unexplained_mm(CheckedPairs pairs, ErrorMmOf error_mm_of) {
  double worst_mm = 0;
  for (const CheckedPair& pair : pairs)
    worst_mm = std::max(worst_mm, std::abs(pair.error_mm() - error_mm_of(pair)));
  return worst_mm;
}

/// Whether a cause leaves little enough of an error to be named for it.
bool explains(double error_mm, double left_mm) { return left_mm <= std::max(error_mm / 4, kTapeErrorMm); }

struct ScaleFit {
  double ratio = 1;
  double left_mm = 0;
};

ScaleFit fit_one_ratio(CheckedPairs pairs) {
  Vec2 sums;
  for (const CheckedPair& pair : pairs) sums = sums + Vec2{pair.measured_mm, pair.taped_mm} * pair.taped_mm;
  const double ratio = sums.x / sums.y;
  return {ratio, unexplained_mm(pairs, [&](const CheckedPair& pair) { return (ratio - 1) * pair.taped_mm; })};
}

std::optional<TapeFinding> find_wrong_unit(CheckedPairs pairs) {
  constexpr double kWithinShare = 0.08;
  for (const double ratio : {2.54, 1 / 2.54, 10.0, 0.1, kMmPerInch, 1 / kMmPerInch}) {
    const auto is_out = [&](const CheckedPair& pair) {
      return std::abs(pair.taped_mm * ratio / pair.measured_mm - 1) < kWithinShare;
    };
    const auto first = std::ranges::find_if(pairs, is_out);
    if (first == pairs.end()) continue;
    const int pair = std::ranges::all_of(pairs, is_out) ? -1 : static_cast<int>(first - pairs.begin());
    return TapeFinding{.cause = TapeCause::kWrongUnit, .pair = pair, .amount = ratio};
  }
  return std::nullopt;
}

/// Every pair is out by one ratio, or by one length.
std::optional<TapeFinding> find_common_error(CheckedPairs pairs, double worst_mm) {
  double mean_mm = 0;
  for (const CheckedPair& pair : pairs) mean_mm += pair.error_mm() / static_cast<double>(pairs.size());
  const double left_by_start_mm = unexplained_mm(pairs, [&](const CheckedPair&) { return mean_mm; });
  const ScaleFit scale = fit_one_ratio(pairs);
  if (worst_mm >= kLeastSlipMm && 2 * left_by_start_mm < scale.left_mm &&
      explains(worst_mm, left_by_start_mm))
    return TapeFinding{.cause = TapeCause::kTapeStart, .amount = mean_mm};
  if (explains(worst_mm, scale.left_mm))
    return TapeFinding{.cause = TapeCause::kScale, .amount = scale.ratio};
  return std::nullopt;
}

/// The pair without which the rest agree, at whatever scale; or -1.
int find_odd_pair(CheckedPairs pairs) {
  int odd = -1;
  double least_left_mm = kWildErrorMm;
  for (int i = 0; i < std::ssize(pairs); ++i) {
    std::vector<CheckedPair> others(pairs.begin(), pairs.end());
    others.erase(others.begin() + i);
    const ScaleFit scale = fit_one_ratio(others);
    const double miss_mm = std::abs(pairs[i].measured_mm - scale.ratio * pairs[i].taped_mm);
    if (miss_mm < kLeastSlipMm || !explains(miss_mm, scale.left_mm) || scale.left_mm >= least_left_mm)
      continue;
    least_left_mm = scale.left_mm;
    odd = i;
  }
  return odd;
}

/// Whether the errors are those of this one card's being found in the wrong place.
bool is_misplaced(const TapeCheck& check, int card) {
  constexpr double kStiffness = 0.02;  // Tapes that are nearly in line say little of a shift across them.
  const auto outward = [&](const CheckedPair& pair) {
    if (pair.from != card && pair.to != card) return cv::Vec2d();
    const Vec3 step_mm =
        check.cards.at(card)->cross_mm - check.cards.at(pair.from + pair.to - card)->cross_mm;
    return cv::Vec2d(step_mm.x, step_mm.y) / pair.measured_mm;
  };
  cv::Matx22d weight = cv::Matx22d::eye() * kStiffness;
  cv::Vec2d pull;
  for (const CheckedPair& pair : check.pairs) {
    weight += outward(pair) * outward(pair).t();
    pull += outward(pair) * pair.error_mm();
  }
  const cv::Vec2d shift_mm = weight.inv() * pull;
  return explains(check.worst_mm(), unexplained_mm(check.pairs, [&](const CheckedPair& pair) {
                    return shift_mm.dot(outward(pair));
                  }));
}

/// Of the cards whose misplacing would explain the errors: the one on a hill, or else the only one.
TapeFinding find_misplaced_card(const TapeCheck& check, const Game& game) {
  if (check.worst_mm() > kWildErrorMm) return {TapeCause::kMuddle};
  std::vector<int> suspects;
  for (int card = 0; card < kTestCardCount; ++card) {
    if (!is_misplaced(check, card)) continue;
    if (is_on_a_hill(*check.cards.at(card), game)) return {.cause = TapeCause::kHill, .card = card};
    suspects.push_back(card);
  }
  return suspects.size() == 1 ? TapeFinding{.cause = TapeCause::kOneCard, .card = suspects[0]}
                              : TapeFinding{TapeCause::kNoPattern};
}

TapeFinding find_cause(const TapeCheck& check, const Game& game) {
  if (std::ranges::any_of(check.cards, [](const std::optional<SeenCard>& card) { return !card; }))
    return {TapeCause::kUnseenCards};
  if (!are_spread_out(check.cards, game.table)) return {TapeCause::kBunchedCards};
  if (const std::optional<TapeFinding> unit = find_wrong_unit(check.pairs)) return *unit;
  if (std::ssize(check.pairs) < kFewestTapedPairs) return {TapeCause::kFewPairs};
  if (check.worst_mm() <= kPlainErrorMm && std::ranges::all_of(check.pairs, &CheckedPair::is_as_stated))
    return {};
  if (const std::optional<TapeFinding> common = find_common_error(check.pairs, check.worst_mm()))
    return *common;
  const TapeFinding misplaced = find_misplaced_card(check, game);
  const int odd = find_odd_pair(check.pairs);
  if (odd < 0) return misplaced;
  return {TapeCause::kOnePair, odd, misplaced.cause == TapeCause::kHill ? misplaced.card : -1};
}

TapeGrade grade_of(const TapeCheck& check) {
  if (check.finding.cause == TapeCause::kNone) return TapeGrade::kGood;
  if (check.finding.cause < TapeCause::kScale) return TapeGrade::kUnfinished;
  return std::ranges::all_of(check.pairs, &CheckedPair::is_as_stated) ? TapeGrade::kRough : TapeGrade::kOut;
}

}  // namespace

double TapeCheck::worst_mm() const {
  return unexplained_mm(pairs, [](const CheckedPair&) { return 0.0; });
}

bool is_on_a_hill(const SeenCard& card, const Game& game) {
  constexpr double kLowestHillMm = 8;
  return std::max(card.cross_mm.z, ground_height_mm(game, in_plan(card.cross_mm))) >= kLowestHillMm;
}

TapeCheck check_against_tape(const Game& game, const SeenCards& cards, std::span<const TapedPair> taped) {
  refuse_odd_pairs(taped);
  TapeCheck check{cards};
  for (const TapedPair& pair : taped) {
    if (cards.at(pair.from) && cards.at(pair.to))
      check.pairs.push_back(checked_pair(pair, *cards.at(pair.from), *cards.at(pair.to)));
  }
  check.finding = find_cause(check, game);
  check.grade = grade_of(check);
  return check;
}

}  // namespace vedette
