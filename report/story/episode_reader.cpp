// From a turn's events to its episodes.

#include <algorithm>
#include <set>

#include "report/story/episode_fates.h"
#include "report/story/episode_turn.h"
#include "rules/play/hindsight.h"

namespace vedette {
namespace {

class EpisodeReader {
 public:
  EpisodeReader(const Battleground& ground, const Turn& turn)
      : ground_(ground),
        story_(ground.story()),
        turn_(turn),
        last_(story_.turns[turn.number - 1].end),
        field_(ground, turn) {}

  std::vector<Episode> read() && {
    add_newcomers();
    for (const ToldEvent& event : turn_.events) {
      if (event.kind == "note") continue;
      if (event.reworded) add_own_words(event);
      if (!event.reworded && event.unit_index && story_.is_known[*event.unit_index]) take(event);
      if (event.unit_index) field_.follow(event);
    }
    add_vanishings();
    std::erase_if(episodes_, [&](const Episode& episode) { return is_idle_miss(episode); });
    fold_episodes(ground_, Folding::kCauses, episodes_);
    return std::move(episodes_);
  }

 private:
  Episode& add(EpisodeKind kind, std::size_t unit, const UnitShape& shape) {
    Episode& episode = episodes_.emplace_back(Episode{kind, turn_.number, turn_.number, {unit}});
    const UnitShape* where = shape.empty() ? field_.position(unit) : &shape;
    if (where != nullptr) episode.place_mm = where->centre_mm;
    return episode;
  }

  Episode& add(EpisodeKind kind, const ToldEvent& event) {
    Episode& episode = add(kind, *event.unit_index, event.after);
    episode.events = {&event};
    episode.is_guess = is_guessed(event) && kind != EpisodeKind::kFate;
    return episode;
  }

  void take(const ToldEvent& event) {
    const std::size_t unit = *event.unit_index;
    if (event.kind == "move") return add_move(event);
    if (event.kind == "volley" && event.target_index) return add_volley(event);
    if (event.kind == "melee" && event.target_index) return add_melee(event);
    if (event.kind == "casualty") return add_casualty(event);
    if (event.kind == "stand_lost") return add_lost_stand(event);
    if (event.kind == "reveal") return add_reveal(event);
    if (event.kind == "exit" || event.kind == "objective") {
      add(event.kind == "exit" ? EpisodeKind::kExit : EpisodeKind::kCapture, event).words =
          event.word("zone");
    } else if (event.kind == "arrival" && last_.state.units[unit].status == UnitStatus::kReserve) {
      Episode& arrival = add(EpisodeKind::kArrival, event);
      if (!turn_.end.units[unit].empty()) arrival.place_mm = turn_.end.units[unit].centre_mm;
    } else if (is_rally(event)) {
      add(EpisodeKind::kRally, event);
    } else if (is_failed_rally(event)) {
      add(EpisodeKind::kFlight, event);
    } else if (const std::optional<Sequel> sequel = sequel_in(story_, turn_, event)) {
      if (sequel->fate != Fate::kHeld) tested_.insert(unit);
      if (sequel->fate == Fate::kRouted && sequel->is_guess) about_to_run_.insert(unit);
      add(EpisodeKind::kFate, event).sequels = {*sequel};
    }
  }

  void add_move(const ToldEvent& move) {
    if (move.before.empty() || move.after.empty() || move.word("kind") == "tidy") return;
    const std::size_t unit = *move.unit_index;
    if (const UnitShape* target = field_.charged_by(move)) {
      Episode& charge = add(EpisodeKind::kCharge, move);
      charge.enemies = {target->unit};
      charge.chargers = {unit};
      charge.place_mm = target->centre_mm;
      charge.strides = {stride_between(ground_, move.before, move.after, target, false)};
      const bool has_reached = move.word("kind") == "charge" && are_in_contact(move.after, *target);
      charge.falls_short =
          field_.take_declaration(unit) && !has_reached && field_.melee_after(move, unit) == nullptr;
      charged_.insert(unit);
      return;
    }
    const UnitShape* enemy = field_.chief_enemy(move.after);
    if (const UnitShape* left = field_.chief_enemy(move.before);
        left != nullptr && are_in_contact(move.before, *left))
      enemy = left;
    const bool is_forced = move.word("kind") == "compulsory";
    Stride stride = stride_between(ground_, move.before, move.after, enemy, is_forced);
    // The rules call no move compulsory for a rout that nobody entered.
    const bool was_running = is_routed(last_.state.units[unit]) && move.before.is_shaken &&
                             (stride.manner == Manner::kAcross || stride.manner == Manner::kWithdraw);
    if (about_to_run_.erase(unit) > 0 || was_running)
      stride = stride_between(ground_, move.before, move.after, enemy, true);
    const bool runs_on = stride.is_forced && move.before.is_shaken && !tested_.contains(unit);
    add(runs_on ? EpisodeKind::kFlight : EpisodeKind::kMove, move).strides = {stride};
  }

