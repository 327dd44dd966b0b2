#pragma once

#include <map>
#include <string>
#include <vector>

#include "overlay/players/attention.h"
#include "overlay/players/viewpoint.h"
#include "rules/measuring/measurer.h"
#include "rules/play/referee.h"
#include "store/recording.h"
#include "wire/drawing.h"

namespace vedette {

/// A game at one moment, live or played back: where the stands are, and what the referee knows.
class GameInPlay {
 public:
  explicit GameInPlay(Scenario scenario);

  const Scenario& scenario() const { return scenario_; }
  const GameState& state() const { return referee_.state(); }
  const std::vector<StandPose>& stands() const { return stands_; }
  const std::vector<Command>& log() const { return referee_.log(); }
  std::size_t commands_so_far() const { return referee_.log().size(); }

  void place(std::vector<StandPose> stands);
  /// The notices that the stands now call for. Give each an id and a time, and submit it.
  std::vector<Command> notices() const;
  /// Throws InputError, and then nothing changes.
  Referee::Receipt submit(const Command& command);
  /// Takes in the next entry of a recording. Returns false for a command that the rules no longer accept,
  /// which is then passed over.
  bool play_back(const Entry& entry);

  /// Call GamePublisher::game_changed after changing it.
  Attention& attention() { return attention_; }
  const Attention& attention() const { return attention_; }
  /// Takes in a "setting" event, as it is made or played back.
  void apply_setting(const JsonNode& event);

  /// It lasts until the next command.
  Clearance clearance(const Viewpoint& viewpoint = {}) const {
    return {scenario_, state(), viewpoint, attention_.ranges};
  }
  /// Whether a viewpoint may be told of an event, given as its line.
  bool may_hear(const Viewpoint& viewpoint, const std::string& event_line) const;
  /// Every event so far as its line, secret ones and those of earlier sittings too.
  const std::vector<std::string>& event_lines() const { return event_lines_; }
  void keep_event(std::string line) { event_lines_.push_back(std::move(line)); }

  /// It is brought up to date first.
  const Measurer& measurer();
  /// What a viewpoint may see. A `focus` takes the place of the table's own, in this drawing only.
  Drawing drawing(const Viewpoint& viewpoint = {}, const std::string& focus = "");
  /// Works out one more unit's prospect for later drawings. Returns false if there was none left to do.
  bool look_ahead();
  /// The members of a state message that tell of the game: "game", "stands", "pairs", "play" and "settings".
  std::string json_for(const Viewpoint& viewpoint);
  std::string public_json() { return json_for({}); }

 private:
  struct WrittenPair {
    Pair pair;
    std::vector<std::string> why;
    std::string json;
  };

  const std::string& json_of(const Pair& pair);
  void attend_to(const Command& command);
  void find_seats();
  void keep_first_places();
  Command with_first_places(Command command) const;

  Scenario scenario_;
  Referee referee_;
  Measurer measurer_;
  std::vector<StandPose> stands_;
  std::vector<StandPose> first_places_;  ///< Where each stand was first seen, until there is a command.
  Attention attention_;
  std::map<std::string, double> chosen_seats_deg_;
  bool predates_strays_ = false;               ///< The sitting that is being played back does.
  bool has_moved_ = false;                     ///< Any unit has, so the players have taken their seats.
  std::map<std::size_t, Prospect> prospects_;  ///< By unit, until anything changes.
  /// A move changes few of a large game's pairs, and writing them all takes longer than measuring them.
  std::map<std::pair<std::size_t, std::size_t>, WrittenPair> written_pairs_;
  std::vector<std::string> event_lines_;
};

/// `now`, but with each stand as `before` has it if it has changed by less than anyone could see. A still
/// table then costs no measuring and no drawing.
std::vector<StandPose> steadied(std::span<const StandPose> before, std::vector<StandPose> now);

/// An event as it is recorded, published and printed.
std::string event_line(const Event& event);

/// The "poses" entry that brings `logged` up to date with `stands`, or nothing if no stand has come, gone,
/// shifted or become much more or less sure. `logged` is updated to match.
std::optional<std::string> log_poses(std::vector<StandPose>& logged, const std::vector<StandPose>& stands);

}  // namespace vedette
