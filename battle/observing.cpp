// The part of Battle that follows the table.

#include <algorithm>

#include "battle/battle.h"
#include "model/error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/counted_stands.h"
#include "rules/strays_in_play.h"

namespace vedette {

std::vector<Event> Battle::observe(const PoseFrame& frame) {
  const std::size_t first_new = log_.size();
  time_s_ = std::max(time_s_, start_s_ + frame.time_s);
  is_in_view_ = true;
  std::vector<Move> moves = moves_.update(frame);
  PoseFrame open{.time_s = frame.time_s,
                 .stands = known_stands(scenario_.game(), open_units(), frame.stands),
                 .is_photograph = frame.is_photograph};
  // A unit's second move may begin a new turn, and all that one photograph shows are of that turn.
  const auto moves_again = [&](const Move& move) {
    return state().units[scenario_.unit_index(move.unit)].mark("moved") != 0;
  };
  if (frame.is_photograph) std::stable_partition(moves.begin(), moves.end(), moves_again);
  keep_moves_in_play(moves, frame, [&] { stages_.see(open, moves); });
  if (stages_.take_missed_move()) remarks_.emplace_back("The game is paused, so that move was not recorded.");
  place(steadied(stands_, frame.stands));
  if (!is_laying_out()) notice_changes();
  count_moves(std::move(moves));
  note_kept_stands_back();
  read_gestures(frame);

  std::vector<Event> events;
  for (std::size_t added = first_new; added < log_.size(); ++added)
    events.insert(events.end(), log_[added].events.begin(), log_[added].events.end());
  return events;
}

void Battle::observe_nothing(const PoseFrame& frame) {
  time_s_ = std::max(time_s_, start_s_ + frame.time_s);
  std::vector<Move> moves = moves_.update(frame);
  keep_moves_in_play(moves, {}, [&] { stages_.sift(moves); });
  hold_stands();
  count_moves(std::move(moves));
}

void Battle::hold_stands() {
  is_in_view_ = false;
  std::vector<StandPose> stands = stands_;
  hold_seen_stands(stands);
  place(std::move(stands));
}

void Battle::count_moves_from_here() {
  PoseFrame frame{.stands = stands_, .is_photograph = true};
  for (StandPose& stand : frame.stands) {
    if (stand.state == StandState::kHeld) stand.state = StandState::kSeen;
  }
  moves_.update(frame);
}

void Battle::finish_observing() {
  is_in_view_ = false;
  std::vector<Move> moves = moves_.finish();
  keep_moves_in_play(moves, {}, [&] { stages_.finish(moves); });
  count_moves(std::move(moves));
  attention_.in_hand.clear();
  ++revision_;
}

void Battle::close_moves(const std::string& unit) {
  if (!is_in_view_) return;
  std::vector<Move> moves = moves_.finish(unit);
  keep_moves_in_play(moves, {}, [&] { stages_.sift(moves); });
  count_moves(std::move(moves));
}

void Battle::set_surveyed_markers(std::vector<std::vector<Vec2>> outlines_mm) {
  if (outlines_mm == attention_.surveyed_mm) return;
  attention_.surveyed_mm = std::move(outlines_mm);
  ++revision_;
}

void Battle::keep_moves_in_play(std::vector<Move>& moves, const PoseFrame& frame,
                                const std::function<void()>& sift) {
  // Everyone is told the stage, so a hidden unit has no say in it.
  const auto hidden = std::stable_partition(moves.begin(), moves.end(), [&](const Move& move) {
    return !state().units[scenario_.unit_index(move.unit)].hidden;
  });
  const std::vector<Move> secret(hidden, moves.end());
  moves.erase(hidden, moves.end());
  const bool was_certain = stages_.is_certain();
  sift();
  if (stages_.is_certain() != was_certain) ++revision_;
  if (stages_.stage() == GameStage::kPlaying || stages_.is_in_play())
    moves.insert(moves.end(), secret.begin(), secret.end());
  if (stages_.is_in_play() && casualties_.see(frame, state(), moves)) ++revision_;
  note_stages();
}

void Battle::note_kept_stands_back() {
  for (const int marker : kept_.markers()) {
    if (casualties_.is_seen_with_its_unit(marker, state(), stands_))
      note(stand_event("stand_back", marker, "is seen with its unit again"));
  }
}

bool Battle::puts_back_undone_move(Move move) const {
  constexpr double kBackWithinMm = 15;
  for (std::size_t place = log_.size(); place-- > 0;) {
    const std::optional<Command>& command = log_[place].command;
    if (!command || command->kind != CommandKind::kMove || command->unit != move.unit) continue;
    if (!log_.is_undone(place) || command->move.from.empty() || move.distance_mm <= kBackWithinMm)
      return false;
    restart_move(move, scenario_.game(), command->move.from);
    return move.distance_mm <= kBackWithinMm;
  }
  return false;
}

void Battle::count_moves(std::vector<Move> moves) {
  for (Move& move : moves) {
    if (puts_back_undone_move(move)) continue;
    move.start_s += start_s_;
    move.end_s += start_s_;
    add_as_camera(move_command(move, ""));
  }
}

/// The rules tell a stray from its unit by where they stood at the command before. So if a stray is the first
/// thing to be noticed, that notice gives their first places, and leaves the stray to the next.
void Battle::notice_changes() {
  std::optional<std::vector<StandPose>> first = first_places_;
  if (first) put_stands(*first, log_.table());
  for (Command& notice : notices_due(scenario_.game(), state(), stands_, first ? *first : log_.table())) {
    const std::size_t unit = scenario_.unit_index(notice.unit);
    const std::vector<Stand>& own = scenario_.game().units[unit].stands;
    const bool is_first =
        first_places_ && !own.empty() && find_stand(log_.table(), own.front().marker) == nullptr;
    if (is_first && have_strays_changed(scenario_.game(), unit, state().units[unit], stands_, *first))
      notice.stands = *first;
    notice.time_s = time_s_;
    add_as_camera(std::move(notice));
  }
}

void Battle::add_as_camera(Command command) {
  const bool is_open = !state().units[scenario_.unit_index(command.unit)].hidden;
  command.id = own_id("tracker", command.unit);
  try {
    add(judged(std::move(command), {Role::kCamera}));
  } catch (const InputError& refusal) {
    if (is_open) remarks_.emplace_back(refusal.what());
  }
}

void Battle::read_gestures(const PoseFrame& frame) {
  const Attention before = attention_;
  const OpenGame game{.scenario = scenario_,
                      .state = state(),
                      .stands = stands_,
                      .ranges = settings_.ranges,
                      .is_playing = stages_.stage() == GameStage::kPlaying || !stages_.is_certain(),
                      .attention = attention_,
                      .measurer = [this]() -> const Measurer& { return open_measurer(); }};
  for (Request& request : gestures_.see(game, frame, moves_.in_hand(open_units()))) {
    request.id = own_id("token", "laid");
    if (const Reply reply = submit(request, {Role::kPlayers}); !reply.refusal.empty())
      remarks_.push_back(reply.refusal);
  }
  if (attention_ != before) ++revision_;
}

}  // namespace vedette
