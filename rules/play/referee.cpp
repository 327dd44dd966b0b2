#include "rules/play/referee.h"

#include <bit>

#include <fmt/format.h>

#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "rules/play/command_run.h"
#include "rules/play/victory.h"

namespace vedette {
namespace {

constexpr std::size_t kCommandsPerCheckpoint = 32;

void add_note(CommandRun& game) {
  game.report("note", game.command().unit.empty() ? std::nullopt : std::optional(game.commanded_unit()),
              game.command().text);
}

void carry_out(CommandRun& game) {
  switch (game.command().kind) {
    case CommandKind::kMove:
      return make_move(game);
    case CommandKind::kCorrectMove:
      return correct_move(game);
    case CommandKind::kSet:
      return set_values(game);
    case CommandKind::kCasualties:
      return take_casualties(game);
    case CommandKind::kDeclare:
      return declare(game);
    case CommandKind::kFire:
      return fire(game);
    case CommandKind::kMelee:
      return fight(game);
    case CommandKind::kRoll:
      return make_roll(game);
    case CommandKind::kInitiative:
      return settle_initiative(game);
    case CommandKind::kActivate:
      return activate(game);
    case CommandKind::kNextPhase:
      return next_phase(game);
    case CommandKind::kNextTurn:
      return next_turn(game);
    case CommandKind::kOverride:
      return override_answers(game);
    case CommandKind::kModifier:
      return add_modifier(game);
    case CommandKind::kNote:
      return add_note(game);
    case CommandKind::kPlace:
      return place_by_hand(game);
    case CommandKind::kNotice:
      return;
    case CommandKind::kUndo:
      throw std::logic_error("an undo needs the log of a Referee");
  }
}

/// The stands of `now` that are not as `before` has them, and as lost those that it no longer lists.
std::vector<StandPose> shifted_stands(std::span<const StandPose> before, std::span<const StandPose> now) {
  // Less than this is the tracker's jitter, which would otherwise put every stand into every command.
  constexpr double kStillMm = 0.05;
  constexpr double kStillDeg = 0.05;
  constexpr double kShareOfSigma = 0.1;
  std::map<int, StandPose> unlisted;
  for (const StandPose& stand : before) unlisted[stand.marker] = stand;
  std::vector<StandPose> shifted;
  for (const StandPose& stand : now) {
    const auto old = unlisted.extract(stand.marker);
    if (old.empty() || old.mapped().state != stand.state ||
        !are_as_sure(old.mapped(), stand, kShareOfSigma) ||
        distance(old.mapped().pose.position_mm, stand.pose.position_mm) > kStillMm ||
        std::abs(turn_deg(old.mapped().pose.heading_deg, stand.pose.heading_deg)) > kStillDeg) {
      shifted.push_back(stand);
    }
  }
  for (const auto& [marker, gone] : unlisted) {
    if (gone.state != StandState::kLost) shifted.emplace_back(gone).state = StandState::kLost;
  }
  return shifted;
}

/// What is said when the command that made `step` is taken back. It is secret if that befell a hidden unit,
/// or was aimed at one.
Event taking_back(const Scenario& scenario, const Step& step) {
  if (step.events.empty()) return {.kind = "undo", .text = "Taken back: a command that changed nothing."};
  const Event& first = step.events.front();
  Event event{.kind = "undo", .text = "Taken back: " + first.text, .secret = first.secret};
  for (const auto& [name, detail] : first.details) {
    const std::string* id = name == "target" ? std::get_if<std::string>(&detail) : nullptr;
    if (id == nullptr || !step.state.units[scenario.unit_index(*id)].hidden) continue;
    event.secret = true;
    return event.with("target", *id);
  }
  return event;
}

void shift_table(std::vector<StandPose>& table, const Command& command) {
  put_stands(table, command.stands);
  put_stands(table, command.move.to);
}

}  // namespace

Step apply_command(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                   const Command& command) {
  CommandRun game(scenario, state, table, command);
  take_notice(game);
  carry_out(game);
  judge_victory(game);
  return std::move(game).finish();
}

Referee::Referee(Scenario scenario) : scenario_(std::move(scenario)), now_{opening_state(scenario_), {}} {}

Referee::Receipt Referee::submit(Command command, std::span<const StandPose> table) {
  if (const auto seen = place_of_id_.find(command.id); seen != place_of_id_.end())
    return {true, log_[seen->second], {}};
  std::vector<StandPose> stands(table.begin(), table.end());
  put_stands(stands, command.stands);
  command.stands = shifted_stands(now_.table, stands);
  if (command.kind == CommandKind::kUndo) command.of = log_[command_to_undo(command)].id;
  std::vector<Event> events = replay(command);
  return {false, std::move(command), std::move(events)};
}

std::vector<Event> Referee::replay(const Command& logged) {
  if (place_of_id_.contains(logged.id)) return {};
  add_checkpoint_if_due(checkpoints_, log_.size(), now_);
  std::vector<Event> events;
  if (logged.kind == CommandKind::kUndo) {
    events = undo(logged);
  } else {
    Step step = apply_command(scenario_, now_.state, now_.table, logged);
    now_.state = std::move(step.state);
    events = std::move(step.events);
  }
  shift_table(now_.table, logged);
  place_of_id_[logged.id] = log_.size();
  log_.push_back(logged);
  return events;
}

/// An undo replays all that followed its command anyway, so checkpoints may be as far apart as they are old:
/// one is kept for as long as the largest power of two that divides its place, and as long again.
void Referee::add_checkpoint_if_due(Checkpoints& checkpoints, std::size_t place, const Moment& moment) {
  if (place % kCommandsPerCheckpoint != 0) return;
  checkpoints.insert_or_assign(place, moment);
  std::erase_if(checkpoints, [&](const auto& each) {
    return each.first != 0 && place - each.first > std::size_t{2} << std::countr_zero(each.first);
  });
}

std::size_t Referee::command_to_undo(const Command& undo) const {
  const auto stands = [&](std::size_t place) {
    return log_[place].kind != CommandKind::kUndo && !undone_.contains(place);
  };
  if (!undo.of.empty()) {
    const auto named = place_of_id_.find(undo.of);
    if (named == place_of_id_.end())
      throw InputError(
          fmt::format(R"(No command has the id "{}"; leave "of" out to undo the last.)", undo.of));
    if (!stands(named->second))
      throw InputError(fmt::format(
          "The command \"{}\" is undone already, or is an undo; send what you want afresh.", undo.of));
    return named->second;
  }
  // The camera's moves are passed over: an opponent may be moving while a player puts a slip right.
  for (std::size_t place = log_.size(); place-- > 0;) {
    const CommandKind kind = log_[place].kind;
    if (stands(place) && kind != CommandKind::kMove && kind != CommandKind::kNotice) return place;
  }
  throw InputError(R"(There is nothing to undo; to take back a move, give its id under "of".)");
}

std::vector<Event> Referee::undo(const Command& command) {
  const std::size_t undone = command_to_undo(command);
  Checkpoints checkpoints(checkpoints_.begin(), checkpoints_.upper_bound(undone));
  Moment moment = checkpoints.rbegin()->second;
  Step undone_step;
  for (std::size_t place = checkpoints.rbegin()->first; place < log_.size(); ++place) {
    const Command& each = log_[place];
    try {
      if (each.kind != CommandKind::kUndo && !undone_.contains(place)) {
        Step step = apply_command(scenario_, moment.state, moment.table, each);
        if (place == undone) {
          undone_step = std::move(step);
        } else {
          moment.state = std::move(step.state);
        }
      }
    } catch (const InputError&) {
      throw InputError(fmt::format(R"(The later command "{}" rests on "{}"; undo that one first.)", each.id,
                                   log_[undone].id));
    }
    // An undo moves no stand on the real table.
    shift_table(moment.table, each);
    add_checkpoint_if_due(checkpoints, place + 1, moment);
  }
  checkpoints_ = std::move(checkpoints);
  now_ = std::move(moment);
  undone_.insert(undone);
  Event event = taking_back(scenario_, undone_step);
  event.time_s = command.time_s;
  event.unit = log_[undone].unit;
  event.turn = now_.state.turn;
  event.command = command.id;
  return {event.with("of", log_[undone].id)};
}

}  // namespace vedette
