#include "report/photos/photographed_game.h"

#include <algorithm>

#include "model/error.h"

namespace vedette {

PhotographedGame::PhotographedGame(const std::filesystem::path& path, const Scenario& scenario,
                                   double start_utc_s)
    : recorder_(path, scenario),
      game_(recorder_.take_game()),
      casualties_(scenario.game()),
      start_utc_s_(start_utc_s) {}

void PhotographedGame::play(PhotographView view, const std::string& calibration, int turn) {
  // A close-up taken just after the picture of a turn still belongs to that turn.
  constexpr double kLongestAfterS = 120;
  set_time(time_s_ + std::min((view.poses.time_s - time_s_) / 4, kLongestAfterS));
  while (game_.state().turn < turn) carry_out({.kind = CommandKind::kNextTurn});
  set_time(view.poses.time_s);
  recorder_.note_calibration(calibration, time_s_);
  game_.place(view.poses.stands);
  recorder_.note_poses(view.poses.stands, time_s_);
  casualties_.see(view.poses, game_.state(), view.moves);
  for (const Move& move : view.moves) carry_out(move_command(move, ""));
  turn_ = turn;
}

void PhotographedGame::add_picture(RecordedPhotograph photograph, bool by_its_time) {
  if (!by_its_time) photograph.turn = turn_;
  recorder_.note(photograph_entry(std::move(photograph), time_s_));
}

void PhotographedGame::finish() {
  if (const std::string& problem = recorder_.finish(); !problem.empty()) throw InputError(problem);
}

void PhotographedGame::set_time(double time_s) {
  time_s_ = time_s;
  recorder_.set_clock(start_utc_s_ + time_s);
}

void PhotographedGame::carry_out(Command command) {
  command.id = "tracker-" + std::to_string(game_.commands_so_far() + 1);
  command.time_s = time_s_;
  const Referee::Receipt receipt = game_.submit(command);
  recorder_.note_command(receipt.logged, time_s_);
  for (const Event& event : receipt.events) recorder_.note_event(event_line(event), time_s_);
}

}  // namespace vedette
