// Who acts first: roll-offs and cards.

#include <functional>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/play/command_run.h"
#include "rules/play/dice_cup.h"

namespace vedette {
namespace {

constexpr int kDeckSize = 52;
constexpr std::array<std::string_view, 13> kRanks{"2", "3",  "4", "5", "6", "7", "8",
                                                  "9", "10", "J", "Q", "K", "A"};
constexpr std::string_view kSuits = "HDCS";

std::string card_name(int card) { return fmt::format("{}{}", kRanks[card / 4], kSuits[card % 4]); }

int card_named(const std::string& name) {
  for (int card = 0; card < kDeckSize; ++card) {
    if (same_word(card_name(card), name)) return card;
  }
  throw InputError(fmt::format("\"{}\" is no card; write its rank and suit, as in AS, 10H or QD.", name));
}

int rank_of(const std::string& card) { return card_named(card) / 4; }

std::string card_in_words(const std::string& name) {
  constexpr std::array kHonours{"jack", "queen", "king", "ace"};
  constexpr int kJack = 9;
  const int card = card_named(name);
  return fmt::format("the {} of {}", card / 4 < kJack ? kRanks[card / 4] : kHonours[card / 4 - kJack],
                     std::array{"hearts", "diamonds", "clubs", "spades"}[card % 4]);
}

bool is_red(const std::string& card) { return card_named(card) % 4 < 2; }

/// The cards that the players turned up, or else cards drawn by the command's seed from those not yet out.
class Deck {
 public:
  explicit Deck(CommandRun& game)
      : command_(game.command()), out_(game.state().cards_out), cup_(command_, {}, "values") {}

  /// The card entered under `key`; empty if there is none, and no seed.
  std::string card_for(const std::string& key) {
    if (std::ssize(out_) >= kDeckSize) out_.clear();
    if (const auto entered = command_.values.find(key); entered != command_.values.end())
      return out_.emplace_back(card_name(card_named(entered->second)));
    if (!command_.seed) return "";
    Die left;
    for (int card = 0; card < kDeckSize; ++card) {
      if (std::count(out_.begin(), out_.end(), card_name(card)) == 0 && !is_entered(card))
        left.faces.push_back(card);
    }
    if (left.faces.empty()) {
      if (out_.empty())
        throw InputError("Every card has been entered, so none is left to draw; enter the rest too.");
      out_.clear();
      return card_for(key);
    }
    return out_.emplace_back(card_name(cup_.roll(left, "")));
  }

 private:
  bool is_entered(int card) const {
    return std::ranges::any_of(command_.values,
                               [&](const auto& value) { return same_word(value.second, card_name(card)); });
  }

