#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/hand_held.h"
#include "app/commands/report_command.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "model/error.h"
#include "model/game_file.h"
#include "model/lens_file.h"
#include "record/play/casualty_watch.h"
#include "record/play/game_recorder.h"
#include "record/storage/wall_clock.h"
#include "tracker/move_detector.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct PhotographsArguments {
  fs::path folder;
  fs::path game;
  fs::path output;
  fs::path recording;
  fs::path lens;
  std::optional<int> per_turn;
};

/// The glimpses of those photographs that have one, with their times, their unseen stands and their moves.
std::vector<Glimpse> glimpses_of(std::span<const HandHeld> photographs, const Game& game) {
  std::vector<Glimpse> glimpses;
  std::optional<double> first_s;
  for (const HandHeld& each : photographs) {
    if (!each.glimpse) continue;
    const double time_s = each.taken_utc_s.value_or(static_cast<double>(glimpses.size()));
    first_s = first_s.value_or(time_s);
    // Two of the same second must still come one after the other.
    const double earliest_s = glimpses.empty() ? 0 : glimpses.back().poses.time_s + 1;
    glimpses.emplace_back(*each.glimpse).poses.time_s = std::max(time_s - *first_s, earliest_s);
  }
  fill_in_unseen(game, glimpses);
  MoveDetector detector(game);
  for (Glimpse& glimpse : glimpses) glimpse.moves = detector.update(glimpse.poses);
  return glimpses;
}

/// Plays the photographs into a recording, as if they had been watched live.
class Reenactment {
 public:
  Reenactment(const fs::path& path, const Scenario& scenario, double start_utc_s)
      : recorder_(path, scenario),
        game_(recorder_.take_game()),
        casualties_(scenario.game()),
        start_utc_s_(start_utc_s) {}

  void play(Glimpse glimpse, const std::string& calibration, int turn) {
    // A close-up taken just after the picture of a turn still belongs to that turn.
    constexpr double kLongestAfterS = 120;
    set_time(time_s_ + std::min((glimpse.poses.time_s - time_s_) / 4, kLongestAfterS));
    while (game_.state().turn < turn) carry_out({.kind = CommandKind::kNextTurn});
    set_time(glimpse.poses.time_s);
    recorder_.note_calibration(calibration, time_s_);
    game_.place(glimpse.poses.stands);
    recorder_.note_poses(glimpse.poses.stands, time_s_);
    casualties_.see(glimpse.poses, game_.state(), glimpse.moves);
    for (const Move& move : glimpse.moves) carry_out(move_command(move, ""));
    turn_ = turn;
  }

  /// A close-up is of the turn that the table was last seen in, or of the next if it was taken long after.
  void add_picture(const HandHeld& photograph) {
    const bool goes_by_time = photograph.taken_utc_s && !photograph.glimpse;
    recorder_.note(photograph_entry({.overhead = photograph.is_straightened,
                                     .turn = goes_by_time ? std::nullopt : std::optional(turn_),
                                     .taken_utc_s = photograph.taken_utc_s.value_or(0),
                                     .jpeg = photograph.jpeg},
                                    time_s_));
  }

  void finish() {
    if (const std::string& problem = recorder_.finish(); !problem.empty()) throw InputError(problem);
  }

 private:
  void set_time(double time_s) {
    time_s_ = time_s;
    recorder_.set_clock(start_utc_s_ + time_s);
  }

  void carry_out(Command command) {
    command.id = fmt::format("tracker-{}", game_.commands_so_far() + 1);
    command.time_s = time_s_;
    const Referee::Receipt receipt = game_.submit(command);
    recorder_.note_command(receipt.logged, time_s_);
    for (const Event& event : receipt.events) recorder_.note_event(event_line(event), time_s_);
  }

  GameRecorder recorder_;
  GameInPlay game_;
  CasualtyWatch casualties_;
  double start_utc_s_;
  double time_s_ = 0;
  int turn_ = 0;
};

void make_game(const PhotographsArguments& arguments) {
  const Scenario scenario = Scenario::load(load_game(arguments.game));
  const fs::path recording = arguments.recording.empty()
                                 ? fs::path(arguments.output).replace_extension(".vedette")
                                 : arguments.recording;
  if (std::error_code ignored; fs::exists(recording, ignored) || recording == arguments.output) {
    throw InputError(
        fmt::format("{} is taken, and a recording is never overwritten; give --record a new name, or use "
                    "`vedette report` on it.",
                    recording.string()));
  }
  if (arguments.per_turn && (*arguments.per_turn < 1 || *arguments.per_turn > 100))
    throw InputError("--per-turn counts photographs; give 1, 2 or a few more.");
  check_export(arguments.output);
  TrackerOptions options;
  if (!arguments.lens.empty()) options.lens = load_lens(arguments.lens);

  const std::vector<HandHeld> photographs = read_hand_held(arguments.folder, scenario.game(), options);
  const std::vector<Glimpse> glimpses = glimpses_of(photographs, scenario.game());
  const std::vector<int> turns = turns_of_glimpses(scenario.game(), glimpses, arguments.per_turn);
  const auto first =
      std::ranges::find_if(photographs, [](const HandHeld& each) { return each.glimpse.has_value(); });
  Reenactment game(recording, scenario, first->taken_utc_s.value_or(utc_now_s()));
  std::size_t next = 0;
  for (const HandHeld& photograph : photographs) {
    if (photograph.glimpse) {
      const std::size_t moves = glimpses[next].moves.size();
      print_line(fmt::format("{}: {}, {} {}", photograph.name,
                             turns[next] == 0 ? "deployment" : fmt::format("turn {}", turns[next]), moves,
                             moves == 1 ? "move" : "moves"));
      game.play(glimpses[next], photograph.calibration, turns[next]);
      ++next;
    }
    if (!photograph.jpeg.empty()) game.add_picture(photograph);
  }
  game.finish();
  tell(fmt::format("Wrote {}.", recording.string()));
  write_report(recording, arguments.output);
}

}  // namespace

void add_photographs_command(CommandLine program) {
  const auto arguments = std::make_shared<PhotographsArguments>();
  program.command("photographs", "Make a recording and a report of a folder of hand-held photographs")
      .required("FOLDER", &arguments->folder, "One photograph of the deployment, and one or two of each turn")
      .required("--game", &arguments->game, "The game file")
      .required("-o,--output", &arguments->output, "The report to write")
      .optional("--record", &arguments->recording,
                "The recording to write (the report's name, ending in .vedette)")
      .optional("--per-turn", &arguments->per_turn,
                "How many photographs of the table make a turn, if it is worked out wrongly")
      .optional("--lens", &arguments->lens,
                "A file from `calibrate lens`; without one the lens is estimated in each")
      .on_run([arguments] { make_game(*arguments); });
}

}  // namespace vedette