  Episode& add_fight(EpisodeKind kind, const ToldEvent& event) {
    Episode& fight = add(kind, event);
    fight.units = story_.camp_of(event, false);
    fight.enemies = story_.camp_of(event, true);
    const UnitShape* target =
        event.target_shape.empty() ? field_.position(*event.target_index) : &event.target_shape;
    if (target != nullptr) fight.place_mm = target->centre_mm;
    return fight;
  }

  void add_volley(const ToldEvent& volley) {
    ShotFired shot{*volley.unit_index, *volley.target_index, turn_.number, volley.figure("range_mm")};
    for (const DiceThrow& each : volley.throws) {
      shot.in_enfilade = each.in_enfilade;
      if (!volley.detail_or("rolls", std::vector<int>()).empty())
        shot.chance = each.odds.at_least(each.result);
    }
    Episode& fire = add_fight(EpisodeKind::kFire, volley);
    fire.shots = {shot};
    if (fire.place_mm && !volley.before.empty())
      fire.place_mm = (*fire.place_mm * 2 + volley.before.centre_mm) / 3;
    fire.is_renewed = std::ranges::any_of(story_.turns[turn_.number - 1].events, [&](const ToldEvent& other) {
      return other.kind == "volley" && other.unit_index && other.target_index &&
             fire.involves(*other.unit_index) && fire.involves(*other.target_index);
    });
  }

  bool have_just_fought(const ToldEvent& melee) const {
    const auto is_same_fight = [&](const ToldEvent& other) {
      return came_to_blows_in(story_, other, *melee.unit_index) &&
             came_to_blows_in(story_, other, *melee.target_index);
    };
    return std::any_of(turn_.events.data(), &melee, is_same_fight) ||
           std::ranges::any_of(story_.turns[turn_.number - 1].events, is_same_fight);
  }

  void add_melee(const ToldEvent& event) {
    Episode& melee = add_fight(EpisodeKind::kMelee, event);
    const std::string result = event.word("result");
    melee.upshot = result == "won"    ? Upshot::kWon
                   : result == "lost" ? Upshot::kLost
                   : result == "tied" ? Upshot::kTied
                                      : Upshot::kUnknown;
    if (event.find("win_chance") != nullptr) melee.win_chance = event.figure("win_chance");
    melee.follows_charge = charged_.contains(melee.units.front());
    melee.is_renewed = have_just_fought(event);
    // One that was near enough already has declared its charge, and made no move.
    for (const std::size_t unit : melee.units) {
      if (field_.take_declaration(unit) && !charged_.contains(unit)) melee.chargers.push_back(unit);
    }
  }

  /// The episode that a casualty came of, or null.
  Episode* cause_of(const ToldEvent& casualty) {
    const std::size_t unit = *casualty.unit_index;
    for (std::size_t place = episodes_.size(); place-- > 0;) {
      Episode& episode = episodes_[place];
      if (!episode.involves(unit) || episode.events.empty()) continue;
      const ToldEvent& cause = *episode.events.front();
      if (!have_one_cause(cause, casualty)) return nullptr;
      if (cause.kind == "melee" || (cause.kind == "volley" && cause.target_index == unit)) return &episode;
    }
    return nullptr;
  }

  void add_casualty(const ToldEvent& casualty) {
    const std::size_t unit = *casualty.unit_index;
    int lost = static_cast<int>(casualty.figure("lost"));
    if (Episode* cause = lost > 0 ? cause_of(casualty) : nullptr) {
      cause->losses[unit] += lost;
      cause->events.push_back(&casualty);
      return;
    }
    const bool is_won_back = std::ranges::any_of(turn_.events, [&](const ToldEvent& other) {
      return other.kind == "roll" && other.command == casualty.command;
    });
    // What the players give back in the same turn was never lost.
    for (std::size_t place = episodes_.size(); place-- > 0 && lost < 0 && !is_won_back;) {
      const auto taken = episodes_[place].losses.find(unit);
      if (taken == episodes_[place].losses.end() || taken->second <= 0) continue;
      const int given = std::min(taken->second, -lost);
      taken->second -= given;
      lost += given;
    }
    if (lost != 0) add(lost > 0 ? EpisodeKind::kLoss : EpisodeKind::kRecovery, casualty).losses[unit] = lost;
  }

