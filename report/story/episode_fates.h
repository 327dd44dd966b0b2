#pragma once

#include "report/story/episode.h"

namespace vedette {

/// Whether two events came of one command; and, if that settled a whole turn, of one fact in it.
bool have_one_cause(const ToldEvent& one, const ToldEvent& other);

/// What an event says became of its unit, if anything.
std::optional<Sequel> sequel_in(const Story& story, const Turn& turn, const ToldEvent& event);
/// Whether it shows a shaken unit steady again.
bool is_rally(const ToldEvent& event);
/// Whether it shows a shaken unit failing to rally.
bool is_failed_rally(const ToldEvent& event);

}  // namespace vedette
