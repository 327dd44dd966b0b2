#pragma once

// The cards of the test sheet, which a player lays out and tapes between.

#include <array>
#include <string>

#include "files/marker_choice.h"
#include "model/game.h"

namespace vedette {

inline constexpr int kTestCardCount = 4;

/// "A" for card 0.
inline std::string card_letter(int card) { return {static_cast<char>('A' + card)}; }

/// Each card has a cross midway between two markers, so the cross is found however the page was scaled.
struct TestCards {
  std::string dictionary;  ///< The game's or, if that is full, a larger one of its family.
  double marker_mm = 0;
  std::array<std::array<int, 2>, kTestCardCount> markers{};  ///< Left and right of each card's cross.

  /// From a cross to the centre of each of its markers.
  double reach_mm() const { return 12 + marker_mm * 2 / 3; }
};

/// Their markers are of the size of the smallest stand's, and are none of the game's. An id always has the
/// same place on the same card, so a card from another game's sheet is never taken for a different one.
/// Throws InputError if too few ids are free.
TestCards test_cards_of(const Game& game, const DictionaryLoader& load);

/// The ids of their markers; none if too few are free.
std::vector<int> test_markers_of(const Game& game, const DictionaryLoader& load);

/// The game, with a unit for each card, of one stand for each marker.
Game with_test_cards(Game game, const TestCards& cards);

}  // namespace vedette
