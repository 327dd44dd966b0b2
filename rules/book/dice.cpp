#include "rules/book/dice.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

namespace vedette {
namespace {

Distribution from_map(const std::map<int, double>& chance_of) {
  const int least = chance_of.begin()->first;
  std::vector<double> chances(chance_of.rbegin()->first - least + 1);
  for (const auto& [result, chance] : chance_of) chances[result - least] = chance;
  return {least, std::move(chances)};
}

/// Convolves the dice one by one, keeping the die to be dropped so far beside the sum.
Distribution totals_dropping_one(const std::vector<Die>& dice, Drop drop) {
  using SumAndDropped = std::pair<int, int>;
  std::map<SumAndDropped, double> so_far;
  for (const int face : dice.front().faces) so_far[{face, face}] += 1.0 / dice.front().faces.size();
  for (const Die& die : std::span(dice).subspan(1)) {
    std::map<SumAndDropped, double> next;
    for (const auto& [rolled, chance] : so_far) {
      for (const int face : die.faces) {
        const int dropped =
            drop == Drop::kLowest ? std::min(rolled.second, face) : std::max(rolled.second, face);
        next[{rolled.first + face, dropped}] += chance / die.faces.size();
      }
    }
    so_far = std::move(next);
  }
  std::map<int, double> chance_of;
  for (const auto& [rolled, chance] : so_far) chance_of[rolled.first - rolled.second] += chance;
  return from_map(chance_of);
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
  for (std::size_t i = 0; i < chances_.size(); ++i) {
    for (std::size_t j = 0; j < other.chances_.size(); ++j) chances[i + j] += chances_[i] * other.chances_[j];
  }
  return {least_ + other.least_, std::move(chances)};
}

Distribution Distribution::repeated(int count) const {
  if (count <= 0) return {};
  if (count == 1) return *this;
  const Distribution half = repeated(count / 2);
  return count % 2 == 0 ? half.plus(half) : half.plus(half).plus(*this);
}

Distribution Distribution::mapped(const std::function<int(int)>& change) const {
  std::map<int, double> chance_of;
  for (int each = least_; each <= most(); ++each) chance_of[change(each)] += chance(each);
  return from_map(chance_of);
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

Distribution Dice::totals() const {
  if (drop != Drop::kNone && !dice.empty()) return totals_dropping_one(dice, drop);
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
