// Fighting one round of a melee.

#include <numeric>

#include <fmt/format.h>

#include "model/error.h"
#include "model/words.h"
#include "rules/play/command_run.h"
#include "rules/play/contest.h"
#include "rules/play/dice_cup.h"
#include "rules/play/melee.h"

namespace vedette {
namespace {

/// What one camp did.
struct Thrown {
  std::vector<int> faces;
  std::vector<int> by_blow;  ///< The hits of each blow; none if the players gave only their sum.
  std::vector<int> losses;   ///< Of each of its enemies.
  std::optional<int> total;  ///< Where those are compared. There are then no losses.

  int hits() const { return std::reduce(losses.begin(), losses.end()); }
  int score() const { return total.value_or(hits()); }
};

Thrown throw_total(const CommandRun& game, const Melee& melee, std::size_t camp) {
  const Command& command = game.command();
  const Blow& blow = melee.blows(camp).front();
  const std::string wanted = dice_wanted(blow.attack, game.name(blow.parties.unit));
  DiceCup cup(command, blow.parties.unit == game.commanded_unit() ? command.rolls : command.target_rolls,
              camp == 0 ? "rolls" : "target_rolls");
  const int total = cup.roll_total(blow.attack, wanted) + blow.attack.modifier();
  return {.faces = cup.faces(wanted), .losses = {0}, .total = total};
}

void check_throws(const CommandRun& game, const Melee& melee, std::size_t camp, std::size_t given) {
  if (given == melee.blows(camp).size()) return;
  std::vector<std::string> throws;
  for (const Blow& blow : melee.blows(camp))
    throws.push_back(game.name(blow.parties.unit) + " against " + game.name(blow.parties.target.value()));
  throw InputError(fmt::format("The hits do not fit the fight; enter {}, for {}.",
                               counted(std::ssize(throws), "number"), fmt::join(throws, ", then ")));
}

/// The command's "rolls" and "hits" are those of its unit's camp, whichever that is.
std::array<Thrown, 2> throw_dice(const CommandRun& game, const Melee& melee) {
  const Command& command = game.command();
  const std::size_t own = melee.fight().camp_of(game.commanded_unit());
  const AttackMethod method = game.rules().melee.method;
  const bool duels = method == AttackMethod::kDuels;
  if (method == AttackMethod::kTotals && !command.hits && !command.target_hits)
    return {throw_total(game, melee, 0), throw_total(game, melee, 1)};
  if (method != AttackMethod::kHits && command.hits.has_value() != command.target_hits.has_value())
    throw InputError(
        "The dice of this melee are matched in pairs; enter the hits of both sides, or of neither.");
  std::array<Thrown, 2> thrown;
  for (std::size_t camp = 0; camp < 2; ++camp) {
    if (const std::vector<int>& each = camp == own ? command.hits_by_throw : command.target_hits_by_throw;
        !each.empty()) {
      check_throws(game, melee, camp, each.size());
      thrown[camp].by_blow = each;
      continue;
    }
    if (const std::optional<int> hits = camp == own ? command.hits : command.target_hits) {
      thrown[camp].losses = melee.losses_to(camp, *hits);
      continue;
    }
    std::string wanted;
    for (const Blow& blow : melee.blows(camp))
      wanted += (wanted.empty() ? "" : ", then ") + dice_wanted(blow.attack, game.name(blow.parties.unit));
    DiceCup cup(command, camp == own ? command.rolls : command.target_rolls,
                camp == 0 ? "rolls" : "target_rolls");
    for (const Blow& blow : melee.blows(camp)) thrown[camp].by_blow.push_back(cup.roll(blow.attack, wanted));
    thrown[camp].faces = cup.faces(wanted);
  }
  for (std::size_t contact = 0, first = 0; duels && !command.hits && contact < thrown[0].by_blow.size();
       ++contact) {
    const std::size_t dice = melee.blows(0)[contact].attack.dice;
    const Hits hits = melee.duel_hits(contact, std::span(thrown[0].faces).subspan(first, dice),
                                      std::span(thrown[1].faces).subspan(first, dice));
    for (std::size_t camp = 0; camp < 2; ++camp) thrown[camp].by_blow[contact] = hits[camp];
    first += dice;
  }
  for (std::size_t camp = 0; camp < 2; ++camp) {
    if (!thrown[camp].by_blow.empty()) thrown[camp].losses = melee.losses_to(camp, thrown[camp].by_blow);
  }
  return thrown;
}

/// Each unit's part in its camp's hits: by its own, or where those are not known by its dice.
std::vector<int> hits_by_unit(const Melee& melee, std::size_t camp, const Thrown& thrown) {
  const std::vector<std::size_t>& units = melee.fight().camps[camp];
  std::vector<int> weights(units.size());
  for (std::size_t contact = 0; contact < melee.blows(camp).size(); ++contact) {
    const Blow& blow = melee.blows(camp)[contact];
    weights[std::ranges::find(units, blow.parties.unit) - units.begin()] +=
        thrown.by_blow.empty() ? blow.attack.dice : thrown.by_blow[contact];
  }
  return shared_out(thrown.hits(), weights);
}

Hits hits_of(const std::array<Thrown, 2>& thrown) {
  if (!thrown[0].total) return {thrown[0].hits(), thrown[1].hits()};
  return {thrown[0].score() > thrown[1].score() ? 1 : 0, thrown[1].score() > thrown[0].score() ? 1 : 0};
}

void report_melee(CommandRun& game, const Melee& melee, const std::array<Thrown, 2>& thrown,
                  MeleeResult result) {
  const MeleeOdds odds = melee.odds_of_round();
  const Fight& fight = melee.fight();
  const auto place = static_cast<std::size_t>(result);
  Event& event = game.report(
      "melee", fight.contacts.front().units[0],
      fmt::format(
          "{} {} {}, {}.", melee.names(0), std::array{"beat", "drew with", "lost to"}[place], melee.names(1),
          thrown[0].total ? "with " + scores_text(thrown[0].score(), thrown[1].score())
                          : fmt::format("by {} to {}", counted(thrown[0].hits(), "hit"), thrown[1].hits())));
  event.with("target", game.id(fight.contacts.front().units[1]))
      .with("result", std::string(std::array{"won", "tied", "lost"}[place]));
  if (game.rules().melee.has_dice()) event.with("win_chance", odds.chance(MeleeResult::kWon));
  if (thrown[0].total) event.with("score", thrown[0].score()).with("against", thrown[1].score());
  for (std::size_t camp = 0; camp < 2; ++camp) {
    const std::string prefix = camp == 0 ? "" : "target_";
    int dice = 0;
    std::vector<std::string> ids;
    for (const std::size_t unit : fight.camps[camp]) {
      dice += melee.dice_of(unit);
      ids.push_back(game.id(unit));
    }
    event.with(prefix + "dice", dice)
        .with(prefix + "rolls", thrown[camp].faces)
        .with(prefix + "hits", hits_of(thrown)[camp])
        .with(prefix + "expected_hits", odds.hits[camp].mean());
    if (fight.contacts.size() > 1)
      event.with(prefix + "units", ids)
          .with(prefix + "hits_by_unit", hits_by_unit(melee, camp, thrown[camp]));
    if (fight.contacts.size() == 1 || thrown[camp].by_blow.empty()) continue;
    std::vector<std::string> victims;
    for (const Blow& blow : melee.blows(camp)) victims.push_back(game.id(blow.parties.target.value()));
    event.with(prefix + "hits_by_throw", thrown[camp].by_blow).with(prefix + "throws_against", victims);
  }
  event.with("why", melee.why());
}

/// The one that says most of a unit's part: a charge if it made one, and else its longest contact.
const Parties& chief_blow(const Melee& melee, std::size_t unit) {
  const std::size_t camp = melee.fight().camp_of(unit);
  const std::vector<Contact>& contacts = melee.fight().contacts;
  const auto chief = std::ranges::max_element(contacts, {}, [&](const Contact& contact) {
    return std::tuple(contact.units[camp] == unit, contact.charges[camp], contact.length_mm);
  });
  return melee.blows(camp)[chief - contacts.begin()].parties;
}

void check_fight(CommandRun& game, std::size_t unit, std::size_t enemy) {
  const Field& field = game.field();
  const double reach_mm = std::max(game.rules().touch_mm, field.unit(unit).profile.charge_reach_mm);
  if (!within(gap_between_mm(field, unit, enemy), reach_mm) || only_overlap(field, unit, enemy))
    game.warn(unit, "fought without being in contact");
  if (game.state().turns_kept && !game.rules().melee.refight_ties && game.unit(unit).mark("fought") != 0 &&
      game.unit(enemy).mark("fought") != 0)
    game.warn(unit, "had already fought this turn");
}

}  // namespace

void fight(CommandRun& game) {
  const std::size_t named = game.commanded_unit();
  const std::size_t enemy = game.commanded_enemy();
  const Melee melee(game.field(), fight_between(game.field(), named, enemy, game.command().edition));
  if (!melee.is_allowed() && !game.command().hits) {
    throw InputError(fmt::format("{} cannot fight {} ({}); enter the hits all the same, if you wish.",
                                 melee.names(0), melee.names(1), fmt::join(melee.why(), "; ")));
  }
  const std::array<Thrown, 2> thrown = throw_dice(game, melee);
  const MeleeResult result = melee.result(hits_of(thrown));
  const std::array<std::vector<std::size_t>, 2>& camps = melee.fight().camps;
  for (const std::size_t unit : {named, enemy}) game.reveal(unit);
  report_melee(game, melee, thrown, result);
  const bool is_first = melee.fight().camp_of(named) == 0;
  check_fight(game, is_first ? named : enemy, is_first ? enemy : named);

  for (std::size_t camp = 0; camp < 2; ++camp) {
    for (std::size_t i = 0; i < camps[camp].size(); ++i) {
      const Parties& blow = chief_blow(melee, camps[camp][i]);
      game.unit(blow.unit).set_mark("fought", 1);
      wound(game, blow.unit, blow.target, thrown[1 - camp].losses[i], blow.action);
    }
  }
  const auto parties_of = [&](std::size_t unit) {
    const std::size_t camp = melee.fight().camp_of(unit);
    const Parties& blow = chief_blow(melee, unit);
    // Totals are compared with the two as they stood, whatever the first of them has done since.
    Parties parties = thrown[0].total ? blow : game.parties(unit, blow.target);
    parties.action = blow.action;
    parties.action[result == MeleeResult::kTied                   ? ActionFact::kTied
                   : (result == MeleeResult::kWon) == (camp == 0) ? ActionFact::kWon
                                                                  : ActionFact::kBeaten] = 1;
    if (!game.is_present()) return parties;
    parties.action[ActionFact::kScore] = thrown[camp].score();
    parties.action[ActionFact::kAgainst] = thrown[1 - camp].score();
    return parties;
  };
  for (const std::vector<std::size_t>& camp : camps) {
    for (const std::size_t unit : camp) game.follow(Occasion::kFought, parties_of(unit));
  }
}

}  // namespace vedette
