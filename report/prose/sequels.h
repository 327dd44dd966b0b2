#pragma once

// What came of a turn's fighting.

#include <map>

#include "report/prose/wording.h"

namespace vedette {

inline constexpr std::string_view kStoodFirm = "stood firm";

/// What last became of each unit that was tested or lost, in words that follow its name: "broke and ran".
std::map<std::size_t, std::string> fates_in(const StoryNames& names, const Turn& turn);

/// What a volley or a melee cost a unit.
int lost_by(const Turn& turn, const ToldEvent& event, std::size_t unit);

}  // namespace vedette
