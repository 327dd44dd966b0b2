// The size of a four-hour recording with 120 stands, and the time that its report takes.
//   record_benchmark [FOLDER]    keeps the recording and the report in FOLDER

#include <chrono>
#include <ctime>

#include <fmt/format.h>
#include <unistd.h>

#include "model/files.h"
#include "record/exports/html_report.h"
#include "record/story/tallies.h"
#include "tests/benchmarks/record/long_game.h"

int main(int argc, char** argv) {
  using namespace vedette;
  namespace fs = std::filesystem;
  constexpr double kMostMegabytes = 50;
  constexpr double kMostSeconds = 5;
  constexpr int kTurns = 24;
  const fs::path folder =
      argc > 1 ? fs::path(argv[1]) : fs::temp_directory_path() / fmt::format("vedette-record-{}", getpid());
  const fs::path recording = folder / "four-hours.vedette";
  fs::create_directories(folder);
  if (!fs::exists(recording)) play_long_game(recording, large_battle(), kTurns, 4 * 3600);

  const auto start = std::chrono::steady_clock::now();
  const std::clock_t start_ticks = std::clock();
  const Story story = tell_story(load_recording(recording));
  write_file(folder / "report.html", report_html(story));
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const double cpu_seconds = static_cast<double>(std::clock() - start_ticks) / CLOCKS_PER_SEC;

  const auto megabytes = [](const fs::path& path) { return static_cast<double>(fs::file_size(path)) / 1e6; };
  std::size_t photographs = 0;
  for (const Turn& turn : story.turns) photographs += turn.photographs.size();
  fmt::print("{:.1f} hours, {} turns, {} moves, {} throws of dice, {} events, {} photographs\n",
             story.duration_s / 3600, story.turns.back().number, moves_made(story), story.throws.size(),
             story.log.size(), photographs);
  fmt::print("Recording: {:.1f} MB (at most {})\n", megabytes(recording), kMostMegabytes);
  fmt::print("Report: {:.2f} s (at most {}), {:.2f} s of processor time, {:.1f} MB\n", seconds, kMostSeconds,
             cpu_seconds, megabytes(folder / "report.html"));
  const bool is_within = megabytes(recording) < kMostMegabytes && seconds < kMostSeconds;
  if (argc == 1) fs::remove_all(folder);
  return is_within ? 0 : 1;
}
