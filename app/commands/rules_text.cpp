#include "app/commands/rules_text.h"

#include <algorithm>

#include <fmt/format.h>

#include "rules/measuring/pair_reasons.h"

namespace vedette {
namespace {

using Row = std::vector<std::string>;

std::string columns(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::vector<std::string> lines;
  for (const Row& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", row[i], widths[i]);
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string fire_text(const Answers& answers) {
  if (answers.can_fire && !answers.is_one_throw) return shot_label(answers);
  if (answers.can_fire)
    return fmt::format("{} x {}+ = {:.2f} hits", answers.dice, answers.hit_on, answers.expected_hits);
  return answers.band.empty() ? "-" : !answers.in_arc ? "out of arc" : answers.blocked ? "blocked" : "cannot";
}

std::string notes(const Pair& pair) {
  std::vector<std::string> words;
  if (pair.answers.can_fire && pair.answers.enfilade) words.emplace_back("enfilade");
  if (pair.answers.can_fire && pair.answers.cover) words.emplace_back("cover");
  if (pair.doubtful) words.emplace_back("doubtful");
  if (!pair.close_calls.empty())
    words.push_back(fmt::format("too close to call: {}", fmt::join(too_close(pair), ", ")));
  return fmt::format("{}", fmt::join(words, "; "));
}

std::string chance_lines(const std::string& title, const std::vector<Odds::Chance>& chances) {
  std::string text = chances.empty() ? "" : "\n\n" + title;
  for (const Odds::Chance& each : chances)
    text += fmt::format("\n{:7.1f}%  {}", 100 * each.chance, each.text);
  return text;
}

}  // namespace

std::string measure_text(const Scenario& scenario, const Measurer& measurer,
                         const std::vector<Event>& events) {
  std::string text;
  for (const Event& event : events) text += event.text + "\n";
  if (!events.empty()) text += "\n";
  const std::vector<Unit>& units = scenario.game().units;
  const Field& field = measurer.field();
  std::vector<Row> rows{{"From", "To", "Range", "Band", "Fire", "Gap", "Charge", ""}};
  for (const Pair* pair : measurer.pairs()) {
    const Answers& answers = pair->answers;
    rows.push_back({units[pair->from].id, units[pair->to].id, field.measured_text(pair->range_mm),
                    answers.band.empty() ? "-" : std::string(answers.band), fire_text(answers),
                    field.measured_text(pair->gap_mm),
                    answers.charge_chance > 0 ? fmt::format("{:.1f}%", 100 * answers.charge_chance) : "-",
                    notes(*pair)});
  }
  text += rows.size() > 1 ? columns(rows) : "No two opposing units are on the table.";
  for (std::size_t index = 0; index < units.size(); ++index) {
    for (const int marker : field.strays(index)) {
      text += fmt::format(
          "\nStand {} is left out of {}: it is off the table, among the casualties or far from the rest.",
          marker, field.name(index));
    }
  }
  return field.has_rough_scale() ? fmt::format("{}\nAll {}.", text, why_approximate(field)) : text;
}

std::string odds_text(const Odds& odds) {
  constexpr int kMostRows = 30;
  constexpr double kWorthShowing = 0.0005;
  std::string text = odds.summary + chance_lines("The unit:", odds.outcomes);
  for (const auto& [name, distribution] : odds.distributions) {
    if (name == "casualties" && distribution.most() == odds.distributions.front().second.most()) continue;
    if (distribution.most() - distribution.least() > kMostRows && !odds.outcomes.empty()) continue;
    text += fmt::format("\n\n{:>11}   chance  at least", name);
    for (int value = distribution.least(); value <= distribution.most(); ++value) {
      if (distribution.chance(value) < kWorthShowing) continue;
      text += fmt::format("\n{:>11} {:7.1f}% {:8.1f}%", value, 100 * distribution.chance(value),
                          100 * distribution.at_least(value));
    }
  }
  text += chance_lines("Then the target:", odds.then);
  if (!odds.why.empty()) text += fmt::format("\n\nWhy:\n  {}", fmt::join(odds.why, "\n  "));
  return text;
}

}  // namespace vedette
