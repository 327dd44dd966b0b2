// Plays six hours of a game of 400 stands through the live loop, with time passed in, and says whether memory
// and latency stay flat. docs/reference/performance.md says what it covers.
//   soak_benchmark [--hours 6] [--keep FILE.vedette]

#include <algorithm>
#include <cstdio>
#include <ctime>

#include <fmt/format.h>
#include <unistd.h>

#include "app/live/live_game.h"
#include "model/drawing.h"
#include "platform/clock.h"
#include "store/entries.h"
#include "tests/benchmarks/memory.h"
#include "tests/benchmarks/soak/cameras.h"
#include "tests/benchmarks/spread.h"
#include "wire/drawing_json.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

constexpr double kFrameS = 1;
constexpr double kHourS = 3600;
// Flat is no more than this, from the first hour to the last.
constexpr double kMostMemoryGrowth = 1.1;
constexpr double kMostLatencyGrowth = 1.25;

double thread_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

double file_mb(const fs::path& path) {
  return fs::exists(path) ? static_cast<double>(fs::file_size(path)) / 1e6 : 0;
}

std::string text_of(const Spread& spread) {
  return fmt::format("{:.1f}, {:.1f}, {:.0f}", spread.median_ms, spread.high_ms, spread.worst_ms);
}

struct Latencies {
  std::vector<double> thread_ms;
  std::vector<double> wall_ms;
};

struct Hour {
  double end_s = 0;
  double resident_mb = 0;
  double recording_mb = 0;
  double log_mb = 0;  ///< SQLite's write-ahead log.
  Spread frame_thread;
  Spread frame_wall;
  Spread command_thread;
  Spread command_wall;
};

class Soak {
 public:
  explicit Soak(const fs::path& recording)
      : recording_(recording),
        live_(Scenario::load(game_), {.publish = "tcp://127.0.0.1:*",
                                      .record = recording,
                                      .headless = true,
                                      .clock_s = [this] { return time_s_; }}),
        subscriber_(live_.endpoint()) {
    // Finding the table is done once, and the first states are lost until the subscriber has connected.
    for (; time_s_ < 3 || !subscriber_.newest(0.2); time_s_ += 0.5) {
      cameras_.expose(players_, time_s_);
      take_frame();
    }
    while (subscriber_.newest(0.2)) continue;
  }

  Hour play_until(double end_s) {
    Latencies frames;
    Latencies commands;
    for (; time_s_ < end_s; time_s_ += kFrameS) {
      const std::vector<std::string> requests = players_.play_until(time_s_);
      cameras_.expose(players_, time_s_);
      time_to_subscriber(frames, [&] { take_frame(); });
      // The live loop turns between frames too, and works ahead on what each unit could do.
      live_.serve();
      for (const std::string& request : requests) time_to_subscriber(commands, [&] { obey(request); });
    }
    return {end_s,
            memory_mb("VmRSS:"),
            file_mb(recording_),
            file_mb(recording_.string() + "-wal"),
            spread_of(frames.thread_ms),
            spread_of(frames.wall_ms),
            spread_of(commands.thread_ms),
            spread_of(commands.wall_ms)};
  }

  const SoakPlayers& players() const { return players_; }
  const SoakCameras& cameras() const { return cameras_; }
  const std::string& last_state() const { return state_; }
  int frames() const { return frames_; }
  int commands() const { return commands_; }
  int refusals() const { return refusals_; }

 private:
  /// Frames are no closer than the publisher's heartbeat, so each frame and each command sends a state.
  template <typename Work>
  void time_to_subscriber(Latencies& latencies, Work work) {
    const double start_thread_ms = thread_ms();
    const double start_s = steady_now_s();
    work();
    state_ = subscriber_.newest(60).value();
    latencies.thread_ms.push_back(thread_ms() - start_thread_ms);
    latencies.wall_ms.push_back(1000 * (steady_now_s() - start_s));
  }

  void take_frame() {
    CameraReport report = cameras_.track();
    live_.take(report);
    live_.serve();
    ++frames_;
  }

  void obey(const std::string& request) {
    const JsonNode reply = JsonNode::parse(live_.answer(request), "The reply");
    ++commands_;
    if (!reply.at("ok").boolean()) {
      ++refusals_;
      fmt::print(stderr, "Refused {}: {}\n", request, reply.at("error").text());
      // A refusal changes nothing, so only the heartbeat can send the state that is waited for.
      time_s_ += kFrameS;
    }
    live_.serve();
  }

  fs::path recording_;
  double time_s_ = 0;
  Game game_ = soak_game();
  SoakPlayers players_{game_};
  SoakCameras cameras_{game_};
  LiveGame live_;
  StateSubscriber subscriber_;
  std::string state_;
  int frames_ = 0;
  int commands_ = 0;
  int refusals_ = 0;
};

struct RecordedMove {
  std::string unit;
  double time_s = 0;
  double distance_mm = 0;
};

std::vector<RecordedMove> recorded_moves(const fs::path& recording) {
  std::vector<RecordedMove> moves;
  for (const Entry& entry : load_recording(recording)) {
    if (!is_event(entry, "move")) continue;
    const JsonNode event = parse_entry(entry);
    moves.push_back({event.at("unit").text(), event.at("time_s").number(), event.at("distance_mm").number()});
  }
  return moves;
}

bool is_recorded_rightly(const TrueMove& made, std::span<const RecordedMove> recorded) {
  constexpr double kWithinMm = 1.5;
  constexpr double kWithinS = 10;
  return std::ranges::count_if(recorded, [&](const RecordedMove& move) {
           return move.unit == made.unit && std::abs(move.time_s - made.start_s) < kWithinS &&
                  std::abs(move.distance_mm - made.distance_mm) < kWithinMm;
         }) == 1;
}

