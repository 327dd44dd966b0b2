#include <limits>
#include <memory>
#include <thread>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "model/error.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "store/entries.h"
#include "store/play_times.h"
#include "store/recorded_actions.h"
#include "wire/game_publisher.h"

namespace vedette {
namespace {

struct ReplayArguments {
  std::filesystem::path recording;
  std::string publish{kDefaultStateEndpoint};
  double speed = 1;
  int turn = 1;
  bool json = false;
  bool hold = false;
};

/// Publishes a recording's entries as `run` did.
class Replay {
 public:
  Replay(const Scenario& scenario, std::span<const Entry> entries, const std::string& endpoint)
      : entries_(entries),
        actions_(read_actions(scenario, entries)),
        battle_(scenario),
        publisher_(endpoint, {}, "Replay") {
    tell("Publishing on " + publisher_.endpoint());
  }

  const Battle& battle() const { return battle_; }

  /// Returns the events that came of the entry at this place.
  std::vector<Event> take_in(std::size_t place) {
    const Entry& entry = entries_[place];
    battle_.set_time(entry.time_s);
    std::vector<StandPose> stands = battle_.stands();
    apply_poses(entry, stands);
    battle_.place(std::move(stands));
    if (next_ == actions_.size() || actions_[next_].entry != place) return {};
    const RecordedAction& recorded = actions_[next_++];
    if (recorded.is_refused)
      warn("The rules no longer allow the command at " + clock_text(entry.time_s) + ".");
    battle_.restore(recorded.action);
    return recorded.action.events;
  }

  void announce(const Event& event) {
    if (event.kind != "stage" && publisher_.announce(event, steady_now_s()))
      print_line_or_drop(clock_text(event.time_s) + "  " + event.text);
  }

  /// Waits until this long after the last wait should have ended, so that the time spent in publishing does
  /// not slow a fast replay.
  void pause(double seconds) {
    constexpr double kMostBehindS = 0.1;
    due_s_ = std::max(due_s_, steady_now_s() - kMostBehindS) + seconds;
    while (!interrupted() && (steady_now_s() < due_s_ || steady_now_s() > published_s_ + kMostBehindS)) {
      publisher_.publish(battle_, {}, 0, steady_now_s());
      published_s_ = steady_now_s();
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(due_s_ - published_s_, 0.05)));
    }
  }

 private:
  std::span<const Entry> entries_;
  std::vector<RecordedAction> actions_;
  std::size_t next_ = 0;
  Battle battle_;
  GamePublisher publisher_;
  double due_s_ = 0;
  double published_s_ = 0;
};

void republish(const std::vector<Entry>& entries, const ReplayArguments& arguments) {
  // Nobody wants to watch the players think.
  constexpr double kLongestLullS = 5;
  // Long enough for a waiting overlay to connect, or to draw the end.
  constexpr double kRestS = 1;
  const Scenario scenario = recorded_scenario(entries);
  if (arguments.turn < 1 || arguments.turn > last_turn_of(entries)) {
    throw InputError(fmt::format("The game has no turn {}; give --turn a number from 1 to {}.",
                                 arguments.turn, last_turn_of(entries)));
  }
  catch_interrupts();
  Replay replay(scenario, entries, arguments.publish);
  const std::vector<bool> in_play = made_in_play(entries);
  const std::size_t last = last_of_play(entries, in_play);
  std::optional<double> shown_s;
  for (std::size_t index = 0; index < entries.size() && !interrupted(); ++index) {
    const Entry& entry = entries[index];
    if (index > last && entry.kind == EntryKind::kPoses) continue;  // The table is being cleared.
    if (shown_s && in_play[index])
      replay.pause(std::clamp(entry.time_s - *shown_s, 0.0, kLongestLullS) / arguments.speed);
    const std::vector<Event> events = replay.take_in(index);
    if (replay.battle().state().turn < arguments.turn) continue;
    if (in_play[index] && !replay.battle().stands().empty()) {
      if (!shown_s) replay.pause(kRestS);
      shown_s = entry.time_s;
    }
    for (const Event& event : events) replay.announce(event);
  }
  replay.pause(arguments.hold ? std::numeric_limits<double>::infinity() : kRestS);
}

}  // namespace

void add_replay_command(CommandLine program) {
  const auto arguments = std::make_shared<ReplayArguments>();
  program.command("replay", "List a recording's events, and publish it again for the overlay")
      .required("FILE", &arguments->recording, "The recording")
      .flag("--json", &arguments->json, "Only print the events, at once, as one line of JSON each")
      .optional("--publish", &arguments->publish, "Where to publish (" + arguments->publish + ")")
      .optional("--speed", &arguments->speed, "How many times faster than it was played (1)")
      .optional("--turn", &arguments->turn, "The turn to begin with (1)")
      .flag("--hold", &arguments->hold, "Go on showing the last position until Ctrl-C")
      .on_run([arguments] {
        if (!(arguments->speed > 0)) throw InputError("--speed must be above 0; try 1 or 10.");
        const std::vector<Entry> entries = load_recording(arguments->recording);
        if (!arguments->json) return republish(entries, *arguments);
        for (const Entry& entry : entries) {
          if (entry.kind == EntryKind::kEvent) print_line(entry.json);
        }
      });
}

}  // namespace vedette
