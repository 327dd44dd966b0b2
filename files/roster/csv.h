#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/roster/table.h"

namespace vedette {

/// The separators that a sheet may have: the one that its "sep=" line names, or else all the usual ones.
std::string csv_separators(std::string_view text);

/// The first `most` rows of a sheet that are not empty. `text` is as `to_clean_utf8` gives it.
std::vector<TableRow> split_csv(std::string_view text, char separator, std::size_t most);

/// A sheet that was saved as text, or rows pasted from one. Throws InputError.
RosterTable read_csv(std::string_view text, const std::string& source);

}  // namespace vedette
