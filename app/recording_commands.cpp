#include <memory>
#include <thread>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "app/output.h"
#include "model/error.h"
#include "model/files.h"
#include "record/herald.h"
#include "record/report.h"

namespace vedette {
namespace {

struct ReplayArguments {
  std::filesystem::path recording;
  std::string publish{kDefaultStateEndpoint};
  double speed = 1;
  bool json = false;
  bool hold = false;
};

/// Publishes a recording's entries as `run` did.
class Replay {
 public:
  Replay(const Scenario& scenario, const std::string& endpoint) : game_(scenario), herald_(endpoint) {
    tell("Publishing on " + herald_.endpoint());
  }

  void play(const Entry& entry) {
    outlook_.time_s = entry.time_s;
    if (!game_.play_back(entry))
      warn("The rules no longer allow the command at " + clock_text(entry.time_s) + ".");
    herald_.game_changed();
    if (entry.kind != EntryKind::kEvent) return;
    const std::string text = herald_.announce(entry.json, steady_now_s());
    if (!text.empty()) print_line(clock_text(read_event(parse_entry(entry)).time_s) + "  " + text);
  }

  bool has_stands() const { return !game_.stands().empty(); }

  void pause(double seconds) {
    const double until_s = steady_now_s() + seconds;
    while (!interrupted() && steady_now_s() < until_s) {
      herald_.publish(game_, outlook_, steady_now_s());
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(until_s - steady_now_s(), 0.05)));
    }
  }

 private:
  GameInPlay game_;
  Herald herald_;
  Outlook outlook_;
};

void republish(const std::vector<Entry>& entries, const ReplayArguments& arguments) {
  // Nobody wants to watch the players think.
  constexpr double kLongestLullS = 5;
  // Long enough for a waiting overlay to connect, or to draw the end.
  constexpr double kRestS = 1;
  catch_interrupts();
  Replay replay(recorded_scenario(entries), arguments.publish);
  std::optional<double> shown_s;
  for (const Entry& entry : entries) {
    if (shown_s) replay.pause(std::min(entry.time_s - *shown_s, kLongestLullS) / arguments.speed);
    if (interrupted()) return;
    replay.play(entry);
    if (!shown_s && replay.has_stands()) replay.pause(kRestS);
    if (replay.has_stands()) shown_s = entry.time_s;
  }
  replay.pause(arguments.hold ? std::numeric_limits<double>::infinity() : kRestS);
}

void add_replay_command(CommandLine program) {
  const auto arguments = std::make_shared<ReplayArguments>();
  program.command("replay", "List a recording's events, and publish it again for the overlay")
      .required("FILE", &arguments->recording, "The recording")
      .flag("--json", &arguments->json, "Only print the events, at once, as one line of JSON each")
      .optional("--publish", &arguments->publish, "Where to publish (" + arguments->publish + ")")
      .optional("--speed", &arguments->speed, "How many times faster than it was played (1)")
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

void add_report_command(CommandLine program) {
  struct Arguments {
    std::filesystem::path recording;
    std::filesystem::path output;
  };
  const auto arguments = std::make_shared<Arguments>();
  program.command("report", "Write a recording's after-action report, as one HTML file")
      .required("FILE", &arguments->recording, "The recording")
      .required("-o,--output", &arguments->output, "The HTML file to write")
      .on_run([arguments] {
        const Story story = tell_story(load_recording(arguments->recording));
        check_output(arguments->output);
        write_file(arguments->output, report_html(story));
        tell(fmt::format("Wrote {}; open it in a browser.", arguments->output.string()));
      });
}

}  // namespace

void add_recording_commands(CommandLine program) {
  add_replay_command(program);
  add_report_command(program);
}

}  // namespace vedette
