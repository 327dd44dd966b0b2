#pragma once

#include <string>

#include "report/story/story.h"

namespace vedette {

/// The after-action report, as one HTML file that needs no other. Only its slider and its editing need a
/// script.
std::string report_html(const Story& story);

/// Whether a page was written without the hidden units.
bool is_players_report(std::string_view html);

}  // namespace vedette
