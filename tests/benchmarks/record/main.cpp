// The size of a four-hour recording with 120 stands and the time that its report takes; then what it costs to
// carry on, replay and report a game that is ten times as long as another.
//   record_benchmark [FOLDER]    keeps the recordings and the report in FOLDER

#include <ctime>
#include <functional>

#include <fmt/format.h>
#include <unistd.h>

#include "model/whole_file.h"
#include "report/exports/html_report.h"
#include "report/story/tallies.h"
#include "store/game_recorder.h"
#include "store/play_times.h"
#include "store/recorded_actions.h"
#include "tests/benchmarks/record/long_game.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

double processor_s_of(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double megabytes(const fs::path& path) { return static_cast<double>(fs::file_size(path)) / 1e6; }

bool report_four_hours(const fs::path& folder) {
  constexpr double kMostMegabytes = 50;
  constexpr double kMostSeconds = 5;
  const fs::path recording = folder / "four-hours.vedette";
  if (!fs::exists(recording)) play_long_game(recording, large_battle(), {});
  std::optional<Story> story;
  const double seconds = processor_s_of([&] {
    story = tell_story(load_recording(recording));
    write_file(folder / "report.html", report_html(*story));
  });
  std::size_t photographs = 0;
  for (const Turn& turn : story->turns) photographs += turn.photographs.size();
  fmt::print("{:.1f} hours, {} turns, {} moves, {} throws of dice, {} events, {} photographs\n",
             story->duration_s / 3600, story->turns.back().number, moves_made(*story), story->throws.size(),
             story->log.size(), photographs);
  fmt::print("Recording: {:.1f} MB (at most {})\n", megabytes(recording), kMostMegabytes);
  fmt::print("Report: {:.2f} s of processor time (at most {}), {:.1f} MB\n", seconds, kMostSeconds,
             megabytes(folder / "report.html"));
  return megabytes(recording) < kMostMegabytes && seconds < kMostSeconds;
}

std::size_t moves_in(const Battle& battle) {
  std::size_t moves = 0;
  for (std::size_t place = 0; place < battle.log().size(); ++place) {
    const std::optional<Command>& command = battle.log()[place].command;
    moves += command && command->kind == CommandKind::kMove ? 1 : 0;
  }
  return moves;
}

/// Each of these returns how many moves it found.
std::size_t carry_on(const fs::path& recording) {
  return moves_in(GameRecorder(recording, large_battle()).take_battle());
}

std::size_t play_back(const fs::path& recording) {
  const std::vector<Entry> entries = load_recording(recording);
  Battle battle(recorded_scenario(entries));
  std::vector<RecordedAction> actions = read_actions(battle.scenario(), entries);
  auto next = actions.begin();
  std::vector<StandPose> stands;
  for (std::size_t place = 0; place < entries.size(); ++place) {
    apply_poses(entries[place], stands);
    battle.place(stands);
    if (next != actions.end() && next->entry == place) battle.restore(std::move((next++)->action));
  }
  return moves_in(battle);
}

std::size_t report(const fs::path& recording) {
  const Story story = tell_story(load_recording(recording));
  report_html(story);
  return moves_made(story);
}

bool compare_lengths(const fs::path& folder) {
  constexpr std::array kTurns{8, 80};
  constexpr double kMostTimes = 15;
  std::vector<fs::path> recordings;
  for (const int turns : kTurns) {
    recordings.push_back(folder / fmt::format("{}-turns.vedette", turns));
    if (!fs::exists(recordings.back()))
      play_long_game(recordings.back(), large_battle(), {.turns = turns, .is_even = true});
  }
  fmt::print(
      "\n| Processor time | {} turns, {:.1f} MB | {} turns, {:.1f} MB | Times (at most {}) "
      "|\n|---|--:|--:|--:|\n",
      kTurns[0], megabytes(recordings[0]), kTurns[1], megabytes(recordings[1]), kMostTimes);
  bool is_within = true;
  for (const auto& job :
       {std::pair("Carrying on", &carry_on), {"Playing back", &play_back}, {"The report", &report}}) {
    std::array<double, 2> seconds{};
    std::array<std::size_t, 2> moves{};
    for (const int length : {0, 1})
      seconds[length] = processor_s_of([&] { moves[length] = job.second(recordings[length]); });
    fmt::print("| {} | {:.2f} s, {} moves | {:.2f} s, {} moves | {:.1f} |\n", job.first, seconds[0], moves[0],
               seconds[1], moves[1], seconds[1] / seconds[0]);
    is_within = is_within && seconds[1] < kMostTimes * seconds[0];
  }
  return is_within;
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  const fs::path folder =
      argc > 1 ? fs::path(argv[1]) : fs::temp_directory_path() / fmt::format("vedette-record-{}", getpid());
  fs::create_directories(folder);
  const bool is_quick = vedette::report_four_hours(folder);
  const bool is_linear = vedette::compare_lengths(folder);
  if (argc == 1) fs::remove_all(folder);
  return is_quick && is_linear ? 0 : 1;
}
