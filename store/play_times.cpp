#include "store/play_times.h"

#include <algorithm>
#include <optional>

#include "files/event_json.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "model/command.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "model/strays.h"
#include "store/entries.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

std::optional<StageChange> stage_change_at(const Entry& entry) {
  return is_event(entry, "stage") ? stage_change_in(read_event(parse_entry(entry))) : std::nullopt;
}

std::optional<Move> move_between(const Game& game, const Unit& unit, std::span<const StandPose> before,
                                 std::span<const StandPose> after, double time_s) {
  Move move{unit.id, time_s, time_s};
  const StrayVerdict at_start = find_strays(game, unit, before);
  const EarlierStands earlier{before, kBetweenStandsS};
  const StrayVerdict at_end = find_strays(game, unit, after, at_start.strays, &earlier);
  const auto is_in_play = [&](const StandPose* pose) {
    return pose != nullptr && pose->state != StandState::kLost && !at_start.is_out(pose->marker) &&
           !at_end.is_out(pose->marker);
  };
  for (const Stand& stand : unit.stands) {
    const StandPose* to = find_stand(after, stand.marker);
    if (is_in_play(to) && is_in_play(find_stand(before, stand.marker))) move.to.push_back(*to);
  }
  move.from = move.to;
  // Two nudges make no move either.
  const bool moved = restart_move(move, game, before) && move.distance_mm > 2 * kLargestNudgeMm;
  return moved ? std::optional(move) : std::nullopt;
}

}  // namespace

void apply_poses(const Entry& entry, std::vector<StandPose>& stands) {
  if (entry.kind == EntryKind::kPoses) put_stands(stands, read_stand_poses(parse_entry(entry).at("stands")));
}

StageChange last_stage(std::span<const Entry> entries) {
  for (std::size_t index = entries.size(); index-- > 0;) {
    if (const std::optional<StageChange> change = stage_change_at(entries[index])) return *change;
  }
  return {.inferred = true};
}

std::vector<bool> made_in_play(std::span<const Entry> entries) {
  std::vector<bool> in_play(entries.size());
  bool is_playing = true;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (const std::optional<StageChange> change = stage_change_at(entries[index])) {
      is_playing = change->stage == GameStage::kPlaying;
      for (std::size_t back = index; change->inferred && back-- > 0;) {
        if (entries[back].time_s < change->since_s - 0.001 || entries[back].kind == EntryKind::kSitting)
          break;
        in_play[back] = is_playing;
      }
    }
    in_play[index] = is_playing;
  }
  return in_play;
}

std::size_t last_of_play(std::span<const Entry> entries, const std::vector<bool>& in_play) {
  for (std::size_t index = entries.size(); index-- > 0;) {
    // A sitting that is ended at once, over an empty table, has only reported every stand lost.
    const Entry& entry = entries[index];
    const bool shows_stands =
        entry.kind == EntryKind::kPoses && entry.json.find(R"("state":"seen")") != std::string::npos;
    const bool follows_play = index > 0 && entries[index - 1].kind != EntryKind::kSitting &&
                              entries[index - 1].kind != EntryKind::kCalibration;
    if (in_play[index] && (entry.kind == EntryKind::kCommand || shows_stands ||
                           (entry.kind == EntryKind::kPoses && follows_play)))
      return index;
  }
  return entries.empty() ? 0 : entries.size() - 1;
}

std::vector<StandPose> last_position(std::span<const Entry> entries) {
  std::vector<StandPose> stands;
  if (entries.empty()) return stands;
  for (const Entry& entry : entries.first(last_of_play(entries, made_in_play(entries)) + 1))
    apply_poses(entry, stands);
  return stands;
}

std::vector<double> times_of_day_s(std::span<const Entry> entries) {
  std::vector<double> times_s(entries.size());
  double set_by_s = 0;
  for (std::size_t index = entries.size(); index-- > 0;) {
    const Entry& entry = entries[index];
    times_s[index] = read_utc_s(entry.written_at) + set_by_s;
    if (is_event(entry, "clock")) set_by_s += parse_entry(entry).number_or("set_by_s", 0, -1e12, 1e12);
    if (entry.kind == EntryKind::kSitting) set_by_s = 0;
  }
  return times_s;
}

std::vector<Move> unfinished_moves(std::span<const Entry> entries, const Game& game) {
  constexpr double kLongestMoveS = 120;
  if (entries.empty() || last_stage(entries).stage != GameStage::kPlaying) return {};
  std::vector<StandPose> before;
  std::vector<StandPose> after;
  double after_s = 0;
  bool starts_afresh = false;  // The next poses may differ from the last with no move between.
  for (const Entry& entry : entries) {
    apply_poses(entry, after);
    const bool is_recent = entry.time_s > entries.back().time_s - kLongestMoveS;
    if (entry.kind == EntryKind::kPoses) {
      if (std::exchange(starts_afresh, false) || !is_recent) before = after;
      after_s = entry.time_s;
    } else if (entry.kind == EntryKind::kCommand && is_recent) {
      put_stands(before, read_command(parse_entry(entry)).move.to);
    } else if (is_event(entry, "stage")) {
      before = after;
    }
    starts_afresh = starts_afresh || entry.kind == EntryKind::kSitting || is_event(entry, "laid_out");
  }
  std::vector<Move> moves;
  for (const Unit& unit : game.units) {
    if (std::optional<Move> move = move_between(game, unit, before, after, after_s))
      moves.push_back(std::move(*move));
  }
  return moves;
}

}  // namespace vedette
