#include "files/test_cards.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {
namespace {

std::vector<int> ids_in_use(const Game& game) {
  std::vector<int> ids;
  ids.reserve(game.table.markers.size() + game.tokens.size());
  for (const TableMarker& marker : game.table.markers) ids.push_back(marker.id);
  for (const Token& token : game.tokens) ids.push_back(token.card.marker);
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) ids.push_back(stand.marker);
  }
  return ids;
}

double test_marker_mm(const Game& game) {
  constexpr double kLargestThatFitsMm = 36;
  std::optional<double> least_mm;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands)
      least_mm = std::min(stand.marker_mm, least_mm.value_or(kLargestThatFitsMm));
  }
  return least_mm.value_or(Stand().marker_mm);
}

/// The ids are dealt round the cards' places, and each place takes the first of its own that is safe.
bool deal_test_markers(const Dictionary& dictionary, std::vector<int> taken, TestCards& cards) {
  constexpr int kPlaces = 2 * kTestCardCount;
  const auto is_safe = [&](int id) {
    const Code code = dictionary.codes[id];
    return !is_plain(code, dictionary.side) && std::ranges::all_of(taken, [&](int other) {
      return code_distance(code, dictionary.codes.at(other), dictionary.side) >= kLeastCodeDistance;
    });
  };
  for (int place = 0; place < kPlaces; ++place) {
    int id = place;
    while (id < std::ssize(dictionary.codes) && !is_safe(id)) id += kPlaces;
    if (id >= std::ssize(dictionary.codes)) return false;
    taken.push_back(cards.markers.at(place / 2).at(place % 2) = id);
  }
  return true;
}

std::optional<TestCards> deal_test_cards(const Game& game, const DictionaryLoader& load) {
  const DictionaryName& own = *find_dictionary_name(game.dictionary);
  for (const DictionaryName& each : dictionary_names()) {
    if (each.count < own.count || !are_one_family(each.name, own.name)) continue;
    TestCards cards{std::string(each.name), test_marker_mm(game)};
    if (deal_test_markers(load(each.name), ids_in_use(game), cards)) return cards;
  }
  return std::nullopt;
}

}  // namespace

std::vector<int> test_markers_of(const Game& game, const DictionaryLoader& load) {
  std::vector<int> ids;
  if (const std::optional<TestCards> cards = deal_test_cards(game, load)) {
    for (const std::array<int, 2>& pair : cards->markers) ids.insert(ids.end(), pair.begin(), pair.end());
  }
  return ids;
}

TestCards test_cards_of(const Game& game, const DictionaryLoader& load) {
  if (const std::optional<TestCards> cards = deal_test_cards(game, load)) return *cards;
  throw InputError(fmt::format(
      "Dictionary {} has too few markers left for the test sheet; test with a game that has fewer stands.",
      game.dictionary));
}

Game with_test_cards(Game game, const TestCards& cards) {
  constexpr double kPaperMm = 0.2;
  game.dictionary = cards.dictionary;
  for (int card = 0; card < kTestCardCount; ++card) {
    // As a side of their own, they are not expected to be printed at the scale of any other markers.
    Unit unit{.id = "test card " + card_letter(card), .side = "the test sheet"};
    for (const int marker : cards.markers.at(card)) {
      unit.stands.push_back({.marker = marker,
                             .width_mm = 2 * cards.reach_mm(),
                             .depth_mm = 1.5 * cards.marker_mm,
                             .marker_mm = cards.marker_mm,
                             .marker_height_mm = kPaperMm});
    }
    game.units.push_back(std::move(unit));
  }
  return game;
}

}  // namespace vedette
