#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "model/game.h"

namespace vedette {

inline constexpr const char* kPaperHelp = "a4 (the default) or letter";

/// The arguments of each command that writes a PDF of markers.
struct MarkerPrinting {
  std::filesystem::path pdf;
  std::string paper = "a4";

  /// Writes these of the game's markers, or all if none is named, and says so. Throws InputError.
  void write(const Game& game, std::span<const int> only) const;
  /// The same for the test sheet.
  void write_test_sheet(const Game& game) const;
};

}  // namespace vedette
