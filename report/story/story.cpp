#include "report/story/story.h"

#include <algorithm>
#include <functional>

#include "battle/log/secrets.h"
#include "files/poses_json.h"
#include "model/drawing.h"
#include "model/error.h"
#include "model/side_colours.h"
#include "model/stand_list.h"
#include "report/story/corrected_game.h"
#include "report/story/corrected_guess.h"
#include "report/story/guessed_events.h"
#include "report/story/turn_ends.h"
#include "report/story/turn_openings.h"
#include "store/play_times.h"

namespace vedette {
namespace {

/// Whether an event shows that the armies are past deploying.
bool is_action(const ToldEvent& event) {
  constexpr std::array<std::string_view, 7> kKinds{"move", "volley",     "melee",     "casualty",
                                                   "roll", "initiative", "stand_lost"};
  return event.counts && std::ranges::count(kKinds, event.kind) > 0;
}

/// Plays a recording through, and cuts it into turns.
class StoryTeller {
 public:
  StoryTeller(std::span<const Entry> entries, Audience audience)
      : entries_(entries),
        for_players_(audience == Audience::kPlayers),
        story_{.scenario = recorded_scenario(entries),
               .stamp = recording_stamp(entries),
               .audience = audience,
               .turns = {{}},
               .amendments = amendments_of(entries, audience)},
        log_(correct_log(story_.scenario, entries, story_.amendments)),
        game_(story_.scenario, log_),
        openings_(entries) {
    story_.scenario = story_.scenario.measured_in(log_.settings.measure);
    story_.side_colours = side_colours(story_.scenario.game(), story_.scenario.sides());
    story_.tells_gaps = log_.settings.ranges || !for_players_;
  }

  Story tell() && {
    play_through();
    list_events();
    sort_events();
    place_photographs();
    drop_empty_last_turn();
    for (const UnitState& unit : game_.state().units)
      story_.is_known.push_back(!for_players_ || !unit.hidden);
    add_guessed_events(story_);
    reword_guesses(story_);
    return std::move(story_);
  }

 private:
  bool is_told(const ToldEvent& event) const { return !for_players_ || !event.secret; }
  bool is_told(const ToldAction& action) const { return !for_players_ || !action.action.is_secret; }

  /// For the players, it has nothing of the units that are hidden both in it and `later`.
  GameState as_told(const GameState& state, const GameState& later) const {
    KnownUnits known;
    for (std::size_t unit = 0; unit < state.units.size(); ++unit)
      known.push_back(!for_players_ || !state.units[unit].hidden || !later.units[unit].hidden);
    return known_state(story_.scenario, known, state);
  }

  /// The place of the last entry of play that the audience may know of.
  std::size_t last_told(std::vector<bool> in_play) const {
    if (!for_players_) return last_of_play(entries_, in_play);
    GameState end = game_.state();
    for (const ToldAction& action : log_.actions) {
      apply_change(action.action.effects, end);
      if (!is_told(action)) in_play[action.entry] = false;
    }
    const KnownUnits known = units_known_to(story_.scenario, end, {});
    for (std::size_t last = last_of_play(entries_, in_play);; last = last_of_play(entries_, in_play)) {
      std::vector<StandPose> stands;
      apply_poses(entries_[last], stands);
      if (!in_play[last] || stands.empty() || !known_stands(story_.scenario.game(), known, stands).empty())
        return last;
      in_play[last] = false;
    }
  }

  void play_through() {
    const std::vector<bool> in_play = made_in_play(entries_);
    const std::size_t last = last_told(in_play);
    std::vector<StandPose> last_stands;
    std::size_t next_action = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const Entry& entry = entries_[index];
      apply_poses(entry, stands_);
      if (next_action < log_.actions.size() && log_.actions[next_action].entry == index)
        take_action(next_action++);
      if (index == last) last_stands = stands_;
      if (index > 0 && index <= last && in_play[index])
        story_.duration_s += std::max(0.0, entry.time_s - entries_[index - 1].time_s);
    }
    ends_.add({game_.state(), last_stands});
    is_first_turn_only_called_ = story_.turns.size() == 1 && openings_.open_if_called();
    if (is_first_turn_only_called_) {
      story_.turns.push_back({.number = 1});
      ends_.add({game_.state(), last_stands});
    }
    for (Turn& turn : story_.turns) turn.end = snapshot(ends_.of(turn.number));
    const auto first =
        std::ranges::find_if(log_.actions, [&](const ToldAction& action) { return is_told(action); });
    story_.began_utc_s = times_of_day_s(entries_)[first == log_.actions.end() ? last : first->entry];
  }

