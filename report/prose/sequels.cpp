#include "report/prose/sequels.h"

#include <algorithm>

namespace vedette {
namespace {

const ToldEvent* of_same_command(const Turn& turn, const ToldEvent& event, std::string_view kind,
                                 std::size_t unit) {
  const auto found = std::ranges::find_if(turn.events, [&](const ToldEvent& other) {
    return other.kind == kind && other.unit_index == unit && other.command == event.command;
  });
  return found == turn.events.end() ? nullptr : &*found;
}

/// What became of a unit; empty if the event says nothing of that.
std::string fate_in(const StoryNames& names, const Turn& turn, const ToldEvent& event) {
  const std::size_t variety = turn.number + *event.unit_index;
  if (event.kind == "unit_lost") {
    const TroopClass kind = names.troop_class(event.after.type);
    if (kind == TroopClass::kLeader) return "fell";
    if (kind == TroopClass::kGun) return "fell silent for good";
    if (kind == TroopClass::kWagon) return "went no farther";
    return turn.end.state.units[*event.unit_index].figures == 0 ? "fell to the last man" : "quit the field";
  }
  const std::string name = event.kind == "roll" && event.find("passed") != nullptr ? event.word("name") : "";
  const bool passed = !name.empty() && event.detail_or("passed", false);
  if (name == "rally") return passed ? "rallied" : "failed to rally";
  if (name == "evade") return "slipped away from the charge";
  if (name != "morale") return "";
  if (passed) return std::string(kStoodFirm);
  if (event.word("outcome").starts_with("rout") || event.word("outcome").starts_with("break"))
    return std::string(one_of(variety, {"broke and ran", "fled in rout"}));
  if (event.after.is_shaken) return "recoiled in disorder";
  return of_same_command(turn, event, "retire", *event.unit_index) != nullptr ? "gave ground" : "wavered";
}

}  // namespace

std::map<std::size_t, std::string> fates_in(const StoryNames& names, const Turn& turn) {
  std::map<std::size_t, std::string> fates;
  for (const ToldEvent& event : turn.events) {
    if (!event.unit_index || event.reworded) continue;
    const bool is_lost = turn.end.state.units[*event.unit_index].status == UnitStatus::kLost;
    const std::string words = is_lost == (event.kind == "unit_lost") ? fate_in(names, turn, event) : "";
    if (!words.empty()) fates[*event.unit_index] = words;
  }
  return fates;
}

int lost_by(const Turn& turn, const ToldEvent& event, std::size_t unit) {
  const ToldEvent* casualty = of_same_command(turn, event, "casualty", unit);
  return casualty == nullptr ? 0 : static_cast<int>(casualty->figure("lost"));
}

}  // namespace vedette