  const Command& command_;
  std::vector<std::string>& out_;
  DiceCup cup_;
};

/// The first side and its enemy; their allies act with them.
std::array<std::string, 2> rivals(const Scenario& scenario) {
  const std::string first = scenario.sides().empty() ? "" : scenario.sides().front();
  if (scenario.enemy_of(first).empty() || first.empty())
    throw InputError("The game has only one side, so there is no initiative to settle; add an enemy.");
  return {first, scenario.enemy_of(first)};
}

void allow_only_values(const Command& command, const std::vector<std::string>& keys) {
  for (const auto& value : command.values) {
    if (std::count(keys.begin(), keys.end(), value.first) == 0)
      throw InputError(
          fmt::format("\"{}\" has no card or die here; {}.", value.first, suggest(value.first, keys)));
  }
}

/// Has each of the rivals `draw` a score and its name until one is higher.
template <typename Draw, typename InWords = std::identity>
void contest(CommandRun& game, Draw draw, InWords in_words = {}) {
  const std::array<std::string, 2> sides = rivals(game.scenario());
  for (;;) {
    const auto first = draw(sides[0]);
    const auto second = draw(sides[1]);
    if (first.first != second.first) {
      game.state().first_side = sides[first.first > second.first ? 0 : 1];
      game.report("initiative", {},
                  fmt::format("{} won the initiative: {} had {}, and {} had {}.", game.state().first_side,
                              sides[0], in_words(first.second), sides[1], in_words(second.second)))
          .with("side", game.state().first_side)
          .with("values", std::vector<std::string>{first.second, second.second});
      return;
    }
    if (game.command().values.contains(sides[0]) && game.command().values.contains(sides[1]))
      throw InputError("That is a tie; try again, and enter the new result.");
  }
}

[[noreturn]] void refuse_without(const std::string& side, std::string_view what) {
  throw InputError(
      fmt::format("{} has no {}; enter one, or let Vedette settle it, or say who goes first.", side, what));
}

int face_named(const std::string& text, const std::string& side) {
  if (text.size() == 1 && text[0] >= '1' && text[0] <= '6') return text[0] - '0';
  throw InputError(fmt::format("The die of {} cannot show {}; enter 1 to 6.", side, shortened(text)));
}

void roll_off(CommandRun& game) {
  const Command& command = game.command();
  allow_only_values(command, game.scenario().sides());
  DiceCup cup(command, {}, "values");
  contest(game, [&](const std::string& side) {
    const auto entered = command.values.find(side);
    if (entered == command.values.end() && !command.seed) refuse_without(side, "die");
    const int face =
        entered != command.values.end() ? face_named(entered->second, side) : cup.roll(plain_die(6), "");
    return std::pair(face, std::to_string(face));
  });
}

void deal(CommandRun& game) {
  std::vector<std::string> holders = game.scenario().sides();
  for (std::size_t index = 0; index < game.state().units.size(); ++index) {
    if (!game.unit(index).is_unknown) holders.push_back(game.id(index));
  }
  allow_only_values(game.command(), holders);
  game.state().cards_out.clear();
  game.state().are_cards_dealt = true;
  Deck deck(game);
  const auto deal_to_units = [&](bool last) {
    for (std::size_t index = 0; index < game.state().units.size(); ++index) {
      UnitState& unit = game.unit(index);
      // So the others get the cards that they would if no unit were hidden.
      if (last != (unit.hidden && game.is_present())) continue;
      const bool takes_card = unit.status == UnitStatus::kInPlay &&
                              game.rules().type(unit.type).troop_class != TroopClass::kLeader;
      unit.card = takes_card ? deck.card_for(game.id(index)) : "";
    }
  };
  deal_to_units(false);
  contest(
      game,
      [&](const std::string& side) {
        const std::string card = deck.card_for(side);
        if (card.empty()) refuse_without(side, "card");
        return std::pair(rank_of(card), card);
      },
      card_in_words);
  deal_to_units(true);
}

void draw(CommandRun& game) {
  allow_only_values(game.command(), {"card"});
  const std::string card = Deck(game).card_for("card");
  if (card.empty()) refuse_without("The draw", "card");
  game.state().drawn_side = rivals(game.scenario())[is_red(card) ? 0 : 1];
  game.report("initiative", {},
              fmt::format("The card is {}: {} may activate a formation.", card_in_words(card),
                          game.state().drawn_side))
      .with("side", game.state().drawn_side)
      .with("values", std::vector<std::string>{card});
}

/// Cards of a real deck may be entered as they are turned up.
void turn_cards_up(CommandRun& game, std::size_t index, std::size_t enemy) {
  const std::array units{index, enemy};
  allow_only_values(game.command(), {game.id(index), game.id(enemy)});
  std::vector<std::string> cards;
  for (const std::size_t unit : units) {
    const auto entered = game.command().values.find(game.id(unit));
    if (entered != game.command().values.end()) game.unit(unit).card = card_name(card_named(entered->second));
    if (cards.emplace_back(game.unit(unit).card).empty())
      throw InputError(game.name(unit) +
                       " has no card; deal for the initiative first, or enter the two cards.");
    game.unit(unit).activated = true;
  }
  const int lead = rank_of(cards[0]) - rank_of(cards[1]);
  const std::size_t first = lead > 0 ? index : enemy;
  game.report("activation", index,
              fmt::format("{} had {} and {} had {}: {}.", game.name(index), card_in_words(cards[0]),
                          game.name(enemy), card_in_words(cards[1]),
                          lead == 0 ? "both stand" : game.name(first) + " may move or shoot first"))
      .with("target", game.id(enemy))
      .with("cards", cards)
      .with("first", lead == 0 ? "" : game.id(first));
  for (const std::size_t unit : units) {
    Parties parties = game.parties(unit, unit == index ? enemy : index);
    parties.action[lead == 0       ? ActionFact::kTied
                   : unit == first ? ActionFact::kWon
                                   : ActionFact::kBeaten] = 1;
    game.follow(Occasion::kCardsTurned, parties);
  }
}

}  // namespace

void settle_initiative(CommandRun& game) {
  const Initiative method = game.rules().initiative;
  const bool was_settled = method != Initiative::kDraw && !game.state().first_side.empty();
  const std::string first = game.state().first_side;
  // Cards and dice of Vedette's own would replace those that the players have seen, and may have acted on.
  if (was_settled && game.is_present() && game.command().seed && !game.command().agreed) {
    throw InputError(fmt::format(
        "The initiative has been settled this turn, and went to {}; undo that, or end the turn first.",
        first));
  }
  if (!game.command().side.empty()) {
    (method == Initiative::kDraw ? game.state().drawn_side : game.state().first_side) = game.commanded_side();
    game.report("initiative", {}, game.command().side + " will go first.").with("side", game.command().side);
  } else if (method == Initiative::kDeal) {
    deal(game);
  } else if (method == Initiative::kDraw) {
    draw(game);
  } else {
    roll_off(game);
  }
  game.state().turns_kept = true;
  if (was_settled && (game.command().side.empty() || game.command().side != first))
    game.report("warning", {}, "The initiative had already been settled this turn.");
}

void activate(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  const bool acted = std::exchange(game.unit(index).activated, true);
  if (game.command().target.empty()) {
    game.report("activation", index, game.name(index) + " acted.");
  } else {
    turn_cards_up(game, index, game.commanded_enemy());
  }
  if (acted) game.warn(index, "had already acted this turn");
  const std::string& drawn = game.state().drawn_side;
  if (!drawn.empty() && !are_friends(game.scenario().game(), drawn, game.scenario().game().units[index].side))
    game.warn(index, "acted on a card of " + drawn);
}

}  // namespace vedette
