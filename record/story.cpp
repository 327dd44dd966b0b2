#include "record/story.h"

#include <map>
#include <set>

#include "model/stand_list.h"
#include "record/game_in_play.h"

namespace vedette {
namespace {

/// What has to be known in advance: the moves to come, and the commands that will be undone.
struct Foresight {
  std::map<std::size_t, Move> moves;  ///< By the place of the entry.
  std::set<std::string> undone;
};

Foresight look_ahead(std::span<const Entry> entries) {
  Foresight foresight;
  std::vector<std::pair<std::size_t, Command>> moves;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].kind == EntryKind::kEvent) {
      const RecordedEvent event = read_event(parse_entry(entries[index]));
      if (!event.undoes.empty()) foresight.undone.insert(event.undoes);
    } else if (entries[index].kind == EntryKind::kCommand) {
      const JsonNode node = parse_entry(entries[index]);
      if (node.text_or("command", "") == "move") moves.emplace_back(index, read_command(node));
    }
  }
  for (const auto& [index, command] : moves) {
    if (!foresight.undone.contains(command.id)) foresight.moves[index] = command.move;
  }
  return foresight;
}

/// The table just before the entry at `index`. A move is logged only when it is over, so stands whose move
/// has begun are put back where it began.
Snapshot position_before(const GameInPlay& game, const Foresight& foresight, std::size_t index,
                         double time_s) {
  Snapshot position{game.state(), game.stands()};
  for (auto later = foresight.moves.rbegin(); later != foresight.moves.rend() && later->first >= index;
       ++later) {
    if (later->second.start_s <= time_s) put_stands(position.stands, later->second.from);
  }
  return position;
}

/// The events that follow the entry at `index`, up to the next entry of another kind.
std::vector<RecordedEvent> events_after(std::span<const Entry> entries, std::size_t index,
                                        const Foresight& foresight) {
  std::vector<RecordedEvent> events;
  while (++index < entries.size() && entries[index].kind == EntryKind::kEvent) {
    RecordedEvent event = read_event(parse_entry(entries[index]));
    const bool of_the_game = !event.command.empty() && event.kind != "undo";
    if (of_the_game && !foresight.undone.contains(event.command)) events.push_back(std::move(event));
  }
  return events;
}

}  // namespace

Story tell_story(std::span<const Entry> entries) {
  Story story{.scenario = recorded_scenario(entries),
              .date = entries.front().written_at.substr(0, 10),
              .duration_s = entries.back().time_s};
  const Foresight foresight = look_ahead(entries);
  GameInPlay game(story.scenario);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    if (entry.kind == EntryKind::kCommand) {
      for (RecordedEvent& event : events_after(entries, index, foresight)) {
        if (story.turns.empty() || event.turn > story.turns.back().number) {
          (story.turns.empty() ? story.opening : story.turns.back().end) =
              position_before(game, foresight, index, entry.time_s);
          story.turns.push_back({.number = event.turn});
        }
        story.turns.back().events.push_back(std::move(event));
      }
      if (foresight.moves.contains(index) && !story.turns.empty()) {
        story.turns.back().moves.push_back(foresight.moves.at(index));
      }
    }
    game.play_back(entry);
  }
  story.end = {game.state(), game.stands()};
  (story.turns.empty() ? story.opening : story.turns.back().end) = story.end;
  return story;
}

}  // namespace vedette
