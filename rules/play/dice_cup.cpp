#include "rules/play/dice_cup.h"

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {

DiceCup::DiceCup(const Command& command, std::span<const int> entered, const std::string& key)
    : entered_(entered) {
  if (!entered.empty() || !command.seed) return;
  // The standard fixes this generator and this seeding, so a recording rolls alike on every machine.
  std::vector<std::uint32_t> words{static_cast<std::uint32_t>(*command.seed)};
  for (const char letter : command.id + key) words.push_back(static_cast<unsigned char>(letter));
  std::seed_seq seeds(words.begin(), words.end());
  seeded_.emplace(seeds);
}

int DiceCup::roll(const Die& die, const std::string& wanted) {
  if (seeded_) return faces_.emplace_back(die.faces[(*seeded_)() % die.faces.size()]);
  if (entered_.empty())
    throw InputError(
        fmt::format("No dice were entered; enter {}, or the result, or let Vedette roll.", wanted));
  if (faces_.size() == entered_.size())
    throw InputError(fmt::format("Too few dice were entered; enter {}.", wanted));
  const int face = entered_[faces_.size()];
  if (std::count(die.faces.begin(), die.faces.end(), face) == 0) {
    throw InputError(fmt::format("A {} has no {}; enter {}.", die.name, face, wanted));
  }
  return faces_.emplace_back(face);
}

int DiceCup::roll(const Attack& attack, const std::string& wanted) {
  std::array<int, kMostStages + 1> entering{attack.dice};
  successes_.resize(attack.stages.size());
  for (std::size_t place = 0; place < attack.stages.size(); ++place) {
    const Stage& stage = attack.stages[place];
    const Die die = plain_die(stage.rules->die_sides);
    const auto settle = [&](const Stage::Fate& fate) {
      entering[std::max(place, fate.skips) + 1] += fate.goes_on;
      successes_[place] += fate.successes;
    };
    int again = 0;
    for (int i = 0; i < entering[place]; ++i) {
      const Stage::Fate fate = stage.needs > 0 ? stage.fate_of(roll(die, wanted)) : stage.unthrown();
      again += fate.is_rolled_again ? 1 : 0;
      if (!fate.is_rolled_again) settle(fate);
    }
    for (int i = 0; i < again; ++i) settle(stage.fate_of(roll(die, wanted)));
  }
  return attack.final_hits(entering[attack.stages.size()]);
}

int DiceCup::roll_total(const Attack& attack, const std::string& wanted) {
  const Die die = plain_die(attack.die_sides());
  int total = 0;
  for (int i = 0; i < attack.dice; ++i) total += roll(die, wanted);
  return total;
}

std::string dice_wanted(const Attack& attack, const std::string& unit_name) {
  std::string wanted = fmt::format("{}D{} for {}", attack.dice, attack.die_sides(), unit_name);
  for (const Stage& stage : attack.stages) {
    if (&stage != &attack.stages.front() && stage.needs > 0)
      wanted +=
          fmt::format(", then a D{} for each that comes to “{}”", stage.rules->die_sides, stage.rules->name);
    if (stage.has_rerolls())
      wanted += stage.rerolls_failures ? ", then one more for each miss" : ", then one more for each re-roll";
  }
  return wanted;
}

const std::vector<int>& DiceCup::faces(const std::string& wanted) const {
  if (faces_.size() < entered_.size())
    throw InputError(fmt::format("Too many dice were entered; enter {}.", wanted));
  return faces_;
}

}  // namespace vedette
