#include "report/story/opening_position.h"

#include <algorithm>

#include "model/game_stage.h"

namespace vedette {
namespace {

bool is_move(const ToldEvent& event) { return event.kind == "move" && event.unit_index; }

/// Returns the units that made any.
std::set<std::size_t> drop_shuffles(Story& story) {
  Turn& first = story.turns[1];
  std::optional<double> deploying_s;
  for (const ToldEvent& event : story.log) {
    if (!event.counts) continue;
    if (event.turn > 1 || event.kind == "phase" || event.kind == "roll" || event.kind == "volley" ||
        event.kind == "melee" || event.kind == "initiative")
      break;
    const std::optional<StageChange> change = stage_change_in(event);
    if (change && change->stage == GameStage::kDeploying && event.find("request") != nullptr)
      deploying_s = event.time_s;
  }
  std::set<std::size_t> units;
  const auto is_shuffle = [&](const ToldEvent& event) {
    return is_move(event) && event.time_s <= deploying_s;
  };
  for (const ToldEvent& event : first.events) {
    if (is_shuffle(event)) units.insert(*event.unit_index);
  }
  std::erase_if(first.events, is_shuffle);
  if (!deploying_s || units.empty()) return {};
  // The others may have been put elsewhere while no move counted.
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) units.insert(unit);
  return units;
}

}  // namespace

void complete_opening(Story& story) {
  if (story.turns.size() < 2) return;
  const std::set<std::size_t> shuffled = drop_shuffles(story);
  Snapshot& opening = story.turns[0].end;
  const Turn& first = story.turns[1];
  const bool was_unseen = std::ranges::all_of(opening.units, &UnitShape::empty);
  for (std::size_t unit = 0; unit < opening.units.size(); ++unit) {
    UnitShape& shape = opening.units[unit];
    if (opening.state.units[unit].status != UnitStatus::kInPlay) continue;
    const auto move = std::ranges::find_if(
        first.events, [&](const ToldEvent& event) { return is_move(event) && event.unit_index == unit; });
    const bool has_moved = move != first.events.end() && !move->before.empty();
    const UnitShape& seen = has_moved ? move->before : first.end.units[unit];
    const bool is_fuller =
        seen.poses.size() > shape.poses.size() && (has_moved || was_unseen || !shape.empty());
    if (!seen.empty() && (is_fuller || shuffled.contains(unit))) shape = seen;
  }
}

}  // namespace vedette
