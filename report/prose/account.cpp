#include "report/prose/account.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "model/words.h"
#include "report/prose/ending.h"
#include "report/prose/headlines.h"
#include "report/prose/opening.h"
#include "report/prose/threads.h"
#include "report/story/tallies.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

std::vector<std::string> paragraphs_typed(const std::string& text) {
  std::vector<std::string> paragraphs;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) paragraphs.emplace_back(trimmed(line));
  std::erase(paragraphs, "");
  return paragraphs;
}

/// The players' text, a paragraph to a line, or else Vedette's.
template <typename Key>
std::vector<std::string> amended(const std::map<Key, Amendment>& amendments, const Key& key,
                                 std::vector<std::string> paragraphs) {
  const auto found = amendments.find(key);
  if (found != amendments.end() && !found->second.text.empty()) return paragraphs_typed(found->second.text);
  std::erase(paragraphs, "");
  return paragraphs;
}

/// As many of a briefing's first sentences as a short report has room for.
std::vector<std::string> start_of_briefing(const std::vector<std::string>& briefing) {
  constexpr std::size_t kMostLetters = 500;
  const std::string whole = paragraph(briefing);
  const std::string_view start = first_letters(whole, kMostLetters);
  if (start.size() == whole.size()) return briefing;
  const std::size_t stop = start.rfind(". ");
  return {stop != std::string_view::npos ? std::string(start.substr(0, stop + 1))
                                         : std::string(start.substr(0, start.rfind(' '))) + "…"};
}

std::size_t letters_in(const Account& account) {
  std::size_t letters = letter_count(account.title + account.byline + account.result + account.luck) +
                        letter_count(paragraph(account.introduction) + paragraph(account.conclusion));
  for (const Chapter& chapter : account.chapters) {
    letters += letter_count(chapter.label + chapter.heading + paragraph(chapter.paragraphs) +
                            paragraph(chapter.notes));
    for (const MainFight& fight : chapter.fights) letters += letter_count(fight.caption);
  }
  return letters;
}

class AccountWriter {
 public:
  AccountWriter(const BattleOutline& battle, const Room& room, Telling telling)
      : battle_(battle),
        story_(battle.ground().story()),
        room_(room),
        is_short_(telling == Telling::kShort),
        voice_{StoryNames(battle.ground())} {}

  Account write() && {
    const StoryNames& names = voice_.names;
    Account account{.title = title_of(story_.scenario.game(), story_.amendments),
                    .byline = byline(),
                    .result = tell_result(names),
                    .introduction = part("introduction", introduction()),
                    .conclusion = part("conclusion", tell_conclusion(names, battle_)),
                    .luck = tell_luck(names)};
    account.chapters.push_back(with_players_words(deployment()));
    ThreadTeller teller(voice_, battle_);
    for (const ChapterOutline& outline : battle_.chapters(room_)) {
      const int first = outline.first_turn;
      const int last = outline.last_turn;
      account.chapters.push_back(with_players_words(
          {.label = first == last ? fmt::format("Turn {}", first) : fmt::format("Turns {}–{}", first, last),
           .heading = teller.heading(outline),
           .name = fmt::format("turn-{}", first),
           .paragraphs = teller.paragraphs(outline),
           .first_turn = first,
           .last_turn = last}));
    }
    voice_.names.forget_units();
    for (const Episode* fight : battle_.main_fights(room_)) {
      std::ranges::lower_bound(account.chapters, fight->first_turn, {}, &Chapter::last_turn)
          ->fights.push_back({fight->first_turn, fight->all_units(),
                              fmt::format("Turn {}: {}", fight->first_turn, gist_of(names, *fight))});
    }
    return account;
  }

 private:
  std::vector<std::string> part(const std::string& name, std::vector<std::string> paragraphs) const {
    return amended(story_.amendments.parts, name, std::move(paragraphs));
  }

  std::string byline() const {
    return fmt::format("{} · {} · {} and {} in {}{}", story_.scenario.rules_name(),
                       date_text(story_.began_utc_s), counted(story_.turns.back().number, "turn"),
                       counted(moves_made(story_), "move"), duration_text(story_.duration_s),
                       is_still_going(story_) ? " so far" : "");
  }

  std::vector<std::string> introduction() const {
    const Game& game = story_.scenario.game();
    const bool is_told = story_.audience == Audience::kUmpire || !game.is_briefing_a_note;
    std::vector<std::string> paragraphs = paragraphs_typed(is_told ? game.briefing : "");
    if (is_short_) paragraphs = start_of_briefing(paragraphs);
    paragraphs.push_back(tell_sides_and_aims(voice_.names));
    if (std::ranges::any_of(battle_.episodes(), &Episode::has_guess))
      paragraphs.back() +=
          " Where nobody noted the fighting, it has been pieced together from how the stands moved.";
    return paragraphs;
  }

  Chapter deployment() {
    Chapter chapter{"Deployment", battle_.ground().is_at_sea() ? "The fleets in sight" : "The armies draw up",
                    "deployment"};
    chapter.paragraphs = tell_deployment(voice_, is_short_ ? 2 : 6);
    if (is_short_ && room_.episodes < 2) chapter.paragraphs.clear();
    for (const ToldEvent& event : story_.turns.front().events) {
      if (event.reworded && event.kind != "note") chapter.paragraphs.push_back(sentence(event.text));
    }
    return chapter;
  }

  Chapter with_players_words(Chapter chapter) const {
    const std::map<int, Amendment>& amendments = story_.amendments.turns;
    chapter.paragraphs = amended(amendments, chapter.first_turn, std::move(chapter.paragraphs));
    for (int turn = chapter.first_turn; turn <= chapter.last_turn; ++turn) {
      const std::string when =
          is_short_ && chapter.first_turn < chapter.last_turn ? fmt::format("Turn {}: ", turn) : "";
      for (const ToldEvent& event : story_.turns[turn].events) {
        if (event.kind == "note") chapter.notes.push_back(when + event.text);
      }
      const auto found = amendments.find(turn);
      if (found == amendments.end()) continue;
      if (!found->second.heading.empty()) chapter.heading = found->second.heading;
      for (const std::string& note : found->second.notes) chapter.notes.push_back(when + note);
    }
    return chapter;
  }

  const BattleOutline& battle_;
  const Story& story_;
  Room room_;
  bool is_short_;
  Voice voice_;
};

}  // namespace

const Chapter& Account::chapter_of(int turn) const {
  return *std::ranges::lower_bound(chapters, turn, {}, &Chapter::last_turn);
}

std::string title_of(const Game& game, const Amendments& amendments) {
  return paragraph(amended(amendments.parts, std::string("title"), {game.name}));
}

Account write_account(const Story& story, Telling telling) {
  const BattleOutline battle(story);
  if (telling == Telling::kFull) return AccountWriter(battle, {}, telling).write();
  // It leaves a little of a post's 4,000 letters for the markup.
  constexpr std::size_t kMostLetters = 3700;
  Account account;
  for (const Room& room :
       {Room{4, 4, 1}, Room{4, 3, 1}, Room{3, 3, 1}, Room{3, 2, 1}, Room{3, 1, 1}, Room{1, 1, 0}}) {
    account = AccountWriter(battle, room, telling).write();
    if (letters_in(account) <= kMostLetters) break;
  }
  return account;
}

std::string caption_of(const RecordedPhotograph& photograph, const Turn& turn) {
  if (!photograph.caption.empty() || !photograph.overhead) return photograph.caption;
  return turn.number == 0 ? "The table before the first move"
                          : fmt::format("The table after turn {}", turn.number);
}

}  // namespace vedette
