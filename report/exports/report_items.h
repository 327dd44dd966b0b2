#pragma once

#include "files/json_value.h"
#include "report/prose/account.h"

namespace vedette {

/// All that can be corrected in a report, with what has been, for the pages. docs/reference/http.md describes
/// an item.
Json report_items_json(const Story& story, const Account& account);

}  // namespace vedette
