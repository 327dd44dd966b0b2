#include "report/story/late_news.h"

#include <algorithm>

#include "rules/play/hindsight.h"

namespace vedette {
namespace {

void follow_losses_of(const Story& story, const Event& casualty, std::size_t unit, std::span<Turn> turns) {
  const auto lost = static_cast<int>(casualty.figure("lost"));
  const bool counts_hits = story.scenario.counts_hits(unit);
  const bool is_guess = is_guessed(casualty);
  for (Turn& turn : turns) {
    UnitState& state = turn.end.state.units[unit];
    if (counts_hits) {
      state.hits =
          std::min(state.hits + lost, std::max(state.hits, static_cast<int>(casualty.figure("hits"))));
    } else {
      const int least = is_guess ? 0 : std::min(state.figures, static_cast<int>(casualty.figure("figures")));
      state.figures = std::max(least, state.figures - lost);
    }
    for (ToldEvent& event : turn.events) {
      const bool is_later =
          turn.number > casualty.turn && event.kind == "casualty" && event.unit_index == unit;
      for (auto& [name, value] : event.details) {
        if (is_guess && is_later && !counts_hits && name == "figures")
          value = std::max(0, static_cast<int>(event.figure("figures")) - lost);
      }
    }
  }
}

/// It holds until the record itself says how the unit fares.
void follow_morale_of(const Story& story, const Event& test, std::size_t unit, std::span<Turn> turns) {
  const bool routs = !test.detail_or("passed", false);
  if (routs && !has_routed_state(story.scenario.rules())) return;
  const std::string was = turns.front().end.state.units[unit].morale;
  for (Turn& turn : turns) {
    const auto tells_of_it = [&](const ToldEvent& event) {
      return event.unit_index == unit && event.kind == "roll" && event.find("passed") != nullptr;
    };
    std::string& morale = turn.end.state.units[unit].morale;
    if (turn.number > turns.front().number &&
        (morale != was || std::ranges::any_of(turn.events, tells_of_it)))
      return;
    morale = routs ? std::string(kRoutedMorale) : opening_morale(story.scenario);
    turn.end.units[unit].is_shaken = routs;
    for (ToldEvent& event : turn.events) {
      if (event.unit_index == unit && event.time_s > test.time_s)
        event.before.is_shaken = event.after.is_shaken = routs;
    }
  }
}

UnitShape shape_at(const Story& story, const Turn& turn, std::size_t unit, double time_s) {
  const UnitShape* shape = nullptr;
  for (const ToldEvent& event : turn.events) {
    if (event.kind != "move" || event.unit_index != unit) continue;
    if (event.time_s <= time_s)
      shape = &event.after;
    else if (shape == nullptr)
      shape = &event.before;
  }
  if (shape == nullptr && turn.number > 0) shape = &story.turns[turn.number - 1].end.units[unit];
  return shape != nullptr && !shape->empty() ? *shape : turn.end.units[unit];
}

}  // namespace

bool is_told_afterwards(const Event& event) {
  return event.find("settled_in") != nullptr || is_guessed(event);
}

void follow_news(Story& story, const Event& event, std::size_t first, std::size_t last) {
  last = std::min(last, story.turns.size());
  if (event.unit.empty() || first >= last) return;
  const std::size_t unit = story.scenario.unit_index(event.unit);
  const std::span<Turn> turns = std::span(story.turns).subspan(first, last - first);
  if (event.kind == "casualty") follow_losses_of(story, event, unit, turns);
  if (event.kind == "roll") follow_morale_of(story, event, unit, turns);
  if (event.kind != "unit_lost") return;
  for (Turn& turn : turns) {
    turn.end.state.units[unit].status = UnitStatus::kLost;
    turn.end.units[unit] = {unit};
  }
}

void place_in_its_turn(const Story& story, const Turn& turn, ToldEvent& event) {
  event.throws.clear();
  event.path_mm.clear();
  if (event.target_index) event.target_shape = shape_at(story, turn, *event.target_index, event.time_s);
  if (!event.unit_index) return;
  event.before = shape_at(story, turn, *event.unit_index, event.time_s);
  event.after = event.before;
  if (event.kind != "roll") return;
  event.before.is_shaken = event.detail_or("passed", false);
  event.after.is_shaken = !event.before.is_shaken;
}

}  // namespace vedette
