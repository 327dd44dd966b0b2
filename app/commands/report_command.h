#pragma once

#include <filesystem>

#include "store/entries.h"

namespace vedette {

/// Does what `vedette report RECORDING -o OUTPUT` does. Throws InputError.
void write_report(const std::filesystem::path& recording, const std::filesystem::path& output,
                  Audience audience = Audience::kUmpire);

}  // namespace vedette
