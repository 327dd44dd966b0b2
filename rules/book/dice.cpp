#include "rules/book/dice.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

namespace vedette {
namespace {

int highest_face(const Die& die) { return *std::max_element(die.faces.begin(), die.faces.end()); }

/// By sum, the chance that the dice come to it and that the die to be dropped shows `dropped`.
std::vector<double> sums_dropping(const Dice& roll, int dropped) {
  // Of the dice so far: that one of them shows it, and that none does yet.
  std::vector<double> shown{0};
  std::vector<double> unshown{1};
  for (const Die& die : roll.dice) {
    std::vector<double> next_shown(shown.size() + highest_face(die));
    std::vector<double> next_unshown(next_shown.size());
    const double share = 1.0 / die.faces.size();
    for (const int face : die.faces) {
      if (roll.drop == Drop::kLowest ? face < dropped : face > dropped) continue;
      std::vector<double>& from_unshown = face == dropped ? next_shown : next_unshown;
      for (std::size_t sum = 0; sum < shown.size(); ++sum) {
        next_shown[sum + face] += share * shown[sum];
        from_unshown[sum + face] += share * unshown[sum];
      }
    }
    shown = std::move(next_shown);
    unshown = std::move(next_unshown);
  }
  return shown;
}

Distribution totals_dropping_one(const Dice& roll) {
  std::set<int> faces;
  for (const Die& die : roll.dice) faces.insert(die.faces.begin(), die.faces.end());
  std::vector<double> chances(roll.highest_sum() + 1);
  for (const int dropped : faces) {
    const std::vector<double> sums = sums_dropping(roll, dropped);
    for (std::size_t sum = dropped; sum < sums.size(); ++sum) chances[sum - dropped] += sums[sum];
  }
  const int least = Distribution(0, chances).least_possible();
  return {least, {chances.begin() + least, chances.end()}};
}

}  // namespace

Distribution::Distribution(int least, std::vector<double> chances)
    : least_(least), chances_(std::move(chances)) {
  while (chances_.size() > 1 && chances_.back() == 0) chances_.pop_back();
}

Distribution Distribution::of_faces(std::span<const int> faces) {
  const auto [lowest, highest] = std::minmax_element(faces.begin(), faces.end());
  std::vector<double> chances(*highest - *lowest + 1);
  for (const int face : faces) chances[face - *lowest] += 1.0 / faces.size();
  return {*lowest, std::move(chances)};
}

int Distribution::least_possible() const {
  int result = least_;
  while (result < most() && chances_[result - least_] == 0) ++result;
  return result;
}

double Distribution::chance(int result) const {
  return result < least_ || result > most() ? 0 : chances_[result - least_];
}

double Distribution::at_least(double result) const {
  if (result <= least_) return 1;
  double sum = 0;
  for (int each = most(); each >= result; --each) sum += chance(each);
  return std::min(sum, 1.0);
}

double Distribution::mean() const {
  double sum = 0;
  for (int each = least_; each <= most(); ++each) sum += each * chance(each);
  return sum;
}

Distribution Distribution::plus(const Distribution& other) const {
  std::vector<double> chances(chances_.size() + other.chances_.size() - 1);
  const std::size_t others_first = other.least_possible() - other.least_;
  for (std::size_t i = least_possible() - least_; i < chances_.size(); ++i) {
    for (std::size_t j = others_first; j < other.chances_.size(); ++j)
      chances[i + j] += chances_[i] * other.chances_[j];
  }
  return {least_ + other.least_, std::move(chances)};
}

Distribution Distribution::repeated(int count) const {
  if (count <= 0) return {};
  if (count == 1) return *this;
  const Distribution half = repeated(count / 2);
  Distribution sum = count % 2 == 0 ? half.plus(half) : half.plus(half).plus(*this);
  constexpr double kNever = 1e-30;
  std::replace_if(
      sum.chances_.begin(), sum.chances_.end(), [](double each) { return each < kNever; }, 0.0);
  return {sum.least_, std::move(sum.chances_)};
}

Distribution Distribution::mapped(const std::function<int(int)>& change) const {
  std::vector<int> results(chances_.size());
  for (int each = least_; each <= most(); ++each) results[each - least_] = change(each);
  const auto [lowest, highest] = std::minmax_element(results.begin(), results.end());
  std::vector<double> chances(*highest - *lowest + 1);
  for (std::size_t i = 0; i < results.size(); ++i) chances[results[i] - *lowest] += chances_[i];
  return {*lowest, std::move(chances)};
}

Die plain_die(int sides) {
  Die die{fmt::format("D{}", sides), std::vector<int>(sides)};
  std::iota(die.faces.begin(), die.faces.end(), 1);
  return die;
}

std::string Dice::text() const {
  std::string text;
  for (auto first = dice.begin(); first != dice.end();) {
    const auto next =
        std::find_if(first, dice.end(), [&](const Die& die) { return die.name != first->name; });
    text += fmt::format("{}{}{}", text.empty() ? "" : " + ",
                        next - first > 1 ? std::to_string(next - first) : "", first->name);
    first = next;
  }
  if (text.empty()) return "no dice";
  return drop == Drop::kNone ? text
                             : text + (drop == Drop::kLowest ? " less the lowest" : " less the highest");
}

int Dice::highest_sum() const {
  int sum = 0;
  for (const Die& die : dice) sum += highest_face(die);
  return sum;
}

Distribution Dice::totals() const {
  if (drop != Drop::kNone && !dice.empty()) return totals_dropping_one(*this);
  Distribution sum;
  for (const Die& die : dice) sum = sum.plus(Distribution::of_faces(die.faces));
  return sum;
}

int Dice::total(std::span<const int> rolls) const {
  const int sum = std::accumulate(rolls.begin(), rolls.end(), 0);
  if (drop == Drop::kNone || rolls.empty()) return sum;
  const auto [lowest, highest] = std::minmax_element(rolls.begin(), rolls.end());
  return sum - (drop == Drop::kLowest ? *lowest : *highest);
}

}  // namespace vedette