  void take_action(std::size_t place) {
    ToldAction& action = log_.actions[place];
    for (const std::size_t each : action.events) {
      const ToldEvent& event = log_.events[each];
      const bool is_turn = event.kind == "turn" && event.counts;
      if (!is_turn && !(is_action(event) && is_told(event) && story_.turns.size() == 1)) continue;
      // No command begins more than one turn.
      if (is_turn && event.turn > std::ssize(log_.actions) + 1)
        throw InputError("The game never had such a turn, so the recording is damaged; use an earlier copy.");
      while (std::ssize(story_.turns) <= (is_turn ? event.turn : 1)) begin_turn(place, event);
    }
    const int present = story_.turns.back().number;
    for (const std::size_t each : action.events) {
      if (is_action(log_.events[each]) && is_told(log_.events[each])) openings_.note_deed(action.entry);
      if (present == 0) log_.events[each].turn = 0;
    }

    const bool is_restarted = follow_move(action);
    const GameState before = game_.state();
    game_.follow(action, table_, is_restarted);
    shift_table(story_.scenario, action.action, table_);
    if (!action.is_played) return;
    hold_if_left_out(action);
    if (action.to_turn && action.counts()) put_in_turn(action, before);
    std::vector<StandPose> table = table_;
    put_stands(table, action.command().stands);
    const GameState told_before = as_told(before, game_.state());
    for (const std::size_t each : action.events)
      add_shapes(log_.events[each], action.command(), told_before, table);
  }

  bool is_move(const ToldAction& action) const {
    return action.headline && log_.events[*action.headline].kind == "move";
  }

  /// After a move that is left out, the next sets out from where that one did. Says whether this is such a
  /// one.
  bool follow_move(ToldAction& action) {
    if (!action.counts() || !action.headline) return false;
    const std::vector<StandPose> held =
        ends_.release(action.command().move, log_.events[*action.headline].turn);
    if (held.empty() || !is_move(action)) return false;
    restart_told_move(story_.scenario, action, held, log_);
    return true;
  }

  void hold_if_left_out(const ToldAction& action) {
    if (action.is_struck && is_move(action))
      ends_.hold(action.command().move, log_.events[*action.headline].turn);
  }

  void put_in_turn(const ToldAction& action, const GameState& before) {
    const ToldEvent& last = log_.events[action.events.back()];
    // What was told afterwards is carried back to its turn with the guesses.
    const int settled_in = last.detail_or("settled_in", 0);
    ends_.shift({std::max(last.turn, settled_in), std::max(*action.to_turn, settled_in), before,
                 game_.state(), action.command().move});
    for (const std::size_t each : action.events) {
      if (log_.events[each].kind != "turn") log_.events[each].turn = *action.to_turn;
    }
  }

  void begin_turn(std::size_t action, const ToldEvent& event) {
    ends_.add({game_.state(), stands_at_end_of(story_.turns.back().number, action)});
    story_.turns.push_back({.number = static_cast<int>(story_.turns.size())});
    openings_.open(log_.actions[action], event);
  }

  /// A move is logged only when it is over, so the poses may show one of the next turn's, or not yet the end
  /// of this turn's.
  std::vector<StandPose> stands_at_end_of(int turn, std::size_t first_action) const {
    std::vector<StandPose> stands = stands_;
    const double now_s = entries_[log_.actions[first_action].entry].time_s;
    for (std::size_t place = log_.actions.size(); place-- > first_action;) {
      const ToldAction& action = log_.actions[place];
      const Move& move = action.command().move;
      if (move.distance_mm == 0 || move.start_s > now_s || action.events.empty()) continue;
      put_stands(stands, log_.events[action.events.back()].turn > turn ? move.from : move.to);
    }
    return stands;
  }