  void add_lost_stand(const ToldEvent& event) {
    if (!story_.scenario.counts_hits(*event.unit_index)) return;
    Episode* cause = cause_of(event);
    if (cause != nullptr) cause->events.push_back(&event);
    ++(cause != nullptr ? *cause : add(EpisodeKind::kLoss, event)).stands_lost[*event.unit_index];
  }

  /// A unit that gives itself away by firing is seen as it fires.
  void add_reveal(const ToldEvent& reveal) {
    add(EpisodeKind::kReveal, reveal);
    const auto cause = std::ranges::find_if(episodes_, [&](const Episode& each) {
      return each.is_fight() && each.events.front()->command == reveal.command;
    });
    if (cause != episodes_.end()) std::rotate(cause, episodes_.end() - 1, episodes_.end());
  }

  void add_own_words(const ToldEvent& event) {
    Episode* cause = event.kind == "casualty" && event.unit_index ? cause_of(event) : nullptr;
    if (cause != nullptr) cause->tells_losses = false;
    Episode& own = event.unit_index
                       ? add(EpisodeKind::kOwnWords, event)
                       : episodes_.emplace_back(Episode{EpisodeKind::kOwnWords, turn_.number, turn_.number});
    own.events = {&event};
    own.words = event.text;
    if (event.kind == "casualty" && event.unit_index)
      own.losses[*event.unit_index] = static_cast<int>(event.figure("lost"));
    if (event.kind != "volley" && event.kind != "melee") return;
    own.units = story_.camp_of(event, false);
    own.enemies = story_.camp_of(event, true);
  }

  bool is_seen_in(std::span<const Turn> turns, std::size_t unit) const {
    return std::ranges::any_of(turns, [&](const Turn& each) { return !each.end.units[unit].empty(); });
  }

  /// Units that came on to the table with no word from the players.
  void add_newcomers() {
    for (const UnitShape& shape : turn_.end.units) {
      const UnitState& was = last_.state.units[shape.unit];
      if (!shape.empty() && field_.position(shape.unit) == nullptr && was.status == UnitStatus::kInPlay &&
          !was.hidden && !is_seen_in(std::span(story_.turns).first(turn_.number), shape.unit))
        add(EpisodeKind::kArrival, shape.unit, shape);
    }
  }

  void add_vanishings() {
    for (std::size_t unit = 0; unit < last_.units.size(); ++unit) {
      const UnitState& now = turn_.end.state.units[unit];
      if (field_.position(unit) != nullptr && !last_.units[unit].empty() &&
          now.status == UnitStatus::kInPlay && !now.hidden &&
          !is_seen_in(std::span(story_.turns).subspan(turn_.number), unit))
        add(EpisodeKind::kVanishing, unit, {});
    }
  }

  /// A miss that would only come between a charge and its melee, or between losses and their test.
  bool is_idle_miss(const Episode& episode) const {
    if (episode.kind != EpisodeKind::kFire || episode.does_harm() ||
        episode.events.front()->figure("hits") > 0)
      return false;
    return tested_.contains(episode.units.front()) ||
           std::ranges::any_of(episode.all_units(), [&](std::size_t unit) {
             return field_.melee_after(*episode.events.front(), unit) != nullptr;
           });
  }

  const Battleground& ground_;
  const Story& story_;
  const Turn& turn_;
  const Snapshot& last_;
  TurnInProgress field_;
  std::set<std::size_t> charged_;
  std::set<std::size_t> about_to_run_;  ///< Their next move is what shows their rout.
  std::set<std::size_t> tested_;        ///< Units that something has befallen this turn.
  std::vector<Episode> episodes_;
};

}  // namespace

std::vector<Episode> episodes_of(const Battleground& ground, const Turn& turn) {
  return turn.number == 0 ? std::vector<Episode>() : EpisodeReader(ground, turn).read();
}

}  // namespace vedette
