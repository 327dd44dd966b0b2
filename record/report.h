#pragma once

#include <string>

#include "record/story.h"

namespace vedette {

/// The after-action report, as one HTML file that needs no other and runs no script.
std::string report_html(const Story& story);

}  // namespace vedette