  Snapshot snapshot(const TurnEnd& end) const {
    Snapshot snapshot{as_told(end.state, end.state)};
    for (std::size_t unit = 0; unit < end.state.units.size(); ++unit) {
      const UnitState& state = snapshot.state.units[unit];
      const bool is_shown = state.status == UnitStatus::kInPlay;
      snapshot.units.push_back(is_shown ? shape_of(story_.scenario, unit, state, end.stands)
                                        : UnitShape{unit});
    }
    return snapshot;
  }

  std::optional<std::size_t> index_of(const std::string& id) const {
    const std::vector<Unit>& units = story_.scenario.game().units;
    const auto found = std::ranges::find(units, id, &Unit::id);
    return found == units.end() ? std::nullopt : std::optional<std::size_t>(found - units.begin());
  }

  void add_shapes(ToldEvent& event, const Command& command, const GameState& before,
                  std::span<const StandPose> measured) {
    const Scenario& scenario = story_.scenario;
    event.is_of_play = true;
    if (!event.counts) return;
    const std::vector<StandPose> table = ends_.as_held({measured.begin(), measured.end()});
    event.unit_index = index_of(event.unit);
    event.target_index = index_of(event.word("target"));
    event.throws = throws_of(event, scenario, before, measured, command.edition);
    if (const std::optional<std::size_t> unit = event.unit_index) {
      const bool has_moved = event.unit == command.unit && !command.move.to.empty() &&
                             (event.kind == "move" || event.kind == "unit_lost");
      event.before = shape_of(scenario, *unit, before.units[*unit], has_moved ? command.move.from : table);
      event.after =
          shape_of(scenario, *unit, game_.state().units[*unit], has_moved ? command.move.to : table);
      event.path_mm = path_between(event.before, event.after, command.move.path_mm);
    }
    if (const std::optional<std::size_t> target = event.target_index) {
      event.target_shape = shape_of(scenario, *target, before.units[*target], table);
    }
  }

  /// A note's own words do not say which unit it is on.
  void name_unit_of_note(ToldEvent& note) const {
    const std::optional<std::size_t> unit = index_of(note.unit);
    if (unit && note.text.find(story_.unit(*unit).name) == std::string::npos)
      note.text = story_.unit(*unit).name + ": " + note.text;
  }

  void list_events() {
    for (const ToldAction& action : log_.actions) {
      for (const std::size_t place : action.events) {
        ToldEvent& event = log_.events[place];
        if (event.kind == "note" && !action.to_turn) event.turn = openings_.turn_of(action.entry);
      }
    }
    int number = 0;
    for (ToldEvent& event : log_.events) {
      if (!is_told(event)) continue;
      if (event.number > 0) event.number = ++number;
      take_own_words(event);
      if (event.kind == "note") name_unit_of_note(event);
      story_.log.push_back({static_cast<const Event&>(event), event.number, event.utc_s, event.reworded,
                            event.counts, event.is_struck, event.is_of_play, index_of(event.unit),
                            index_of(event.word("target"))});
      story_.log.back().path_mm = event.path_mm;
      story_.log.back().history = event.history;
    }
  }

  Turn& turn_nearest(int number) {
    return story_.turns[std::min<std::size_t>(number, story_.turns.size() - 1)];
  }

  void sort_events() {
    for (const ToldAction& action : log_.actions) {
      for (const std::size_t place : action.events) {
        ToldEvent& event = log_.events[place];
        if (!is_told(event) || !event.counts || !event.is_of_play || !is_reported_kind(event.kind)) continue;
        turn_nearest(event.turn).events.push_back(std::move(event));
      }
    }
    for (Turn& turn : story_.turns) std::ranges::stable_sort(turn.events, {}, &ToldEvent::time_s);
  }

