#include "report/story/guessed_events.h"

#include <algorithm>

#include "battle/table/turn_entries.h"
#include "battle/table/turn_facts.h"
#include "model/stand_list.h"
#include "report/story/corrected_guess.h"
#include "report/story/late_news.h"
#include "report/story/opening_position.h"
#include "rules/play/apply_command.h"

namespace vedette {
namespace {

std::vector<StandPose> poses_in(const Snapshot& snapshot) {
  std::vector<StandPose> poses;
  for (const UnitShape& shape : snapshot.units)
    poses.insert(poses.end(), shape.poses.begin(), shape.poses.end());
  return poses;
}

/// The stands that later turns show with their units again, or whose loss the players then confirmed.
std::set<int> kept_after(const Story& story, const Turn& turn) {
  std::set<int> kept;
  for (const UnitShape& shape : turn.end.units) {
    for (const StandPose& stand : shape.poses) {
      const auto is_counted = [&](const UnitShape& each) {
        return std::ranges::count(each.stands, stand.marker,
                                  [](const CountedStand& at) { return at.at.marker; }) > 0;
      };
      const auto accounts_for_it = [&](const Turn& later) {
        const UnitState& state = later.end.state.units[shape.unit];
        return is_counted(later.end.units[shape.unit]) || state.fallen_stands.contains(stand.marker) ||
               state.status == UnitStatus::kExited;
      };
      if (std::any_of(story.turns.begin() + turn.number, story.turns.end(), accounts_for_it))
        kept.insert(stand.marker);
    }
  }
  return kept;
}

bool is_corrected_loss(const ToldEvent& event) {
  const EventHistory& history = event.history;
  return (event.kind == "casualty" || event.kind == "unit_lost") && event.unit_index && !history.is_undone &&
         (!event.counts || history.vedettes_text != history.recorded_text);
}

TurnSeen told_turn(const Story& story, const Turn& turn) {
  const Turn& last = story.turns[turn.number - 1];
  TurnSeen seen{.number = turn.number,
                .before = last.end.state,
                .after = turn.end.state,
                .start = poses_in(last.end),
                .end = poses_in(turn.end),
                .kept = kept_after(story, turn)};
  for (const ToldEvent& event : last.events) {
    if (event.kind == "melee" && event.find("result") != nullptr)
      seen.events.emplace_back(event).turn = last.number;
  }
  for (const ToldEvent& event : turn.events) {
    seen.events.emplace_back(event).turn = turn.number;
    if (event.kind != "move" || !event.unit_index || event.after.poses.empty() || event.secret) continue;
    seen.moves.push_back({*event.unit_index, event.time_s, event.before.poses, event.after.poses});
    for (const StandPose& stand : event.before.poses) {
      if (find_stand(seen.start, stand.marker) == nullptr) seen.start.push_back(stand);
    }
  }
  // What the players have left out of the report, or have answered for, is not guessed back in.
  for (const ToldEvent& event : story.log) {
    if (event.kind == "stand_kept" && event.counts && event.turn >= turn.number)
      seen.kept.insert(event.detail_or("marker", -1));
    // The table followed the losses as they were entered, so it says nothing of a unit once those are
    // corrected.
    if (is_corrected_loss(event) && event.turn <= turn.number) {
      for (const Stand& stand : story.unit(*event.unit_index).stands) seen.kept.insert(stand.marker);
    }
    if (event.turn == turn.number &&
        (event.is_struck ? event.kind == "melee" : event.kind == "settled" && event.counts))
      seen.events.push_back(event);
  }
  return seen;
}

bool is_melee_of(const ToldEvent& event, const std::array<std::size_t, 2>& units) {
  return event.kind == "melee" && event.unit_index && event.target_index &&
         std::ranges::is_permutation(units, std::array{*event.unit_index, *event.target_index});
}

/// A fight may be joined in one turn and decided, or entered, in the next. It is told once.
void tell_melees_once(Story& story, const Turn& turn, TurnGuess& guess) {
  const auto number = static_cast<std::size_t>(turn.number);
  for (MeleeGuess& melee : guess.melees) {
    const auto is_this = [&](const ToldEvent& event) { return is_melee_of(event, melee.units); };
    const bool is_bloodless =
        !guess.units[melee.units[0]].has_loss() && !guess.units[melee.units[1]].has_loss();
    if (melee.result.empty() && is_bloodless && number + 1 < story.turns.size() &&
        std::ranges::any_of(story.turns[number + 1].events, is_this))
      melee.is_shown = false;
    if (!melee.is_shown || melee.contact_s) continue;
    std::vector<ToldEvent>& earlier = story.turns[number - 1].events;
    const auto found = std::ranges::find_if(earlier, is_this);
    if (found == earlier.end()) continue;
    if (found->unit_index != melee.units[0]) melee.swap_sides();
    if (is_guessed(*found) && found->find("result") == nullptr &&
        std::ranges::count(earlier, found->command, &ToldEvent::command) == 1)
      earlier.erase(found);
  }
}

/// A guess takes no figures that the record shows a unit to have had later.
void keep_within_the_record(const Story& story, TurnGuess& guess) {
  for (std::size_t unit = 0; unit < guess.units.size(); ++unit) {
    UnitGuess& own = guess.units[unit];
    if (own.markers_gone.empty()) continue;
    const UnitState& end = story.end().state.units[unit];
    const bool outlasts = end.status != UnitStatus::kInPlay || own.fate != UnitFate::kDestroyed;
    own.figures_gone = std::clamp(own.figures_gone, 0, std::max(0, end.figures - (outlasts ? 1 : 0)));
    if (end.status != UnitStatus::kInPlay && own.fate == UnitFate::kDestroyed) own.fate = UnitFate::kNone;
  }
}

void insert_guess(const Story& story, Event event, Turn& turn) {
  ToldEvent told{std::move(event)};
  told.text = "Probably: " + told.text;
  told.is_of_play = true;
  told.unit_index = story.scenario.unit_index(told.unit);
  if (!told.word("target").empty()) told.target_index = story.scenario.unit_index(told.word("target"));
  const auto place = std::ranges::upper_bound(turn.events, told.time_s, {}, &ToldEvent::time_s);
  if (!turn.events.empty()) told.utc_s = turn.events.front().utc_s + told.time_s - turn.events.front().time_s;
  turn.events.insert(place, std::move(told));
}

void guess_fighting(Story& story, Turn& turn) {
  const Scenario& scenario = story.scenario;
  TurnGuess guess = guess_turn(scenario, told_turn(story, turn), ShootersWanted::kOfTheHurt);
  tell_melees_once(story, turn, guess);
  keep_within_the_record(story, guess);
  for (Command& fact : facts_shown(scenario, guess)) {
    const bool is_told = correct_guess(story.amendments, turn.number, fact);
    // With no stands the rules ask nobody who saw it, and so only the parties are touched.
    for (Event& event : carry_out(scenario, turn.end.state, {}, fact).events) {
      if (event.find("settled_in") == nullptr) continue;
      std::erase_if(event.details, [](const auto& detail) { return detail.first == "settled_in"; });
      event.with("guessed", true);
      if (!is_told) {
        story.guesses_left_out.emplace_back(ToldEvent{std::move(event)}).counts = false;
        continue;
      }
      follow_news(story, event, static_cast<std::size_t>(turn.number), story.turns.size());
      insert_guess(story, std::move(event), turn);
    }
  }
  for (std::size_t unit = 0; unit < guess.units.size(); ++unit) {
    for (const int marker : guess.units[unit].markers_gone) {
      // Where hits are counted, a stand takes no figures with it.
      if (scenario.counts_hits(unit) && guess.units[unit].fate != UnitFate::kDestroyed) {
        Event loss{.time_s = guess.end_s + 0.005,
                   .kind = "stand_lost",
                   .unit = story.unit(unit).id,
                   .text = story.unit(unit).name + " lost a stand.",
                   .turn = turn.number};
        insert_guess(story, loss.with("marker", marker).with("guessed", true), turn);
      }
      for (Turn& later : std::span(story.turns).subspan(turn.number))
        later.end.state.units[unit].fallen_stands.try_emplace(marker);
    }
  }
}

/// A stand that was made a casualty fell to the fire or in the melee that is told with no dice.
void join_losses_to_causes(Turn& turn) {
  const std::vector<Event> events(turn.events.begin(), turn.events.end());
  for (const Event& loss : events) {
    if (loss.kind != "casualty" || loss.figure("lost") <= 0 || !is_of_fallen_stand(loss, events)) continue;
    const auto is_cause = [&](const ToldEvent& event) {
      const bool is_party =
          event.word("target") == loss.unit || (event.kind == "melee" && event.unit == loss.unit);
      return is_party && is_told_afterwards(event);
    };
    const auto cause = std::ranges::find_if(turn.events.rbegin(), turn.events.rend(), is_cause);
    if (cause == turn.events.rend()) continue;
    cause->figures_felled.at(cause->unit == loss.unit ? 1 : 0) += static_cast<int>(loss.figure("lost"));
    const std::string command = cause->command;
    const double time_s = cause->time_s;
    const auto is_of_loss = [&](const ToldEvent& event) {
      return event.command == loss.command && (event.kind == "casualty" || event.kind == "unit_lost");
    };
    std::vector<ToldEvent> moved;
    std::ranges::copy_if(turn.events, std::back_inserter(moved), is_of_loss);
    std::erase_if(turn.events, is_of_loss);
    for (ToldEvent& event : moved) {
      event.command = command;
      event.time_s = time_s;
    }
    const auto last =
        std::ranges::find(turn.events.rbegin(), turn.events.rend(), command, &ToldEvent::command);
    turn.events.insert(last.base(), moved.begin(), moved.end());
  }
}

}  // namespace

void add_guessed_events(Story& story) {
  complete_opening(story);
  for (Turn& turn : story.turns) {
    for (const ToldEvent& event : turn.events) {
      if (event.figure("settled_in") > turn.number)
        follow_news(story, event, static_cast<std::size_t>(turn.number),
                    static_cast<std::size_t>(event.figure("settled_in")));
    }
  }
  for (Turn& turn : story.turns) {
    if (turn.number > 0) guess_fighting(story, turn);
    join_losses_to_causes(turn);
    for (ToldEvent& event : turn.events) {
      if (is_told_afterwards(event)) place_in_its_turn(story, turn, event);
      story.throws.insert(story.throws.end(), event.throws.begin(), event.throws.end());
    }
  }
}

}  // namespace vedette
