#include "overlay/players/viewpoint.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"

namespace vedette {
namespace {

/// Whether `words` stand in `text` by themselves, and not as part of a longer word.
bool mentions(std::string_view text, std::string_view words) {
  const auto is_letter = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  for (std::size_t at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) {
    if (!words.empty() && (at == 0 || !is_letter(at - 1)) && !is_letter(at + words.size())) return true;
  }
  return false;
}

}  // namespace

bool Clearance::owns(std::size_t unit) const {
  const Game& game = scenario_.game();
  return viewpoint_.umpire ||
         (!viewpoint_.side.empty() && are_friends(game, viewpoint_.side, game.units[unit].side));
}

bool Clearance::measures(std::size_t from, std::size_t to) const {
  return sees(from) && sees(to) &&
         (measures_freely() || state_.units[from].declared_target == scenario_.game().units[to].id);
}

std::vector<StandPose> Clearance::seen_among(std::span<const StandPose> stands) const {
  std::set<int> unseen;
  for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
    if (sees(unit)) continue;
    for (const Stand& stand : scenario_.game().units[unit].stands) unseen.insert(stand.marker);
  }
  std::vector<StandPose> seen(stands.begin(), stands.end());
  std::erase_if(seen, [&](const StandPose& stand) { return unseen.contains(stand.marker); });
  return seen;
}

std::size_t Clearance::unit_index(const std::string& id) const {
  std::vector<std::string> ids;
  for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
    if (!sees(unit)) continue;
    if (ids.emplace_back(scenario_.game().units[unit].id) == id) return unit;
  }
  throw InputError(fmt::format("The game has no unit \"{}\"; {}.", id, suggest(id, ids)));
}

bool Clearance::is_betrayed_by(std::string_view text, std::string_view known) const {
  const auto is_news = [&](const std::string& words) {
    return mentions(text, words) && !mentions(known, words);
  };
  const auto is_marked = [&](const Stand& stand) {
    return mentions(lower_case(text), fmt::format("marker {}", stand.marker));
  };
  for (std::size_t index = 0; index < state_.units.size(); ++index) {
    const Unit& unit = scenario_.game().units[index];
    if (sees(index)) continue;
    if (is_news(unit.id) || is_news(unit.name) ||
        std::any_of(unit.stands.begin(), unit.stands.end(), is_marked)) {
      return true;
    }
  }
  return false;
}

}  // namespace vedette