  bool is_worth_telling(const Turn& turn) const {
    const auto amended = story_.amendments.turns.find(turn.number);
    if (amended != story_.amendments.turns.end() && amended->second.changes_anything()) return true;
    if (std::ranges::any_of(turn.events, is_action)) return true;
    const auto has = [&](const char* kind) {
      return std::ranges::count(turn.events, kind, &ToldEvent::kind) > 0;
    };
    return !has("victory") &&
           (has("note") || !std::ranges::all_of(turn.photographs, &RecordedPhotograph::overhead));
  }

  /// Players call a turn that they then do not play, and a game of set length ends by calling one.
  void drop_empty_last_turn() {
    if ((story_.turns.size() < 3 && !is_first_turn_only_called_) || is_worth_telling(story_.turns.back()))
      return;
    Turn last = std::move(story_.turns.back());
    story_.turns.pop_back();
    Turn& turn = story_.turns.back();
    turn.end = std::move(last.end);
    std::ranges::move(last.events, std::back_inserter(turn.events));
    for (RecordedPhotograph& photograph : last.photographs) add_photograph(turn, std::move(photograph));
    std::stable_partition(turn.photographs.begin(), turn.photographs.end(),
                          std::not_fn(&RecordedPhotograph::overhead));
  }

  static void add_photograph(Turn& turn, RecordedPhotograph photograph) {
    // A turn that was played over two evenings was photographed at the end of each.
    if (photograph.overhead) std::erase_if(turn.photographs, std::mem_fn(&RecordedPhotograph::overhead));
    turn.photographs.push_back(std::move(photograph));
  }

  void place_photographs() {
    std::vector<RecordedPhotograph> photographs = photographs_of(entries_);
    std::ranges::stable_sort(photographs, {}, [](const RecordedPhotograph& each) {
      return std::pair(each.overhead, each.overhead ? each.number : each.taken_utc_s);
    });
    for (RecordedPhotograph& photograph : photographs) {
      const auto found = story_.amendments.photographs.find(photograph.number);
      const Amendment amendment = found != story_.amendments.photographs.end() ? found->second : Amendment();
      if (!amendment.text.empty()) photograph.caption = amendment.text;
      Turn& turn = turn_nearest(amendment.to_turn.value_or(openings_.turn_of(photograph)));
      if (amendment.strike) {
        story_.photographs_left_out.emplace_back(std::move(photograph)).turn = turn.number;
      } else {
        add_photograph(turn, std::move(photograph));
      }
    }
  }

  std::span<const Entry> entries_;
  bool for_players_;
  Story story_;
  CorrectedLog log_;
  CorrectedGame game_;
  TurnOpenings openings_;
  bool is_first_turn_only_called_ = false;
  TurnEnds ends_;
  std::vector<StandPose> stands_;  ///< As the poses have them.
  std::vector<StandPose> table_;   ///< As the commands have them.
};

}  // namespace

std::vector<std::size_t> Story::camp_of(const ToldEvent& event, bool of_target) const {
  const std::vector<std::string> ids = event.detail_or(
      of_target ? "target_units" : "units", std::vector{of_target ? event.word("target") : event.unit});
  std::vector<std::size_t> camp;
  for (std::size_t index = 0; index < scenario.game().units.size(); ++index) {
    if (std::ranges::count(ids, unit(index).id) > 0) camp.push_back(index);
  }
  return camp;
}

int Story::side_named(const std::string& name) const { return side_index(scenario.sides(), name); }

Story tell_story(std::span<const Entry> entries, Audience audience) {
  return StoryTeller(entries, audience).tell();
}

March march_of(const ToldEvent& move) {
  March march{.from = move.before,
              .to = move.after,
              .path_mm = move.path_mm,
              .distance_mm = move.figure("distance_mm"),
              .is_charge = move.word("kind") == "charge"};
  if (march.path_mm.size() < 2) march.path_mm = {march.from.centre_mm, march.to.centre_mm};
  const Vec2 step = march.to.centre_mm - march.from.centre_mm;
  const bool goes_back =
      dot(step, direction(march.from.heading_deg)) < -0.7 * length(step) && length(step) > 20;
  march.is_retreat = !march.is_charge && (goes_back || move.word("kind") == "compulsory");
  return march;
}

}  // namespace vedette
