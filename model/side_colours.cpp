#include "model/side_colours.h"

#include <algorithm>
#include <sstream>

#include "model/words.h"

namespace vedette {
namespace {

/// A colour's own name, or an army that wargamers know by its coats.
std::optional<SideColour> colour_suggested_by(const std::string& side) {
  using enum SideColour;
  static const std::map<std::string, SideColour> kCoats{
      {"british", kRed},      {"english", kRed},      {"redcoats", kRed},    {"crown", kRed},
      {"hanoverian", kRed},   {"roman", kRed},        {"soviet", kRed},      {"french", kBlue},
      {"american", kBlue},    {"continental", kBlue}, {"union", kBlue},      {"federal", kBlue},
      {"prussian", kBlue},    {"swedish", kBlue},     {"russian", kGreen},   {"irish", kGreen},
      {"confederate", kGrey}, {"german", kGrey},      {"austrian", kGrey},   {"gray", kGrey},
      {"spanish", kYellow},   {"dutch", kOrange},     {"byzantine", kPurple}};
  std::istringstream words(plain_word(side));
  for (std::string word; words >> word;) {
    for (const std::string& form : {word, word.ends_with('s') ? word.substr(0, word.size() - 1) : word}) {
      if (const auto named = std::ranges::find(side_colour_names(), form); named != side_colour_names().end())
        return static_cast<SideColour>(named - side_colour_names().begin());
      if (const auto coat = kCoats.find(form); coat != kCoats.end()) return coat->second;
    }
  }
  return std::nullopt;
}

}  // namespace

const std::vector<std::string>& side_colour_names() {
  static const std::vector<std::string> kNames{"blue", "red", "purple", "grey", "green", "orange", "yellow"};
  return kNames;
}

std::vector<SideColour> side_colours(const Game& game, std::span<const std::string> sides) {
  std::vector<std::optional<SideColour>> chosen;
  for (const std::string& name : sides) {
    const auto side = std::ranges::find(game.sides, name, &Side::name);
    chosen.push_back(side == game.sides.end() ? std::nullopt : side->colour);
  }
  const auto users = [&](SideColour colour) { return std::count(chosen.begin(), chosen.end(), colour); };
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const std::optional<SideColour> suggested = colour_suggested_by(sides[side]);
    if (!chosen[side] && suggested && users(*suggested) == 0) chosen[side] = suggested;
  }
  std::vector<SideColour> all;
  all.reserve(side_colour_names().size());
  for (std::size_t colour = 0; colour < side_colour_names().size(); ++colour)
    all.push_back(static_cast<SideColour>(colour));
  std::vector<SideColour> colours;
  for (std::optional<SideColour>& colour : chosen) {
    if (!colour) colour = *std::ranges::min_element(all, {}, users);
    colours.push_back(*colour);
  }
  return colours;
}

}  // namespace vedette
