#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/event.h"
#include "report/photos/photographs.h"
#include "report/story/luck.h"
#include "report/story/unit_shape.h"
#include "store/amendments.h"
#include "store/entries.h"

namespace vedette {

/// The table at one moment.
struct Snapshot {
  GameState state;
  std::vector<UnitShape> units;  ///< One for each of the game's; empty unless it is on the table and in play.
};

/// How an event came to be told as it is.
struct EventHistory {
  Amendment asked;                   ///< What the players have changed about it.
  std::string recorded_text;         ///< Empty if it was not recorded.
  std::string vedettes_text;         ///< With the numbers as they now are.
  std::string refusal;               ///< Why the rules cannot take the numbers that were asked, if so.
  bool are_words_set_aside = false;  ///< The players' give another number than the event has.
  bool is_undone = false;
  bool is_headline = false;  ///< It tells of its command itself, and the others of what came of that.
};

inline constexpr const char* kWordsChangeNoNumber =
    "Those words give another number than the game has, so the report cannot use them; correct the number "
    "itself, "
    "or leave it out of the words.";

/// Whether the table, and nobody, says that it happened.
inline bool is_guessed(const Event& event) { return event.detail_or("guessed", false); }

/// An event as the players have corrected it, with where its units were.
struct ToldEvent : Event {
  int number = 0;  ///< Its place among the audience's events, from 1; 0 if it follows from a correction.
  double utc_s = 0;
  bool reworded = false;
  bool counts = true;  ///< It was neither undone nor struck out.

  bool is_struck = false;
  bool is_of_play = false;  ///< It came of a command to the rules.
  std::optional<std::size_t> unit_index;
  std::optional<std::size_t> target_index;
  UnitShape before;  ///< Of its unit, before the command and after it.
  UnitShape after;
  UnitShape target_shape;
  std::vector<Vec2> path_mm;
  std::vector<DiceThrow> throws;
  /// Of a fight that was told with no dice: the figures of the lifted stands that its unit and its target
  /// felled.
  std::array<int, 2> figures_felled{};
  EventHistory history;
};

/// A unit's move, or several that followed each other.
struct March {
  UnitShape from;
  UnitShape to;
  std::vector<Vec2> path_mm;
  double distance_mm = 0;
  bool is_charge = false;
  bool is_retreat = false;
};

struct Turn {
  int number = 0;  ///< 0 is the deployment.
  std::vector<ToldEvent> events;
  Snapshot end;
  std::vector<RecordedPhotograph> photographs;  ///< The players' own in order of time, then the overhead one.
};

/// A recorded game sorted into turns and corrected. Reports of every kind are made from it.
struct Story {
  Scenario scenario;
  std::string stamp;
  Audience audience = Audience::kUmpire;
  bool tells_gaps = true;  ///< The audience may know how far apart enemies stand.
  double began_utc_s = 0;
  double duration_s = 0;       ///< Of play.
  std::vector<Turn> turns;     ///< Each at the place of its number, so there is always one.
  std::vector<ToldEvent> log;  ///< Every event, those that do not count too, without the shapes.
  std::vector<bool> is_known;  ///< For each unit, whether the audience may know of it.
  std::vector<DiceThrow> throws;
  Amendments amendments;
  std::vector<SideColour> side_colours;  ///< For each of the scenario's sides.

  std::vector<ToldEvent> guesses_left_out;
  std::vector<RecordedPhotograph> photographs_left_out;  ///< Each with its turn.

  const Snapshot& opening() const { return turns.front().end; }
  const Snapshot& end() const { return turns.back().end; }
  const Unit& unit(std::size_t index) const { return scenario.game().units[index]; }
  /// The place of a side among the scenario's; one past the last if it has no such side.
  int side_named(const std::string& name) const;
  int side_of(std::size_t index) const { return side_named(unit(index).side); }
  /// The units that fought beside an event's unit, or its target, with that one.
  std::vector<std::size_t> camp_of(const ToldEvent& event, bool of_target) const;
};

/// For the players, whatever was hidden at the time is left out. Throws InputError if the entries hold no
/// game.
Story tell_story(std::span<const Entry> entries, Audience audience = Audience::kUmpire);

/// The move of an event of the kind "move".
March march_of(const ToldEvent& move);

}  // namespace vedette
