#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/entries.h"
#include "rules/game_state.h"

namespace vedette {

/// The table at one moment.
struct Snapshot {
  GameState state;
  std::vector<StandPose> stands;
};

struct Turn {
  int number = 1;
  std::vector<RecordedEvent> events;
  std::vector<Move> moves;
  Snapshot end;
};

/// A recorded game sorted into turns, without what was undone. Reports of every kind are made from it.
struct Story {
  Scenario scenario;
  std::string date;  ///< Of the first sitting, in UTC: "2026-03-14".
  double duration_s = 0;
  Snapshot opening;
  std::vector<Turn> turns;
  Snapshot end;
};

/// Throws InputError if the entries hold no game.
Story tell_story(std::span<const Entry> entries);

}  // namespace vedette
