#pragma once

#include <string>

#include "report/prose/account.h"

namespace vedette {

/// The after-action report, as one HTML file that needs no other. Only its slider needs a script.
std::string report_html(const Story& story);

/// What that has in its body, for the page on which it is corrected. That fetches the photographs itself.
std::string report_body_html(const Story& story, const Account& account);

/// A file with the report's style round this body, whose element gets the `attributes`.
std::string whole_page(const Story& story, const std::string& title, const std::string& attributes,
                       const std::string& body);

/// Whether a page was written without the hidden units.
bool is_players_report(std::string_view html);

}  // namespace vedette
