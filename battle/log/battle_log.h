#pragma once

#include <deque>
#include <map>
#include <optional>

#include "battle/log/action.h"

namespace vedette {

/// All that has been done in a battle, and the state that it has led to. It judges nothing: it applies each
/// action's effects.
class BattleLog {
 public:
  /// The game just before one of the actions.
  struct Moment {
    std::size_t place = 0;
    GameState state;
    std::vector<StandPose> table;
  };

  explicit BattleLog(Scenario scenario);

  void add(Action action);
  /// Keeps the id of a request that is not worth an action.
  void add_id(const std::string& id) { places_.try_emplace(id); }

  bool has_id(const std::string& id) const { return places_.contains(id); }
  std::optional<std::size_t> place_of(const std::string& id) const;

  std::size_t size() const { return entries_.size(); }
  /// Without its effects. An event whose turn was taken back is in the turn before.
  const Action& operator[](std::size_t place) const { return entries_[place].action; }
  bool is_undone(std::size_t place) const { return entries_[place].undone_by.has_value(); }
  /// The parts of the state that an action changed, as they were before it.
  const StateChange& reversal(std::size_t place) const { return entries_[place].reversal; }

  const GameState& state() const { return state_; }
  /// Where the stands were at the last command.
  const std::vector<StandPose>& table() const { return table_; }

  /// The last moment, no later than `place`, that owes nothing to an action which has since been undone.
  Moment sound_moment(std::size_t place) const;

 private:
  struct Logged {
    Action action;
    StateChange reversal;
    std::optional<std::size_t> undone_by;
  };

  Scenario scenario_;
  GameState state_;
  std::vector<StandPose> table_;
  std::deque<Logged> entries_;
  std::map<std::string, std::optional<std::size_t>> places_;  ///< By id.
};

}  // namespace vedette