/// Returns how many moves were recorded rightly.
std::size_t print_hours(std::FILE* out, std::span<const Hour> hours, std::span<const TrueMove> made,
                        std::span<const RecordedMove> recorded) {
  fmt::print(
      out,
      "Times are in ms: median, 95%, worst.\n\n"
      "| Hour | Moves right | Memory, MB | Recording, MB | Its log, MB | Frame, thread | Frame, wall | "
      "Command, thread | Command, wall |\n|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  std::size_t all_right = 0;
  for (const Hour& hour : hours) {
    const auto later =
        std::ranges::find_if(made, [&](const TrueMove& move) { return move.start_s >= hour.end_s; });
    const auto right = std::count_if(
        made.begin(), later, [&](const TrueMove& move) { return is_recorded_rightly(move, recorded); });
    fmt::print(out, "| {:g} | {} of {} | {:.1f} | {:.1f} | {:.1f} | {} | {} | {} | {} |\n",
               hour.end_s / kHourS, right, later - made.begin(), hour.resident_mb, hour.recording_mb,
               hour.log_mb, text_of(hour.frame_thread), text_of(hour.frame_wall),
               text_of(hour.command_thread), text_of(hour.command_wall));
    made = made.subspan(later - made.begin());
    all_right += right;
  }
  return all_right;
}

bool print_growth(std::FILE* out, std::span<const Hour> hours) {
  if (hours.size() < 2) {
    fmt::print(out, "It takes two hours or more to say whether memory and latency are flat.\n");
    return true;
  }
  const auto judge = [&](const char* what, double first, double last, double most) {
    fmt::print(out, "{}: {:+.0f}% from the first hour to the last; {} (at most {:+.0f}%).\n", what,
               100 * (last / first - 1), last <= most * first ? "flat" : "NOT FLAT", 100 * (most - 1));
    return last <= most * first;
  };
  const Hour& first = hours.front();
  const Hour& last = hours.back();
  const std::array flat{
      judge("Memory", first.resident_mb, last.resident_mb, kMostMemoryGrowth),
      judge("A frame's median", first.frame_thread.median_ms, last.frame_thread.median_ms,
            kMostLatencyGrowth),
      judge("A frame's 95%", first.frame_thread.high_ms, last.frame_thread.high_ms, kMostLatencyGrowth),
      judge("A command's median", first.command_thread.median_ms, last.command_thread.median_ms,
            kMostLatencyGrowth)};
  return std::ranges::count(flat, false) == 0;
}

/// The live loop prints each event. Returns the real standard output, having sent those nowhere.
std::FILE* take_standard_output() {
  std::FILE* out = fdopen(dup(STDOUT_FILENO), "w");
  if (out == nullptr || std::freopen("/dev/null", "w", stdout) == nullptr)
    throw std::runtime_error("no standard output");
  return out;
}

bool run_soak(double length_s, const fs::path& recording) {
  std::FILE* out = take_standard_output();
  Soak soak(recording);
  std::vector<Hour> hours;
  while (hours.empty() || hours.back().end_s < length_s) {
    hours.push_back(soak.play_until(std::min(length_s, kHourS * static_cast<double>(hours.size() + 1))));
    fmt::print(stderr, "Played {:g} of {:g} hours.\n", hours.back().end_s / kHourS, length_s / kHourS);
  }

  std::size_t stands_drawn = 0;
  for (const DrawnUnit& unit : read_state_drawing(soak.last_state()).units)
    stands_drawn += unit.stands.size();
  const std::vector<TrueMove>& made = soak.players().moves();
  const std::vector<RecordedMove> recorded = recorded_moves(recording);
  fmt::print(
      out,
      "{} frames, {:g} s apart. In each, a {}x{} picture of {} stands went through the pixel stages, and "
      "the other stands came as sightings.\n{} commands, of which {} were refused. The last state drew {} "
      "stands, in {:.0f} kB.\n",
      soak.frames(), kFrameS, soak.cameras().lens().width, soak.cameras().lens().height,
      soak.cameras().stands_filmed(), soak.commands(), soak.refusals(), stands_drawn,
      static_cast<double>(soak.last_state().size()) / 1000);
  const std::size_t right = print_hours(out, hours, made, recorded);
  fmt::print(out, "\n{} moves were made and {} recorded, {} of them rightly.\n", made.size(), recorded.size(),
             right);
  const bool is_flat = print_growth(out, hours);
  return is_flat && right == made.size() && right == recorded.size() && soak.refusals() == 0;
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  double hours = 6;
  fs::path kept;
  bool is_understood = argc % 2 == 1;
  for (int word = 1; word + 1 < argc; word += 2) {
    const std::string_view flag = argv[word];
    if (flag == "--hours") hours = std::strtod(argv[word + 1], nullptr);
    if (flag == "--keep") kept = argv[word + 1];
    is_understood = is_understood && (flag == "--hours" || flag == "--keep");
  }
  if (!is_understood || !(hours >= 0.5 && hours <= 24) || fs::exists(kept)) {
    fmt::print(stderr, "Usage: soak_benchmark [--hours 0.5 to 24] [--keep NEW-FILE.vedette]\n");
    return 2;
  }
  const fs::path recording =
      kept.empty() ? fs::temp_directory_path() / fmt::format("vedette-soak-{}.vedette", getpid()) : kept;
  // Whole turns, so that the last move is over.
  const double turn_s = vedette::SoakPlayers::kTurnS;
  const bool is_good = vedette::run_soak(std::round(hours * vedette::kHourS / turn_s) * turn_s, recording);
  if (kept.empty()) fs::remove(recording);
  return is_good ? 0 : 1;
}
